//! A status line on a terminal, for work that lasts over a second.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);

/// The line goes to standard error, and is wiped when this is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(activity: &'static str) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix} {wide_msg}");
        let bar = ProgressBar::hidden()
            .with_style(style.expect("the template is valid"))
            .with_prefix(activity);
        if io::stderr().is_terminal() {
            let later = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(DELAY);
                if let Some(bar) = later.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(TICK);
                }
            });
        }
        Self(bar)
    }

    pub fn show(&self, status: &str) {
        self.0.set_message(status.to_owned());
    }

    /// Keeps the line out of the way of what `print` writes.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
