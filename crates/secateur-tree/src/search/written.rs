//! Searching a tree that is written out.

use secateur::textbook::{self, Contents, Window, alphabeta};

use super::walk::Walk;
use super::{Sealed, Source, Subject, chance, conclude, payoffs};
use crate::explain::Origin;
use crate::limits::{self, Limit};
use crate::role::Turn;
use crate::stack::with_room;
use crate::tree::Kind;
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

    #[inline]
    fn is_max(&self, parent_is_max: bool) -> bool {
        Turn::of_side(!parent_is_max).unless_stated(self.tree.role(self.id)).player == 0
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
        let tree = self.cut_at(rules.depth.unwrap_or(usize::MAX))?;
        let (rules, mut notes) = rules.settle(Some(&tree))?;
        let record = with_room(tree.depth(), || match tree.kind() {
            Kind::Plain => super::run(&&tree, Subtree { tree: &tree, id: 0 }, &rules),
            _ if rules.is_maxn() => payoffs::run(Walk::new(&tree, rules), &mut notes),
            _ => Ok(conclude(chance::run(Walk::new(&tree, rules))?, &rules)),
        })?;
        Ok(Explanation { rules, record, origin: Origin::Tree(tree), notes })
    }

    fn value(&self, rules: &Rules) -> Result<NodeValue, Error> {
        // With MAX and MIN alone, only a window or a want of estimates makes other rules matter.
        if rules.start() != <&Self>::WIDEST
            || rules.order == Order::Estimate
            || self.kind() != Kind::Plain
        {
            return Ok(self.explain(rules)?.value());
        }
        let tree = self.cut_at(rules.depth.unwrap_or(usize::MAX))?;
        let (rules, _) = rules.settle(Some(&tree))?;
        let root = Subtree { tree: &tree, id: 0 };
        let search = || Ok(alphabeta(root, rules.alpha, rules.beta, rules.root_is_max())?);
        Ok(NodeValue { number: with_room(tree.depth(), search)?, bound: Bound::Exact })
    }
}
