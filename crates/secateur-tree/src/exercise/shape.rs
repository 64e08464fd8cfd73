//! The tree over the leaves of an exercise.

use std::slice::Chunks;

use fastrand::Rng;

use super::leaves::shares;
use crate::stack::with_room;
use crate::tree::Kind;
use crate::{Error, Number, Role, Tree, TreeBuilder};

#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub branching: &'a [usize],
    /// Whether every second level is chance's.
    pub chance: bool,
    pub players: Option<usize>,
}

impl Shape<'_> {
    pub fn kind(self) -> Kind {
        match self.players {
            Some(_) => Kind::Payoffs,
            None if self.chance => Kind::Chance,
            None => Kind::Plain,
        }
    }

    /// `values` has each leaf's payoffs side by side, and `seed` gives the probabilities.
    pub fn tree(self, values: &[i64], seed: u64) -> Result<Tree, Error> {
        let mut leaves = values.chunks(self.players.unwrap_or(1));
        if !self.chance {
            return TreeBuilder::uniform(self.branching, leaves, |builder, leaf| {
                self.leaf(builder, leaf)
            });
        }
        with_room(self.branching.len(), || {
            let mut builder = TreeBuilder::new();
            self.grow(&mut builder, 0, &mut leaves, &mut Rng::with_seed(!seed))?;
            builder.finish()
        })
    }

    #[inline]
    fn leaf(self, builder: &mut TreeBuilder, leaf: &[i64]) -> Result<(), Error> {
        match self.players {
            Some(_) => {
                builder.payoffs(&leaf.iter().map(|&payoff| payoff.into()).collect::<Vec<_>>())
            }
            None => builder.leaf(leaf[0].into()),
        }
    }

    fn grow(
        self,
        builder: &mut TreeBuilder,
        level: usize,
        leaves: &mut Chunks<'_, i64>,
        rng: &mut Rng,
    ) -> Result<(), Error> {
        let Some(&children) = self.branching.get(level) else {
            return leaves.next().map_or(Ok(()), |leaf| self.leaf(builder, leaf));
        };
        let is_chance = level % 2 == 1;
        // More children than tenths are equally likely.
        let tenths =
            if is_chance && children <= 10 { shares(10, children, 1, rng) } else { Vec::new() };
        if is_chance {
            builder.role(Role::Chance);
        }
        builder.open(None)?;
        for child in 0..children {
            if let Some(&tenths) = tenths.get(child) {
                builder.probability(Number::from(tenths).over(10.into()))?;
            }
            self.grow(builder, level + 1, leaves, rng)?;
        }
        builder.close()
    }
}
