//! What moves are called on the page and in its links.
//!
//! A game's own notation comes first. Without one, a move goes by the cells that are clicked for
//! it, as in `b2b3`, and by its `Debug` text as far as those do not single it out.

use std::collections::HashMap;

use secateur::internal::Diagram;
use secateur::{Game, Notation, NotationError, Record, after_move, chance_move, legal_moves};
use secateur_front::{AnyGame, AnyMove, words};
use serde::Serialize;

use super::board::diagram;
use super::clicks::{Clicks, clicks};
use crate::fault::{Fault, Result};
use crate::settings::{Settings, brief};

/// The most moves in a link. Each costs a look at all that were legal beside it.
const LONGEST_GAME: usize = 5_000;

#[derive(Serialize)]
pub(super) struct Move {
    #[serde(skip)]
    mv: AnyMove,
    /// One word, which no other legal move has.
    name: String,
    /// What a button for it says.
    label: String,
    clicks: Clicks,
}

pub(super) fn legal(game: &AnyGame) -> Result<Vec<Move>> {
    // Nobody clicks for chance.
    let (moves, board) = (legal_moves(game), diagram(game)?.filter(|_| !game.chance_to_move()));
    let after = |mv: &AnyMove| diagram(&after_move(game, mv.clone())).transpose();
    let clicks = match &board {
        Some(board) => clicks(board, &moves.iter().filter_map(after).collect::<Result<Vec<_>>>()?),
        None => vec![Clicks::new(); moves.len()],
    };
    let describe = |(mv, clicks)| {
        let name = game.move_name(&mv);
        let label = if name == "pass" { words::capitalised(&name) } else { name.clone() };
        Move { mv, name, label, clicks }
    };
    let mut moves: Vec<_> = moves.into_iter().zip(clicks).map(describe).collect();
    if !game.has_notation() {
        name_plainly(&mut moves, board.as_ref());
    }
    Ok(moves)
}

fn name_plainly(moves: &mut [Move], board: Option<&Diagram>) {
    for each in &mut *moves {
        let cell = |cells: &Vec<usize>| Some(board?.grid().cell_name(*cells.first()?));
        each.name = each.clicks.iter().filter_map(cell).collect();
    }
    tell_apart(moves, |_, each| {
        let in_word = |c: char| c.is_alphanumeric() || c == '-';
        let words = each.label.split(|c| !in_word(c)).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-")
    });
    tell_apart(moves, |place, _| format!("#{}", place + 1));
}

/// Adds to each name that is empty or shared.
fn tell_apart(moves: &mut [Move], more: impl Fn(usize, &Move) -> String) {
    let mut uses = HashMap::from([(String::new(), 1)]);
    for each in &*moves {
        *uses.entry(each.name.clone()).or_default() += 1;
    }
    for (place, each) in moves.iter_mut().enumerate().filter(|(_, each)| uses[&each.name] > 1) {
        let joint = if each.name.is_empty() { "" } else { ":" };
        each.name = format!("{}{joint}{}", each.name, more(place, each));
    }
}

pub(super) fn line_names(start: &AnyGame, line: &[AnyMove]) -> Result<Vec<String>> {
    if start.has_notation() {
        return Ok(start.line_names(line));
    }
    let (mut game, mut names) = (start.clone(), Vec::new());
    for mv in line {
        names.extend(legal(&game)?.into_iter().find(|each| each.mv == *mv).map(|each| each.name));
        game.play(mv.clone());
    }
    Ok(names)
}

/// The move that chance makes next. The setting `dice` fixes the luck of each roll of a game, so
/// taking a move back does not change it.
pub(super) fn roll(record: &Record<AnyGame>, settings: &Settings) -> Result<Option<String>> {
    let dice = u64::from(settings.whole("dice", 0..=u32::MAX)?.unwrap_or(0));
    let earlier = record.history().iter().filter(|game| game.chance_to_move()).count();
    let mut luck = fastrand::Rng::with_seed(dice);
    let random = std::iter::repeat_with(|| luck.f64()).nth(earlier).unwrap_or_default();
    let rolled = chance_move(record.position(), random)?;
    Ok(line_names(record.position(), rolled.as_slice())?.pop())
}

/// Plays the moves of a link, and gives their usual names too.
pub(super) fn read(start: AnyGame, text: &str) -> Result<(Record<AnyGame>, Vec<String>)> {
    if text.split_whitespace().nth(LONGEST_GAME).is_some() {
        return Err(Fault::new(format!("the page takes games of up to {LONGEST_GAME} moves")));
    }
    let mut record = Record::new(start);
    if record.position().has_notation() {
        let start = record.position().clone();
        let record = record.play_list(text).or_else(|_| from_the_start(start, text));
        let record = record.map_err(Fault::new)?;
        let names = words::moves_played(&record);
        return Ok((record, names));
    }
    let mut names = Vec::new();
    for name in text.split_whitespace() {
        let wrong = |how| Fault::new(format!("move {}: `{}` {how}", names.len() + 1, brief(name)));
        if record.outcome().is_some() {
            return Err(wrong("comes after the end of the game"));
        }
        let found = legal(record.position())?.into_iter().find(|each| each.name == name);
        let found = found.ok_or_else(|| wrong("is not a legal move"))?;
        record.play(found.mv);
        names.push(found.name);
    }
    Ok((record, names))
}

/// A link lists the moves from the start, so a board that is given in one needs moves to it.
fn from_the_start(
    start: AnyGame,
    text: &str,
) -> std::result::Result<Record<AnyGame>, NotationError> {
    let given = start.parse_position(text)?;
    let first = given.history().first().unwrap_or(given.position());
    let earlier = start.moves_to(first)?;
    let mut record = Record::new(start);
    for mv in earlier.iter().chain(given.moves()) {
        record.play(mv.clone());
    }
    Ok(record)
}

#[cfg(test)]
mod tests {
    use secateur_front::Eraser;
    use secateur_games::{Chess, Pig, TicTacToe};

    use super::*;

    fn names(game: &AnyGame) -> Vec<String> {
        legal(game).unwrap().into_iter().map(|each| each.name).collect()
    }

    #[test]
    fn plain_names_single_out_each_move_and_read_back() {
        let promoting = Chess::from_fen("7k/1P6/8/8/8/8/8/K7 w - -").unwrap();
        let with_board = Eraser::new(promoting.clone()).board().erase();
        assert!(names(&with_board).contains(&"a1b2".to_owned()));
        assert_eq!(names(&with_board).iter().filter(|name| name.starts_with("b7b8:")).count(), 4);
        for game in [with_board, Eraser::new(promoting).erase()] {
            for (name, mv) in names(&game).into_iter().zip(legal_moves(&game)) {
                let (record, read_as) = read(game.clone(), &name).unwrap();
                assert_eq!((record.moves(), read_as), (&[mv][..], vec![name]));
            }
        }
    }

    #[test]
    fn moves_that_look_alike_go_by_their_place() {
        let alike = |label: &str| Move {
            mv: AnyMove::new(()),
            name: String::new(),
            label: label.to_owned(),
            clicks: Clicks::new(),
        };
        let mut moves = ["Go(1)", "Go[1]", "()", "-1", "1"].map(alike);
        name_plainly(&mut moves, None);
        assert_eq!(moves.map(|each| each.name), ["Go-1:#1", "Go-1:#2", "#3", "-1", "1"]);
    }

    #[test]
    fn rolls_are_fair_and_do_not_depend_on_the_moves_between() {
        let rolled = |moves: &str, dice: u32| {
            let (record, _) = read(Eraser::new(Pig::new()).notation().erase(), moves).unwrap();
            let settings = serde_json::from_str(&format!(r#"{{"dice": "{dice}"}}"#)).unwrap();
            roll(&record, &settings).unwrap()
        };
        assert_eq!(rolled("roll 4", 1), None);
        let mut pairs = HashMap::<_, u32>::new();
        for dice in 0..1_800 {
            let second = rolled("roll 4 roll", dice);
            assert_eq!(second, rolled("roll 4 hold roll", dice));
            *pairs.entry((rolled("roll", dice), second)).or_default() += 1;
        }
        assert_eq!(pairs.len(), 36);
        assert!(pairs.values().all(|count| (25..=75).contains(count)), "{pairs:?}");
    }

    #[test]
    fn a_board_in_a_link_becomes_moves() {
        let start = Eraser::new(TicTacToe::new()).drawn().notation().erase();
        let (record, names) = read(start.clone(), "OO./..X/.X. X to move 3").unwrap();
        let wanted = start.parse_position("61823").unwrap();
        assert_eq!((names.len(), record.position().key()), (5, wanted.position().key()));
        assert!(read(start, "OO./..X/...").is_err());
    }

    #[test]
    fn a_link_that_goes_on_too_long_is_refused() {
        let refusal = |text: &str| {
            crate::serve::json(&read(Eraser::new(TicTacToe::new()).erase(), text).unwrap_err())
        };
        assert!(refusal("0 3 1 4 2 5").contains("move 6: `5` comes after the end"));
        assert!(refusal(&"0 ".repeat(LONGEST_GAME + 1)).contains("up to 5000 moves"));
    }
}
