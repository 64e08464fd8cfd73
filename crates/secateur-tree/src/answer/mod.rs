//! Checking a student's answer.

mod directory;
mod mark;
mod marks;
mod pruned;

use crate::{Algorithm, Cut, Error, Fail, Number, Order, Rules, Side, Subject, limits};
use mark::{Mark, Marker};
pub use marks::{Finding, Marks, Part, convention_in_words};

/// A student's answer, in as many parts as were asked for.
///
/// A node is given by its name (`C`), the edge to it (`C-G`) or its path of child indices
/// (`/1/1`), and a leaf also by its value (`9`) or its number from 0 (`#3`). In a game it is given
/// by the moves that lead to it (`4 3`).
///
/// ```
/// use secateur_tree::{Answer, Cut, Rules, Tree};
///
/// let tree: Tree = "[[3,5],[3,9]]".parse()?;
/// let marks = Answer::new().value(3.into()).pruned(["9"]).check(&tree, &Rules::new())?;
/// assert!(marks.is_right());
///
/// let marks = Answer::new().pruned(["none"]).check(&tree, &Rules::new())?;
/// assert_eq!(marks.convention(), Some(&Rules::new().cut(Cut::Gt)));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Answer {
    value: Option<Number>,
    best_move: Option<String>,
    pruned: Option<Vec<String>>,
    at_nodes: Vec<(String, Part, Number)>,
}

impl Answer {
    /// An answer with no parts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The root's value.
    pub fn value(self, value: Number) -> Self {
        Self { value: Some(value), ..self }
    }

    /// The best move: the name of a child of the root or its index from 0, or a game's move.
    pub fn best_move(self, name: &str) -> Self {
        Self { best_move: Some(name.to_owned()), ..self }
    }

    /// All that is pruned, as leaves or whole branches. It may be empty, or the word `none`.
    pub fn pruned(self, nodes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let nodes = nodes.into_iter().map(|node| node.as_ref().trim().to_owned());
        let nodes = nodes.filter(|node| !node.is_empty() && !node.eq_ignore_ascii_case("none"));
        Self { pruned: Some(nodes.collect()), ..self }
    }

    /// The number that a node returns.
    pub fn value_at(self, node: &str, value: Number) -> Self {
        self.at(node, Part::Value, value)
    }

    /// Alpha at a node, when the search leaves it.
    pub fn alpha_at(self, node: &str, alpha: Number) -> Self {
        self.at(node, Part::Alpha, alpha)
    }

    /// Beta at a node, when the search leaves it.
    pub fn beta_at(self, node: &str, beta: Number) -> Self {
        self.at(node, Part::Beta, beta)
    }

    fn at(mut self, node: &str, part: Part, number: Number) -> Self {
        self.at_nodes.push((node.to_owned(), part, number));
        self
    }

    /// Marks the answer against the search of `subject` under `rules`.
    ///
    /// # Errors
    /// If the answer is empty or names a node that is not there, or the search fails. Also past
    /// 100,000 nodes in the tree, or 10,000 in the answer.
    pub fn check(&self, subject: &dyn Subject, rules: &Rules) -> Result<Marks, Error> {
        limits::ANSWER_PARTS
            .check(self.at_nodes.len() + self.pruned.as_ref().map_or(0, Vec::len))?;
        let finding = |Mark { part, is_right, node, reason }: Mark<'_>| Finding {
            part,
            right: is_right,
            node: node.path(),
            reason,
        };
        let findings: Vec<_> =
            Marker::new(subject, rules)?.mark(self)?.into_iter().map(finding).collect();
        if findings.is_empty() {
            return Err(Error::refused(
                "the answer is empty: give a value, a move or what is pruned",
            ));
        }
        let fits = |other: &Rules| {
            Marker::new(subject, other).is_ok_and(|marker| {
                marker.mark(self).is_ok_and(|marks| marks.iter().all(|mark| mark.is_right))
            })
        };
        let right = findings.iter().all(Finding::is_right);
        let convention = if right { None } else { conventions(rules).into_iter().find(fits) };
        Ok(Marks { right, findings, convention, rules: *rules })
    }
}

/// The other ways in which books set such an exercise, nearest first.
fn conventions(rules: &Rules) -> Vec<Rules> {
    fn other<T: PartialEq>(this: &T, [usual, unusual]: [T; 2]) -> T {
        if *this == usual { unusual } else { usual }
    }
    let changes: [fn(Rules) -> Rules; 5] = [
        |r| r.cut(other(&r.cut, [Cut::Ge, Cut::Gt])),
        |r| r.fail(other(&r.fail, [Fail::Soft, Fail::Hard])),
        |r| r.algorithm(other(&r.algorithm, [Algorithm::AlphaBeta, Algorithm::Shallow])),
        |r| r.order(other(&r.order, [Order::Left, Order::Right])),
        |r| r.root(other(&r.root, [Side::Max, Side::Min])),
    ];
    let mut sets: Vec<u32> = (1..1 << changes.len()).collect();
    sets.sort_by_key(|set| set.count_ones());
    let apply = |set: u32| {
        let chosen = changes.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1);
        chosen.fold(*rules, |rules, (_, change)| change(rules))
    };
    sets.into_iter().map(apply).collect()
}
