//! Limits, stops, options and threads.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use secateur::engine::{Engine, Search};
use secateur::solver::{Request, Solver, Verdict};
use secateur::{Error, Score, Spares, Stop};

use crate::maze::Maze;
use crate::minimax::assert_best_play;
use crate::nim::Nim;
use crate::{endings, seeded};

/// Too large to finish.
fn huge() -> Nim {
    Nim::new([201, 150, 99, 77])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn stopping_at_any_node_gives_true_bounds_and_poisons_nothing(seed: u64, endings in endings(), knows: bool) {
        let maze = Maze::random(seed, 70, 10, endings, false);
        let maze = if knows { maze.with_knowledge() } else { maze };
        let scores = maze.scores();
        let of_move = |door| maze.through(door, scores[maze.after(door).at]);
        let mut solver = Solver::new().hash_mib(1);
        for nodes in 0.. {
            solver.clear();
            let stopped = solver.solve_with(&maze, Request::new().all_moves(true).nodes(nodes)).unwrap();
            prop_assert!((stopped.lower()..=stopped.upper()).contains(&scores[0]));
            prop_assert!(stopped.best_move().is_none_or(|&door| of_move(door) >= stopped.lower()));
            for found in stopped.moves() {
                prop_assert!((found.lower()..=found.upper()).contains(&of_move(*found.mv())));
            }
            let again = solver.solve_with(&maze, Request::new().all_moves(true)).unwrap();
            assert_best_play(&maze, &again, &scores);
            if stopped.is_exact() {
                break;
            }
        }
    }
}

#[test]
fn a_node_limit_is_kept_to_within_one_position_s_moves() {
    let solution = Solver::new().solve_with(&huge(), Request::new().nodes(50_000)).unwrap();
    assert!((50_000..50_600).contains(&solution.nodes()), "{}", solution.nodes());
    assert!(!solution.is_exact() && solution.score().is_none());
}

#[test]
fn a_time_limit_ends_the_search() {
    for (threads, limit) in
        [(1, Duration::ZERO), (1, Duration::from_millis(20)), (3, Duration::from_millis(50))]
    {
        let solution =
            Solver::new().threads(threads).solve_with(&huge(), Request::new().time(limit)).unwrap();
        assert!(!solution.is_exact() && solution.elapsed() >= limit);
    }
}

#[test]
fn a_stop_is_never_lost() {
    for (threads, after_moves) in [(1, 0), (1, 5), (1, 30_000), (4, 0), (4, 100_000)] {
        let (stop, moves) = (Stop::new(), AtomicU64::new(1));
        let handle = stop.clone();
        let nim = huge().spied(move || {
            if moves.fetch_add(1, Ordering::Relaxed) == after_moves {
                handle.stop();
            }
        });
        if after_moves == 0 {
            stop.stop();
        }
        let mut solver = Solver::new().threads(threads);
        assert!(!solver.solve_with(&nim, Request::new().stop(&stop)).unwrap().is_exact());
        // A handle that was stopped afterwards has no hold on the next search.
        assert_eq!(solver.solve(&Nim::new([1, 2, 3, 0])).unwrap().outcome(), Some(Verdict::Loss));
    }
}

#[test]
fn progress_only_narrows_and_ends_at_the_score() {
    let mut seen = vec![(Score::MIN, Score::MAX, 0)];
    let request =
        Request::new().on_progress(|now| seen.push((now.lower(), now.upper(), now.nodes())));
    let score =
        Solver::new().solve_with(&Nim::new([9, 7, 5, 4]), request).unwrap().score().unwrap();
    assert!(seen.len() > 3);
    assert!(seen.is_sorted_by(|a, b| a.0 <= b.0 && a.1 >= b.1 && a.2 <= b.2));
    assert!(matches!(seen[..], [.., (lower, upper, _)] if lower == score && upper == score));
}

#[test]
fn runs_on_one_thread_are_the_same() {
    let run = |request| {
        let solution = Solver::new().solve_with(&Nim::new([15, 13, 11, 8]), request).unwrap();
        (solution.nodes(), solution.lower(), solution.upper(), solution.best_line().to_vec())
    };
    assert_eq!(
        run(Request::new()),
        run(Request::new().on_progress(|_| thread::sleep(Duration::from_millis(2))))
    );
    assert_eq!(run(Request::new().nodes(70_001)), run(Request::new().nodes(70_001)));
}

#[test]
fn every_option_changes_the_work_and_keeps_the_value() {
    let nim = Nim::new([6, 4, 3, 2]);
    let usual = secateur::solve(&nim).unwrap();
    let mut unkeyed = nim.clone();
    unkeyed.keyed = false;
    let solve = |request| Solver::new().solve_with(&nim, request).unwrap();
    let less = [
        solve(Request::new().best_line(false)),
        solve(Request::new().outcome_only(true)),
        solve(Request::new().target(Score::by(1))),
    ];
    let more = [
        solve(Request::new().all_moves(true)),
        Solver::new().hash_mib(0).solve(&nim).unwrap(),
        secateur::solve(&unkeyed).unwrap(),
    ];
    assert!(
        less.iter()
            .all(|other| other.nodes() < usual.nodes() && other.outcome() == usual.outcome())
    );
    assert!(
        more.iter().all(|other| other.nodes() > usual.nodes() && other.score() == usual.score())
    );
}

#[test]
fn the_table_is_kept_until_cleared() {
    let (nim, mut solver) = (Nim::new([7, 5, 4, 3]), Solver::new());
    let cold = solver.solve(&nim).unwrap().nodes();
    assert!(solver.solve(&nim).unwrap().nodes() < cold / 4);
    solver.clear();
    assert_eq!(solver.solve(&nim).unwrap().nodes(), cold);
}

/// Searches until it has seen `wanted` threads play, which a missing thread would never let end.
fn count_threads(wanted: usize, search: impl FnOnce(&Nim, &Stop)) -> usize {
    let (seen, stop) = (Arc::new(Mutex::new(HashSet::new())), Stop::new());
    let (shared, handle) = (seen.clone(), stop.clone());
    let nim = huge().spied(move || {
        let mut seen = shared.lock().unwrap();
        seen.insert(thread::current().id());
        if seen.len() >= wanted {
            handle.stop();
        }
    });
    search(&nim, &stop);
    seen.lock().unwrap().len()
}

#[test]
fn threads_and_spares_join_the_search() {
    let solve = |mut solver: Solver<Nim>, request: Request<'_>, nim: &Nim, stop: &Stop| {
        solver.solve_with(nim, request.stop(stop).nodes(50_000_000)).unwrap();
    };
    assert!(
        count_threads(3, |nim, stop| solve(Solver::new().threads(3), Request::new(), nim, stop))
            >= 3
    );
    let spares = Spares::new();
    let mut unlent = Some(spares.clone());
    let lend_midway = Request::new().on_progress(|progress| {
        if let Some(spares) = unlent.take_if(|_| progress.nodes() > 100_000) {
            spares.lend();
        }
    });
    assert!(
        count_threads(2, |nim, stop| solve(Solver::new().spares(&spares), lend_midway, nim, stop))
            >= 2
    );
    // Each search gives the thread back for the next.
    for _ in 0..2 {
        let search = |nim: &Nim, stop: &Stop| {
            let search = Search::new().stop(stop).depth(100).nodes(50_000_000);
            Engine::new().spares(&spares).search(nim, search).unwrap();
        };
        assert_eq!(count_threads(2, search), 2);
    }
}

#[test]
fn a_table_that_cannot_be_had_is_an_error() {
    let result = Solver::new().hash_mib(usize::MAX).solve(&huge());
    assert!(matches!(result, Err(Error::Memory { .. })));
}

/// The line is shorter than the distance between two looks at the stack.
#[test]
fn a_thread_with_little_stack_is_enough() {
    let mut nim = Nim::new([60, 0, 0, 0]);
    nim.most = 1;
    let thread = std::thread::Builder::new().stack_size(32 << 10);
    let solving = thread.spawn(move || secateur::solve(&nim).unwrap().score()).unwrap();
    assert_eq!(solving.join().unwrap(), Some(secateur::Score::loss_in(60)));
}
