//! A status line on a terminal, for work that lasts over a second.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike, WeakProgressBar};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
const MOST_DRAWS_A_SECOND: u8 = 20;

static SHOWN: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Wipes the line, for an exit that drops nothing.
pub fn wipe() {
    let shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner).take();
    shown.and_then(|bar| bar.upgrade()).inspect(ProgressBar::finish_and_clear);
}

/// The line goes to standard error, and is wiped when this is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(activity: &'static str) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix} {wide_msg}");
        let bar = ProgressBar::hidden()
            .with_style(style.expect("the template is valid"))
            .with_prefix(activity);
        if io::stderr().is_terminal() && !console::is_dumb() {
            let later = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(DELAY);
                if let Some(bar) = later.upgrade() {
                    let terminal = Box::new(Narrowed(Term::buffered_stderr()));
                    bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(
                        terminal,
                        MOST_DRAWS_A_SECOND,
                    ));
                    *SHOWN.lock().unwrap_or_else(PoisonError::into_inner) = Some(later);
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

/// A terminal less its last columns. It echoes Ctrl-C as `^C`, which after a full line would wrap
/// and leave that line behind.
#[derive(Debug)]
struct Narrowed(Term);

impl TermLike for Narrowed {
    fn width(&self) -> u16 {
        self.0.size().1.saturating_sub("^C^C ".len() as u16).max(1)
    }

    fn move_cursor_up(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_up(n)
    }

    fn move_cursor_down(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_down(n)
    }

    fn move_cursor_right(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_right(n)
    }

    fn move_cursor_left(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_left(n)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
