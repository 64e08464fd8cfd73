//! Seeds, threads, stops, crashes and carrying on.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use secateur::{Error, Stop};
use secateur_games::TicTacToe;
use secateur_learn::{LearnError, Learner, Milestone, Model};

use crate::games::{Bare, Pile};
use crate::learned;

#[test]
fn a_seed_and_a_number_of_games_give_the_same_model() {
    let learn =
        |seed| Learner::new().threads(1).games(150).seed(seed).learn(&TicTacToe::new()).unwrap();
    assert_eq!(learn(1), learn(1));
    assert_ne!(learn(1), learn(2));
}

#[test]
fn threads_play_just_the_games_that_were_asked_for_and_the_curve_rises() {
    let mut fractions = Vec::new();
    let learner = Learner::new().threads(3).games(2_000);
    let model =
        learner.on_progress(|at| fractions.push(at.fraction())).learn(&Pile::START).unwrap();
    let last = model.curve().last().unwrap();
    assert_eq!(last.games(), 2_000);
    assert!(last.elo() > 50, "{:?}", model.curve());
    assert!(fractions.is_sorted() && fractions.last() == Some(&1.0), "{fractions:?}");
    assert_eq!(model.plot().matches("<circle").count(), model.curve().len() + 1);
}

#[test]
fn a_run_carries_on_from_a_model_of_the_same_rules_only() {
    let first = learned(&Pile::START, 200);
    let resume = |games, game| Learner::new().threads(1).games(games).resume(&first).learn(&game);
    assert_eq!(resume(0, Pile::START).unwrap(), first);
    let second = resume(100, Pile::START).unwrap();
    assert!(second.curve().starts_with(first.curve()));
    assert_eq!(second.curve().last().map(Milestone::games), Some(300));
    let misere = resume(100, Pile { misere: true, ..Pile::START });
    assert!(matches!(misere, Err(LearnError::Game(Error::Model { .. }))));
}

#[test]
fn a_stop_returns_and_saves_the_best_model_so_far() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let path = folder.path().join("pile.model");
    let learner = Learner::new().threads(2).games(10_000).stop(&stop).saving(&path);
    let learner = learner.on_progress(|at| at.best().curve().iter().for_each(|_| stop.stop()));
    let model = learner.learn(&Pile::START).unwrap();
    assert_eq!(model.curve().len(), 1);
    assert_eq!(Model::open(&path).unwrap(), model);
    assert_ne!(model, learned(&Pile::START, 0));
}

#[test]
fn a_game_that_fails_leaves_the_best_model_so_far_in_the_file() {
    static FUSE: AtomicI64 = AtomicI64::new(i64::MAX);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pile.model");
    let learner = Learner::new().threads(2).games(10_000).saving(&path);
    let learner =
        learner.on_progress(|at| at.best().curve().iter().for_each(|_| FUSE.store(0, Relaxed)));
    let error = learner.learn(&Pile { fuse: Some(&FUSE), ..Pile::START }).unwrap_err();
    assert_eq!(error.to_string(), "burnt out");
    assert_eq!(Model::open(&path).unwrap().curve().len(), 1);
}

#[test]
fn a_run_that_ends_early_does_not_spoil_a_finished_model() {
    let (folder, first) = (tempfile::tempdir().unwrap(), learned(&Pile::START, 200));
    let path = folder.path().join("pile.model");
    first.save(&path).unwrap();
    Learner::new().games(0).saving(&path).learn(&Pile::START).unwrap();
    assert_eq!(Model::open(&path).unwrap(), first);

    let stop = Stop::new();
    let learner = Learner::new().games(u64::MAX).resume(&first).stop(&stop).saving(&path);
    let learner = learner.on_progress(|at| {
        if at.games() > 200 {
            stop.stop();
        }
    });
    assert_eq!(learner.learn(&Pile::START).unwrap(), first);
    assert_eq!(Model::open(&path).unwrap(), first);
}

#[test]
fn a_panic_leaves_the_model_so_far_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pile.model");
    let learner =
        || Learner::new().games(u64::MAX).saving(&path).on_progress(|at| assert_eq!(at.games(), 0));
    assert!(std::panic::catch_unwind(|| learner().learn(&Pile::START)).is_err());
    assert!(Model::open(&path).is_ok());
}

#[test]
fn a_game_that_is_over_is_refused() {
    let learned = Learner::new().games(1).learn(&Bare(Pile { stones: 0, ..Pile::START }));
    assert!(matches!(learned, Err(LearnError::Over)));
}
