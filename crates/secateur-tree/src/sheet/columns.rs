//! What a column of answers holds, by its heading.

use std::collections::HashSet;

use crate::answer::several;
use crate::{Answer, Part};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    /// A name, or anything else that is copied and not marked.
    Text,
    Variant,
    /// A part that belongs to the root.
    Whole(Part),
    /// A value, alpha or beta at one node.
    At(String, Part),
    /// The same at several, as in `B=3, C=2`.
    Several(Part),
}

/// The words of a heading.
struct Heading<'a>(Vec<&'a str>);

impl<'a> Heading<'a> {
    fn new(text: &'a str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '#');
        Self(words.filter(|word| !word.is_empty()).collect())
    }

    fn has(&self, wanted: &str) -> bool {
        self.0.iter().any(|word| wanted.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
    }

    fn is(&self, wanted: &str) -> bool {
        self.0.len() == 1 && self.has(wanted)
    }

    /// The part that it asks for, if any.
    fn part(&self) -> Option<Part> {
        let [alpha, beta] = ["alpha α alphas", "beta β betas"].map(|words| self.has(words));
        if self.has("comment comments points feedback why explain many count number") {
            None
        } else if self.has("pruned prune prunes skipped unvisited unread") {
            Some(Part::Pruned)
        } else if self.has("move bestmove") || self.is("best") {
            Some(Part::BestMove)
        } else if alpha != beta {
            Some(if alpha { Part::Alpha } else { Part::Beta })
        } else if self.has("value values rootvalue payoff payoffs") || self.is("root minimax") {
            Some(Part::Value)
        } else {
            self.has("pruning cut cuts cutoffs").then_some(Part::Pruned)
        }
    }

    /// The last word or the first of two, as in `value at B` and `B alpha`, if that is a node.
    fn node(&self, names: &HashSet<String>) -> Option<&'a str> {
        let first = self.0.first().filter(|_| self.0.len() == 2);
        self.0.last().into_iter().chain(first).copied().find(|word| names.contains(*word))
    }
}

impl Column {
    /// `names` are those of the nodes. A heading may be a whole question, as a form writes it.
    pub fn of(text: &str, names: &HashSet<String>) -> Self {
        let heading = Heading::new(text);
        if names.contains(text) && !heading.is("id") {
            return Self::At(text.to_owned(), Part::Value);
        }
        let Some(part) = heading.part() else {
            return if heading.has("variant variante version") {
                Self::Variant
            } else {
                Self::Text
            };
        };
        let last = heading.0.last().copied().unwrap_or_default();
        match heading.node(names) {
            _ if matches!(part, Part::Pruned | Part::BestMove) => Self::Whole(part),
            Some(node) => Self::At(node.to_owned(), part),
            None if heading.has("root") => Self::Whole(part),
            None if part != Part::Value || heading.has("values") || last == "at" => {
                Self::Several(part)
            }
            // `value at Z`, where there is no Z.
            None if heading.has("at") => Self::At(last.to_owned(), part),
            None => Self::Whole(part),
        }
    }

    pub fn is_marked(&self) -> bool {
        !matches!(self, Self::Text | Self::Variant)
    }

    /// `answer`, with a cell of this column.
    pub fn add(&self, answer: Answer, cell: &str) -> Answer {
        match self {
            Self::Text | Self::Variant => answer,
            Self::Whole(part) => answer.written(*part, cell),
            Self::At(node, part) => answer.written_at(node, *part, cell),
            Self::Several(part) => several(answer, *part, cell),
        }
    }
}

/// Whether a heading is plainly that of no answer.
pub fn is_personal(heading: &str) -> bool {
    let lower = heading.to_lowercase();
    let mut parts = "name student mail time group class matric user seed tree".split(' ');
    Heading::new(heading).has("id") || parts.any(|part| lower.contains(part))
}
