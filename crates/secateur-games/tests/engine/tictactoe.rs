//! Every position of tic-tac-toe, against plain minimax.

use std::collections::HashMap;

use secateur::engine::Search;
use secateur::{Game, Score, legal_moves};
use secateur_games::TicTacToe;

use crate::engine;

/// For the side to move: a win is worth 10 less the plies to it, and a draw nothing.
fn minimax(game: TicTacToe, open: &mut HashMap<TicTacToe, i32>) -> i32 {
    if let Some(outcome) = game.outcome() {
        return if Score::of(outcome, game.to_move()) == Score::DRAW { 0 } else { -10 };
    }
    if let Some(value) = open.get(&game) {
        return *value;
    }
    let best = legal_moves(&game).into_iter().map(|mv| value_of(game, mv, open)).max().unwrap();
    *open.entry(game).or_insert(best)
}

fn value_of(mut game: TicTacToe, mv: u8, open: &mut HashMap<TicTacToe, i32>) -> i32 {
    game.play(mv);
    let value = -minimax(game, open);
    value - value.signum()
}

#[test]
fn in_every_open_position_the_chosen_move_keeps_the_value() {
    let mut open = HashMap::new();
    minimax(TicTacToe::new(), &mut open);
    let mut positions: Vec<_> = open.clone().into_iter().collect();
    positions.sort_by_cached_key(|(game, _)| format!("{game:?}"));
    assert_eq!(positions.len(), 4520);

    let seeded = |seed| engine().seed(seed).lossy(seed % 2 == 0);
    for mut engine in (0..4).map(seeded).chain([engine()]) {
        for (game, value) in &positions {
            let analysis = engine.search(game, Search::new()).unwrap();
            assert_eq!(value_of(*game, analysis.line()[0], &mut open), *value, "\n{game}");
            let win_in = (*value != 0).then(|| 10 * value.signum() - value);
            assert_eq!((analysis.value().win_in(), analysis.is_proved()), (win_in, true));
        }
    }
}
