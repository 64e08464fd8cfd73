//! Where a game is shown and its moves are typed.

use std::io::{self, IsTerminal, StdinLock, Write};
use std::path::Path;

use secateur::Stop;

use crate::failure::Result;
use crate::input::{self, Lines};
use crate::interrupt::Interrupt;
use crate::output;
use crate::progress::Progress;

/// Where a game is shown and its moves are typed. A failure ends the game.
#[expect(clippy::missing_errors_doc, reason = "said above")]
pub trait Console {
    /// Shows a line.
    fn say(&self, text: &str) -> Result;

    /// The next line typed, or `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;

    /// Runs a search that heeds `stop`.
    fn wait_for(&self, search: &mut (dyn FnMut() + Send), stop: &Stop) -> Result;

    /// Takes what to say if the game is cut short.
    fn last_words(&self, _words: String) {}
}

/// The standard streams.
pub struct Terminal {
    typed: Lines<StdinLock<'static>>,
    interrupt: Interrupt,
}

impl Terminal {
    pub fn new(interrupt: &Interrupt) -> Self {
        Self { typed: Lines::new(io::stdin().lock()), interrupt: interrupt.clone() }
    }
}

impl Console for Terminal {
    fn say(&self, text: &str) -> Result {
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let line = self.typed.next().transpose();
        let line = line.map_err(|error| input::unreadable(Path::new("-"), &error))?;
        let line = line.map(|line| line.text);
        // A terminal has shown the line already. Otherwise this makes the output a transcript.
        if line.is_none() || !io::stdin().is_terminal() {
            self.say(&output::printable(line.as_deref().unwrap_or_default().trim()))?;
        }
        Ok(line)
    }

    fn wait_for(&self, search: &mut (dyn FnMut() + Send), _: &Stop) -> Result {
        let _progress = Progress::start("thinking");
        search();
        Ok(())
    }

    fn last_words(&self, words: String) {
        self.interrupt.last_words(words);
    }
}
