//! How large things may be. Within each limit the work fits in 2 GiB.

use crate::Error;
use crate::text::grouped;

const IN_A_BROWSER: bool = cfg!(target_family = "wasm");

/// The most that there may be of something.
#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    /// The words of the refusal before "the limit of", and after the number.
    words: [&'static str; 2],
}

impl Limit {
    pub const fn new(before: &'static str, most: usize, after: &'static str) -> Self {
        Self { most, words: [before, after] }
    }

    #[inline]
    pub fn check(self, count: usize) -> Result<(), Error> {
        if count > self.most { Err(self.refusal()) } else { Ok(()) }
    }

    #[cold]
    pub fn refusal(self) -> Error {
        let [before, after] = self.words;
        Error::too_large(format!("{before} the limit of {} {after}", grouped(self.most as u64)))
    }
}

/// WebAssembly's stack cannot grow.
pub const DEPTH: Limit =
    Limit::new("the tree is nested deeper than", if IN_A_BROWSER { 500 } else { 10_000 }, "levels");

pub const NODES: Limit = Limit::new(
    "written out in full, the tree is past",
    if IN_A_BROWSER { 2_000_000 } else { 50_000_000 },
    "nodes",
);

pub const TEXT: Limit = Limit::new("the text is past", 500_000_000, "bytes");

/// What the full reader holds at once. A plain list, a row and an outline are read piece by piece.
pub const PIECES: Limit = Limit::new(
    "the text is past",
    12_000_000,
    "numbers, names and lists: write a larger tree as an outline, or as a nested list that holds \
     only numbers and the commas between them",
);

/// Steps and proofs repeat a node's name many times.
pub const WORD: Limit = Limit::new("this label or number is past", 1_000, "bytes");

pub const LABELS: Limit = Limit::new("the different labels are past", 100_000_000, "bytes in all");

pub const PLAYERS: Limit = Limit::new("the players are past", 100, "in one tree");

/// Each player's payoffs are kept for every node.
pub const PAYOFFS: Limit = Limit::new(
    "the tree is past",
    if IN_A_BROWSER { 2_000_000 } else { 20_000_000 },
    "nodes times players",
);

/// Deep enough for any search that ends, and shallow enough for any stack.
pub const GAME_DEPTH: Limit = Limit::new("the depth is past", 100, "moves in a game");

pub const GAME_NODES: Limit = Limit::new(
    "the search is past",
    if IN_A_BROWSER { 2_000_000 } else { 10_000_000 },
    "nodes: lower the depth",
);

pub const RECORD: Limit = Limit::new(
    "the record of the search is past",
    if IN_A_BROWSER { 200_000_000 } else { 1_000_000_000 },
    "bytes: lower the depth, or take a smaller tree",
);

/// Work that leaves no record can take time out of all proportion to the tree.
pub const EXTRA_VISITS: Limit = Limit::new(
    "the search is past",
    50_000_000,
    "extra visits to nodes, as made to order them by true value, to count them or to search them \
     again: lower the depth, or use alphabeta from left to right",
);

pub const OUTPUT: Limit = Limit::new("the output is past", 250_000_000, "bytes");

/// Marking may take 100 searches.
pub const MARKED_NODES: Limit =
    Limit::new("the search is past", 100_000, "nodes on which an answer is checked");

pub const ANSWER_PARTS: Limit = Limit::new("the answer is past", 10_000, "nodes and numbers");

pub const SHEET: Limit = Limit::new("the sheet is past", 20_000_000, "bytes");

pub const SHEET_NODES: Limit =
    Limit::new("the sheet is past", 500_000, "nodes in all its students' trees");

pub const SHEET_CELLS: Limit = Limit::new("the sheet is past", 2_000_000, "cells");

pub const VARIANTS: Limit = Limit::new("the variants are past", 1_000, "trees");

pub const VARIANT_NODES: Limit = Limit::new("the variants are past", 1_000_000, "nodes in all");

pub const EXERCISE_LEAVES: Limit = Limit::new("a random tree is past", 20_000_000, "leaves");

pub const TRIALS: Limit = Limit::new("the trials are past", 100_000, "trees");

pub const FAMILY_LEAVES: Limit = Limit::new(
    "the random trees are past",
    30_000_000,
    "leaves in all: lower the branching, the depth or the trials",
);
