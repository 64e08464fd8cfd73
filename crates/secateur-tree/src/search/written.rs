//! Searching a tree that is written out.

use secateur::textbook::{self, Contents, Window, alphabeta};

use super::{Sealed, Source, Subject};
use crate::explain::Origin;
use crate::limits::{self, Limit};
use crate::stack::with_room;
use crate::{Bound, Error, Explanation, NodeValue, Number, Order, Rules, Tree};

#[derive(Clone, Copy)]
pub(super) struct Subtree<'a> {
    tree: &'a Tree,
    id: usize,
}

impl textbook::Tree for Subtree<'_> {
    type Value = Number;

    #[inline]
    fn read(&self) -> Result<Contents<Number, impl Iterator<Item = Self>>, secateur::Error> {
        let Self { tree, id } = *self;
        Ok(match tree.leaf(id) {
            Some(value) => Contents::Leaf(value),
            None => Contents::Children(tree.children(id).map(move |id| Self { tree, id })),
        })
    }
}

impl<'a> Source for &'a Tree {
    type Value = Number;
    type Node = Subtree<'a>;

    const WIDEST: Window<Number> = Window { alpha: Number::NEG_INFINITY, beta: Number::INFINITY };
    const NODES: Limit = limits::NODES;

    fn number(&self, value: Number) -> Number {
        value
    }

    fn estimate(&self, node: &Subtree<'a>) -> Result<Number, Error> {
        Tree::estimate(self, node.id)
            .ok_or_else(|| self.no_estimate(node.id, "to order by estimate"))
    }

    fn origin(&self, _: &Subtree<'a>, child: &Subtree<'a>) -> u32 {
        child.id as u32
    }
}

impl Sealed for Tree {}

impl Subject for Tree {
    fn explain(&self, rules: &Rules) -> Result<Explanation, Error> {
        rules.validate()?;
        let tree = self.cut_at(rules.depth.unwrap_or(usize::MAX))?;
        let root = Subtree { tree: &tree, id: 0 };
        let record = with_room(tree.depth(), || super::run(&&tree, root, rules))?;
        Ok(Explanation { rules: *rules, record, origin: Origin::Tree(tree) })
    }

    fn value(&self, rules: &Rules) -> Result<NodeValue, Error> {
        // Only a window, or a want of estimates, can make the other rules matter.
        if rules.start() != <&Self>::WIDEST || rules.order == Order::Estimate {
            return Ok(self.explain(rules)?.value());
        }
        rules.validate()?;
        let tree = self.cut_at(rules.depth.unwrap_or(usize::MAX))?;
        let root = Subtree { tree: &tree, id: 0 };
        let search = || Ok(alphabeta(root, rules.alpha, rules.beta, rules.root_is_max())?);
        Ok(NodeValue { number: with_room(tree.depth(), search)?, bound: Bound::Exact })
    }
}
