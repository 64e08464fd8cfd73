//! The trees of real games.

use std::collections::HashMap;

use secateur::textbook::{Lookahead, minimax};
use secateur::{Game, Notation, legal_moves};
use secateur_games::{Chess, Connect4, Kalah, Othello, TicTacToe};
use secateur_tree::{Answer, Cutoff, Format, GameTree, Node, Number, Order, Rules, Side, Subject};

use crate::json;

#[test]
fn tic_tac_toe_has_its_published_counts() {
    let game = GameTree::new(TicTacToe::new());
    assert!(json(&game.explain(&Rules::new().depth(2)).unwrap())["leaves_total"].is_null());
    let found = game.explain(&Rules::new().depth(9).count_leaves(true)).unwrap();
    assert_eq!((found.value().to_string(), found.leaves_total()), ("0".into(), Some(255_168)));
}

/// The result for the side to move, as 1, 0 or -1, of every position from here on.
fn solve(game: TicTacToe, known: &mut HashMap<TicTacToe, i32>) -> i32 {
    if let Some(outcome) = game.outcome() {
        return -i32::from(outcome.winner().is_some());
    }
    if !known.contains_key(&game) {
        let best =
            legal_moves(&game).into_iter().map(|mv| -solve(after(game, mv), known)).max().unwrap();
        known.insert(game, best);
    }
    known[&game]
}

fn after<G: Game>(mut game: G, mv: G::Move) -> G {
    game.play(mv);
    game
}

#[test]
fn in_every_tic_tac_toe_position_the_move_keeps_the_result() {
    let mut known = HashMap::new();
    solve(TicTacToe::new(), &mut known);
    assert_eq!(known.len(), 4520);
    for (game, result) in known.clone() {
        let found = GameTree::new(game).explain(&Rules::new().depth(9)).unwrap();
        let mv = game.parse_move(found.best_move().unwrap().last_move().unwrap()).unwrap();
        assert_eq!(-solve(after(game, mv), &mut known), result, "{game}");
    }
}

#[test]
fn extra_turns_leave_every_algorithm_right() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut game = Kalah::new(4, 3).unwrap();
    let mut extra_turns = 0;
    while game.outcome().is_none() {
        let truth = Number::from(minimax(Lookahead::new(game, 5), true).unwrap());
        for (&algorithm, &order) in
            crate::plain_algorithms().iter().flat_map(|a| Order::ALL.iter().map(move |o| (a, o)))
        {
            let rules = Rules::new().depth(5).algorithm(algorithm).order(order);
            let found = GameTree::new(game).explain(&rules).unwrap();
            let end = *found.best_line().last().unwrap();
            assert_eq!(
                (found.value().number(), end.value().unwrap().number()),
                (truth, truth),
                "{rules}"
            );
            extra_turns += usize::from(found.best_move().unwrap().side() == Side::Max);
        }
        let moves = legal_moves(&game);
        game.play(moves[rng.usize(..moves.len())]);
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
    let pruned = found.cutoffs().flat_map(Cutoff::skipped).map(Node::name);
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

/// Every algorithm has minimax's value, and every picture can be drawn.
fn agrees_with_minimax<G: Notation>(start: &G, position: &str) {
    let position = start.parse_position(position).unwrap().position().clone();
    let truth = Number::from(minimax(Lookahead::new(position.clone(), 3), true).unwrap());
    for &algorithm in crate::plain_algorithms() {
        let rules = Rules::new().depth(3).algorithm(algorithm);
        let found = GameTree::new(position.clone()).explain(&rules).unwrap();
        assert_eq!(found.value().number(), truth, "{rules}");
        let text = found.to_string();
        assert!(position.to_string().lines().all(|row| text.contains(row)), "{text}");
        roxmltree::Document::parse(&found.render(Format::Svg).unwrap()).unwrap();
    }
}

#[test]
fn every_built_in_game_is_explained() {
    agrees_with_minimax(&TicTacToe::new(), "5");
    agrees_with_minimax(&Connect4::new(), "4453");
    agrees_with_minimax(&Kalah::new(6, 4).unwrap(), "3");
    agrees_with_minimax(&Othello::new(), "f5 d6");
    agrees_with_minimax(&Chess::new(), "6k1/5ppp/8/8/8/8/8/K3R3 w - - 0 1");
}

#[test]
fn a_win_is_said_as_its_game_says_it() {
    let value = |moves| {
        let position = *Connect4::new().parse_position(moves).unwrap().position();
        GameTree::new(position).explain(&Rules::new().depth(4)).unwrap().value().to_string()
    };
    assert_eq!(["445566", "44556", "4455"].map(value), ["win in 1", "loss in 2", "win in 3"]);
}

#[test]
fn a_game_with_dice_has_the_engines_value_by_every_algorithm() {
    use secateur::engine::{Engine, Search};
    use secateur_tree::{Algorithm, Role};

    let start = secateur_games::Pig::to(12).unwrap();
    for text in ["3-8+4", "3-8+4 roll 1 roll 5", "3-8+4 roll 1 roll"] {
        let game = *start.parse_position(text).unwrap().position();
        let right = Engine::new().lossy(false).search(&game, Search::new().depth(3)).unwrap();
        for algorithm in [Algorithm::Expectimax, Algorithm::Star1, Algorithm::Star2] {
            let found =
                GameTree::new(game).explain(&Rules::new().depth(3).algorithm(algorithm)).unwrap();
            assert!(
                (found.value().number().to_f64().unwrap() - right.payoff().unwrap()).abs() < 1e-8
            );
        }
    }
    let found = GameTree::new(start).explain(&Rules::new().depth(2)).unwrap();
    let roll = found.root().children().next().unwrap();
    let six = roll.children().last().unwrap();
    assert_eq!((roll.role(), six.name().as_str()), (Role::Chance, "[roll 6]"));
}
