//! Max^n, and Korf's shallow pruning.

use super::walk::{Shown, Walk, weighted_sum};
use crate::number::tuple;
use crate::record::{Action, Cause, Grounds, NodeId, Record, Secured};
use crate::{Bound, CutoffKind, Error, NodeValue, Number};

pub fn run(walk: Walk<'_>, notes: &mut Vec<String>) -> Result<Record, Error> {
    let mut search = Maxn { walk, tie: None };
    let least = |floor: Number, (_, leaf): (usize, crate::number::Worth)| {
        leaf.numbers().iter().copied().fold(floor, Number::min)
    };
    let tree = search.walk.tree;
    search.walk.record.floor =
        search.walk.rules.sum.map(|_| tree.leaf_worths().fold(Number::ZERO, least));
    search.visit(NodeId::ROOT, None)?;
    notes.extend(search.tie);
    Ok(search.walk.record)
}

struct Maxn<'a> {
    walk: Walk<'a>,
    /// The first tie that matters to another player.
    tie: Option<String>,
}

impl Maxn<'_> {
    /// `above` is what the player at the parent already has there, if that is another player.
    fn visit(&mut self, id: NodeId, above: Option<Secured>) -> Result<Vec<Number>, Error> {
        let turn = self.walk.record.mover(id);
        let mover = usize::from(turn.player);
        if let Some(payoffs) = self.walk.leaf(id) {
            self.walk.read(id, payoffs[mover], Shown { numbers: &payoffs, ..Shown::default() });
            self.walk.record.set_payoffs(id, &payoffs);
            return Ok(payoffs);
        }

        let children = self.walk.enter(id, Action::Enter, Shown::default())?;
        let (mut so_far, mut bound) = (None::<Vec<Number>>, Bound::Exact);
        for (done, &child) in (1..).zip(&children) {
            let is_rival = !turn.is_chance && self.walk.record.mover(child).player != turn.player;
            let secured = so_far
                .as_ref()
                .filter(|_| is_rival)
                .map(|best| Secured { node: id, number: best[mover] });
            let payoffs = self.visit(child, secured)?;
            let updated = if turn.is_chance {
                weighted_sum(so_far, self.walk.probability(child), &payoffs)
            } else {
                self.better(id, so_far, child, payoffs)
            };
            so_far = Some(updated);
            let numbers = so_far.as_deref().unwrap_or_default();
            let is_last = done == children.len();
            let shown = Shown {
                value: Some(numbers[mover]),
                bound: is_last.then_some(Bound::Exact),
                window: None,
                numbers,
            };
            self.walk.step(id, Action::Update(child), shown);

            if let Some((cause, against)) =
                self.stop(numbers, mover, above).filter(|_| !turn.is_chance)
            {
                if !is_last && !matches!(cause, Cause::Limit) {
                    bound = Bound::AtLeast;
                }
                let skipped = children[done..].to_vec();
                let grounds = Grounds { kind: CutoffKind::Sum, cause, terms: Vec::new(), skipped };
                self.walk.cutoff(id, against, grounds, Shown { bound: Some(bound), ..shown });
                break;
            }
        }
        let payoffs = so_far.unwrap_or_default();
        let shown = Shown { numbers: &payoffs, ..Shown::default() };
        self.walk.leave(id, Action::Return, NodeValue { number: payoffs[mover], bound }, shown);
        self.walk.record.set_payoffs(id, &payoffs);
        Ok(payoffs)
    }

    /// The payoffs that the mover at `id` prefers. On a tie, those found first stay.
    fn better(
        &mut self,
        id: NodeId,
        best: Option<Vec<Number>>,
        child: NodeId,
        payoffs: Vec<Number>,
    ) -> Vec<Number> {
        let Walk { tree, record, .. } = &mut self.walk;
        let mover = usize::from(record.mover(id).player);
        let Some(best) = best.filter(|best| best[mover] >= payoffs[mover]) else {
            record.set_best(id, child);
            return payoffs;
        };
        let is_exact = record.value(child).is_some_and(|value| value.bound == Bound::Exact);
        if self.tie.is_none() && is_exact && best[mover] == payoffs[mover] && best != payoffs {
            self.tie = Some(format!(
                "at {}, player {} gets as much from {} as from {}, and keeps the first: another \
                 rule for ties may give another result",
                tree.name(record.origin(id)),
                mover + 1,
                tuple(&best),
                tuple(&payoffs)
            ));
        }
        best
    }

    /// Why a node stops whose mover has `payoffs`, and the number that this is held against.
    fn stop(
        &self,
        payoffs: &[Number],
        mover: usize,
        above: Option<Secured>,
    ) -> Option<(Cause, Number)> {
        let Walk { rules, record, .. } = &self.walk;
        let (sum, floor) = rules.sum.zip(record.floor)?;
        // What is left when this many players get the least.
        let without = |players: usize| sum.minus(floor.times((players as i64).into()));
        let most = without(payoffs.len() - 1);
        if rules.cuts(payoffs[mover], most) {
            return Some((Cause::Limit, most));
        }
        let Secured { node, number } = above?;
        let left = without(payoffs.len() - 2).minus(payoffs[mover]);
        rules.cuts(number, left).then_some((Cause::Secured(node), number))
    }
}
