//! Makes a web page on which people play a game of your own, with levels, hints and links.
//!
//! Put this in `src/bin/page.rs`:
//!
//! ```no_run
//! # use secateur_games::TicTacToe as Hex;
//! fn main() -> std::process::ExitCode {
//!     secateur_page::page!("Hex", Hex::new()).rules("Join your two edges.").main()
//! }
//! ```
//!
//! `cargo run --bin page` then writes `hex.html`, one file that holds the game and the engine. It
//! needs Rust's WebAssembly target and no other tool: the program compiles itself again for the
//! browser, where the same `main` plays the game.

#[cfg(not(target_family = "wasm"))]
mod command;
mod fault;
mod play;
mod serve;
mod settings;

use std::process::ExitCode;

use secateur_front::{AnyGame, Registry};
use secateur_learn::Model;

/// What [`page!`] and Secateur's own page use. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use secateur_front::{Eraser, Lacking};

    pub use crate::fault::{Fault, Result};
    pub use crate::play::{Games, HASH_MIB};
    pub use crate::serve::{Request, json, serve};
    pub use crate::settings::{Settings, whole};
}

/// The [`Page`] of a game: its title, and its starting position.
///
/// The game's type must be a [`Game`](secateur::Game) that is `Send + Sync + 'static`, as must its
/// moves. Whatever else it implements is found and used:
///
/// | Trait | Gives | Without it |
/// |---|---|---|
/// | [`Board`](secateur::Board) | The picture, moves by clicks, and `--model` | `Display` or `Debug` is the picture, and each move is a button |
/// | [`Notation`](secateur::Notation) | The names of moves and sides | Moves go by their cells, or by their `Debug` text |
#[macro_export]
macro_rules! page {
    ($title:expr, $start:expr $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::internal::Lacking as _;
        let game = $crate::internal::Eraser::new($start).debug().display().board().notation();
        let program = (env!("CARGO_MANIFEST_DIR"), option_env!("CARGO_BIN_NAME"));
        $crate::Page::new($title, game.erase(), program)
    }};
}

/// A page for one game. [`page!`] makes it.
#[derive(Debug)]
#[must_use]
pub struct Page {
    title: String,
    start: AnyGame,
    rules: String,
    sides: Option<Vec<String>>,
    /// The folder of the package that this program is in, and the program's name.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    program: (&'static str, Option<&'static str>),
}

impl Page {
    #[doc(hidden)]
    pub fn new(
        title: impl Into<String>,
        start: AnyGame,
        program: (&'static str, Option<&'static str>),
    ) -> Self {
        let title = title.into().trim().to_owned();
        Self { title, start, rules: String::new(), sides: None, program }
    }

    /// Tells the players the rules, in plain text.
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Names the sides. One that is called Black, White, Red, Blue, Green or Yellow has pieces of
    /// that colour.
    pub fn sides(self, first: impl Into<String>, second: impl Into<String>) -> Self {
        self.players([first.into(), second.into()])
    }

    /// The same for any number of [players](secateur::Properties::players), in the order of their
    /// seats.
    pub fn players(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { sides: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Writes the page to the file that the process's argument names, or to one named after the
    /// title. With `--model FILE`, its engine plays with that model. In the browser it plays the
    /// game.
    pub fn main(self) -> ExitCode {
        #[cfg(not(target_family = "wasm"))]
        return command::main(&self);
        #[cfg(target_family = "wasm")]
        return self.serve();
    }

    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    fn serve(self) -> ExitCode {
        let registry = Registry::of(&self.title, self.start);
        let games = play::Games { registry, rules: self.rules, sides: self.sides, model: None };
        let file = Some(serve::model()).filter(|bytes| !bytes.is_empty());
        match file.as_deref().map(Model::from_bytes).transpose() {
            Ok(model) => {
                let games = play::Games { model, ..games };
                serve::serve(move |request| games.answer(request));
            }
            Err(error) => serve::serve(move |_| Err(fault::Fault::new(&error))),
        }
        ExitCode::SUCCESS
    }
}
