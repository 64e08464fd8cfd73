use std::sync::Arc;

use secateur::internal::Grid;
use secateur::{Board, Layout, Notation, Player, after_move, legal_moves};
use secateur_games::{Chess, Connect4, Kalah, Othello, TicTacToe};

use super::*;

/// Clicks as `a1|a2 b1`: spaces part the clicks, and bars the cells that will do for one.
fn spell(board: &Diagram, children: &[Diagram]) -> Vec<String> {
    let click = |cells: &Vec<usize>| {
        cells.iter().map(|&cell| board.grid().cell_name(cell)).collect::<Vec<_>>().join("|")
    };
    let all = clicks(board, children);
    all.iter().map(|clicks| clicks.iter().map(click).collect::<Vec<_>>().join(" ")).collect()
}

/// The clicks from the first picture to each of the others, with x to move.
fn of_pictures(pictures: &[&str]) -> Vec<String> {
    let draw = |picture: &&str| {
        let rows: Vec<_> = picture.split('/').collect();
        let layout = Layout::grid(rows.len(), rows[0].len());
        let is_counts = picture.contains(|c: char| c.is_ascii_digit());
        let (layout, values) = if is_counts {
            (layout, "0123456789")
        } else {
            (layout.pieces("x", "o").piece("#", None), ".xo#")
        };
        let cells = rows.concat().chars().map(|c| values.find(c).unwrap() as u8).collect();
        Diagram::new(Arc::new(Grid::of(layout).unwrap()), cells, vec![], Player::FIRST).unwrap()
    };
    let boards: Vec<_> = pictures.iter().map(draw).collect();
    spell(&boards[0], &boards[1..])
}

/// Each legal move with its clicks.
fn of_game<G: Board>(game: &G) -> Vec<(G::Move, String)> {
    let moves = legal_moves(game);
    let child = |mv: &G::Move| Diagram::of(&after_move(game, mv.clone())).unwrap();
    let children: Vec<_> = moves.iter().map(child).collect();
    moves.into_iter().zip(spell(&Diagram::of(game).unwrap(), &children)).collect()
}

/// Holds the clicks of every move in some games to what `expected` makes of the move's name.
fn assert_along_games<G: Board + Notation>(start: &G, expected: impl Fn(&G, &str, &str) -> bool) {
    for stride in [1, 3, 7, 11, 17] {
        let mut game = start.clone();
        for ply in 0..150 {
            let moves = of_game(&game);
            for (mv, clicks) in &moves {
                let name = game.move_name(mv);
                assert!(expected(&game, &name, clicks), "{name} is {clicks} in\n{game}");
            }
            let Some(at) = (stride * (ply + 1_usize)).checked_rem(moves.len()) else { break };
            game.play(moves[at].0.clone());
        }
    }
}

#[test]
fn a_piece_is_placed_on_its_cell_whatever_it_flips() {
    assert_along_games(&Othello::new(), |_, name, clicks| clicks == name.replace("pass", ""));
    assert_along_games(&TicTacToe::new(), |game, name, clicks| {
        game.parse_move(clicks).ok() == game.parse_move(name).ok()
    });
}

#[test]
fn a_disc_is_dropped_by_any_empty_cell_of_its_column() {
    assert_along_games(&Connect4::new(), |game, name, clicks| {
        let column = name.as_bytes()[0] - b'1';
        let empty = (0..6).filter(|&row| game.disc(column, row).is_none());
        let name = |row| format!("{}{}", char::from(b'a' + column), row + 1);
        clicks == empty.map(name).collect::<Vec<_>>().join("|")
    });
}

#[test]
fn a_chessman_goes_from_and_to() {
    let squares = |_: &Chess, name: &str, clicks: &str| clicks.replace(' ', "") == name[..4];
    assert_along_games(&Chess::new(), squares);
    // Castling on both sides, promotions, and a capture en passant.
    let special = Chess::from_fen("4k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6").unwrap();
    for (mv, clicks) in of_game(&special) {
        assert!(squares(&special, &mv.to_string(), &clicks), "{mv} is {clicks}");
    }
}

#[test]
fn seeds_are_sown_from_their_pit_whatever_they_capture() {
    for start in [Kalah::default(), Kalah::new(6, 13).unwrap()] {
        assert_along_games(&start, |game, name, clicks| {
            let pit = name.as_bytes()[0] - b'1';
            let is_first = secateur::Game::to_move(game) == Player::FIRST;
            let (column, row) = if is_first { (pit, 1) } else { (5 - pit, 2) };
            let cell = format!("{}{row}", char::from(b'a' + column));
            clicks.split('|').any(|click| click == cell)
        });
    }
}

#[test]
fn a_domino_takes_both_its_cells_in_either_order() {
    assert_eq!(of_pictures(&["...", "xx.", ".xx"]), ["a1|b1 b1|a1", "b1|c1 c1|b1"]);
}

#[test]
fn a_bite_goes_by_its_corner() {
    let chomp = ["##/##", "#./##", "../##", "#./#.", "../.."];
    assert_eq!(of_pictures(&chomp), ["b2", "a2", "b1", "a1"]);
}

#[test]
fn a_choice_of_arrow_or_of_victim_is_one_more_click() {
    let amazons = ["x...", ".x#.", ".x.#", "#x..", "..x#"];
    assert_eq!(of_pictures(&amazons), ["a1 b1 c1", "a1 b1 d1", "a1 b1", "a1 c1"]);
    assert_eq!(of_pictures(&["o.o", ".xo", "ox."]), ["b1 a1", "b1 c1"]);
}

#[test]
fn a_piece_that_both_sides_move_is_picked_up_too() {
    assert_eq!(of_pictures(&[".#.", "#..", "..#"]), ["b1 a1", "b1 c1"]);
}

#[test]
fn moves_that_no_cell_tells_apart_share_their_clicks() {
    assert_eq!(of_pictures(&["21", "11", "01", "20", "21"]), ["a1", "a1", "b1", ""]);
}
