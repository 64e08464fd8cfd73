//! A row of the step table.

use std::fmt;

use secateur::textbook::Window;

use super::proof::weighted;
use super::{Cutoff, Explanation, Node};
use crate::choices::named;
use crate::number::tuple;
use crate::record::{Action, StepFacts};
use crate::{Bound, Number, Role};

named! {
    /// What happens in a [`Step`].
    Event {
        /// The search goes down to an inner node.
        Enter = "enter",
        /// Star2 goes down to an inner node, to search only its first child.
        Probe = "probe",
        /// It reads a leaf, and goes back up.
        Read = "read",
        /// It finds the answer for a node in its table, and goes back up.
        Recall = "recall",
        /// It takes in the result of a child.
        Update = "update",
        /// It finds that the window has closed.
        Cutoff = "cutoff",
        /// It goes back up from an inner node.
        Return = "return",
    }
}

/// One row of the step table.
///
/// ```
/// use secateur_tree::{Event, Rules, Subject, Tree};
///
/// let explanation = Tree::read("[[3,5],[2,9]]")?.explain(&Rules::new())?;
/// let step = explanation.steps().unwrap().find(|step| step.event() == Event::Cutoff).unwrap();
/// assert_eq!(step.node().name(), "C");
/// assert_eq!((step.alpha(), step.beta()), (Some(3.into()), Some(2.into())));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub(super) explanation: &'a Explanation,
    facts: &'a StepFacts,
    /// Among all steps, from 1.
    pub(crate) number: usize,
}

impl<'a> Step<'a> {
    pub(crate) fn of(explanation: &'a Explanation, index: usize) -> Self {
        Self { explanation, facts: &explanation.record.steps[index], number: index + 1 }
    }

    /// The node at which the search stands.
    pub fn node(self) -> Node<'a> {
        Node::of(self.explanation, self.facts.node)
    }

    /// How many moves that lies below the root.
    pub fn depth(self) -> usize {
        self.facts.depth
    }

    /// What happens.
    pub fn event(self) -> Event {
        match self.facts.action {
            Action::Enter => Event::Enter,
            Action::Probe => Event::Probe,
            Action::Read => Event::Read,
            Action::Recall => Event::Recall,
            Action::Update(_) => Event::Update,
            Action::Cutoff(_) => Event::Cutoff,
            Action::Return => Event::Return,
        }
    }

    /// The node's value so far, once it has one. In max^n and in negamax it is the mover's.
    pub fn value(self) -> Option<Number> {
        self.facts.value.map(|value| if self.node().is_negated() { -value } else { value })
    }

    /// The node's payoffs so far, in max^n.
    pub fn payoffs(self) -> Option<&'a [Number]> {
        self.numbers().filter(|_| self.explanation.rules.is_maxn())
    }

    /// How the node's true value stands to its value so far, if that is known.
    pub fn bound(self) -> Option<Bound> {
        self.facts
            .bound
            .map(|bound| if self.node().is_negated() { bound.opposite() } else { bound })
    }

    /// Alpha at the node after the step. Minimax has none.
    pub fn alpha(self) -> Option<Number> {
        Some(self.window()?.alpha)
    }

    /// Beta at the node after the step. Minimax has none.
    pub fn beta(self) -> Option<Number> {
        Some(self.window()?.beta)
    }

    /// What happens, in a few words.
    pub fn note(self) -> String {
        match self.facts.action {
            Action::Enter if self.node().role() == Role::Chance => "chance decides".to_owned(),
            Action::Enter => format!("{} to move", self.node().role()),
            Action::Probe => format!("{} to move; only the first child", self.node().role()),
            Action::Read if self.node().is_negated() => format!("for {}", self.node().role()),
            Action::Read => String::new(),
            Action::Recall => "known from an earlier pass".to_owned(),
            Action::Update(child) => {
                let test = self.explanation.rules.test();
                let answer = self.answer().map(|answer| format!("; {test}? {answer}"));
                let child = Node::of(self.explanation, child);
                let weight = child.probability().map(|p| format!(", with probability {p}"));
                let is_turned = child.is_negated() != self.node().is_negated();
                let sign = if is_turned { ", negated" } else { "" };
                format!("after {}{sign}{}", child.name(), weight.or(answer).unwrap_or_default())
            }
            Action::Cutoff(index) => Cutoff::of(self.explanation, index).proof(),
            Action::Return => {
                let parent = self.node().parent().map(|up| format!("to {}", up.name()));
                self.average().into_iter().chain(parent).collect::<Vec<_>>().join(", ")
            }
        }
    }

    pub(crate) fn window(self) -> Option<Window<Number>> {
        let Window { alpha, beta } = self.facts.window?;
        Some(if self.node().is_negated() {
            Window { alpha: -beta, beta: -alpha }
        } else {
            Window { alpha, beta }
        })
    }

    fn numbers(self) -> Option<&'a [Number]> {
        self.explanation.record.numbers(self.facts.numbers)
    }

    /// The sum that gives a chance node its exact value.
    pub(crate) fn average(self) -> Option<String> {
        if self.bound() != Some(Bound::Exact) || self.payoffs().is_some() {
            return None;
        }
        let term = |child: Node<'_>| {
            Some((
                child.probability()?,
                child.value().filter(|value| value.bound == Bound::Exact)?.number,
            ))
        };
        Some(weighted(&self.node().children().map(term).collect::<Option<Vec<_>>>()?))
    }

    /// The child whose result is taken in.
    pub(crate) fn child(self) -> Option<Node<'a>> {
        let Action::Update(child) = self.facts.action else { return None };
        Some(Node::of(self.explanation, child))
    }

    pub(crate) fn cutoff(self) -> Option<Cutoff<'a>> {
        let Action::Cutoff(index) = self.facts.action else { return None };
        Some(Cutoff::of(self.explanation, index))
    }

    /// Whether a player's window has closed: `yes` or `no`.
    pub(crate) fn answer(self) -> Option<&'static str> {
        let Window { alpha, beta } =
            self.window().filter(|_| self.node().role() != Role::Chance)?;
        Some(if self.explanation.rules.cuts(alpha, beta) { "yes" } else { "no" })
    }

    /// What stands beside the node in a picture: `= 3`, `≤ 2`, or `~ 3` for a value so far.
    pub(crate) fn beside(self) -> String {
        match self.value().filter(|_| self.numbers().is_none()) {
            Some(value) => format!("{} {value}", self.bound().map_or("~", Bound::symbol)),
            None => self.worth(Bound::symbol).replace(" so far", ""),
        }
    }

    /// `3`, `3 so far`, `1 to 5.5`, `(1, 2, 6)`, or a bound after what `say` gives for it.
    pub(crate) fn worth(self, say: fn(Bound) -> &'static str) -> String {
        match (self.payoffs(), self.numbers(), self.bound()) {
            (Some(payoffs), _, Some(bound)) => return self.node().in_tuple(payoffs, bound),
            (Some(payoffs), ..) => return format!("{} so far", tuple(payoffs)),
            (_, Some([lower, upper]), _) => return format!("{lower} to {upper}"),
            _ => {}
        }
        match (self.value(), self.bound()) {
            (None, _) => String::new(),
            (Some(value), Some(Bound::Exact)) => value.to_string(),
            (Some(value), Some(bound)) => format!("{} {value}", say(bound)),
            (Some(value), None) => format!("{value} so far"),
        }
    }
}

impl fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Step").field(&self.event()).field(&self.node()).finish()
    }
}
