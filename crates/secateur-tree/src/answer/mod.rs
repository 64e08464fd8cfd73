//! Checking a student's answer.

mod directory;
mod mark;
mod marks;
mod pruned;
mod written;

use crate::tree::Kind;
use crate::{Algorithm, Cut, Error, Fail, Number, Order, Rules, Side, Subject, Tree, limits};
use mark::Mark;
pub(crate) use mark::Marker;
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
    value: Option<String>,
    best_move: Option<String>,
    pruned: Option<Vec<String>>,
    at_nodes: Vec<(String, Part, String)>,
}

impl Answer {
    /// An answer with no parts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The root's value.
    pub fn value(self, value: Number) -> Self {
        self.written(Part::Value, &value.to_string())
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

    fn at(self, node: &str, part: Part, number: Number) -> Self {
        self.written_at(node, part, &number.to_string())
    }

    /// A part as a student wrote it, such as `A = 11`, `≥ 17`, `3.67`, `(1, 2, 6)`, `G; K` or `-`.
    /// What cannot be understood is marked wrong.
    ///
    /// ```
    /// use secateur_tree::{Answer, Part, Rules, Tree};
    ///
    /// let answer = Answer::new().written(Part::Value, "A = 3").written_at("C", Part::Value, "≤ 2");
    /// assert!(answer.check(&Tree::read("[[3,5],[2,9]]")?, &Rules::new())?.is_right());
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    pub fn written(mut self, part: Part, text: &str) -> Self {
        match part {
            Part::Value => Self { value: Some(text.to_owned()), ..self },
            Part::BestMove => self.best_move(text),
            Part::Pruned => {
                let earlier = self.pruned.take().unwrap_or_default();
                self.pruned(earlier.iter().map(String::as_str).chain(written::entries(text)))
            }
            Part::Alpha | Part::Beta => self.written_at("/", part, text),
        }
    }

    /// A node's value, alpha or beta as a student [wrote](Self::written) it. The other parts belong
    /// to no node.
    pub fn written_at(mut self, node: &str, part: Part, text: &str) -> Self {
        if matches!(part, Part::BestMove | Part::Pruned) {
            return self.written(part, text);
        }
        self.at_nodes.push((node.to_owned(), part, text.to_owned()));
        self
    }

    /// Marks the answer against the search of `subject` under `rules`. A part that names a node
    /// which is not there is wrong.
    ///
    /// # Errors
    /// If the answer is empty, or the search fails. Also past 100,000 nodes in the tree, or 10,000
    /// in the answer.
    pub fn check(&self, subject: &dyn Subject, rules: &Rules) -> Result<Marks, Error> {
        limits::ANSWER_PARTS
            .check(self.at_nodes.len() + self.pruned.as_ref().map_or(0, Vec::len))?;
        let finding = |Mark { part, is_right, node, reason }: Mark<'_>| Finding {
            part,
            right: is_right,
            node: node.path(),
            reason,
        };
        let marker = Marker::new(subject, rules)?;
        let findings: Vec<_> = marker.mark(self)?.into_iter().map(finding).collect();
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
        let found = &marker.explanation;
        let (all_steps, count_leaves) = (rules.all_steps, rules.count_leaves);
        let settled = Rules { all_steps, count_leaves, ..found.rules };
        let kind = found.tree().map_or(Kind::Plain, Tree::kind);
        let others =
            || conventions(&Rules { bounds: rules.bounds, sum: rules.sum, ..settled }, kind);
        let convention = if right { None } else { others().into_iter().find(fits) };
        Ok(Marks { right, findings, convention, rules: settled, notes: found.notes.clone() })
    }
}

/// `answer` with the values, alphas or betas of a list such as `B=3, C=2`.
pub fn several(answer: Answer, part: Part, text: &str) -> Answer {
    let all = Some(written::assignments(text)).filter(|all| !all.is_empty());
    let all = all.unwrap_or_else(|| vec![("/".to_owned(), String::new())]);
    all.iter().fold(answer, |answer, (node, number)| answer.written_at(node, part, number))
}

/// The other ways in which books set such an exercise, nearest first.
fn conventions(rules: &Rules, kind: Kind) -> Vec<Rules> {
    fn other<T: PartialEq>(this: &T, [usual, unusual]: [T; 2]) -> T {
        if *this == usual { unusual } else { usual }
    }
    let algorithms = match kind {
        Kind::Plain => &[other(&rules.algorithm, [Algorithm::AlphaBeta, Algorithm::Shallow])],
        _ => kind.algorithms(),
    };
    let changes: [&dyn Fn(Rules) -> Vec<Rules>; 6] = [
        &|r| vec![r.cut(other(&r.cut, [Cut::Ge, Cut::Gt]))],
        &|r| vec![r.fail(other(&r.fail, [Fail::Soft, Fail::Hard]))],
        &|r| {
            algorithms
                .iter()
                .filter(|&&each| each != r.algorithm)
                .map(|&each| r.algorithm(each))
                .collect()
        },
        &|r| vec![r.order(other(&r.order, [Order::Left, Order::Right]))],
        &|r| vec![r.root(other(&r.root, [Side::Max, Side::Min]))],
        &|r| vec![r.negamax(!r.negamax)],
    ];
    let mut sets: Vec<u32> = (1..1 << changes.len()).collect();
    sets.sort_by_key(|set| set.count_ones());
    let apply = |set: u32| {
        let chosen = changes.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1);
        chosen.fold(vec![*rules], |all, (_, change)| all.into_iter().flat_map(change).collect())
    };
    sets.into_iter().flat_map(apply).collect()
}
