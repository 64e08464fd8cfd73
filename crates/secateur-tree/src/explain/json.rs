//! An explanation as data.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Bound, Cutoff, Explanation, NodeId, Step};
use crate::Number;

/// A list that is written as it is made.
struct Each<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Move<'a> {
    Index(usize),
    Name(&'a str),
}

#[derive(serde::Serialize)]
struct CutoffFields {
    node: Vec<usize>,
    kind: &'static str,
    deep: bool,
    ancestor: Option<Vec<usize>>,
    skipped: usize,
}

#[derive(serde::Serialize)]
struct StepFields {
    node: Vec<usize>,
    name: String,
    depth: usize,
    event: &'static str,
    value: Option<Number>,
    bound: Option<Bound>,
    alpha: Option<Number>,
    beta: Option<Number>,
    note: String,
}

impl Explanation {
    fn move_field(&self, node: NodeId) -> Move<'_> {
        self.move_to(node).map_or(Move::Index(self.record.index(node)), Move::Name)
    }

    fn cutoff_fields(&self, cutoff: &Cutoff) -> CutoffFields {
        CutoffFields {
            node: self.path(cutoff.node),
            kind: cutoff.kind(),
            deep: cutoff.deep,
            ancestor: cutoff.ancestor.map(|ancestor| self.path(ancestor)),
            skipped: cutoff.skipped,
        }
    }

    fn step_fields(&self, step: &Step) -> StepFields {
        StepFields {
            node: self.path(step.node),
            name: self.name(step.node),
            depth: step.depth,
            event: step.event.name(),
            value: step.value,
            bound: step.bound,
            alpha: step.window.map(|window| window.alpha),
            beta: step.window.map(|window| window.beta),
            note: self.note(step),
        }
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (value, line) = (self.value(), self.best_line());
        let number = |(turn, &leaf)| self.leaf_number(leaf).unwrap_or(turn);
        let cutoffs = || self.cutoffs().iter();
        let steps =
            self.steps().map(|steps| Each(|| steps.iter().map(|step| self.step_fields(step))));
        let proofs = self.steps().map(|_| Each(|| cutoffs().map(|cutoff| self.proof(cutoff))));

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("value", &value.number)?;
        map.serialize_entry("bound", &value.bound)?;
        map.serialize_entry("best_move", &self.best_move().map(|node| self.move_field(node)))?;
        map.serialize_entry("best_line", &Each(|| line.iter().map(|&node| self.move_field(node))))?;
        map.serialize_entry("leaves_total", &self.leaves_total())?;
        map.serialize_entry(
            "leaves_read",
            &Each(|| self.leaves_read().iter().enumerate().map(number)),
        )?;
        map.serialize_entry(
            "cutoffs",
            &Each(|| cutoffs().map(|cutoff| self.cutoff_fields(cutoff))),
        )?;
        map.serialize_entry("visits", &self.visits())?;
        map.serialize_entry("rules", &self.rules)?;
        map.serialize_entry("proofs", &proofs)?;
        map.serialize_entry("steps", &steps)?;
        map.end()
    }
}
