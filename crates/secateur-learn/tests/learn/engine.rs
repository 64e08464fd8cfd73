//! The engine with a model.

use secateur::engine::{Engine, Search};
use secateur::solver::Solver;
use secateur::{Error, Game, Player, Score, Value, after_move, legal_moves};
use secateur_games::{Connect4, Kalah, TicTacToe};
use secateur_learn::internal::{Seen, Sight};

use crate::games::{Bare, Pile};
use crate::{learned, positions};

fn small_connect4() -> Connect4 {
    Connect4::with_size(5, 4).unwrap()
}

fn minimax<G: Game>(game: &G, side: Player, plies: [u32; 2], judge: &dyn Fn(&G) -> i32) -> Value {
    let ([ply, depth], is_own) = (plies, game.to_move() == side);
    if let Some(outcome) = game.outcome() {
        return Value::decided(Score::of(outcome, side), ply);
    } else if ply == depth {
        return Value::estimated(if is_own { judge(game) } else { -judge(game) });
    }
    let children = legal_moves(game).into_iter().map(|mv| after_move(game, mv));
    let values = children.map(|child| minimax(&child, side, [ply + 1, depth], judge));
    if is_own { values.max() } else { values.min() }.unwrap()
}

#[test]
fn an_exact_search_is_minimax_over_estimates_made_from_scratch() {
    fn holds<G: secateur::Board + Send + 'static>(start: &G) {
        let model = learned(start, 30);
        let seen = Seen::new(&model, Sight::of_board());
        for game in positions(start, 3) {
            let mut engine = Engine::new().model(&model).lossy(false);
            let found = engine.search(&game, Search::new().depth(4)).unwrap().value();
            assert_eq!(found, minimax(&game, game.to_move(), [0, 4], &|game| seen.judge()(game)));
        }
    }
    holds(&Bare(small_connect4()));
    holds(&Bare(Kalah::new(4, 3).unwrap()));
}

#[test]
fn a_claimed_win_is_real_with_any_model_on_any_threads() {
    let start = Bare(small_connect4());
    let (mut solver, mut claims) = (Solver::new(), 0);
    for (games, threads) in [(0, 1), (100, 1), (100, 2)] {
        let mut engine = Engine::new().model(&learned(&start, games)).threads(threads);
        for game in positions(&start, 12) {
            let value = engine.search(&game, Search::new().nodes(3_000)).unwrap().value();
            if let Some(claimed) = value.score() {
                let truth = solver.solve(&game.0).unwrap().score().unwrap();
                assert!(if claimed > Score::DRAW { truth >= claimed } else { truth <= claimed });
                claims += 1;
            }
        }
    }
    assert!(claims > 100, "{claims}");
}

#[test]
fn a_model_of_another_game_is_refused_with_the_reason() {
    fn refusal<G: secateur::Board + 'static>(model: &secateur_learn::Model, game: &G) -> String {
        match Engine::new().model(model).search(game, Search::new().depth(1)) {
            Err(error @ Error::Model { .. }) => error.to_string(),
            other => panic!("{other:?}"),
        }
    }
    let (pile, four) = (learned(&Pile::START, 0), learned(&small_connect4(), 0));
    assert_eq!(refusal(&pile, &TicTacToe::new()), "the model is for Pile, and not for TicTacToe");
    assert!(refusal(&pile, &Pile { misere: true, ..Pile::START }).contains("under other rules"));
    assert!(
        refusal(&four, &Connect4::new())
            .ends_with("4 rows and 5 columns, where this game has 6 and 7")
    );
}

#[test]
fn a_kept_engine_notices_another_board() {
    let start = Bare(small_connect4());
    let mut engine = Engine::new().model(&learned(&start, 0));
    assert!(engine.search(&start, Search::new().depth(1)).is_ok());
    let other = engine.search(&Bare(Connect4::new()), Search::new().depth(1));
    assert!(matches!(other, Err(Error::Model { .. })));
}

#[test]
fn the_same_rules_under_another_name_are_known_from_their_start() {
    let (model, start) = (learned(&Pile::START, 0), Bare(Pile::START));
    let (later, history) = (after_move(&start, 2), [start]);
    let search = |search| Engine::new().model(&model).search(&later, search);
    assert!(search(Search::new().depth(1).history(&history)).is_ok());
    assert!(search(Search::new().depth(1)).is_err());
}
