//! Each game's `Board`, against the checker and against what the game draws by itself.

use secateur::check::Checker;
use secateur::internal::Diagram;
use secateur::{Board, Notation, Symmetry, after_move, draw_board, legal_moves};
use secateur_games::{Chess, Connect4, Kalah, Othello, TicTacToe};

use crate::{random_game, read};

fn images<G: Board>(start: &G, positions: usize) -> usize {
    let name = |_: &G, mv: &G::Move| format!("{mv:?}");
    let checker = Checker::new().positions(positions);
    secateur::internal::check_board(&checker, start, name, Diagram::of).unwrap()
}

#[test]
fn the_checker_passes_every_board() {
    assert!(images(&TicTacToe::new(), 1_000) > 1_000);
    assert!(images(&Connect4::new(), 500) >= 500);
    assert!(images(&Connect4::wide(9, 4).unwrap(), 300) >= 300);
    assert!(images(&Othello::new(), 300) >= 600);
    assert!(images(&Kalah::new(2, 2).unwrap(), 1_000) > 0);
    images(&Kalah::default(), 500);
    images(&Chess::new(), 500);
}

#[test]
fn chess_passes_where_castling_is_not_symmetric() {
    for fen in ["r3k2r/8/8/8/8/8/8/R3K2R w KQ -", "4k3/3p4/8/8/8/8/3P4/4K3 w - - 90 1"] {
        images(&read(&Chess::new(), fen), 1_000);
    }
}

#[test]
fn boards_show_the_pieces_that_the_games_draw() {
    fn assert_alike<G: Board + Notation>(start: &G) {
        let pieces = |text: String| -> String {
            let rows =
                text.lines().filter(|line| !line.contains("a b") && !line.contains(['(', ':']));
            let marks = rows.flat_map(str::chars).map(|c| if c == '+' { '.' } else { c });
            marks.filter(|c| c.is_alphabetic() || *c == '.').collect()
        };
        for game in random_game(start, 1) {
            assert_eq!(pieces(draw_board(&game).unwrap()), pieces(game.to_string()));
        }
    }
    assert_alike(&Connect4::new());
    assert_alike(&Othello::new());
    assert_alike(&Chess::new());
    let tictactoe = draw_board(&read(&TicTacToe::new(), "b3 a1")).unwrap();
    assert_eq!(tictactoe, "3  . X .\n2  . . .\n1  O . .\n   a b c");
    assert_eq!(
        draw_board(&read(&Kalah::default(), "3 6")).unwrap(),
        "2  4 4 5 5 5 5\n1  4 4 . 5 5 .\n   a b c d e f\nfirst player's store: 2\n\
         second player's store: 0"
    );
}

/// Random games seldom meet a position with the colours swapped, so this starts from both.
#[test]
fn chess_is_the_same_with_the_board_flipped_and_the_colours_swapped() {
    let flip = Symmetry::TOP_BOTTOM.swapping_sides();
    let black_first = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -";
    let mut mirror = read(&Chess::new(), black_first);
    for game in &random_game(&Chess::new(), 2)[1..] {
        let image = Diagram::of(game).unwrap().image(flip);
        let mut children = legal_moves(&mirror).into_iter().map(|mv| after_move(&mirror, mv));
        mirror = children.find(|child| Diagram::of(child).unwrap() == image).unwrap();
        assert_eq!(legal_moves(&mirror).len(), legal_moves(game).len());
    }
}
