//! Going through a written tree with chance or payoffs, and keeping the record.

use secateur::textbook::Window;

use super::cursor::{BYTES_A_CHILD, in_order};
use super::work::Work;
use crate::record::{Action, CutoffFacts, Grounds, NodeId, Record, Run, StepFacts};
use crate::role::Turn;
use crate::{Algorithm, Bound, Error, NodeValue, Number, Order, Rules, Tree, limits};

/// What a step shows of its node.
#[derive(Clone, Copy, Default)]
pub struct Shown<'a> {
    pub value: Option<Number>,
    pub bound: Option<Bound>,
    pub window: Option<Window<Number>>,
    pub numbers: &'a [Number],
}

pub struct Walk<'a> {
    pub tree: &'a Tree,
    pub rules: Rules,
    pub record: Record,
    work: Work,
    depth: usize,
}

impl<'a> Walk<'a> {
    pub fn new(tree: &'a Tree, rules: Rules) -> Self {
        let root = Turn::of_side(rules.root_is_max()).unless_stated(tree.role(0));
        let mut record = Record::new(root);
        if rules.algorithm == Algorithm::Paranoid {
            record.hero = root.player;
        }
        Self { tree, rules, record, work: Work::default(), depth: 0 }
    }

    /// A leaf's value, or its payoffs.
    pub fn leaf(&self, id: NodeId) -> Option<Vec<Number>> {
        let origin = self.record.origin(id);
        Some(self.tree.leaf(origin).and_then(|_| self.tree.worth(origin))?.numbers().to_vec())
    }

    pub fn probability(&self, id: NodeId) -> Number {
        self.tree.probability(self.record.origin(id)).unwrap_or(Number::ONE)
    }

    /// Reads a leaf.
    pub fn read(&mut self, id: NodeId, value: Number, shown: Shown<'_>) {
        self.record.visits += 1;
        if !self.record.is_visited(id) {
            self.record.leaves_read.push(id);
        }
        self.depth += 1;
        self.leave(id, Action::Read, NodeValue { number: value, bound: Bound::Exact }, shown);
    }

    /// Goes down to an inner node, and gives its children in the order of the search.
    pub fn enter(
        &mut self,
        id: NodeId,
        action: Action,
        shown: Shown<'_>,
    ) -> Result<Vec<NodeId>, Error> {
        self.record.visits += 1;
        self.depth += 1;
        self.step(id, action, shown);
        if self.record.is_grown(id) {
            self.work.add(self.record.children(id).len() * VISITS_AN_AVERAGE);
            self.work.check()?;
        } else {
            self.grow(id)?;
        }
        Ok(self.children(id).collect())
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        (0..self.record.children(id).len()).map(move |turn| self.record.in_turn(id, turn).1)
    }

    pub fn leave(&mut self, id: NodeId, action: Action, value: NodeValue, shown: Shown<'_>) {
        self.step(
            id,
            action,
            Shown { value: Some(value.number), bound: Some(value.bound), ..shown },
        );
        let all_told = self.record.value(id).map_or(value, |earlier| earlier.and(value));
        self.record.set_value(id, all_told);
        self.depth -= 1;
    }

    /// Stops a node, which is `shown.value` against the edge `against`.
    pub fn cutoff(&mut self, node: NodeId, against: Number, grounds: Grounds, shown: Shown<'_>) {
        let (value, ancestor) = (shown.value.unwrap_or(against), grounds.cause.node());
        let facts = CutoffFacts { node, ancestor, searched: 0, value, against, secured: None };
        self.record.add_cutoff(facts);
        self.record.grounds.push(grounds);
        self.step(node, Action::Cutoff(self.record.cutoffs.len() - 1), shown);
    }

    pub fn step(&mut self, node: NodeId, action: Action, shown: Shown<'_>) {
        self.record.steps_taken += 1;
        if self.record.steps.len() < self.rules.max_steps() {
            let Shown { value, bound, window, numbers } = shown;
            let numbers =
                if numbers.is_empty() { Run::default() } else { self.record.keep(numbers) };
            let (depth, window) = (self.depth - 1, window.filter(|_| self.rules.has_window()));
            self.record.steps.push(StepFacts {
                node,
                depth,
                action,
                value,
                bound,
                window,
                numbers,
            });
        }
    }

    fn grow(&mut self, id: NodeId) -> Result<(), Error> {
        let (tree, origin, turn) = (self.tree, self.record.origin(id), self.record.mover(id));
        let each = BYTES_A_CHILD + 4 * size_of::<Number>() * tree.players().unwrap_or(1);
        limits::RECORD.check(self.record.bytes() + each * tree.children(origin).count())?;
        let children: Vec<_> =
            tree.children(origin).map(|id| (id as u32, tree.turn(id, turn))).collect();

        // No one prefers one outcome of chance to another.
        let order = match self.rules.order {
            Order::Best | Order::Worst | Order::Estimate if turn.is_chance => Order::Left,
            order => order,
        };
        let (place, is_max) = self.aim(turn);
        let turns = in_order(&children, order, is_max, |&(child, turn)| {
            let child = child as usize;
            if order != Order::Estimate {
                return Ok(self.true_worth(child, turn)?[place]);
            }
            let estimate =
                tree.worth(child).ok_or_else(|| tree.no_estimate(child, "to order by estimate"))?;
            Ok(estimate.numbers()[place])
        })?;
        self.record.grow(id, children.into_iter(), &turns);
        Ok(())
    }

    /// Which of a leaf's numbers the mover looks at, and whether they want it large.
    pub fn aim(&self, turn: Turn) -> (usize, bool) {
        let hero = self.record.hero;
        if self.rules.is_maxn() {
            (turn.player.into(), true)
        } else {
            (hero.into(), turn.player == hero)
        }
    }

    /// By a search that reads everything, and leaves no record.
    fn true_worth(&self, id: usize, turn: Turn) -> Result<Vec<Number>, Error> {
        self.work.add(VISITS_AN_AVERAGE);
        self.work.check()?;
        let (tree, (place, is_max)) = (self.tree, self.aim(turn));
        let mut so_far =
            tree.leaf(id).and_then(|_| tree.worth(id)).map(|leaf| leaf.numbers().to_vec());
        for child in tree.children(id) {
            let worth = self.true_worth(child, tree.turn(child, turn))?;
            so_far = Some(match (so_far, tree.probability(child)) {
                (sum, Some(probability)) => weighted_sum(sum, probability, &worth),
                (Some(best), _) if !worth[place].beats(best[place], is_max) => best,
                _ => worth,
            });
        }
        Ok(so_far.unwrap_or_default())
    }
}

/// Exact arithmetic makes a visit take as long as this many of a plain search.
const VISITS_AN_AVERAGE: usize = 10;

/// `sum`, with one more term.
pub fn weighted_sum(sum: Option<Vec<Number>>, probability: Number, term: &[Number]) -> Vec<Number> {
    let mut sum = sum.unwrap_or_else(|| vec![Number::ZERO; term.len()]);
    for (sum, &payoff) in sum.iter_mut().zip(term) {
        *sum = sum.plus(probability.times(payoff));
    }
    sum
}
