//! The trees of real games.

use std::collections::HashMap;

use secateur::textbook::{Lookahead, minimax};
use secateur::{Game, Notation, legal_moves};
use secateur_games::{Kalah, TicTacToe};
use secateur_tree::{Algorithm, Answer, Format, GameTree, Number, Order, Rules, Side, Subject};

use crate::json;

#[test]
fn tic_tac_toe_has_its_published_counts() {
    let game = GameTree::new(TicTacToe::new());
    assert!(json(&game.explain(&Rules::new().depth(2)).unwrap())["leaves_total"].is_null());
    let found = game.explain(&Rules::new().depth(9).count_leaves(true)).unwrap();
    assert_eq!((found.value().to_string(), found.leaves_total()), ("0".into(), Some(255_168)));
}

/// The result for the side to move, as 1, 0 or -1, of every position from here on.
fn solve(game: &TicTacToe, known: &mut HashMap<TicTacToe, i32>) -> i32 {
    if let Some(outcome) = game.outcome() {
        return -i32::from(outcome.winner().is_some());
    }
    if !known.contains_key(game) {
        let best =
            legal_moves(game).into_iter().map(|mv| -solve(&after(game, mv), known)).max().unwrap();
        known.insert(game.clone(), best);
    }
    known[game]
}

fn after<G: Game>(game: &G, mv: G::Move) -> G {
    let mut next = game.clone();
    next.play(mv);
    next
}

#[test]
fn in_every_tic_tac_toe_position_the_move_keeps_the_result() {
    let mut known = HashMap::new();
    solve(&TicTacToe::new(), &mut known);
    assert_eq!(known.len(), 4520);
    for (game, result) in known.clone() {
        let found = GameTree::new(game.clone()).explain(&Rules::new().depth(9)).unwrap();
        let mv = game.parse_move(found.move_to(found.best_move().unwrap()).unwrap()).unwrap();
        assert_eq!(-solve(&after(&game, mv), &mut known), result, "{game}");
    }
}

#[test]
fn extra_turns_leave_every_algorithm_right() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut game = Kalah::new(4, 3).unwrap();
    let mut extra_turns = 0;
    while game.outcome().is_none() {
        let truth = Number::from(minimax(Lookahead::new(game.clone(), 5), true).unwrap());
        for (&algorithm, &order) in
            Algorithm::ALL.iter().flat_map(|a| Order::ALL.iter().map(move |o| (a, o)))
        {
            let rules = Rules::new().depth(5).algorithm(algorithm).order(order);
            let found = GameTree::new(game.clone()).explain(&rules).unwrap();
            let end = *found.best_line().last().unwrap();
            assert_eq!(
                (found.value().number, found.value_of(end).unwrap().number),
                (truth, truth),
                "{rules}"
            );
            extra_turns += usize::from(found.is_max(found.best_move().unwrap()));
        }
        let moves = legal_moves(&game);
        game.play(moves[rng.usize(..moves.len())].clone());
    }
    assert!(extra_turns > 0);
}

#[test]
fn a_game_is_drawn_and_marked_in_its_own_notation() {
    let start = Kalah::new(4, 3).unwrap();
    let (game, rules) = (GameTree::new(start), Rules::new().depth(3));
    let found = game.explain(&rules.all_steps(true)).unwrap();
    for &format in Format::ALL {
        assert!(found.render(format).is_ok());
    }
    let pruned = found
        .cutoffs()
        .iter()
        .flat_map(|cutoff| found.skipped(cutoff))
        .map(|node| found.name(node));
    let answer = Answer::new().best_move(json(&found)["best_move"].as_str().unwrap());
    assert!(answer.clone().pruned(pruned).check(&game, &rules).unwrap().is_right());
    assert!(!answer.pruned(["1 1"]).check(&game, &rules).unwrap().is_right());

    assert!(game.explain(&Rules::new()).unwrap_err().to_string().contains("needs a depth"));
    assert!(
        game.explain(&rules.root(Side::Min))
            .unwrap_err()
            .to_string()
            .contains("side to move is MAX")
    );
}
