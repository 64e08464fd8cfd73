//! The sentences of an explanation.

use super::{Bound, Cutoff, Event, Explanation, NodeId, Secured, Spot, Step};
use crate::text::{grouped, leaves, listed, player};

impl Explanation {
    /// Why a cutoff is safe, such as "C is at most 2, and MAX already has 3 at A".
    pub fn proof(&self, cutoff: &Cutoff) -> String {
        let Cutoff { value, against, is_beta, .. } = *cutoff;
        let bound = if is_beta { Bound::AtLeast } else { Bound::AtMost };
        let fact = format!("{} is {} {value}", self.name(cutoff.node), bound.in_words());
        let opponent = player(!is_beta);
        let has = |Secured { node, number }| {
            format!("{opponent} already has {number} at {}", self.name(node))
        };
        let no_better = |ancestor| {
            format!("no better for {opponent} than the {against} so far at {}", self.name(ancestor))
        };
        match (cutoff.ancestor, cutoff.secured) {
            (Some(ancestor), Some(secured)) if secured.node != ancestor => {
                format!("{fact}, {}, and {}", no_better(ancestor), has(secured))
            }
            (_, Some(secured)) => format!("{fact}, and {}", has(secured)),
            (Some(ancestor), None) => {
                format!("{fact}, {}, and outside the window", no_better(ancestor))
            }
            (None, None) => {
                format!("{fact}, and the window ends at {} = {against}", cutoff.letter())
            }
        }
    }

    /// What happens in a step, in a few words.
    pub fn note(&self, step: &Step) -> String {
        let mover = player(self.is_max(step.node));
        match (step.event, step.window) {
            (Event::Enter, _) => format!("{mover} to move"),
            (Event::Leaf, _) => String::new(),
            (Event::Recall, _) => "known from an earlier pass".to_owned(),
            (Event::Update(child), Some(window)) => {
                let holds = if self.rules.cuts(window.alpha, window.beta) { "yes" } else { "no" };
                format!("after {}; {}? {holds}", self.name(child), self.rules.test())
            }
            (Event::Update(child), None) => format!("after {}", self.name(child)),
            (Event::Cutoff(index), _) => self.proof(&self.cutoffs()[index]),
            (Event::Return, _) => self
                .record
                .parent(step.node)
                .map(|parent| format!("to {}", self.name(parent)))
                .unwrap_or_default(),
        }
    }

    /// All about a cutoff: its kind, its proof and what it skips.
    pub(crate) fn account(&self, cutoff: &Cutoff) -> String {
        let reach = match (cutoff.ancestor, cutoff.deep) {
            (None, _) => "Window",
            (_, true) => "Deep",
            (_, false) => "Shallow",
        };
        let skips = match cutoff.skipped {
            0 => "No child is left to skip".to_owned(),
            _ => {
                format!("Skips {}", listed(self.skipped(cutoff).map(|child| self.branch(child)), 4))
            }
        };
        format!("{reach} {} cutoff: {}. {skips}.", cutoff.kind(), self.proof(cutoff))
    }

    /// `G = 9`, or `C (4 leaves)`.
    fn branch(&self, node: NodeId) -> String {
        let spot = Spot::of(self, node);
        match (self.tree(), spot.leaves().filter(|_| spot.leaf().is_none())) {
            (None, _) => spot.name(),
            (_, Some(count)) => format!("{} ({})", spot.name(), leaves(count as u64)),
            (_, None) => spot.title(),
        }
    }

    /// A move as a reader knows it: by the game's notation, or by where it leads.
    pub(crate) fn move_name(&self, node: NodeId) -> String {
        self.move_to(node).map_or_else(|| self.name(node), str::to_owned)
    }

    /// The headings and texts of the result.
    pub(crate) fn summary(&self) -> Vec<(&'static str, String)> {
        let value = self.value();
        let outside =
            if value.bound == Bound::Exact { "" } else { " (outside the starting window)" };
        let best_move = match self.best_move() {
            Some(best) if self.tree().is_none() => self.move_name(best),
            Some(best) => {
                format!("{} (child {}, counting from 0)", self.name(best), self.record.index(best))
            }
            None if self.record.is_grown(NodeId::ROOT) => "none reaches the window".to_owned(),
            None => "none: the root is a leaf".to_owned(),
        };
        let mut summary = vec![("Value", format!("{value}{outside}")), ("Best move", best_move)];
        if value.bound == Bound::Exact && self.best_move().is_some() {
            summary.push(("Best line", self.line_in_words()));
        }
        summary.push(("Leaves read", self.leaves_in_words()));
        summary
    }

    fn line_in_words(&self) -> String {
        const LONGEST: usize = 30;
        let line = self.best_line();
        let mut names: Vec<String> =
            line.iter().take(LONGEST).map(|&node| self.move_name(node)).collect();
        if line.len() > LONGEST {
            names.push("…".to_owned());
        }
        names.join(" → ")
    }

    /// `3 of 4`.
    pub(crate) fn leaves_in_words(&self) -> String {
        let read = grouped(self.leaves_read().len() as u64);
        self.leaves_total()
            .map_or_else(|| read.clone(), |total| format!("{read} of {}", grouped(total)))
    }
}
