//! A board as a value: its limits, its text, its images and its changes.

use std::sync::Arc;

use secateur::internal::{Change, Diagram, Grid};
use secateur::{Layout, Player, Symmetry};

fn board(layout: &Layout, cells: &[u8], counters: &[i32]) -> Diagram {
    let grid = Arc::new(Grid::of(layout.clone()).unwrap());
    Diagram::new(grid, cells.to_vec(), counters.to_vec(), Player::FIRST).unwrap()
}

#[test]
fn a_layout_past_a_limit_is_refused() {
    let square = || Layout::grid(2, 2);
    let pieces = |count| (0..count).fold(square(), |all, n| all.piece(format!("{n}"), None));
    let counters = |count| (0..count).fold(square(), |all, n| all.counter(format!("{n}"), None));
    let swap = Symmetry::IN_PLACE.swapping_sides();
    for layout in [Layout::grid(32, 32), Layout::grid(1, 1_024), pieces(255), counters(64)] {
        Grid::of(layout).unwrap();
    }
    for (layout, words) in [
        (Layout::grid(0, 3), "1 to 1024 cells"),
        (Layout::grid(25, 41), "25 rows and 41 columns"),
        (Layout::grid(usize::MAX, usize::MAX), "1 to 1024 cells"),
        (pieces(256), "256 kinds of piece, and may have 255"),
        (counters(65), "65 counters, and may have 64"),
        (square().piece("", None), "1 to 8 printable"),
        (square().piece("ninechars", None), "\"ninechars\""),
        (square().counter("\x1b[2J", None), "\\u{1b}[2J"),
        (square().pieces("X", "X"), "two kinds of piece are called \"X\""),
        (Layout::grid(6, 7).symmetry(Symmetry::DIAGONAL), "needs a square grid"),
        (square().piece("F", Player::FIRST).symmetry(swap), "as many kinds of piece"),
        (square().counter("hand", Player::SECOND).symmetry(swap), "as many counters"),
    ] {
        let message = Grid::of(layout).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn hexagons_are_staggered_and_counts_are_aligned() {
    let hex = Layout::grid(3, 3).hexagonal().numbered_from_top().pieces("X", "O").piece(" ", None);
    assert_eq!(
        board(&hex, &[3, 1, 0, 0, 2, 0, 0, 0, 3], &[]).to_string(),
        "   a b c\n1    X .\n 2  . O .\n  3  . ."
    );
    let pits = Layout::grid(2, 2).counter("store", None);
    assert_eq!(
        board(&pits, &[12, 0, 3, 4], &[-5]).to_string(),
        "2  12  .\n1   3  4\n    a  b\nstore: -5"
    );
}

#[test]
fn cells_are_named_as_in_a_spreadsheet() {
    let grid = Grid::of(Layout::grid(1, 1_024)).unwrap();
    let names = [0, 25, 26, 701, 702].map(|cell| grid.cell_name(cell));
    assert_eq!(names, ["a1", "z1", "aa1", "zz1", "aaa1"]);
}

#[test]
fn each_symmetry_gives_the_image_that_its_name_says() {
    let counts = board(&Layout::grid(2, 2), &[1, 2, 3, 4], &[]);
    for (symmetry, cells) in [
        (Symmetry::IN_PLACE, [1, 2, 3, 4]),
        (Symmetry::LEFT_RIGHT, [2, 1, 4, 3]),
        (Symmetry::TOP_BOTTOM, [3, 4, 1, 2]),
        (Symmetry::HALF_TURN.swapping_sides(), [4, 3, 2, 1]),
        (Symmetry::QUARTER_TURN, [3, 1, 4, 2]),
        (Symmetry::DIAGONAL, [1, 3, 2, 4]),
        (Symmetry::ANTIDIAGONAL, [4, 2, 3, 1]),
    ] {
        assert_eq!(counts.image(symmetry).cells(), cells, "{symmetry:?}");
    }
}

#[test]
fn swapping_sides_exchanges_pieces_counters_and_the_turn() {
    let (first, second) = (Player::FIRST, Player::SECOND);
    let layout = (Layout::grid(1, 6).piece("x", first).piece("X", first).piece("#", None))
        .piece("o", second)
        .piece("O", second)
        .counter("bank", None)
        .counter("South", first)
        .counter("North", second);
    let before = board(&layout, &[0, 1, 2, 3, 4, 5], &[7, 8, 9]);
    let image = before.image(Symmetry::IN_PLACE.swapping_sides());
    assert_eq!((image.cells(), image.counters()), (&[0, 4, 5, 3, 1, 2][..], &[7, 9, 8][..]));
    assert_eq!(image.to_move(), second);
    let changes: Vec<_> = before.changes(&image).collect();
    assert_eq!((changes.len(), changes[0]), (4, Change { cell: 1, before: 1, after: 4 }));
}
