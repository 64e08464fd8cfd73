//! What a solver keeps from one call to the next.

use super::corrections::Corrections;
use super::entry::SHELVES;
use super::graph::Graph;
use super::learning::Habits;
use super::premises::Premises;
use crate::Error;
use crate::repetition::{Identity, Past};
use crate::table::Table;

/// The table, what its entries rest on, the graph of a cyclic game, and what has been learned.
pub(super) struct Memory {
    pub(super) table: Table,
    /// The premises of each shelf of the table. Those of the first are the caller's, and the
    /// others close more positions.
    pub(super) shelves: Vec<Premises>,
    /// It holds under any past, so it outlives the table's entries.
    pub(super) graph: Option<Graph>,
    pub(super) graph_bytes: usize,
    /// Whether anything here rests on a hashed key.
    pub(super) hashed_keys: bool,
    /// One of these is made once a call has searched long enough to repay it.
    pub(super) habits: Option<Box<Habits>>,
    pub(super) corrections: Option<Corrections>,
    roots: Roots,
}

/// The positions that the caller has asked about since the table was emptied.
#[derive(Clone, Copy, PartialEq)]
enum Roots {
    None,
    One(Option<Identity>),
    Several,
}

impl Memory {
    /// A cyclic game gets half of the `bytes` for its graph.
    pub(super) fn new(bytes: usize, premises: Premises) -> Result<Self, Error> {
        let mut table = Table::new(bytes)?;
        let graph_bytes = if premises.cyclic { bytes / 2 } else { 0 };
        if premises.cyclic {
            // That showed that the graph's half can be had too.
            drop(table);
            table = Table::new(bytes - graph_bytes)?;
        }
        let (shelves, roots) = (vec![premises], Roots::None);
        Ok(Self {
            table,
            shelves,
            graph: None,
            graph_bytes,
            hashed_keys: false,
            habits: None,
            corrections: None,
            roots,
        })
    }

    pub(super) fn premises(&self) -> &Premises {
        &self.shelves[0]
    }

    pub(super) fn clear(&mut self) {
        (self.graph, self.habits, self.corrections) = (None, None, None);
        self.hashed_keys = false;
        self.clear_table();
    }

    fn clear_table(&mut self) {
        self.table.clear();
        self.shelves.truncate(1);
        self.roots = Roots::None;
    }

    /// Readies it for a call about `root`, forgetting what does not hold on these premises.
    pub(super) fn begin(&mut self, premises: Premises, root: Option<Identity>) {
        if premises.properties != self.premises().properties {
            self.clear();
        } else if premises != *self.premises() {
            self.clear_table();
            self.hashed_keys &= self.graph.is_some();
        }
        self.shelves[0] = premises;
        let is_alone = [Roots::None, Roots::One(root)].contains(&self.roots);
        self.roots = if is_alone { Roots::One(root) } else { Roots::Several };
    }

    /// Whether no proof on the first shelf leads through the root. In a game that is not cyclic, the
    /// search for one that did would have halted there.
    pub(super) fn avoids_root(&self) -> bool {
        !self.premises().cyclic && self.roots != Roots::Several
    }

    /// The shelf for proofs in which `past` has closed positions too.
    pub(super) fn shelf_after(&mut self, past: &Past) -> usize {
        let premises = self.premises().clone().and(past);
        if let Some(shelf) = self.shelves.iter().position(|known| *known == premises) {
            return shelf;
        }
        if self.shelves.len() == SHELVES {
            self.clear_table();
            self.roots = Roots::Several;
        }
        self.shelves.push(premises);
        self.shelves.len() - 1
    }
}
