//! A file of positions, as bytes. The first byte chooses the game.

#![no_main]

// The command line's readers are private, so they are taken in by path.
#[path = "../../crates/secateur-shell/src/input"]
#[expect(dead_code, reason = "nothing pauses here")]
mod input {
    mod cells;
    mod columns;
    mod guess;
    mod header;
    pub mod listing;
    pub mod text;
}

use std::io::BufReader;

use input::listing::{Entry, Listing};
use input::text::{self, Lines};
use libfuzzer_sys::fuzz_target;
use secateur_front::{Eraser, Position, words};
use secateur_games::{Chess, Connect4, Kalah, Othello, Pig, TicTacToe};

fuzz_target!(|bytes: &[u8]| {
    let Some((&game, bytes)) = bytes.split_first() else { return };
    let start = &start(game);
    let Some(found) = entries(start, bytes, 8192) else { return };
    assert!(found.is_sorted_by(|a, b| a.number < b.number));
    for text in found.iter().filter_map(|entry| entry.text.as_ref().ok()) {
        match start.read(text) {
            Ok(position) => assert!(!position.to_string().is_empty()),
            Err(error) => assert!(words::bad_position(text, &error).len() < 4_000),
        }
    }
    assert_eq!(entries(start, bytes, 3).as_ref(), Some(&found), "a pipe may deliver any pieces");

    // How the file was saved changes nothing.
    let Some(plain) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\r')) else {
        return;
    };
    let marked = format!("\u{feff}{plain}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    let endings = |ending| plain.replace('\n', ending).into_bytes();
    for saved in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), endings("\r\n"), endings("\r")]
    {
        assert_eq!(entries(start, &saved, 8192).as_ref(), Some(&found));
    }
});

/// The last two have a board but no notation, as a user's game may.
fn start(game: u8) -> Position {
    Position::new(match game % 8 {
        0 => Eraser::new(Connect4::new()).drawn().notation().erase(),
        1 => Eraser::new(TicTacToe::new()).drawn().notation().erase(),
        2 => Eraser::new(Kalah::default()).drawn().notation().erase(),
        3 => Eraser::new(Othello::new()).drawn().notation().erase(),
        4 => Eraser::new(Chess::new()).drawn().notation().erase(),
        5 => Eraser::new(Pig::new()).drawn().notation().erase(),
        6 => Eraser::new(TicTacToe::new()).drawn().erase(),
        _ => Eraser::new(Kalah::new(2, 1).unwrap()).drawn().erase(),
    })
}

fn entries(start: &Position, bytes: &[u8], piece: usize) -> Option<Vec<Entry>> {
    let text = text::decoded(BufReader::with_capacity(piece, bytes)).unwrap();
    Listing::new(start).read(Lines::new(text)).collect::<Result<_, _>>().ok()
}
