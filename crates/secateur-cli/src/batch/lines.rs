//! The lines of a file of positions, read ahead on a thread of their own.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use secateur::Stop;

use crate::failure::Result;
use crate::input;

const READ_AHEAD: usize = 1024;
const LONGEST_LINE: u64 = 1 << 20;
/// How long to wait for a line before doing something else.
const PATIENCE: Duration = Duration::from_millis(100);

/// A line with something on it, trimmed and without its comment.
pub struct Line {
    pub number: usize,
    pub text: String,
}

/// Ends early when `stop` is stopped, even if the input stays open and silent.
pub struct Lines {
    peeked: VecDeque<io::Result<Line>>,
    receiver: Receiver<io::Result<Line>>,
    /// Whether the next line is sure to come without our doing anything.
    is_file: bool,
    stop: Stop,
}

impl Lines {
    pub fn open(path: &Path, stop: Stop) -> Result<Self> {
        let reader = BufReader::new(input::open(path)?);
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        // Never joined: nothing can wake a thread that waits for standard input.
        thread::spawn(move || read(reader, &sender).or_else(|error| sender.send(Err(error))));
        Ok(Self { peeked: VecDeque::new(), receiver, is_file: path.is_file(), stop })
    }

    /// How many lines are to come, counting up to `most`. A program that waits for each answer
    /// before it writes the next line has one.
    pub fn count_ahead(&mut self, most: usize) -> usize {
        let first = self.next();
        let patience = if self.is_file { Duration::MAX } else { PATIENCE };
        let more = std::iter::from_fn(|| self.receiver.recv_timeout(patience).ok());
        self.peeked = first.into_iter().chain(more).take(most).collect();
        self.peeked.len()
    }
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.stop.is_stopped() {
            match self.peeked.pop_front().map_or_else(|| self.receiver.recv_timeout(PATIENCE), Ok) {
                Ok(line) => return Some(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        None
    }
}

fn read(mut reader: impl BufRead, sender: &SyncSender<io::Result<Line>>) -> io::Result<()> {
    let (mut number, mut raw) = (0, String::new());
    while (&mut reader).take(LONGEST_LINE).read_line(&mut raw)? > 0 {
        if raw.len() as u64 == LONGEST_LINE {
            return Err(io::Error::other(format!(
                "line {} is too long to be a position",
                number + 1
            )));
        }
        // Some spreadsheets end their lines with a carriage return alone.
        for text in raw.trim_end_matches(['\n', '\r']).split('\r').map(content) {
            number += 1;
            if !text.is_empty() && sender.send(Ok(Line { number, text: text.to_owned() })).is_err()
            {
                return Ok(());
            }
        }
        raw.clear();
    }
    Ok(())
}

/// A `#` starts a comment, unless it ends a word, as in the chess move `Qh7#`.
fn content(line: &str) -> &str {
    // Files that were joined keep their byte order marks.
    let line = line.trim_start_matches('\u{feff}');
    let starts_comment = |&at: &usize| {
        let word = line[..at].rsplit(char::is_whitespace).next().unwrap_or_default();
        !word.contains(|c: char| c.is_ascii_alphabetic())
            || line[at + 1..].starts_with(char::is_alphabetic)
    };
    let end = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    line[..end.unwrap_or(line.len())].trim()
}
