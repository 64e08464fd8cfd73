//! A chess program that speaks UCI, as a contestant.

use std::time::Duration;

use secateur::{Game, Notation, Player, Value};
use secateur_arena::{Contestant, Entrant, Failure, IllegalMove, Turn};
use secateur_front::{AnyGame, AnyMove};
use secateur_shell::internal::{Limits, UciPlayer};

use super::declared::Declared;
use super::info::reported;
use super::process::Process;
use super::{chess, chess_move};

/// How far a program may overstay a move time before it counts as hung.
const GRACE: Duration = Duration::from_secs(5);

pub fn entrant(
    player: &UciPlayer,
    name: &str,
    limits: Limits,
    patience: Duration,
) -> Entrant<AnyGame> {
    let player = player.clone();
    Entrant::new(name, move || {
        Ok(Running { process: start(&player, patience)?, limits, patience, found: None })
    })
}

fn start(player: &UciPlayer, patience: Duration) -> Result<Process, Failure> {
    let mut process = Process::start(&player.path, &player.arguments)
        .map_err(|error| format!("cannot run {}: {error}", player.path))?;
    let mut declared = Vec::new();
    process.send("uci");
    process.expect("uciok", patience, |line| declared.extend(Declared::read(line)))?;
    for (name, value) in &player.options {
        // A program ignores an option that it does not know, and the match would mislead.
        let option = declared.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let option = option.ok_or_else(|| {
            let names: Vec<_> = declared.iter().map(|option| option.name.as_str()).collect();
            format!("it has no option `{name}`; its options are: {}", names.join(", "))
        })?;
        process.send(&format!("setoption name {} value {}", option.name, option.accept(value)?));
    }
    Ok(process)
}

struct Running {
    process: Process,
    limits: Limits,
    patience: Duration,
    /// The value and the depth of the last move.
    found: Option<(Value, Option<u32>)>,
}

impl Running {
    fn go(&self, turn: &Turn<'_, AnyGame>) -> String {
        let Limits { depth, nodes, time } = self.limits;
        // To many programs a time of zero means no limit.
        let millis = |time: Duration| time.as_millis().max(1);
        let clocks = turn.clocks().map(|clocks| {
            let [white, black] =
                [Player::FIRST, Player::SECOND].map(|side| millis(clocks.remaining(side)));
            let increment = clocks.increment().as_millis();
            format!(" wtime {white} btime {black} winc {increment} binc {increment}")
        });
        let to_go = turn.clocks().and_then(|clocks| clocks.moves_to_go(turn.position().to_move()));
        let parts = [
            clocks,
            to_go.map(|moves| format!(" movestogo {moves}")),
            depth.map(|depth| format!(" depth {depth}")),
            nodes.map(|nodes| format!(" nodes {nodes}")),
            time.map(|time| format!(" movetime {}", millis(time))),
        ];
        format!("go{}", parts.into_iter().flatten().collect::<String>())
    }
}

impl Contestant<AnyGame> for Running {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.process.send("ucinewgame\nisready");
        self.process.expect("readyok", self.patience, |_| {}).map(drop)
    }

    fn choose(&mut self, turn: &Turn<'_, AnyGame>) -> Result<AnyMove, Failure> {
        let (record, position) = (turn.record(), turn.position());
        let start = chess(record.history().first().unwrap_or(position)).fen();
        let moves: Vec<_> = record.moves().iter().map(|mv| chess_move(mv).to_string()).collect();
        let moves =
            if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        self.process.send(&format!("position fen {start}{moves}\n{}", self.go(turn)));

        let on_the_clock = turn.clocks().map(|clocks| clocks.remaining(position.to_move()));
        let for_the_move =
            self.limits.time.map(|time| time.saturating_add(GRACE.min(self.patience)));
        let patience = on_the_clock.or(for_the_move).unwrap_or(self.patience);
        self.found = None;
        let overhear = |line: &str| self.found = reported(line).or(self.found);
        let answer = self.process.expect("bestmove", patience, overhear)?;
        let name = answer.split_whitespace().next().unwrap_or("(none)");
        position.parse_move(name).map_err(|_| IllegalMove::new(name).into())
    }

    fn value(&self) -> Option<Value> {
        self.found.map(|(value, _)| value)
    }

    fn depth_reached(&self) -> Option<u32> {
        self.found?.1
    }
}
