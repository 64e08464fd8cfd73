//! Nim with the four rules alone, and the whole command line.
//!
//! `cargo run -p secateur-manual --bin nim -- play`

use secateur::{Game, Moves, Outcome, Player};

#[derive(Clone)]
struct Nim {
    heaps: [u8; 3],
    turn: Player,
}

impl Game for Nim {
    type Move = (usize, u8); // which heap, and how many stones

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Self::Move>) {
        for (heap, &stones) in self.heaps.iter().enumerate() {
            out.extend((1..=stones).map(|take| (heap, take)));
        }
    }

    fn play(&mut self, (heap, take): Self::Move) {
        self.heaps[heap] -= take;
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.heaps == [0; 3]).then(|| Outcome::win(self.turn.opponent()))
    }
}

fn main() -> std::process::ExitCode {
    secateur_shell::main(secateur_shell::game!(
        "nim",
        Nim { heaps: [3, 4, 5], turn: Player::FIRST }
    ))
}
