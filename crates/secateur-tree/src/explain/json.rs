//! An explanation as data.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Cutoff, CutoffKind, Event, Explanation, Node, Step};
use crate::number::Worth;
use crate::{Bound, Number, Role};

/// A list that is written as it is made.
struct Each<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A move. Data gives it by its index in a written tree, and by its name in a game.
#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    index: Option<usize>,
}

impl Move {
    pub fn to(node: Node<'_>) -> Self {
        Self { name: node.move_name(), index: node.last_move().is_none().then(|| node.index()) }
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.index {
            Some(index) => index.serialize(serializer),
            None => self.name.serialize(serializer),
        }
    }
}

#[derive(serde::Serialize)]
struct CutoffFields {
    node: Vec<usize>,
    kind: CutoffKind,
    deep: bool,
    ancestor: Option<Vec<usize>>,
    skipped: usize,
}

impl CutoffFields {
    fn of(cutoff: Cutoff<'_>) -> Self {
        Self {
            node: cutoff.node().path(),
            kind: cutoff.kind(),
            deep: cutoff.is_deep(),
            ancestor: cutoff.ancestor().map(Node::path),
            skipped: cutoff.skipped().len(),
        }
    }
}

#[derive(serde::Serialize)]
struct StepFields {
    node: Vec<usize>,
    name: String,
    depth: usize,
    event: Event,
    role: Role,
    value: Option<Worth>,
    bound: Option<Bound>,
    alpha: Option<Number>,
    beta: Option<Number>,
    note: String,
}

impl StepFields {
    fn of(step: Step<'_>) -> Self {
        Self {
            node: step.node().path(),
            name: step.node().name(),
            depth: step.depth(),
            event: step.event(),
            role: step.node().role(),
            value: step.value().map(|value| Worth::of(value, step.payoffs())),
            bound: step.bound(),
            alpha: step.alpha(),
            beta: step.beta(),
            note: step.note(),
        }
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (value, has_steps) = (self.value(), self.steps().is_some());
        let number = |(turn, leaf): (usize, Node<'_>)| leaf.leaf_number().unwrap_or(turn);
        let steps = Each(|| self.steps().into_iter().flatten().map(StepFields::of));
        let proofs = Each(|| self.cutoffs().map(Cutoff::proof));

        let fraction = |number: &Number| match number.fraction()? {
            (whole, 1) => Some(whole.to_string()),
            (above, below) => Some(format!("{above}/{below}")),
        };
        let exact = match self.worth() {
            Worth::Number(number) => serde_json::json!(fraction(&number)),
            Worth::Payoffs(payoffs) => payoffs.iter().map(fraction).collect(),
        };

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("value", &self.worth())?;
        map.serialize_entry("exact", &exact)?;
        map.serialize_entry("bound", &value.bound)?;
        map.serialize_entry("best_move", &self.best_move().map(Move::to))?;
        map.serialize_entry("best_line", &Each(|| self.best_line().into_iter().map(Move::to)))?;
        map.serialize_entry("leaves_total", &self.leaves_total())?;
        map.serialize_entry("leaves_read", &Each(|| self.leaves_read().enumerate().map(number)))?;
        map.serialize_entry("cutoffs", &Each(|| self.cutoffs().map(CutoffFields::of)))?;
        map.serialize_entry("visits", &self.visits())?;
        map.serialize_entry("rules", &self.rules)?;
        map.serialize_entry("notes", &self.notes)?;
        map.serialize_entry("proofs", &has_steps.then_some(proofs))?;
        map.serialize_entry("steps", &has_steps.then_some(steps))?;
        map.end()
    }
}
