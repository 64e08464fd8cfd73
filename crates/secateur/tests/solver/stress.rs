//! Solver and engine on several threads, stopped at random moments, with their tables kept.

use std::time::Duration;

use fastrand::Rng;
use secateur::engine::{Engine, Search};
use secateur::solver::{Request, Solver};
use secateur::{Game, Score, Stop};

use crate::maze::{Endings, Keys, Maze};
use crate::minimax::assert_best_play;

const SEARCHES_A_MAZE: usize = 200;

/// Calls `search` with a limit on nodes, one on time, and a stop that one of its own threads
/// fires. Just one of the three is near, at about `nodes`.
fn cut_short<R>(
    here: &Maze,
    nodes: usize,
    rng: &mut Rng,
    search: impl FnOnce(&Maze, u64, Duration, &Stop) -> R,
) -> R {
    let stop = Stop::new();
    match rng.u8(..4) {
        0 => search(here, nodes as u64, Duration::MAX, &stop),
        1 => search(here, u64::MAX, Duration::from_nanos(100 * nodes as u64), &stop),
        _ => search(&here.stopping_after(nodes * 3 / 2, &stop), u64::MAX, Duration::MAX, &stop),
    }
}

/// A maze too large to solve before the helpers start, and every room's score.
fn maze(rng: &mut Rng) -> (Maze, Vec<Score>) {
    use Endings::{DeclaredMargins, Margins, Mixed, Wins};
    let endings = [Wins, Margins, DeclaredMargins, Mixed][rng.usize(..4)];
    let mut maze = Maze::random(rng.u64(..), 200_000, 2_000, endings, false);
    maze = maze.with_keys([Keys::Exact, Keys::Hashed][rng.usize(..2)]);
    if rng.u8(..4) == 0 {
        maze.properties = maze.properties.drawn_at_occurrence(3);
    } else {
        maze.properties = maze.properties.never_repeats();
    }
    let scores = maze.scores();
    (if rng.bool() { maze.shuffled() } else { maze }, scores)
}

/// Returns whether it was cut short with the helpers at work.
fn solve(solver: &mut Solver<Maze>, here: &Maze, scores: &[Score], rng: &mut Rng) -> bool {
    let request = Request::new().all_moves(rng.bool()).outcome_only(rng.u8(..4) == 0);
    // The helpers start after 20,000 nodes.
    let solution = cut_short(here, rng.usize(15_000..40_000), rng, |here, nodes, time, stop| {
        solver.solve_with(here, request.nodes(nodes).time(time).stop(stop)).unwrap()
    });
    let of_move = |door| here.through(door, scores[here.after(door).at]);
    assert!((solution.lower()..=solution.upper()).contains(&scores[here.at]));
    assert!(solution.best_move().is_none_or(|&door| of_move(door) >= solution.lower()));
    for each in solution.moves() {
        assert!((each.lower()..=each.upper()).contains(&of_move(*each.mv())));
    }
    !solution.is_exact() && solution.nodes() > 20_100
}

fn search(engine: &mut Engine<Maze>, here: &Maze, scores: &[Score], rng: &mut Rng) {
    let only = (rng.u8(..4) == 0).then(|| rng.usize(..here.room().doors.len()));
    let search = Search::new().lines(rng.usize(1..=2)).only(only);
    let analysis = cut_short(here, rng.usize(..10_000), rng, |here, nodes, time, stop| {
        engine.search(here, search.nodes(nodes).time(time).stop(stop)).unwrap()
    });
    // `play` panics on an illegal move.
    let mut end = here.clone();
    analysis.line().iter().for_each(|&door| end.play(door));
    let door = *analysis.best_move().unwrap();
    assert!(only.is_none_or(|only| door == only));
    let played = here.through(door, scores[here.after(door).at]);
    let best = if only.is_some() { played } else { scores[here.at] };
    match analysis.value().score() {
        Some(win) if win > Score::DRAW => assert!(played > Score::DRAW),
        Some(_) => assert!(best < Score::DRAW),
        None => assert!(!analysis.is_proved() || best == Score::DRAW),
    }
}

fn stress(searches: usize) {
    let (mut rng, mut among_helpers) = (Rng::with_seed(10), 0);
    for _ in 0..searches / SEARCHES_A_MAZE {
        let (maze, scores) = maze(&mut rng);
        let mut solver = Solver::new().hash_mib(2).threads(rng.usize(2..=4));
        let mut engine = Engine::new().hash_mib(1).threads(rng.usize(2..=4));
        for round in 1..=SEARCHES_A_MAZE / 2 {
            // Early rooms make long searches. The engine sees the end only from late ones.
            let mut open_room = |rooms| loop {
                let here = maze.at(rng.usize(..rooms));
                if here.outcome().is_none() {
                    break here;
                }
            };
            let (early, any) = (open_room(300), open_room(scores.len()));
            among_helpers += usize::from(solve(&mut solver, &early, &scores, &mut rng));
            search(&mut engine, if rng.bool() { &early } else { &any }, &scores, &mut rng);
            if round % 20 == 0 {
                assert_best_play(&early, &solver.solve(&early).unwrap(), &scores);
            }
            // A table that knows the whole maze leaves nothing to stop.
            if round % 4 == 0 {
                solver.clear();
            }
        }
    }
    println!("{among_helpers} of the solver's searches were cut short among helpers");
    assert!(among_helpers > searches / 20);
}

#[test]
fn two_hundred_stopped_searches() {
    stress(200);
}

#[test]
#[ignore = "takes a minute or two"]
fn ten_thousand_stopped_searches() {
    stress(10_000);
}
