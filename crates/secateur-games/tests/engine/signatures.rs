//! Node counts, which tell a refactoring from a change in how the engine plays.

use secateur::engine::Search;
use secateur::{Game, Record};
use secateur_games::{Chess, Connect4, Kalah, Othello, TicTacToe};

use crate::engine;

const CHESS: u64 = 89_372;

const CONNECT4: u64 = 151_455;

const KALAH: u64 = 35_886;

const OTHELLO: u64 = 41_938;

const TICTACTOE: u64 = 6_554;

/// Counts the nodes of a game that the engine plays against itself, for at most `plies`.
fn assert_signature<G: Game>(start: &G, depth: u32, plies: usize, name: &str, signature: u64) {
    let (mut engine, mut record, mut nodes) = (engine(), Record::new(start.clone()), 0);
    while record.outcome().is_none() && record.moves().len() < plies {
        let search = Search::new().depth(depth).history(record.history());
        let analysis = engine.search(record.position(), search).unwrap();
        nodes += analysis.nodes();
        record.play(analysis.line()[0].clone());
    }
    assert!(
        nodes == signature,
        "the engine plays differently: it took {nodes} nodes, not {signature}. \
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
