//! Follows a search step by step, and works out what each step proves.
//!
//! A search only hands numbers up. Whether one is a value or a bound follows from the leaves read
//! beneath it, so the recorder keeps for each node the range in which its true value must lie.

use std::collections::HashMap;

use secateur::textbook::Window;

use super::range::Range;
use super::work::Work;
use crate::record::{Action, CutoffFacts, NodeId, Record, Run, Secured, StepFacts};
use crate::role::Turn;
use crate::{Algorithm, Bound, NodeValue, Number, Rules};

/// What an entry of the table may take while the table grows.
const BYTES_AN_ENTRY: usize = 240;
/// Looking at this many frames of the path takes as long as a visit to a node.
const FRAMES_A_VISIT: usize = 32;

/// A node that has been entered and not yet left.
struct Frame {
    id: NodeId,
    is_max: bool,
    given: Option<Window<Number>>,
    window: Option<Window<Number>>,
    /// How many children have returned.
    done: usize,
    /// The best number that they returned.
    so_far: Number,
    /// The range of a choice among them.
    range: Range,
    /// The first of them that is sure to give the most.
    best: NodeId,
}

pub struct Recorder {
    rules: Rules,
    pub record: Record,
    path: Vec<Frame>,
    /// The node that was left last.
    returned: (NodeId, Range),
    /// What MTD(f) and SSS* remember from pass to pass.
    table: Option<HashMap<NodeId, Range>>,
    recalled: Option<Range>,
}

impl Recorder {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: *rules,
            record: Record::new(Turn::of_side(rules.root_is_max())),
            path: Vec::new(),
            returned: (NodeId::ROOT, Range::UNKNOWN),
            table: rules.uses_table().then(HashMap::new),
            recalled: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.record.bytes() + BYTES_AN_ENTRY * self.table.as_ref().map_or(0, HashMap::len)
    }

    fn frame(&self) -> &Frame {
        &self.path[self.path.len() - 1]
    }

    pub fn enter(&mut self, id: NodeId, window: Option<Window<Number>>) {
        self.record.visits += 1;
        let is_max = self.record.is_max(id);
        let so_far = Number::worst_for(is_max);
        let range = Range::exactly(so_far);
        self.path.push(Frame {
            id,
            is_max,
            given: window,
            window,
            done: 0,
            so_far,
            range,
            best: id,
        });
    }

    /// A bound from the table that answers the question put to the node just entered.
    pub fn recall(&mut self) -> Option<Number> {
        let (table, Frame { id, window, .. }) = (self.table.as_ref()?, self.frame());
        let (known, window) = (*table.get(id)?, (*window)?);
        let answer = match known {
            Range { lower, .. } if lower >= window.beta => lower,
            Range { upper, .. } if upper <= window.alpha => upper,
            _ => return None,
        };
        self.recalled = Some(known);
        Some(answer)
    }

    /// The search is about to go through the children of the node just entered.
    pub fn descend(&mut self) {
        self.step(Action::Enter, None, None);
    }

    /// The node gave `value` without a search: it is a leaf, or was recalled.
    pub fn leaf(&mut self, value: Number) {
        if let Some(known) = self.recalled.take() {
            return self.pop(Action::Recall, known, value);
        }
        let id = self.frame().id;
        if !self.record.is_visited(id) {
            self.record.leaves_read.push(id);
        }
        if let Some(table) = &mut self.table {
            table.insert(id, Range::exactly(value));
        }
        self.pop(Action::Read, Range::exactly(value), value);
    }

    pub fn update(&mut self, so_far: Number, window: Option<Window<Number>>) {
        let (child, range) = self.returned;
        let Some(frame) = self.path.last_mut() else { return };
        let is_max = frame.is_max;
        if frame.done == 0 || range.sure(is_max).beats(frame.range.sure(is_max), is_max) {
            frame.best = child;
        }
        frame.range = frame.range.or(range, is_max);
        (frame.so_far, frame.window, frame.done) = (so_far, window, frame.done + 1);

        // The best number so far may be a child's bound, which proves nothing about this node.
        let range = self.range();
        let is_bound = range.lower >= so_far || range.upper <= so_far;
        self.step(Action::Update(child), Some(so_far), is_bound.then(|| range.claim(so_far).bound));
    }

    /// Looking for the cause counts as `work`, since a path may be very long.
    pub fn cutoff(&mut self, work: &Work) {
        let Frame { id, is_max, so_far: value, given, done, .. } = *self.frame();
        let suffices = |other| {
            if is_max { self.rules.cuts(value, other) } else { self.rules.cuts(other, value) }
        };
        work.add(self.path.len() / FRAMES_A_VISIT);
        let reach = if self.rules.algorithm == Algorithm::Shallow { 1 } else { usize::MAX };
        let ancestors = self.path.iter().rev().skip(1).take(reach);
        let opponents = ancestors.filter(|frame| frame.is_max != is_max && frame.done > 0);
        let nearest = |number: fn(&Frame) -> Number| {
            let secured = |frame: &Frame| Secured { node: frame.id, number: number(frame) };
            opponents.clone().map(secured).find(|secured| suffices(secured.number))
        };

        let cause = nearest(|frame| frame.so_far);
        self.record.add_cutoff(CutoffFacts {
            node: id,
            ancestor: cause.map(|cause| cause.node),
            searched: done,
            value,
            against: cause.map_or_else(|| edge(given, is_max), |cause| cause.number),
            secured: nearest(|frame| frame.range.sure(frame.is_max)),
        });
        let action = Action::Cutoff(self.record.cutoffs.len() - 1);
        self.step(action, Some(value), Some(self.range().claim(value).bound));
    }

    /// An inner node returns `value`.
    pub fn leave(&mut self, value: Number) {
        let Frame { id, is_max, given, best, .. } = *self.frame();
        let range = self.range();
        let is_sure = !value.beats(range.sure(is_max), is_max);
        // A later pass that fails says nothing against the move of one that succeeded.
        let has_failed = given.is_some() && !value.beats(edge(given, !is_max), is_max);
        if is_sure && !(has_failed && self.record.best(id).is_some()) {
            self.record.set_best(id, best);
        }
        if let Some(table) = &mut self.table {
            let known = table.entry(id).or_insert(Range::UNKNOWN);
            if value >= edge(given, true) { known.lower = value } else { known.upper = value }
        }
        self.pop(Action::Return, range, value);
    }

    /// The range of the current node, whose unsearched children could be anything.
    fn range(&self) -> Range {
        let Frame { id, is_max, done, range, .. } = *self.frame();
        if done < self.record.children(id).len() { range.or(Range::UNKNOWN, is_max) } else { range }
    }

    fn pop(&mut self, action: Action, range: Range, value: Number) {
        let (id, claim) = (self.frame().id, range.claim(value));
        self.step(action, Some(value), Some(claim.bound));
        let all_told = self.record.value(id).map_or(claim, |earlier| earlier.and(claim));
        self.record.set_value(id, all_told);
        self.returned = (id, range);
        self.path.pop();
    }

    fn step(&mut self, action: Action, value: Option<Number>, bound: Option<Bound>) {
        self.record.steps_taken += 1;
        if self.record.steps.len() < self.rules.max_steps() {
            let Frame { id: node, window, .. } = *self.frame();
            let depth = self.path.len() - 1;
            let numbers = Run::default();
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
}

/// The record, in which a root's result outside the starting window counts only as a bound.
pub fn conclude(mut record: Record, rules: &Rules) -> Record {
    let has_window = rules.has_window() && record.is_grown(NodeId::ROOT);
    if let Some(NodeValue { number, .. }) = record.value(NodeId::ROOT).filter(|_| has_window) {
        if rules.alpha > Number::NEG_INFINITY && rules.cuts(rules.alpha, number) {
            record.set_value(NodeId::ROOT, NodeValue { number, bound: Bound::AtMost });
        } else if rules.beta < Number::INFINITY && rules.cuts(number, rules.beta) {
            record.set_value(NodeId::ROOT, NodeValue { number, bound: Bound::AtLeast });
        }
    }
    record
}

/// The edge of a window that stops the player: beta for MAX, alpha for MIN.
fn edge(window: Option<Window<Number>>, is_max: bool) -> Number {
    let of = |window: Window<Number>| if is_max { window.beta } else { window.alpha };
    window.map_or(Number::worst_for(!is_max), of)
}
