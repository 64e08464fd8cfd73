//! Nim for three, with a die and one pass each: counts in cells, counters, and moves that need
//! buttons.

use secateur::{Board, Game, Key, Layout, Moves, Outcome, Player, Properties};

fn main() -> std::process::ExitCode {
    let start = Nim { heaps: [3, 4, 5], passes: [1; 3], die: 0, seat: 0 };
    secateur_page::page!("Nim <with passes>", start)
        .players(["Red", "Green", "Blue"])
        .rules(
            "Take from one heap, as many stones as the die shows at most, or use your pass.\n\
             Whoever takes the last stone wins.",
        )
        .main()
}

#[derive(Clone, Hash)]
struct Nim {
    heaps: [u8; 3],
    passes: [u8; 3],
    /// 0 until it is rolled.
    die: u8,
    seat: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Move {
    Die(u8),
    Take { heap: usize, stones: u8 },
    Pass,
}

impl Board for Nim {
    fn layout(&self) -> Layout {
        Layout::grid(1, 3).counter("Die", None).counter("Unused <passes>", None)
    }

    fn cell(&self, _: usize, heap: usize) -> u8 {
        self.heaps[heap]
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        [self.die, self.passes.iter().sum()].map(i32::from)
    }
}

impl Game for Nim {
    type Move = Move;

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn seat_to_move(&self) -> usize {
        self.seat
    }

    fn chance_to_move(&self) -> bool {
        self.die == 0
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        if self.chance_to_move() {
            return out.extend((1..=4).map(Move::Die));
        }
        for (heap, size) in self.heaps.into_iter().enumerate() {
            out.extend((1..=size.min(self.die)).map(|stones| Move::Take { heap, stones }));
        }
        out.extend((self.passes[self.seat] > 0).then_some(Move::Pass));
    }

    fn play(&mut self, mv: Move) {
        match mv {
            Move::Die(pips) => self.die = pips,
            Move::Take { heap, stones } => self.heaps[heap] -= stones,
            Move::Pass => self.passes[self.seat] -= 1,
        }
        if !matches!(mv, Move::Die(_)) {
            (self.die, self.seat) = (0, (self.seat + 1) % 3);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.heaps == [0; 3]).then(|| Outcome::won_by((self.seat + 2) % 3))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().players(3)
    }
}
