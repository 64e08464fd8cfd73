//! One position of a batch.

use std::io;

use secateur::Stop;
use secateur_front::Position;
use serde::Serialize;

use crate::output;
use crate::progress::Progress;

/// A position to answer.
pub struct Job<'a> {
    /// The position as it was written.
    pub text: &'a str,
    /// `None` for a position on the command line.
    pub(super) line_number: Option<usize>,
    pub position: Position,
    pub stop: &'a Stop,
    pub(super) progress: &'a Progress,
}

impl Job<'_> {
    pub fn is_alone(&self) -> bool {
        self.line_number.is_none()
    }

    /// What stands before the answer in a file's results.
    pub fn label(&self) -> String {
        let number = self.line_number.filter(|_| self.text.contains('\n'));
        number.map_or_else(|| self.text.to_owned(), |number| format!("line {number}"))
    }

    /// The position and its answer, as one line of JSON.
    pub fn json(&self, answer: &impl Serialize) -> io::Result<String> {
        #[derive(Serialize)]
        struct Json<'a, A> {
            position: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            line_number: Option<usize>,
            #[serde(flatten)]
            answer: A,
        }
        output::json_line(&Json { position: self.text, line_number: self.line_number, answer })
    }

    /// Keeps the progress line out of the way of what `print` writes.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.progress.aside(print)
    }

    /// Says how the search is going.
    pub fn show(&self, status: &str) {
        let line = self.line_number.map_or(String::new(), |number| format!("line {number}: "));
        self.progress.show(&format!("{line}{status}"));
    }
}
