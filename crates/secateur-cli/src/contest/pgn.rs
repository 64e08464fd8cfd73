//! Games of chess in Portable Game Notation.

use std::time::SystemTime;

use secateur::{Game, Player, Value};
use secateur_arena::{Ending, Played};
use secateur_front::AnyGame;
use secateur_games::Chess;
use secateur_shell::internal::{TimeControl, Writer};

use super::{chess, chess_move};

const WIDTH: usize = 79;

pub struct Pgn {
    date: String,
    time_control: String,
}

impl Pgn {
    pub fn new(clock: Option<TimeControl>) -> Self {
        let now = humantime::format_rfc3339(SystemTime::now()).to_string();
        let date = now.split('T').next().unwrap_or_default().replace('-', ".");
        Self { date, time_control: clock.map_or("-".to_owned(), |clock| clock.to_string()) }
    }

    pub fn writer(self) -> Writer {
        Box::new(move |game, names| {
            format!("{}\n{}\n\n", self.tags(game, names), wrap(&movetext(game)))
        })
    }

    fn tags(&self, game: &Played<AnyGame>, [white, black]: [&str; 2]) -> String {
        let start = chess(game.record.history().first().unwrap_or(game.record.position()));
        let (round, fen) = (game.number.to_string(), start.fen());
        let mut tags = vec![
            ("Event", "Secateur match"),
            ("Site", "?"),
            ("Date", &self.date),
            ("Round", &round),
            ("White", white),
            ("Black", black),
            ("Result", result(game)),
        ];
        if *start != Chess::new() {
            tags.extend([("SetUp", "1"), ("FEN", &fen)]);
        }
        tags.extend([
            ("Termination", termination(&game.ending)),
            ("TimeControl", &self.time_control),
        ]);
        let lines = tags.into_iter().map(|(name, value)| {
            let value =
                value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
            format!("[{name} \"{value}\"]\n")
        });
        lines.collect::<Vec<_>>().concat()
    }
}

fn result(game: &Played<AnyGame>) -> &'static str {
    match game.outcome.winner() {
        Some(Player::FIRST) => "1-0",
        Some(_) => "0-1",
        None => "1/2-1/2",
    }
}

fn termination(ending: &Ending) -> &'static str {
    match ending {
        Ending::Rules | Ending::Repetition => "normal",
        Ending::Time => "time forfeit",
        Ending::IllegalMove(_) => "rules infraction",
        Ending::Failure(_) => "abandoned",
        _ => "adjudication",
    }
}

/// The moves, each with its value for the mover, its depth and its time, then how the game ended.
fn movetext(game: &Played<AnyGame>) -> Vec<String> {
    let record = &game.record;
    let opening = record.moves().len() - game.times.len();
    let mut tokens = Vec::new();
    for (ply, (position, mv)) in record.history().iter().zip(record.moves()).enumerate() {
        let position = chess(position);
        let dots = if position.to_move() == Player::FIRST { "." } else { "..." };
        let comment = ply.checked_sub(opening).map_or("book".to_owned(), |index| {
            let depth = game.depths[index].map(|depth| format!("/{depth}")).unwrap_or_default();
            let value = game.values[index].map(|value| format!("{}{depth} ", in_pawns(value)));
            format!("{}{:.3}s", value.unwrap_or_default(), game.times[index].as_secs_f64())
        });
        tokens.push(format!(
            "{}{dots} {} {{{comment}}}",
            position.move_number(),
            position.san(chess_move(mv))
        ));
    }
    let verb = if game.outcome.winner().is_some() { "Decided" } else { "Drawn" };
    // A program's own words must not end the comment.
    let ending = game.ending.to_string().replace(|c: char| c.is_control() || "{}".contains(c), " ");
    tokens.extend([format!("{{{verb} {ending}}}"), result(game).to_owned()]);
    tokens
}

/// `+0.31`, or `-M4` for a mate in four plies, as cutechess writes them.
fn in_pawns(value: Value) -> String {
    match value.win_in() {
        Some(plies @ 1..) => format!("+M{plies}"),
        Some(plies) => format!("-M{}", -plies),
        None => format!("{:+.2}", f64::from(value.estimate().unwrap_or_default()) / 100.0),
    }
}

fn wrap(tokens: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for token in tokens {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + token.len() <= WIDTH => line.extend([" ", token]),
            _ => lines.push(token.clone()),
        }
    }
    lines.join("\n")
}
