//! Ctrl-C. It ends the program at once, unless the command has asked to wind up first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use secateur::Stop;

use crate::failure::{Failure, INTERRUPTED, Result};
use crate::{output, progress};

static PRESSED: AtomicBool = AtomicBool::new(false);
static WIND_UP: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);
static LAST_WORDS: Mutex<String> = Mutex::new(String::new());

pub fn install() {
    // Without a handler Ctrl-C still ends the program, so a failure here loses little.
    let _ = ctrlc::set_handler(|| {
        PRESSED.store(true, Ordering::SeqCst);
        match WIND_UP.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(wind_up) => wind_up(),
            None => exit(),
        }
    });
}

fn exit() -> ! {
    progress::wipe();
    let words = LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    if !words.is_empty() {
        // The new line leaves a prompt behind.
        output::note(&format!("\n{words}"));
    }
    std::process::exit(INTERRUPTED.into())
}

/// Sets what goes to standard error if Ctrl-C ends the program at once: for work that cannot be
/// asked to wind up.
pub fn last_words(words: String) {
    *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = words;
}

/// Makes the first Ctrl-C call `wind_up`, which should get the command to print what it knows and
/// return. The exit status is then 130. A second Ctrl-C ends the program at once.
pub fn on_first(wind_up: impl FnOnce() + Send + 'static) {
    *WIND_UP.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(wind_up));
}

/// Makes the first Ctrl-C end the searches that hold `stop`.
pub fn stop_on_first(stop: &Stop) {
    let stop = stop.clone();
    on_first(move || stop.stop());
}

/// Fails if Ctrl-C has been pressed.
pub fn check() -> Result {
    if PRESSED.load(Ordering::SeqCst) { Err(Failure::Interrupted) } else { Ok(()) }
}
