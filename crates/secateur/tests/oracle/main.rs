//! Holds every exact answer against a retrograde analysis, in random games with random hooks.
//!
//! `SECATEUR_ORACLE_GAMES=1000000` runs more games, and `SECATEUR_ORACLE_GAMES=77..78` only that one.
//! Every seventh game has a database, and with `SECATEUR_ORACLE_STEP=7` only those are run.

mod databases;
mod game;
mod rules;
mod truth;
mod visit;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fastrand::Rng;
use secateur::Pruning;
use secateur::check::Checker;
use secateur::engine::Engine;
use secateur::solver::Solver;

use game::{Maze, Whims, World};
use rules::State;
use visit::{AMPLE_NODES, Visit};

fn seeds() -> impl Iterator<Item = u64> {
    let step = std::env::var("SECATEUR_ORACLE_STEP").map_or(1, |step| step.parse().unwrap());
    let games = std::env::var("SECATEUR_ORACLE_GAMES").unwrap_or("2000".into());
    let (first, end) = games.split_once("..").unwrap_or(("0", &games));
    (first.parse().unwrap()..end.parse().unwrap())
        .filter(move |seed: &u64| seed.is_multiple_of(step))
}

/// How often the parts ran that few games reach.
#[derive(Debug, Default)]
struct Tally {
    on_threads: u64,
    proved: u64,
    strategies: u64,
    /// Of each kind.
    databases: [u64; 4],
}

#[test]
fn no_exact_answer_is_wrong() {
    let mut tally = Tally::default();
    let is_wrong =
        |&seed: &u64| catch_unwind(AssertUnwindSafe(|| examine(seed, &mut tally))).is_err();
    let wrong: Vec<_> =
        seeds().filter(is_wrong).inspect(|seed| println!("That was game {seed}.")).collect();
    println!("{} games: {tally:?}", seeds().count());
    assert!(
        wrong.is_empty(),
        "{} went wrong, first {:?}",
        wrong.len(),
        &wrong[..wrong.len().min(20)]
    );
    let counts = [tally.on_threads, tally.proved, tally.strategies];
    assert!(seeds().count() < 2000 || !counts.contains(&0) && !tally.databases.contains(&0));
}

/// One solver and one engine go from position to position, so their tables are warm from others.
fn examine(seed: u64, tally: &mut Tally) {
    let rng = &mut Rng::with_seed(seed);
    // The solver's helper threads start only in a large game.
    let is_large = rng.u16(..400) == 0;
    let size = if is_large { rng.usize(1_000..4_000) } else { rng.usize(3..=16) };
    let start = Maze { world: Arc::new(World::random(rng, size)), state: State::default() };
    if seeds().count() == 1 {
        println!("{:#?}\n{:?}", start.world.hooks, start.world.rules);
    }

    let threads = if is_large || rng.u8(..32) == 0 { 2 } else { 1 };
    // No memory at all gives a table of four entries, and no graph.
    let mib = if rng.u8(..4) == 0 {
        0
    } else if is_large {
        16
    } else {
        1
    };
    let solver = Solver::new().hash_mib(mib).threads(threads);
    let solver = if seed.is_multiple_of(4) { solver } else { solver.learning_at_once() };
    let solver = if seed.is_multiple_of(3) { solver } else { solver.board() };
    let mut solver = if seed % 5 == 4 { solver.model(&Whims) } else { solver };
    let engine = Engine::new().hash_mib(mib).threads(threads).lossy(rng.u8(..4) > 0);
    let bold = Pruning::new().futility(1).reverse_futility(1).late_moves(1).singular(1);
    let engine = if rng.bool() { engine.pruning(bold) } else { engine };
    let mut engine = if seed % 5 == 4 { engine.model(&Whims) } else { engine };
    let folder = seed.is_multiple_of(7).then(|| tempfile::tempdir().unwrap());
    if let Some(folder) = &folder {
        let (database, kind) = databases::random(&start, &folder.path().join("maze.db"), rng);
        (solver, engine) = (solver.database(&database), engine.database(&database));
        tally.databases[kind] += 1;
    }

    let most = match (is_large, mib) {
        (true, _) => 100_000,
        (_, 0) => 5_000,
        _ => AMPLE_NODES,
    };
    for _ in 0..4 {
        let visit = Visit::random(&start, rng);
        for _ in 0..rng.u32(1..=2) {
            tally.on_threads +=
                u64::from(visit.solve(&mut solver, most, rng) > 25_000 && threads > 1);
        }
        tally.proved += u64::from(visit.search(&mut engine, rng));
    }
    if mib > 0 && !is_large && rng.u8(..4) == 0 {
        Visit::new(start.clone(), Vec::new()).export(&mut solver, rng.bool());
        tally.strategies += 1;
    }
    if !is_large && rng.u8(..64) == 0 {
        Checker::new().positions(30).run(&start).unwrap();
    }
}
