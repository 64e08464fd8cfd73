//! Evaluations by key. The engine meets many positions again, and asking Python is slow.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use secateur::Key;

/// Most positions that come again do so soon. This many take under 3 MiB.
const MOST_KEPT: usize = 100_000;

#[derive(Default)]
pub struct Evaluations {
    known: Mutex<HashMap<Key, i32>>,
    keys_are_cheap: AtomicBool,
}

impl Evaluations {
    /// Whether it pays to ask for a key only to look it up here.
    pub fn keys_are_cheap(&self) -> bool {
        self.keys_are_cheap.load(Relaxed)
    }

    pub fn note_key(&self, is_cheap: bool) {
        self.keys_are_cheap.store(is_cheap, Relaxed);
    }

    pub fn get_or(&self, key: Key, evaluate: impl FnOnce() -> i32) -> i32 {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() == MOST_KEPT {
            known.clear();
        }
        *known.entry(key).or_insert_with(evaluate)
    }
}
