//! A row of the step table.

use std::fmt;

use secateur::textbook::Window;

use super::{Cutoff, Explanation, Node};
use crate::choices::named;
use crate::record::{Action, StepFacts};
use crate::text::player;
use crate::{Bound, Number};

named! {
    /// What happens in a [`Step`].
    Event {
        /// The search goes down to an inner node.
        Enter = "enter",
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
    explanation: &'a Explanation,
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
            Action::Read => Event::Read,
            Action::Recall => Event::Recall,
            Action::Update(_) => Event::Update,
            Action::Cutoff(_) => Event::Cutoff,
            Action::Return => Event::Return,
        }
    }

    /// The node's value so far, once it has one.
    pub fn value(self) -> Option<Number> {
        self.facts.value
    }

    /// How the node's true value stands to its value so far, if that is known.
    pub fn bound(self) -> Option<Bound> {
        self.facts.bound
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
            Action::Enter => format!("{} to move", player(self.node().is_max)),
            Action::Read => String::new(),
            Action::Recall => "known from an earlier pass".to_owned(),
            Action::Update(child) => {
                let test = self.explanation.rules.test();
                let answer = self.answer().map(|answer| format!("; {test}? {answer}"));
                let child = Node::of(self.explanation, child).name();
                format!("after {child}{}", answer.unwrap_or_default())
            }
            Action::Cutoff(index) => Cutoff::of(self.explanation, index).proof(),
            Action::Return => {
                self.node().parent().map(|up| format!("to {}", up.name())).unwrap_or_default()
            }
        }
    }

    pub(crate) fn window(self) -> Option<Window<Number>> {
        self.facts.window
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

    /// Whether the window has closed: `yes` or `no`.
    pub(crate) fn answer(self) -> Option<&'static str> {
        let Window { alpha, beta } = self.window()?;
        Some(if self.explanation.rules.cuts(alpha, beta) { "yes" } else { "no" })
    }

    /// `3`, `3 so far`, or a bound after what `say` gives for it.
    pub(crate) fn worth(self, say: fn(Bound) -> &'static str) -> String {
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
