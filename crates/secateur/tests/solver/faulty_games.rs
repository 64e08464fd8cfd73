//! A game with a mistake in it gets an error, never a score, a hang or an illegal move.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use secateur::solver::{Request, Solver};
use secateur::{Error, Game, Key, Moves, Outcome, Player, Properties, Score};

use crate::maze::{Endings, Keys, Maze, Room};
use crate::nim::Nim;

fn room(outcome: Option<Outcome>, doors: &[usize]) -> Room {
    Room { to_move: Player::FIRST, outcome, doors: doors.to_vec() }
}

#[test]
fn no_moves_and_no_outcome() {
    for at in 0..3 {
        let maze = Maze::of(vec![room(None, &[1]), room(None, &[2]), room(None, &[])]).at(at);
        assert!(matches!(secateur::solve(&maze), Err(Error::NoMoves { ply, .. }) if ply == 2 - at));
    }
}

#[test]
fn an_endless_game_without_a_key() {
    let circle = Maze::of(vec![room(None, &[1, 0]), room(None, &[0, 1])]);
    assert_eq!(secateur::solve(&circle).unwrap().score(), Some(Score::DRAW));
    assert!(matches!(secateur::solve(&circle.with_keys(Keys::None)), Err(Error::Endless { .. })));
}

/// Counts up for ever, by forced moves if `forced`, and fails at `fails_at`.
#[derive(Clone)]
struct Counter {
    count: u64,
    forced: bool,
    fails_at: u64,
    failed: Arc<AtomicU64>,
}

impl Game for Counter {
    type Move = ();

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn moves(&self, out: &mut Moves<'_, ()>) {
        out.push(());
    }

    fn play(&mut self, (): ()) {
        self.count += 1;
        self.failed.fetch_add(u64::from(self.count == self.fails_at), Ordering::Relaxed);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.count == self.fails_at).then_some(Outcome::DRAW)
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(self.count.into()))
    }

    fn probe(&self, _: &secateur::Node) -> secateur::Probe<()> {
        match self.outcome() {
            Some(outcome) => secateur::Probe::over(outcome, Player::FIRST),
            None if self.forced => secateur::Probe::open().forced(()),
            None => secateur::Probe::open(),
        }
    }

    fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
        (self.failed.load(Ordering::Relaxed) > 0).then(|| "out of cheese".into())
    }
}

#[test]
fn an_endless_chain_of_new_positions() {
    for forced in [false, true] {
        let counter = Counter { count: 0, forced, fails_at: u64::MAX, failed: Arc::default() };
        assert!(matches!(Solver::new().hash_mib(4).solve(&counter), Err(Error::Endless { .. })));
    }
}

#[test]
fn the_game_s_own_failure_reaches_the_caller_and_leaves_nothing_in_the_table() {
    let mut solver = Solver::new();
    let counter = Counter { count: 0, forced: false, fails_at: 9, failed: Arc::default() };
    assert_eq!(solver.solve(&counter).unwrap_err().to_string(), "out of cheese");
    let mended = Counter { fails_at: u64::MAX, failed: Arc::default(), ..counter };
    assert_eq!(solver.solve_with(&mended, Request::new().nodes(500)).unwrap().score(), None);
}

#[test]
fn a_margin_out_of_range() {
    let declared = Properties::new().margins_up_to(10);
    let endings = [
        (Outcome::margin(Player::FIRST, i32::MIN), Properties::new()),
        (Outcome::margin(Player::FIRST, 20_001), Properties::new().margins_up_to(u32::MAX)),
        (Outcome::margin(Player::FIRST, 11), declared),
        (Outcome::win(Player::FIRST), declared),
    ];
    for (outcome, properties) in endings {
        let mut maze = Maze::of(vec![room(None, &[1]), room(Some(outcome), &[])]);
        maze.properties = properties;
        assert!(matches!(secateur::solve(&maze), Err(Error::Margin { .. })), "{outcome:?}");
    }
    let largest =
        Maze::of(vec![room(None, &[1]), room(Some(Outcome::margin(Player::FIRST, -20_000)), &[])]);
    assert_eq!(secateur::solve(&largest).unwrap().score(), Some(Score::by(-20_000)));
}

/// The scores are then anything, but `Maze::play` would panic on an illegal move.
#[test]
fn colliding_keys_never_play_an_illegal_move() {
    for seed in 0..40 {
        let (bits, threads) = ([0, 4][seed % 2], [1, 4][seed / 2 % 2]);
        let maze =
            Maze::random(seed as u64, 3000, 100, Endings::Mixed, false).with_keys(Keys::Weak(bits));
        let mut solver = Solver::new().hash_mib(1).threads(threads);
        let solution = solver
            .solve_with(&maze, Request::new().all_moves(seed % 3 == 0).nodes(60_000))
            .unwrap();
        let mut here = maze;
        for &door in solution.best_line() {
            assert!(door < here.room().doors.len());
            here.play(door);
        }
    }
}

#[test]
fn a_panic_on_any_thread_reaches_the_caller() {
    let caller = thread::current().id();
    for on_caller in [true, false] {
        let moves = AtomicU64::new(0);
        let nim = Nim::new([201, 150, 99, 77]).spied(move || {
            let is_late = moves.fetch_add(1, Ordering::Relaxed) > 100_000;
            if is_late && (thread::current().id() == caller) == on_caller {
                panic::resume_unwind(Box::new("planted"));
            }
        });
        let payload =
            panic::catch_unwind(AssertUnwindSafe(|| Solver::new().threads(3).solve(&nim)))
                .unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"planted"));
        // Each thread held copies of the game.
        assert_eq!(Arc::strong_count(&nim.spy), 1);
    }
}

/// A position this cheap to keep is ranked late, on top of the rank that its move has.
#[test]
fn ranks_that_overflow_change_no_score() {
    #[derive(Clone, Copy)]
    struct Pile {
        stones: u8,
        turn: secateur::Player,
        rank: i32,
    }

    impl secateur::Game for Pile {
        type Move = u8;

        fn to_move(&self) -> secateur::Player {
            self.turn
        }
        fn moves(&self, out: &mut secateur::Moves<'_, u8>) {
            (1..=self.stones.min(3)).for_each(|take| out.push_ranked(take, self.rank));
        }
        fn play(&mut self, take: u8) {
            (self.stones, self.turn) = (self.stones - take, self.turn.opponent());
        }
        fn outcome(&self) -> Option<secateur::Outcome> {
            (self.stones == 0).then(|| secateur::Outcome::win(self.turn.opponent()))
        }
        fn rank(&self, _: &secateur::Node) -> i32 {
            self.rank
        }
    }

    for rank in [i32::MIN, i32::MAX] {
        let pile = Pile { stones: 10, turn: secateur::Player::FIRST, rank };
        let solution = secateur::solve(&pile).unwrap();
        assert_eq!(solution.score(), Some(secateur::Score::win_in(5)));
        assert_eq!(solution.best_move(), Some(&2));
    }
}
