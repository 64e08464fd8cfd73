//! A die that is rolled inside `play` is named as the cause, and no result rests on it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use secateur::check::Kind;
use secateur::engine::{Engine, Search};
use secateur::{Error, Game, Key, Moves, Outcome, Player};

/// Pig to 20: roll again, or hold and bank the turn's total. A one loses that total and the turn.
#[derive(Clone, Default, Hash)]
struct Pig {
    scores: [u8; 2],
    total: u8,
    turn: Player,
    has_key: bool,
}

impl Game for Pig {
    /// Whether to roll.
    type Move = bool;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, bool>) {
        out.extend([true].into_iter().chain((self.total > 0).then_some(false)));
    }

    fn play(&mut self, rolls: bool) {
        static ROLLS: AtomicU64 = AtomicU64::new(0);
        let die = fastrand::Rng::with_seed(ROLLS.fetch_add(1, Relaxed)).u8(1..=6);
        if rolls && die > 1 {
            self.total += die;
        } else {
            self.scores[self.turn.index()] += if rolls { 0 } else { self.total };
            (self.total, self.turn) = (0, self.turn.opponent());
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.scores[self.turn.index()] + self.total >= 20).then(|| Outcome::win(self.turn))
    }

    fn key(&self) -> Option<Key> {
        self.has_key.then(|| Key::hash(self))
    }
}

#[test]
fn both_searches_and_the_checker_name_chance() {
    for has_key in [false, true] {
        let pig = Pig { has_key, ..Pig::default() };
        assert!(matches!(secateur::solve(&pig), Err(Error::Chance { .. })));
        let searched = Engine::new().search(&pig, Search::new().depth(8));
        assert!(searched.unwrap_err().to_string().contains("chance"));
        assert_eq!(secateur::check(&pig).unwrap_err().kind(), Kind::Chance);
    }
}
