//! One command line for several games, each of which implements something else.
//!
//! `cargo run -p secateur-manual --bin pastimes -- play hexapawn`

mod hexapawn;
mod pile;

use secateur_shell::game;

use hexapawn::{Fault, Hexapawn};
use pile::Pile;

fn main() -> std::process::ExitCode {
    // The faulty ones show what `check` says, and what a model of the right one does.
    let games = game!("hexapawn", Hexapawn::new(None))
        .and(game!("pile", Pile::new(10)))
        .and(game!("bad-undo", Hexapawn::new(Some(Fault::Undo))))
        .and(game!("bad-board", Hexapawn::new(Some(Fault::Board))))
        .and(game!("bad-ending", Hexapawn::new(Some(Fault::Ending))))
        .and(game!("failing", Hexapawn::new(Some(Fault::Failure))));
    secateur_shell::main(games)
}
