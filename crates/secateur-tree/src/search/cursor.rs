//! A node as the textbook searches see it.

use secateur::textbook::{Contents, Tree, Window, alphabeta};

use super::{Search, Source};
use crate::record::NodeId;
use crate::role::Turn;
use crate::{Error, Number, Order, limits};

/// What a child takes besides itself: its place in the record, and a key to order it by.
pub const BYTES_A_CHILD: usize = 72;

/// A node of the source, with its place in the record.
pub struct Cursor<'a, S: Source> {
    search: &'a Search<'a, S>,
    node: S::Node,
    pub id: NodeId,
}

impl<S: Source> Clone for Cursor<'_, S> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), ..*self }
    }
}

impl<'a, S: Source> Cursor<'a, S> {
    pub fn root(search: &'a Search<'a, S>, node: S::Node) -> Self {
        Self { search, node, id: NodeId::ROOT }
    }

    /// Collects the children, if the limits leave room for them.
    fn collect(&self, children: impl Iterator<Item = S::Node>) -> Result<Vec<S::Node>, Error> {
        let used = self.search.recorder.borrow().bytes();
        let each = size_of::<S::Node>() + BYTES_A_CHILD;
        let room = limits::RECORD.most.saturating_sub(used) / each;
        let children: Vec<S::Node> = children.take(room + 1).collect();
        limits::RECORD.check(used + each * children.len())?;
        Ok(children)
    }

    /// Adds the children to the record, on the first visit.
    fn grow(&self, children: &[S::Node]) -> Result<(), Error> {
        let record = &mut self.search.recorder.borrow_mut().record;
        self.search.work.check()?;
        if record.is_grown(self.id) {
            self.search.work.add(children.len());
            return Ok(());
        }
        S::NODES.check(record.len() + children.len())?;
        let is_max = record.is_max(self.id);
        let turns = self.order(children, is_max)?;
        let describe = |child| {
            (
                self.search.source.origin(&self.node, child),
                Turn::of_side(Tree::is_max(child, is_max)),
            )
        };
        record.grow(self.id, children.iter().map(describe), &turns);
        Ok(())
    }

    /// The indices of `children` in the order in which to search them.
    fn order(&self, children: &[S::Node], is_max: bool) -> Result<Vec<u32>, Error> {
        let Search { source, rules, work, .. } = self.search;
        let true_value = |child: &S::Node| -> Result<Number, Error> {
            let Window { alpha, beta } = S::WIDEST;
            Ok(source.number(alphabeta(
                work.meter(child.clone()),
                alpha,
                beta,
                child.is_max(is_max),
            )?))
        };
        in_order(children, rules.order, is_max, |child| match rules.order {
            Order::Estimate => source.estimate(child),
            _ => true_value(child),
        })
    }
}

/// The indices of `children` in this order. `key` gives the true value or the estimate of one.
pub fn in_order<C>(
    children: &[C],
    order: Order,
    is_max: bool,
    key: impl Fn(&C) -> Result<Number, Error>,
) -> Result<Vec<u32>, Error> {
    let mut turns: Vec<u32> = (0..children.len() as u32).collect();
    if order == Order::Right {
        turns.reverse();
    } else if order != Order::Left && children.len() > 1 {
        let keys = children.iter().map(key).collect::<Result<Vec<_>, _>>()?;
        let largest_first = is_max != (order == Order::Worst);
        turns.sort_by(|&a, &b| {
            let rising = keys[a as usize].cmp(&keys[b as usize]);
            if largest_first { rising.reverse() } else { rising }
        });
    }
    Ok(turns)
}

impl<S: Source> Tree for Cursor<'_, S> {
    type Value = Number;

    fn read(&self) -> Result<Contents<Number, impl Iterator<Item = Self>>, secateur::Error> {
        if let Some(known) = self.search.recorder.borrow_mut().recall() {
            return Ok(Contents::Leaf(known));
        }
        let children: Vec<S::Node> = match self.node.read()? {
            Contents::Leaf(value) => return Ok(Contents::Leaf(self.search.source.number(value))),
            Contents::Children(children) => self.collect(children).map_err(Error::carried)?,
        };
        self.grow(&children).map_err(Error::carried)?;
        self.search.recorder.borrow_mut().descend();
        Ok(Contents::Children((0..children.len()).map(move |turn| {
            let (index, id) = self.search.recorder.borrow().record.in_turn(self.id, turn);
            Self { search: self.search, node: children[index].clone(), id }
        })))
    }

    fn is_max(&self, parent_is_max: bool) -> bool {
        self.node.is_max(parent_is_max)
    }
}
