//! What ranks, families and keys tell the engine.

use secateur::{Game, Key, Moves, Outcome, Player, Pruning, Value};

use crate::graph::{FIRST, SECOND};
use crate::{lossy, to_depth};

/// The moves played. The first player's 1 looks good, but loses to the reply 1.
#[derive(Clone)]
struct Bait(Vec<u8>);

impl Game for Bait {
    type Move = u8;

    fn to_move(&self) -> Player {
        [FIRST, SECOND][self.0.len() % 2]
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.push_ranked(0, 2);
        out.push_ranked(2, 2);
        out.push_ranked(1, 1);
    }

    fn play(&mut self, mv: u8) {
        self.0.push(mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == [1, 1]).then_some(Outcome::win(SECOND))
    }

    fn evaluate(&self) -> i32 {
        let lead = 500 * i32::from(self.0.first() == Some(&1));
        if self.to_move() == FIRST { lead } else { -lead }
    }
}

#[test]
fn a_spared_move_is_tried_however_late() {
    let first_move = |pruning| to_depth(&mut lossy().pruning(pruning), &Bait(vec![]), 2).line()[0];
    let bold = Pruning::new().late_moves(1);
    assert_eq!(first_move(bold), 1);
    assert_eq!(first_move(bold.spare_rank(2)), 1);
    assert_eq!(first_move(bold.spare_rank(1)), 0);
}

/// An endless level game, whose evaluation flatters the side to move.
#[derive(Clone)]
struct Flattery(Player);

impl Game for Flattery {
    type Move = u8;

    fn to_move(&self) -> Player {
        self.0
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend(0..4);
    }

    fn play(&mut self, _: u8) {
        self.0 = self.0.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn evaluate(&self) -> i32 {
        100
    }

    fn families(&self) -> impl IntoIterator<Item = u64> {
        [7]
    }
}

#[test]
fn a_family_s_error_is_learned_and_taken_off() {
    let error = |most| {
        let mut engine = lossy().pruning(Pruning::new().reductions(0).correction(most));
        to_depth(&mut engine, &Flattery(FIRST), 8).value().estimate().unwrap().abs()
    };
    assert_eq!(error(0), 100);
    assert!(error(1000) < 30, "{}", error(1000));
    assert!((80..100).contains(&error(10)), "{}", error(10));
}

/// A number, which is its own key. From 9 the first player picks 0 or 1, and 0 is better for it.
#[derive(Clone)]
struct Pick(u8);

impl Game for Pick {
    type Move = u8;

    fn to_move(&self) -> Player {
        if self.0 == 9 { FIRST } else { SECOND }
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend([0, 1]);
    }

    fn play(&mut self, mv: u8) {
        self.0 = mv;
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn evaluate(&self) -> i32 {
        if self.0 == 0 { -500 } else { -100 }
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(self.0.into()))
    }
}

#[test]
fn a_position_whose_key_is_zero_is_evaluated() {
    let analysis = to_depth(&mut lossy(), &Pick(9), 1);
    assert_eq!((analysis.best_move(), analysis.value()), (Some(&0), Value::estimated(500)));
}
