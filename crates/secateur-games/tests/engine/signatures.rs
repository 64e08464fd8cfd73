//! Node counts, which tell a refactoring from a change in how the engine plays or the
//! solver searches.

use secateur::engine::Search;
use secateur::solver::{Request, Solver};
use secateur::{Game, Notation, Record, legal_moves};
use secateur_games::{Chess, Connect4, Kalah, Othello, TicTacToe};

use crate::engine;

const CHESS: u64 = 58_796;

const CONNECT4: u64 = 71_487;

const KALAH: u64 = 26_745;

const OTHELLO: u64 = 50_858;

const TICTACTOE: u64 = 7_130;

const SOLVED_CHESS: u64 = 2_904;

const SOLVED_CONNECT4: u64 = 138_691;

const SOLVED_KALAH: u64 = 27_580;

const SOLVED_OTHELLO: u64 = 349_968;

const SOLVED_TICTACTOE: u64 = 13_241;

/// Counts the nodes of a game that the engine plays against itself, for at most `plies`.
fn assert_signature<G: Game>(start: &G, depth: u32, plies: usize, name: &str, signature: u64) {
    let (mut engine, mut record, mut nodes) = (engine(), Record::new(start.clone()), 0);
    while record.outcome().is_none() && record.moves().len() < plies {
        let search = Search::new().depth(depth).history(record.history());
        let analysis = engine.search(record.position(), search).unwrap();
        nodes += analysis.nodes();
        record.play(analysis.line()[0].clone());
    }
    assert_nodes(nodes, name, signature);
}

/// Counts the nodes that one solver takes for the best line in one position, and then for each move.
fn assert_solved<G: Notation>(start: &G, text: &str, name: &str, signature: u64) {
    let (record, mut solver) = (start.parse_position(text).unwrap(), Solver::new().hash_mib(1));
    let nodes = [false, true].map(|all_moves| {
        let request = Request::new().history(record.history()).all_moves(all_moves);
        solver.solve_with(record.position(), request).unwrap().nodes()
    });
    assert_nodes(nodes.iter().sum(), name, signature);
}

fn assert_nodes(nodes: u64, name: &str, signature: u64) {
    assert!(
        nodes == signature,
        "the search has changed: it took {nodes} nodes, not {signature}. \
         If you meant to change the search or the game's hooks, write in {}:\n\
         const {name}: u64 = {};",
        file!(),
        with_separators(nodes),
    );
}

fn with_separators(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{}_{:03}", with_separators(number / 1000), number % 1000),
    }
}

#[test]
fn chess() {
    assert_signature(&Chess::new(), 8, 16, "CHESS", CHESS);
}

#[test]
fn connect4() {
    assert_signature(&Connect4::new(), 10, 42, "CONNECT4", CONNECT4);
}

#[test]
fn kalah() {
    assert_signature(&Kalah::new(6, 4).unwrap(), 12, 60, "KALAH", KALAH);
}

#[test]
fn othello() {
    assert_signature(&Othello::new(), 7, 60, "OTHELLO", OTHELLO);
}

#[test]
fn tictactoe() {
    assert_signature(&TicTacToe::new(), 9, 9, "TICTACTOE", TICTACTOE);
}

#[test]
fn solved_chess() {
    assert_solved(&Chess::new(), "k7/8/2K5/8/8/8/8/6QR w - - 96 80", "SOLVED_CHESS", SOLVED_CHESS);
}

#[test]
fn solved_connect4() {
    assert_solved(&Connect4::new(), "4444443525", "SOLVED_CONNECT4", SOLVED_CONNECT4);
}

#[test]
fn solved_kalah() {
    assert_solved(&Kalah::new(4, 3).unwrap(), "", "SOLVED_KALAH", SOLVED_KALAH);
}

#[test]
fn solved_othello() {
    let mut record = Record::new(Othello::new());
    while record.moves().len() < 45 {
        let moves = legal_moves(record.position());
        record.play(moves[record.moves().len() % moves.len()]);
    }
    assert_solved(record.position(), "", "SOLVED_OTHELLO", SOLVED_OTHELLO);
}

#[test]
fn solved_tictactoe() {
    assert_solved(&TicTacToe::new(), "", "SOLVED_TICTACTOE", SOLVED_TICTACTOE);
}
