//! A count of the work that a record does not show, so that it too has a limit.

use std::cell::Cell;

use secateur::textbook::{Contents, Tree};

use crate::{Error, limits};

#[derive(Default)]
pub struct Work(Cell<usize>);

impl Work {
    pub fn add(&self, visits: usize) {
        self.0.set(self.0.get() + visits);
    }

    pub fn check(&self) -> Result<(), Error> {
        limits::EXTRA_VISITS.check(self.0.get())
    }

    /// The tree under `node`, each of whose nodes counts when it is read.
    pub fn meter<N: Tree>(&self, node: N) -> Metered<'_, N> {
        Metered { node, work: self }
    }
}

pub struct Metered<'a, N> {
    node: N,
    work: &'a Work,
}

impl<N: Tree> Tree for Metered<'_, N> {
    type Value = N::Value;

    fn read(&self) -> Result<Contents<N::Value, impl Iterator<Item = Self>>, secateur::Error> {
        self.work.add(1);
        self.work.check().map_err(Error::carried)?;
        Ok(match self.node.read()? {
            Contents::Leaf(value) => Contents::Leaf(value),
            Contents::Children(children) => {
                Contents::Children(children.map(|child| self.work.meter(child)))
            }
        })
    }

    fn is_max(&self, parent_is_max: bool) -> bool {
        self.node.is_max(parent_is_max)
    }
}
