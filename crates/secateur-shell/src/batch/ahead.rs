//! The positions of a file, whose lines are read ahead on a thread of their own.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use secateur::Stop;
use secateur_front::Position;

use crate::failure::Result;
use crate::input::{self, Entry, Line, Listing};

const READ_AHEAD: usize = 1024;
/// How long to wait for a line before doing something else.
const PATIENCE: Duration = Duration::from_millis(100);

/// Ends early when `stop` is stopped, even if the input stays open and silent.
pub struct ReadAhead {
    peeked: VecDeque<io::Result<Entry>>,
    receiver: Receiver<io::Result<Line>>,
    listing: Listing,
    /// Whether the next line is sure to come without our doing anything.
    is_file: bool,
    stop: Stop,
}

impl ReadAhead {
    pub fn open(path: &Path, start: &Position, stop: Stop) -> Result<Self> {
        let mut lines = input::lines(path)?;
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        // Never joined: nothing can wake a thread that waits for standard input.
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        let (peeked, listing) = (VecDeque::new(), Listing::new(start));
        Ok(Self { peeked, receiver, listing, is_file: path.is_file(), stop })
    }

    /// How many positions are to come, counting up to `most`. A program that waits for each answer
    /// before it writes the next has one.
    pub fn count_ahead(&mut self, most: usize) -> usize {
        let first = self.next();
        let more = std::iter::from_fn(|| match self.poll() {
            Poll::Ready(entry) => entry,
            Poll::Pending => None,
        });
        self.peeked = first.into_iter().chain(more).take(most).collect();
        self.peeked.len()
    }

    /// Pending if a pipe or a terminal falls silent first.
    fn poll(&mut self) -> Poll<Option<io::Result<Entry>>> {
        let mut is_silent = false;
        while !self.stop.is_stopped() {
            match self.listing.pop() {
                None if is_silent => return Poll::Pending,
                None if !self.listing.has_ended() => {}
                entry => return Poll::Ready(entry),
            }
            match self.receiver.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) if self.is_file => {}
                Err(RecvTimeoutError::Timeout) => {
                    self.listing.pause();
                    is_silent = true;
                }
                line => self.listing.push(line.ok()),
            }
        }
        Poll::Ready(None)
    }
}

impl Iterator for ReadAhead {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(entry) = self.peeked.pop_front() {
            return Some(entry).filter(|_| !self.stop.is_stopped());
        }
        loop {
            if let Poll::Ready(entry) = self.poll() {
                return entry;
            }
        }
    }
}
