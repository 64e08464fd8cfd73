//! Why a cutoff is safe, in words and with the arithmetic.

use super::{Cutoff, CutoffKind, Node};
use crate::record::{Cause, CutoffFacts, Grounds, Secured};
use crate::text::player;
use crate::{Bound, Number, Role};

/// The most terms of a sum that are written out.
const TERMS: usize = 8;

impl<'a> Cutoff<'a> {
    /// Why it is safe, such as "C is at most 2, and MAX already has 3 at A".
    pub fn proof(self) -> String {
        match self.grounds {
            Some(grounds) if grounds.kind == CutoffKind::Sum => self.by_the_sum(grounds.cause),
            Some(grounds) => format!("{}, and {}", self.fact(), self.cause(grounds)),
            None => self.by_an_opponent(),
        }
    }

    /// `C is at most 2`, or `C is at most 0.5 × 2 + 0.5 × 9 = 5.5`.
    fn fact(self) -> String {
        let (node, value) = (self.node(), self.seen(self.facts.value));
        let bound = if self.kind() == CutoffKind::Beta { Bound::AtLeast } else { Bound::AtMost };
        let sum = match self.grounds.map(|grounds| &grounds.terms[..]) {
            None | Some([] | [_]) => String::new(),
            Some(terms) => format!("{} = ", weighted(terms)),
        };
        let whose = if self.explanation.rules.negamax {
            format!(" for {}", node.role())
        } else {
            String::new()
        };
        format!("{} is {} {sum}{value}{whose}", node.name(), bound.in_words())
    }

    /// A number of MAX's, as the node that stops shows it.
    fn seen(self, number: Number) -> Number {
        if self.node().is_negated() { -number } else { number }
    }

    /// What the opponent has, in negamax by their own count, and the β that it gives.
    fn secured(self, number: Number, holder: Node<'_>) -> String {
        let (name, beta) = (holder.name(), self.seen(number));
        match holder.role() {
            role if self.explanation.rules.negamax => {
                format!("{role} already has {} at {name}, so β = {beta}", -beta)
            }
            role @ Role::Player(_) if !holder.is_max() => {
                format!("{role} can already hold it to {number} at {name}")
            }
            role => format!("{role} already has {number} at {name}"),
        }
    }

    /// Where the edge of the window comes from, in a search with chance.
    fn cause(self, grounds: &Grounds) -> String {
        let (against, is_alpha) = (self.facts.against, grounds.kind == CutoffKind::Alpha);
        let node = |id| Node::of(self.explanation, id);
        match grounds.cause {
            Cause::Start => self.window_end(),
            Cause::Limit => {
                format!("no leaf is {} than {against}", if is_alpha { "less" } else { "more" })
            }
            Cause::Secured(holder) => self.secured(against, node(holder)),
            Cause::Average { node: chance, edge, others, probability } => {
                let probability = probability.to_string();
                let divisor = if probability.contains('/') {
                    format!("({probability})")
                } else {
                    probability
                };
                let (side, letter) = if is_alpha { ("above", 'α') } else { ("below", 'β') };
                format!(
                    "{} stays {side} its {letter} = {edge} only if {} is {side} ({edge} − {}) / {divisor} = {against}",
                    node(chance).name(),
                    self.branch_of(node(chance)).name(),
                    operand(others)
                )
            }
        }
    }

    /// The child of `ancestor` under which the cutoff lies.
    fn branch_of(self, ancestor: Node<'a>) -> Node<'a> {
        let mut line = std::iter::successors(Some(self.node()), |node| node.parent());
        line.find(|node| node.parent() == Some(ancestor)).unwrap_or(ancestor)
    }

    fn window_end(self) -> String {
        format!("the window ends at {} = {}", self.letter(), self.seen(self.facts.against))
    }

    fn by_the_sum(self, cause: Cause) -> String {
        let (CutoffFacts { value, against, .. }, node) = (*self.facts, self.node());
        let fact = format!("{} has {value} at {}", node.role(), node.name());
        let Some(parent) = cause.node().map(|id| Node::of(self.explanation, id)) else {
            return format!("{fact}, and the sum allows no more");
        };
        let (sum, rest) =
            (self.explanation.rules.sum.unwrap_or(value), self.explanation.least_for_the_rest());
        let rest =
            if rest == Number::ZERO { String::new() } else { format!(" − {}", operand(rest)) };
        format!(
            "{fact}, so {} gets at most {sum} − {}{rest} = {} there, and already has {against} at {}",
            parent.role(),
            operand(value),
            self.explanation.left_for_another(value),
            parent.name()
        )
    }

    fn by_an_opponent(self) -> String {
        let CutoffFacts { against, ancestor, secured, .. } = *self.facts;
        let (fact, opponent) = (self.fact(), player(!self.node().is_max()));
        let against = if self.explanation.rules.negamax { -self.seen(against) } else { against };
        let name = |id| Node::of(self.explanation, id).name();
        let has = |Secured { node, number }| self.secured(number, Node::of(self.explanation, node));
        let no_better = |ancestor| {
            format!("no better for {opponent} than the {against} so far at {}", name(ancestor))
        };
        match (ancestor, secured) {
            (Some(ancestor), Some(secured)) if secured.node != ancestor => {
                format!("{fact}, {}, and {}", no_better(ancestor), has(secured))
            }
            (_, Some(secured)) => format!("{fact}, and {}", has(secured)),
            (Some(ancestor), None) => {
                format!("{fact}, {}, and outside the window", no_better(ancestor))
            }
            (None, None) => format!("{fact}, and {}", self.window_end()),
        }
    }
}

/// `0.5 × 2 + 0.5 × (-9)`.
pub fn weighted(terms: &[(Number, Number)]) -> String {
    let term =
        |&(probability, value): &(Number, Number)| format!("{probability} × {}", operand(value));
    let more = (terms.len() > TERMS).then(|| "…".to_owned());
    terms.iter().take(TERMS).map(term).chain(more).collect::<Vec<_>>().join(" + ")
}

fn operand(number: Number) -> String {
    if number < Number::ZERO { format!("({number})") } else { number.to_string() }
}
