//! The defaults of `Notation`, and move lists.

use std::fmt;

use secateur::{Game, Moves, Notation, Outcome, Player};

/// A game without end whose moves are always these names.
#[derive(Clone)]
struct Names(Vec<String>);

impl Game for Names {
    type Move = usize;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        out.extend(0..self.0.len());
    }

    fn play(&mut self, _: usize) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

impl Notation for Names {
    fn move_name(&self, mv: &usize) -> String {
        self.0[*mv].clone()
    }
}

/// The moves that are read, or the error.
fn read(names: &str, list: &str) -> String {
    let game = Names(names.split(' ').map(String::from).collect());
    match game.parse_position(list) {
        Ok(record) => game.line_names(record.moves()).join(" "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_list_may_be_numbered() {
    assert_eq!(
        read("9-13 11-15", "1. 9-13 11-15 2.11-15, 9-13 3. 9-13"),
        "9-13 11-15 11-15 9-13 9-13"
    );
    assert_eq!(read("1 2 3", "1. 3 1 2. 2"), "3 1 2");
}

#[test]
fn a_move_is_never_taken_for_its_number() {
    assert_eq!(read("1.a 2.a a", "1.a 2.a"), "1.a 2.a");
    for list in ["1.", "1.2", "1.2.3", "1. 2. 3.", "1. 2 3. 1", "2. 1", "1 2. 3"] {
        assert!(read("1 2 3", list).contains("is not a legal move"), "{list}");
    }
}

#[test]
fn letter_case_counts_only_where_it_tells_moves_apart() {
    assert_eq!(read("bc Bc a1", "Bc bc A1"), "Bc bc a1");
}

#[test]
fn an_illegal_move_is_named_whole() {
    assert!(read("9-13 9-14", "11-15").starts_with("move 1: `11-15` is not"));
    assert!(read("a1 b2", "a1c3b2").starts_with("move 2: `c3` is not"));
}

#[test]
fn a_refusal_is_short() {
    let names: Vec<_> = (0..5_000).map(|number| number.to_string()).collect();
    let message = read(&names.join(" "), &"é".repeat(5_000));
    assert!(message.len() < 500 && message.ends_with("and 4936 more"), "{message}");
}
