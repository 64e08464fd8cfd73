//! Games without an evaluation, which the engine judges by playouts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use secateur::engine::{Analysis, Basis, Clock, Engine, Level, Search};
use secateur::{Error, Game, Key, Moves, Outcome, Player, Stop, Value, legal_moves};

use crate::graph::{Edge, FIRST, Graph, SECOND, open, over};

/// Each move adds to the mover's lead, and one that takes from it earns another turn. The end is
/// too far for alpha-beta to see.
#[derive(Clone)]
struct Race {
    lead: i32,
    plies: u32,
    turn: Player,
}

const RACE: Race = Race { lead: 0, plies: 30, turn: FIRST };

impl Game for Race {
    type Move = i32;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, i32>) {
        out.extend([1, 2, 3, -9]);
    }

    fn play(&mut self, step: i32) {
        self.lead += if self.turn == FIRST { step } else { -step };
        self.plies -= 1;
        self.turn = if step < 0 { self.turn } else { self.turn.opponent() };
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.plies == 0).then(|| Outcome::margin(FIRST, self.lead))
    }
}

/// The rules of a game, without its evaluation.
#[derive(Clone)]
struct Bare(Graph);

/// A game that adds to another's evaluation, which is the default one.
#[derive(Clone)]
struct Rated(Race);

macro_rules! same_rules {
    ($move:ty) => {
        type Move = $move;

        fn to_move(&self) -> Player {
            self.0.to_move()
        }

        fn moves(&self, out: &mut Moves<'_, $move>) {
            self.0.moves(out);
        }

        fn play(&mut self, mv: $move) {
            self.0.play(mv);
        }

        fn outcome(&self) -> Option<Outcome> {
            self.0.outcome()
        }

        fn key(&self) -> Option<Key> {
            self.0.key()
        }

        fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
            self.0.failure()
        }
    };
}

impl Game for Bare {
    same_rules!(Edge);
}

impl Game for Rated {
    same_rules!(i32);

    fn evaluate(&self) -> i32 {
        self.0.evaluate() + if self.0.turn == FIRST { self.0.lead } else { -self.0.lead }
    }
}

fn race(engine: Engine<Race>, search: Search<'_, Race>) -> Analysis<i32> {
    engine.hash_mib(1).search(&RACE, search).unwrap()
}

fn budget<'a, G: Game>() -> Search<'a, G> {
    Search::new().nodes(100_000)
}

#[test]
fn playouts_rank_moves_that_alpha_beta_cannot_tell_apart() {
    let found = race(Engine::new(), budget().lines(4));
    let firsts: Vec<_> = found.lines().iter().map(|line| line.moves()[0]).collect();
    assert_eq!((found.basis(), firsts[0], firsts[3]), (Basis::Playouts, 3, -9));
    let values: Vec<_> =
        found.lines().iter().map(|line| line.value().estimate().unwrap()).collect();
    assert!(values.is_sorted_by(|one, next| one >= next) && values[0] > values[3], "{values:?}");
    assert!(values[0] <= 100 && values[3] >= -100);
    assert_eq!(found.nodes(), 100_000);
}

#[test]
fn the_estimate_is_for_the_side_to_move() {
    for (turn, sign) in [(FIRST, 1), (SECOND, -1)] {
        let found = Engine::new().search(&Race { lead: 25, turn, ..RACE }, budget()).unwrap();
        assert!(sign * found.value().estimate().unwrap() > 50, "{found:?}");
    }
}

#[test]
fn a_depth_or_an_exact_search_plays_nothing_out() {
    let exact = race(Engine::new().lossy(false), budget());
    for found in [race(Engine::new(), budget().depth(3)), exact] {
        assert_eq!((found.basis(), found.value()), (Basis::Lookahead, Value::estimated(0)));
    }
}

#[test]
fn an_evaluation_that_starts_at_zero_is_kept() {
    assert_eq!(Rated(RACE).evaluate(), 0);
    let found = Engine::new().search(&Rated(RACE), Search::new().nodes(2000)).unwrap();
    assert_eq!(found.basis(), Basis::Evaluation);
}

#[test]
fn a_node_budget_and_a_seed_give_the_same_answer() {
    let answer = |seed| race(Engine::new().seed(seed), budget().lines(4)).lines().to_vec();
    assert_eq!(answer(1), answer(1));
    assert_ne!(answer(1), answer(2));
}

#[test]
fn threads_leave_the_nodes_to_the_playouts() {
    let [one, two] = [1, 2].map(|threads| race(Engine::new().threads(threads), budget()));
    assert_eq!(one.lines(), two.lines());
}

#[test]
fn a_choice_of_moves_gets_playouts_too() {
    let found = race(Engine::new(), budget().only([-9]));
    assert_eq!((found.basis(), found.best_move()), (Basis::Playouts, Some(&-9)));
    let found = race(Engine::new(), budget().only([-9, 2]));
    assert_eq!((found.basis(), found.best_move()), (Basis::Playouts, Some(&2)));
}

#[test]
fn a_stop_during_the_playouts_keeps_what_they_found() {
    let (stop, hour) = (Stop::new(), Duration::from_secs(3600));
    let mut reported = None;
    let search = Search::new().nodes(1_000_000).clock(Clock::new(hour)).stop(&stop);
    let search = search.on_progress(|so_far| {
        if so_far.basis() == Basis::Playouts && so_far.nodes() > 150_000 {
            reported = so_far.best_move().copied();
            stop.stop();
        }
    });
    let found = race(Engine::new(), search);
    assert_eq!((found.basis(), found.best_move(), reported), (Basis::Playouts, Some(&3), Some(3)));
    assert!(found.nodes() < 500_000 && found.depth() > 0);
}

#[test]
fn a_higher_level_finds_the_best_move_more_often() {
    let hits = |number| {
        let engine = |seed| Engine::new().level(Level::new(number).unwrap()).seed(seed);
        (0..30).filter(|seed| race(engine(*seed), budget()).best_move() == Some(&3)).count()
    };
    let hits = [1, 6, 10].map(hits);
    assert!(hits[0] < hits[1] && hits[1] < hits[2], "{hits:?}");
}

#[test]
fn claims_are_true_and_small_games_are_proved() {
    let mut played_out = 0;
    for seed in 0..40 {
        let game = Bare(Graph::random(seed, 150));
        for nodes in [0, 100, 300, 600, 2000, 100_000] {
            let found = Engine::new().search(&game, Search::new().nodes(nodes)).unwrap();
            let (claim, truth) = (found.value(), game.0.truth_after(found.line()[0]));
            assert!(found.nodes() <= nodes && (found.is_proved() || nodes < 100_000));
            match claim.win_in() {
                _ if found.is_proved() => assert_eq!([claim, truth], [game.0.truth(); 2]),
                Some(1..) => assert!(truth >= claim),
                Some(_) => assert!(game.0.truth() <= claim),
                None => assert_ne!(found.basis(), Basis::Proof),
            }
            played_out += u32::from(found.basis() == Basis::Playouts);
        }
    }
    assert!(played_out > 10, "{played_out}");
}

#[test]
fn a_forced_win_beats_a_move_that_wins_most_random_games() {
    // After move 2 the second player has one escape among many losses. Move 1 wins by a narrow path.
    let ends = [over(Outcome::win(FIRST)), over(Outcome::win(SECOND))];
    let mut vertices = vec![open(FIRST, 0, &[2, 1]), open(SECOND, 0, &[5])];
    vertices.push(open(SECOND, 0, &[[3; 30].as_slice(), &[4]].concat()));
    vertices.extend(ends);
    vertices.extend((5..45).map(|at| open(FIRST, 0, &[4, 4, 4, at + 1])));
    vertices.push(over(Outcome::win(FIRST)));
    let found = Engine::new().search(&Bare(Graph::new(vertices)), budget()).unwrap();
    assert_eq!((found.basis(), found.line()[0].to), (Basis::Proof, 1));
    assert_eq!(found.value().win_in(), Some(42));
}

#[test]
fn a_game_that_never_ends_is_level() {
    let ring = (0..500).map(|at| open(FIRST, 0, &[(at + 1) % 500, (at * 7 + 2) % 500]));
    let ring = Graph::new(ring.collect::<Vec<_>>());
    for key_mask in [None, ring.key_mask] {
        let game = Bare(Graph { key_mask, ..ring.clone() });
        let found = Engine::new().search(&game, Search::new().nodes(5000)).unwrap();
        assert_eq!((found.basis(), found.value()), (Basis::Playouts, Value::estimated(0)));
        assert!(legal_moves(&game).contains(&found.line()[0]));
    }
}

#[test]
fn a_failure_ends_the_playouts() {
    let ring = (0..500).map(|at| open(FIRST, 0, &[(at + 1) % 500, (at + 2) % 500]));
    let plays = Arc::new(AtomicU32::new(0));
    let (counted, seen) = (plays.clone(), plays.clone());
    let game = Bare(Graph {
        key_mask: None,
        on_play: Some(Arc::new(move || _ = counted.fetch_add(1, Relaxed))),
        has_failed: Some(Arc::new(move || seen.load(Relaxed) >= 20_000)),
        ..Graph::new(ring.collect::<Vec<_>>())
    });
    assert!(matches!(Engine::new().search(&game, budget()), Err(Error::Game(_))));
    assert!(plays.load(Relaxed) < 20_010);
}
