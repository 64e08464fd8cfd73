//! The lines of a file of positions, read ahead on a thread of their own.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use secateur::Stop;

use crate::failure::Result;
use crate::input::{self, Line};

const READ_AHEAD: usize = 1024;
/// How long to wait for a line before doing something else.
const PATIENCE: Duration = Duration::from_millis(100);

/// Ends early when `stop` is stopped, even if the input stays open and silent.
pub struct ReadAhead {
    peeked: VecDeque<Result<Line>>,
    receiver: Receiver<Result<Line>>,
    /// Whether the next line is sure to come without our doing anything.
    is_file: bool,
    stop: Stop,
}

impl ReadAhead {
    pub fn open(path: &Path, stop: Stop) -> Result<Self> {
        let mut entries = input::entries(path)?;
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        // Never joined: nothing can wake a thread that waits for standard input.
        thread::spawn(move || entries.try_for_each(|entry| sender.send(entry)));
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

impl Iterator for ReadAhead {
    type Item = Result<Line>;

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
