//! Ctrl-C. It ends the program at once, unless the command has asked to wind up first.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use secateur::Stop;

use crate::failure::{Failure, Result};
use crate::{output, progress};

/// Carries Ctrl-C from whoever handles the signal to the command.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    is_pressed: bool,
    wind_up: Option<Stop>,
    last_words: String,
}

impl Interrupt {
    /// Reports Ctrl-C, and tells whether the command will now print what it knows and return. If
    /// not, its last words have been said, and the caller should end it with status 130.
    #[must_use]
    pub fn press(&self) -> bool {
        let mut state = self.state();
        state.is_pressed = true;
        if let Some(stop) = state.wind_up.take() {
            stop.stop();
            return true;
        }
        progress::wipe();
        if !state.last_words.is_empty() {
            // The new line leaves a prompt behind.
            output::note(&format!("\n{}", state.last_words));
        }
        false
    }

    /// Sets what goes to standard error if Ctrl-C ends the program at once: for work that cannot
    /// be asked to wind up.
    pub(crate) fn last_words(&self, words: String) {
        self.state().last_words = words;
    }

    /// Makes the first Ctrl-C end the searches that hold `stop`. The exit status is then 130.
    pub(crate) fn stop_on_first(&self, stop: &Stop) {
        self.state().wind_up = Some(stop.clone());
    }

    /// Fails if Ctrl-C has been pressed.
    pub(crate) fn check(&self) -> Result {
        if self.state().is_pressed { Err(Failure::Interrupted) } else { Ok(()) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
