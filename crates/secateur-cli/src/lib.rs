//! **Internal to Secateur, and outside its compatibility promise.** It holds the `secateur` binary,
//! so that the Python package can run it too. For a game of your own, use `secateur-shell`.
//!
//! The searches of the built-in games are compiled here, once.

mod contest;
mod uci;

use secateur_database::Positions;
use secateur_front::{AnyGame, Eraser, Found, Registry};
use secateur_games::catalog::{self, BuiltIn, NameError, Visitor};
use secateur_games::{Chess, Kalah};
use secateur_shell::internal::{ChessTools, Program};

/// The command line, with the built-in games.
pub fn program() -> Program {
    let chess = ChessTools {
        is_chess: |game| game.downcast::<Chess>().is_some(),
        serve: || uci::serve(std::io::stdin().lock()),
        entrant: contest::entrant,
        pgn: |clock| contest::Pgn::new(clock).writer(),
    };
    let examples = include_str!("examples.txt");
    Program { examples, chess: Some(chess), ..Program::new("secateur", games()) }
}

/// The built-in games.
pub fn games() -> Registry {
    Registry::resolving(catalog::NAMES, |name| {
        let found = || Ok(Found::new(catalog::full_name(name)?, catalog::visit(name, Erase)?));
        match found() {
            Err(NameError::Unknown { .. }) => None,
            found => Some(found.map_err(|error| error.to_string())),
        }
    })
}

struct Erase;

impl Visitor for Erase {
    type Output = AnyGame;

    fn visit<G: BuiltIn>(self, start: G) -> AnyGame {
        // Files go by the board, since a type's fields may change. That of chess is not whole.
        let game = Eraser::new(start).solver().equality().board().notation().mirrored();
        let game = game.reaching_by(|game| {
            Some(Box::new(Positions::reachable_by(game.downcast()?, Chess::placement)))
        });
        game.erase().numbered_if::<Kalah>().numbered_if::<Chess>()
    }
}
