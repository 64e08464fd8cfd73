//! Positions and results as people say them.

use std::borrow::Cow;

use secateur::engine::Basis;
use secateur::internal::Company;
use secateur::{Game, Notation, Outcome, Player, Record, Score, Value};

use crate::AnyGame;

/// A bound this many plies away only says who wins.
const FAR: u32 = 1_000;

/// A side's name, fit to begin a sentence.
pub fn side<G: Notation>(game: &G, player: Player) -> String {
    capitalised(&game.player_name(player))
}

/// How many players a game has.
pub fn seats<G: Game>(game: &G) -> usize {
    Company::of(game).map_or(2, |company| company.seats)
}

/// What the player in a seat is called.
pub fn seat<G: Notation>(game: &G, seat: usize) -> String {
    match [Player::FIRST, Player::SECOND].get(seat).filter(|_| seats(game) <= 2) {
        Some(&player) => game.player_name(player),
        // A game that counts its players from 0 goes on so.
        None => {
            format!("player {}", seat + usize::from(game.player_name(Player::FIRST) != "player 0"))
        }
    }
}

/// Who acts in a game that goes on, fit to begin a sentence.
pub fn mover<G: Notation>(game: &G) -> String {
    if game.chance_to_move() {
        "Chance".into()
    } else {
        capitalised(&seat(game, game.seat_to_move()))
    }
}

/// A payoff with its sign, and so many decimals at most.
pub fn payoff(payoff: f64, decimals: usize) -> String {
    let text = format!("{payoff:+.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "+0" | "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}

/// `text`, with its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The names of the moves in a record.
pub fn moves_played<G: Notation>(record: &Record<G>) -> Vec<String> {
    let played = record.history().iter().zip(record.moves());
    played.map(|(position, mv)| position.move_name(mv)).collect()
}

/// The board, and under it whose turn it is or how the game ended.
pub fn board<G: Notation>(game: &G, outcome: Option<Outcome>) -> String {
    let state =
        outcome.map_or_else(|| format!("{} to move", mover(game)), |outcome| ending(game, outcome));
    match game.to_string() {
        picture if picture.is_empty() => state,
        picture => format!("{picture}\n\n{state}"),
    }
}

fn ending<G: Notation>(game: &G, outcome: Outcome) -> String {
    if !game.is_duel() {
        return payout(game);
    }
    let score = game.spoken_score(Score::of(outcome, game.to_move()));
    match (outcome.winner().map(|winner| side(game, winner)), score.plies()) {
        (Some(winner), Some(_)) => format!("{winner} has won"),
        (Some(winner), None) => format!("{winner} has won by {}", score.points().abs()),
        (None, _) if game.outcome().is_none() => "The game is drawn by repetition".to_owned(),
        (None, _) => "The game is drawn".to_owned(),
    }
}

/// Payoffs of 1 and -1 are told as a win, and any others as they are.
fn payout<G: Notation>(game: &G) -> String {
    let payoffs: Vec<_> = (0..seats(game)).map(|seat| payoff(game.seat_payoff(seat), 4)).collect();
    let winners = (0..payoffs.len()).filter(|&at| payoffs[at] == "+1").map(|at| seat(game, at));
    let winners: Vec<_> = winners.collect();
    let is_plain = payoffs.iter().all(|payoff| ["+1", "-1"].contains(&payoff.as_str()));
    match winners.len() {
        1 if is_plain => format!("{} has won", capitalised(&winners[0])),
        2.. if is_plain => format!("{} have won", capitalised(&winners.join(" and "))),
        _ if payoffs.len() == 1 => format!("The game is over, and pays {}", payoffs[0]),
        _ if payoffs.iter().all(|payoff| payoff == "0") => "The game is drawn".to_owned(),
        _ => format!("The game is over, and pays the players {}", payoffs.join(", ")),
    }
}

/// What the engine makes of a position.
pub fn value(game: &AnyGame, value: Value, proved: bool) -> String {
    match (value.score(), value.estimate().unwrap_or(0)) {
        (Some(score), _) => game.spoken_score(score).to_string(),
        (None, 0) if proved && game.is_duel() => "draw".to_owned(),
        (None, estimate) => {
            format!("{}{}", if estimate > 0 { "+" } else { "" }, game.engine_estimates()(estimate))
        }
    }
}

/// What a score means, where it is neither proved nor the game's own evaluation.
pub fn basis(game: &AnyGame, basis: Basis) -> Option<&'static str> {
    match basis {
        Basis::Model if !game.is_duel() => Some("the model: the payoff that it expects"),
        Basis::Playouts if !game.is_duel() => Some("playouts: the mean payoff of random games"),
        Basis::Lookahead if !game.is_duel() => {
            Some("lookahead alone: a game that goes on counts as 0")
        }
        Basis::Model => Some("the model: a lead in Elo, where 400 is odds of ten to one"),
        Basis::Playouts => Some("playouts: wins less losses in 100 random games"),
        Basis::Lookahead => Some("lookahead alone: no forced win or loss was seen"),
        _ => None,
    }
}

/// Writes a basis as a field of JSON.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
pub(crate) fn by_name<S: serde::Serializer>(basis: &Basis, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(basis)
}

/// The solver's two bounds, in words and in numbers.
pub fn bounds<G: Notation>(game: &G, lower: Score, upper: Score) -> String {
    let within = |result: &str, bound: Score| match game.spoken_score(bound).plies() {
        Some(plies) if plies < FAR => format!("{result} within {plies} plies"),
        _ => result.to_owned(),
    };
    let words = match (lower.points().signum(), upper.points().signum()) {
        _ if lower == upper => game.spoken_score(lower).to_string(),
        (1, _) => within("win", lower),
        (_, -1) => within("loss", upper),
        (0, _) => "draw or win".to_owned(),
        (_, 0) => "loss or draw".to_owned(),
        _ => "not known".to_owned(),
    };
    let [lower, upper] = [lower, upper].map(|score| signed(score.points()));
    if lower == upper {
        format!("{words}, score {lower}")
    } else {
        format!("{words}, score from {lower} to {upper}")
    }
}

/// A number with its sign, unless it is zero.
fn signed(number: i32) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}") }
}

/// `text`, cut off after `most` characters.
pub fn brief(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// `text` without the sequences that give it colour in a terminal.
pub fn uncoloured(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once("\x1b[") else { return text.into() };
    let mut plain = first.to_owned();
    for piece in rest.split("\x1b[") {
        let after = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        plain.extend(after.strip_prefix('m').map_or(["\x1b[", piece], |after| ["", after]));
    }
    plain.into()
}

/// Why `text` is no position. A file of the wrong kind can have very long lines. Of several lines
/// it shows the one at fault, or else the first.
pub fn bad_position(text: &str, error: &secateur::NotationError) -> String {
    let text = uncoloured(text);
    let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
    let line =
        text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
    let more = if line.len() < text.len() { " ..." } else { "" };
    format!("position `{}{more}`: {}", brief(line.trim(), 100), brief(&error.to_string(), 600))
}
