//! Nim with one pass for each side: counts in cells, counters, and moves that need buttons.

use secateur::{Board, Game, Key, Layout, Moves, Outcome, Player};

fn main() -> std::process::ExitCode {
    let start = Nim { heaps: [3, 4, 5], passes: [1, 1], turn: Player::FIRST };
    secateur_page::page!("Nim <with passes>", start)
        .rules("Take from one heap, or use your pass.\nWhoever takes the last stone wins.")
        .main()
}

#[derive(Clone, Hash)]
struct Nim {
    heaps: [u8; 3],
    passes: [u8; 2],
    turn: Player,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Move {
    Take { heap: usize, stones: u8 },
    Pass,
}

impl Board for Nim {
    fn layout(&self) -> Layout {
        Layout::grid(1, 3)
            .counter("First's <passes>", Player::FIRST)
            .counter("Second's <passes>", Player::SECOND)
    }

    fn cell(&self, _: usize, heap: usize) -> u8 {
        self.heaps[heap]
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        self.passes.map(i32::from)
    }
}

impl Game for Nim {
    type Move = Move;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        for (heap, size) in self.heaps.into_iter().enumerate() {
            out.extend((1..=size).map(|stones| Move::Take { heap, stones }));
        }
        out.extend((self.passes[self.turn.index()] > 0).then_some(Move::Pass));
    }

    fn play(&mut self, mv: Move) {
        match mv {
            Move::Take { heap, stones } => self.heaps[heap] -= stones,
            Move::Pass => self.passes[self.turn.index()] -= 1,
        }
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.heaps == [0; 3]).then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }
}
