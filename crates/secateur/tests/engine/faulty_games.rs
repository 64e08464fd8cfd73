//! Games that break the trait's rules, fail or panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use secateur::engine::Search;
use secateur::{Error, Game, Outcome, Properties};

use crate::budgets::endless;
use crate::graph::{FIRST, Graph, SECOND, open, over};
use crate::values::assert_is_minimax;
use crate::{exact, lossy, to_depth};

#[test]
fn colliding_keys_never_play_an_illegal_move() {
    for (mask, threads) in [(0, 1), (15, 1), (0, 4), (15, 4)] {
        for properties in [Properties::new(), Properties::new().never_repeats()] {
            let mut engine = lossy().threads(threads);
            for seed in 0..30 {
                let mut game =
                    Graph { key_mask: Some(mask), properties, ..Graph::random(seed, 120) };
                // `play` asserts that each move is legal, in the search and here.
                let analysis = engine.search(&game, Search::new().depth(12).nodes(5000)).unwrap();
                analysis.line().iter().for_each(|mv| game.play(*mv));
                assert_ne!(game.at, 0);
            }
        }
    }
}

#[test]
fn a_position_with_no_moves_and_no_outcome_is_an_error() {
    let game = Graph::new([open(FIRST, 0, &[1]), open(SECOND, 0, &[2]), open(FIRST, 0, &[])]);
    for (at, ply) in [(0, 2), (2, 0)] {
        let error = lossy().search(&game.from(at), Search::new()).unwrap_err();
        assert!(matches!(error, Error::NoMoves { ply: found, .. } if found == ply), "{error}");
    }
}

#[test]
fn a_margin_beyond_the_limit_is_an_error() {
    let game = Graph::new([open(FIRST, 0, &[1]), over(Outcome::margin(FIRST, 65))]);
    let game = Graph { properties: Properties::new().margins_up_to(64), ..game };
    let error = lossy().search(&game, Search::new()).unwrap_err();
    assert!(matches!(error, Error::Margin { margin: 65, limit: 64, .. }));
}

#[test]
fn both_searches_refuse_a_plain_win_in_a_game_that_declares_margins() {
    let game = Graph::new([open(FIRST, 0, &[1]), over(Outcome::win(FIRST))]);
    let game = Graph { properties: Properties::new().margins_up_to(64), ..game };
    for game in [game.from(1), game] {
        let errors = [lossy().search(&game, Search::new()).err(), secateur::solve(&game).err()];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::Margin { margin: 0, .. }))));
    }
}

#[test]
fn a_table_too_large_is_an_error() {
    let error = lossy().hash_mib(usize::MAX).search(&endless(0), Search::new()).unwrap_err();
    assert!(matches!(error, Error::Memory { .. }));
}

#[test]
fn a_failure_is_returned_and_what_was_learned_meanwhile_forgotten() {
    let sound = Graph::random(0, 80);
    for (threads, after) in [(1, 0), (1, 10), (1, 100), (3, 100)] {
        let asked = AtomicU32::new(0);
        let has_failed = Arc::new(move || asked.fetch_add(1, Relaxed) >= after);
        let garbled = sound.clone().edited(|_, vertex| vertex.evaluation *= -3);
        let mut engine = exact().threads(threads);
        let result =
            engine.search(&Graph { has_failed: Some(has_failed), ..garbled }, Search::new());
        assert!(matches!(result, Err(Error::Game(cause)) if cause.to_string() == "broken"));
        for depth in 1..7 {
            assert_is_minimax(&sound, depth, &to_depth(&mut engine, &sound, depth));
        }
    }
}

#[test]
fn a_panic_in_any_thread_reaches_the_caller_and_ends_the_others() {
    let caller = thread::current().id();
    for in_caller in [true, false] {
        let plays = AtomicU32::new(0);
        let on_play = move || {
            let chosen = (thread::current().id() == caller) == in_caller;
            assert!(!chosen || plays.fetch_add(1, Relaxed) != 300, "planted");
        };
        let game = Graph { on_play: Some(Arc::new(on_play)), ..endless(0) };
        let mut engine = exact().threads(4);
        let panic =
            catch_unwind(AssertUnwindSafe(|| engine.search(&game, Search::new()))).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"planted"));
        assert_eq!(to_depth(&mut engine, &endless(0), 3).value(), endless(0).value(3));
    }
}
