//! Checking a student's answer.

mod find;
mod mark;
mod pruned;

use std::fmt;

use serde::Serialize;

use crate::text::{listed, player};
use crate::{Algorithm, Cut, Error, Fail, Number, Order, Rules, Side, Subject};
use mark::Marker;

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
/// let verdict = Answer::new().value(3.into()).pruned(["9"]).check(&tree, &Rules::new())?;
/// assert!(verdict.is_right());
///
/// let verdict = Answer::new().pruned(["none"]).check(&tree, &Rules::new())?;
/// assert_eq!(verdict.convention(), Some(&Rules::new().cut(Cut::Strict)));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Answer {
    value: Option<Number>,
    best_move: Option<String>,
    pruned: Option<Vec<String>>,
    at_nodes: Vec<(String, Quantity, Number)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Value,
    Alpha,
    Beta,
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
        self.at(node, Quantity::Value, value)
    }

    /// Alpha at a node, when the search leaves it.
    pub fn alpha_at(self, node: &str, alpha: Number) -> Self {
        self.at(node, Quantity::Alpha, alpha)
    }

    /// Beta at a node, when the search leaves it.
    pub fn beta_at(self, node: &str, beta: Number) -> Self {
        self.at(node, Quantity::Beta, beta)
    }

    fn at(mut self, node: &str, quantity: Quantity, number: Number) -> Self {
        self.at_nodes.push((node.to_owned(), quantity, number));
        self
    }

    /// Marks the answer against the search of `subject` under `rules`.
    ///
    /// # Errors
    /// If the answer is empty or names a node that is not there, or the search fails.
    pub fn check(&self, subject: &dyn Subject, rules: &Rules) -> Result<Verdict, Error> {
        let findings = Marker::new(subject, rules)?.mark(self)?;
        if findings.is_empty() {
            return Err(Error::refused(
                "the answer is empty: give a value, a move or what is pruned",
            ));
        }
        let fits = |other: &Rules| {
            let findings = Marker::new(subject, other).and_then(|marker| marker.mark(self));
            findings.is_ok_and(|findings| findings.iter().all(|finding| finding.is_right))
        };
        let is_right = findings.iter().all(|finding| finding.is_right);
        let convention = if is_right { None } else { conventions(rules).into_iter().find(fits) };
        Ok(Verdict { is_right, findings, convention, rules: *rules })
    }
}

/// The other ways in which books set such an exercise, nearest first.
fn conventions(rules: &Rules) -> Vec<Rules> {
    fn other<T: PartialEq>(this: &T, [usual, unusual]: [T; 2]) -> T {
        if *this == usual { unusual } else { usual }
    }
    let changes: [fn(Rules) -> Rules; 5] = [
        |r| r.cut(other(&r.cut, [Cut::OnTie, Cut::Strict])),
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

/// What is right and wrong in an [`Answer`]. It displays as text for the student.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    #[serde(rename = "right")]
    is_right: bool,
    findings: Vec<Finding>,
    convention: Option<Rules>,
    rules: Rules,
}

/// The mark for one part of an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// `value`, `move`, `pruned`, `alpha` or `beta`.
    pub part: &'static str,
    /// Whether it is right.
    #[serde(rename = "right")]
    pub is_right: bool,
    /// The path of child indices to the node that it is about.
    pub node: Vec<usize>,
    /// Why, in a sentence.
    pub reason: String,
}

impl Verdict {
    /// Whether every part is right.
    pub fn is_right(&self) -> bool {
        self.is_right
    }

    /// A mark for each part, in the order in which the search settles them.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The earliest place in the search at which the answer goes wrong.
    pub fn first_mistake(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| !finding.is_right)
    }

    /// The nearest other rules under which a wrong answer is wholly right.
    pub fn convention(&self) -> Option<&Rules> {
        self.convention.as_ref()
    }

    /// How the [convention](Self::convention) differs from the rules that were set, such as
    /// "the cut when α > β".
    pub fn convention_in_words(&self) -> Option<String> {
        let differences = self.differences(self.convention.as_ref()?);
        Some(listed(differences.into_iter().map(|(words, _)| words), usize::MAX))
    }

    /// How `other` differs from the rules that were set, in words and as flags.
    fn differences(&self, other: &Rules) -> Vec<(String, String)> {
        let Rules { algorithm, root, cut, fail, order, .. } = *other;
        let set = &self.rules;
        let search = if algorithm == Algorithm::Shallow { "no deep cutoffs" } else { "alpha-beta" };
        let first = player(other.root_is_max());
        let all = [
            (cut != set.cut, format!("the cut when {}", other.test()), format!("--cut {cut}")),
            (fail != set.fail, format!("fail-{fail}"), format!("--fail {fail}")),
            (algorithm != set.algorithm, search.to_owned(), format!("--algorithm {algorithm}")),
            (
                order != set.order,
                format!("children from {}", order.in_words()),
                format!("--order {order}"),
            ),
            (root != set.root, format!("{first} at the root"), format!("--root {root}")),
        ];
        all.into_iter()
            .filter_map(|(differs, words, flag)| differs.then_some((words, flag)))
            .collect()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Rules: {}\n", self.rules)?;
        for Finding { part, is_right, reason, .. } in &self.findings {
            writeln!(f, "{}  {part:<6}  {reason}.", if *is_right { "right" } else { "WRONG" })?;
        }
        let Some(first) = self.first_mistake() else {
            return writeln!(f, "\nThe answer is right.");
        };
        writeln!(f, "\nFirst mistake: {}.", first.reason)?;
        match &self.convention {
            Some(other) => {
                let each = self.differences(other).into_iter();
                let all = listed(each.map(|(words, flag)| format!("{words} ({flag})")), usize::MAX);
                writeln!(f, "The whole answer is right with {all}.")
            }
            None => writeln!(f, "No other usual convention makes the whole answer right."),
        }
    }
}
