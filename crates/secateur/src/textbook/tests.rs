//! The textbook searches against their definitions.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Contents, Lookahead, Nested, Rules, Tree, Window};
use super::{alphabeta, alphabeta_observed, minimax};
use crate::{Error, Game, Moves, Outcome, Player, Score, Value, legal_moves};

fn trees() -> impl Strategy<Value = Nested<i32>> {
    (0..6).prop_map(Nested::Leaf).prop_recursive(6, 80, 3, |subtree| {
        prop::collection::vec(subtree, 1..4).prop_map(Nested::Node)
    })
}

fn by_definition(tree: &Nested<i32>, is_max: bool) -> i32 {
    match tree {
        Nested::Leaf(value) => *value,
        Nested::Node(children) => {
            let values = children.iter().map(|child| by_definition(child, !is_max));
            if is_max { values.max() } else { values.min() }.unwrap()
        }
    }
}

/// A game in which the mover, the moves, the end and the evaluation are all drawn from its state.
#[derive(Clone)]
struct Random(u64);

impl Random {
    fn draw(&self, topic: u64, choices: u64) -> u64 {
        fastrand::Rng::with_seed(self.0 ^ topic).u64(..choices)
    }
}

impl Game for Random {
    type Move = u64;

    fn to_move(&self) -> Player {
        [Player::FIRST, Player::SECOND][self.draw(1, 2) as usize]
    }
    fn moves(&self, out: &mut Moves<'_, u64>) {
        out.extend(0..=self.draw(2, 3));
    }
    fn play(&mut self, mv: u64) {
        self.0 = self.draw(10 + mv, u64::MAX);
    }
    fn outcome(&self) -> Option<Outcome> {
        let ends = [Outcome::DRAW, Outcome::win(Player::FIRST), Outcome::margin(Player::FIRST, -2)];
        ends.get(self.draw(3, 20) as usize).copied()
    }
    fn evaluate(&self) -> i32 {
        [i32::MIN, -1, 0, 1, 2, i32::MAX][self.draw(4, 6) as usize]
    }
}

/// The value for the side to move, worked out without MAX and MIN.
fn negamax(game: &Random, ply: u32, depth: u32) -> Value {
    if let Some(outcome) = game.outcome() {
        return Value::decided(Score::of(outcome, game.to_move()), ply);
    }
    if ply == depth {
        return Value::estimated(game.evaluate());
    }
    let values = legal_moves(game).into_iter().map(|mv| {
        let mut child = game.clone();
        child.play(mv);
        let value = negamax(&child, ply + 1, depth);
        if child.to_move() == game.to_move() { value } else { -value }
    });
    values.max().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_rule_gives_the_value_or_a_true_bound(
        tree in trees(),
        alpha in -1..6,
        width in 1..8,
        [is_max, strict, hard, shallow] in any::<[bool; 4]>(),
    ) {
        let truth = by_definition(&tree, is_max);
        prop_assert_eq!(minimax(&tree, is_max).unwrap(), truth);

        let window = Window { alpha, beta: alpha + width };
        let rules = Rules::new().strict(strict).fail_hard(hard).shallow(shallow);
        let found = alphabeta_observed(&tree, window, is_max, rules, &mut |_| {}).unwrap();
        let edge = truth.clamp(window.alpha, window.beta);
        prop_assert!((truth.min(edge)..=truth.max(edge)).contains(&found));
        if hard && matches!(tree, Nested::Node(_)) {
            prop_assert_eq!(found, edge);
        }
    }

    #[test]
    fn extra_turns_and_extreme_evaluations_keep_their_sign(seed in any::<u64>(), depth in 0..6u32) {
        let root = Lookahead::new(Random(seed), depth);
        let truth = negamax(&Random(seed), 0, depth);
        prop_assert_eq!(minimax(root.clone(), true).unwrap(), truth);
        prop_assert_eq!(alphabeta(root, Value::MIN, Value::MAX, true).unwrap(), truth);
    }
}

#[test]
fn a_pruned_node_is_never_built() {
    struct Counted<'a>(&'a Nested<i32>, &'a Cell<u32>);

    impl Tree for Counted<'_> {
        type Value = i32;

        fn read(&self) -> Result<Contents<i32, impl Iterator<Item = Self>>, Error> {
            Ok(match self.0 {
                Nested::Leaf(value) => Contents::Leaf(*value),
                Nested::Node(children) => Contents::Children(children.iter().map(|child| {
                    self.1.set(self.1.get() + 1);
                    Counted(child, self.1)
                })),
            })
        }
    }

    let tree = Nested::node([Nested::leaves([3, 5]), Nested::leaves([2, 9])]);
    let built = Cell::new(0);
    assert_eq!(alphabeta(Counted(&tree, &built), i32::MIN, i32::MAX, true).unwrap(), 3);
    assert_eq!(built.get(), 5);
}

#[test]
fn an_empty_node_is_an_error() {
    let tree = Nested::node([Nested::leaves([3]), Nested::leaves([])]);
    assert!(matches!(minimax(&tree, true), Err(Error::NoChildren)));
    assert!(matches!(alphabeta(&tree, 0, 9, true), Err(Error::NoChildren)));
}

#[test]
fn a_stuck_or_failed_game_is_an_error() {
    #[derive(Clone)]
    struct Broken {
        moves_left: u32,
        fails: bool,
    }

    impl Game for Broken {
        type Move = u32;

        fn to_move(&self) -> Player {
            Player::FIRST
        }
        fn moves(&self, out: &mut Moves<'_, u32>) {
            out.extend(0..self.moves_left);
        }
        fn play(&mut self, _: u32) {
            self.moves_left -= 1;
        }
        fn outcome(&self) -> Option<Outcome> {
            None
        }
        fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
            (self.fails && self.moves_left == 0).then(|| "out of order".into())
        }
    }

    let search = |fails| minimax(Lookahead::new(Broken { moves_left: 2, fails }, 5), true);
    assert!(matches!(search(false), Err(Error::NoMoves { ply: 2 })));
    assert_eq!(search(true).unwrap_err().to_string(), "out of order");
}
