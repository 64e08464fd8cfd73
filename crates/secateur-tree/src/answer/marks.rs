//! What is right and wrong in an answer.

use std::fmt;

use serde::Serialize;

use crate::choices::named;
use crate::text::{listed, player};
use crate::{Algorithm, Error, Format, Rules, render};

named! {
    /// What a [`Finding`] is about.
    Part {
        /// The number that a node returns.
        Value = "value",
        /// The best move.
        BestMove = "best_move",
        /// What is pruned.
        Pruned = "pruned",
        /// Alpha at a node.
        Alpha = "alpha",
        /// Beta at a node.
        Beta = "beta",
    }
}

/// What is right and wrong in an [`Answer`](crate::Answer). It displays as text for the student.
///
/// ```
/// use secateur_tree::{Answer, Part, Rules, Tree};
///
/// let tree = Tree::read("[[3,5],[2,9]]")?;
/// let marks = Answer::new().value(3.into()).value_at("C", 9.into()).check(&tree, &Rules::new())?;
/// let mistake = marks.first_mistake().unwrap();
/// assert_eq!((mistake.part(), mistake.node()), (Part::Value, &[1][..]));
/// assert_eq!(mistake.reason(), "C is at most 2, so it returns 2, not 9");
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Marks {
    pub(super) right: bool,
    pub(super) findings: Vec<Finding>,
    pub(super) convention: Option<Rules>,
    pub(super) rules: Rules,
    pub(super) notes: Vec<String>,
}

/// The mark for one part of an answer.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub(super) part: Part,
    pub(super) right: bool,
    pub(super) node: Vec<usize>,
    pub(super) reason: String,
}

impl Finding {
    /// The part.
    pub fn part(&self) -> Part {
        self.part
    }

    /// Whether it is right.
    pub fn is_right(&self) -> bool {
        self.right
    }

    /// The [path](crate::Node::path) to the node that it is about.
    pub fn node(&self) -> &[usize] {
        &self.node
    }

    /// Why, in a sentence.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// How the convention differs from the rules that were set, such as "the cut when α > β".
pub fn convention_in_words(marks: &Marks) -> Option<String> {
    let differences = marks.differences(marks.convention()?);
    Some(listed(differences.into_iter().map(|(words, _)| words), usize::MAX))
}

impl Marks {
    /// Whether every part is right.
    pub fn is_right(&self) -> bool {
        self.right
    }

    /// A mark for each part, in the order in which the search settles them.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The earliest place in the search at which the answer goes wrong.
    pub fn first_mistake(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| !finding.right)
    }

    /// The nearest other rules under which a wrong answer is wholly right.
    pub fn convention(&self) -> Option<&Rules> {
        self.convention.as_ref()
    }

    /// The marks as text or JSON, with a final line feed.
    ///
    /// # Errors
    /// For any other format.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        match format {
            Format::Text => Ok(self.to_string()),
            Format::Json => render::json(self),
            _ => Err(Error::refused(format!(
                "a checked answer is written as text or json, not {format}"
            ))),
        }
    }

    /// How `other` differs from the rules that were set, in words and as flags.
    fn differences(&self, other: &Rules) -> Vec<(String, String)> {
        let Rules { algorithm, root, cut, fail, order, negamax, .. } = *other;
        let set = &self.rules;
        let search = match algorithm {
            Algorithm::Shallow
                if set.algorithm == Algorithm::Maxn || set.algorithm == Algorithm::Paranoid =>
            {
                "shallow pruning".to_owned()
            }
            Algorithm::Shallow => "no deep cutoffs".to_owned(),
            Algorithm::AlphaBeta => "alpha-beta".to_owned(),
            _ => algorithm.to_string(),
        };
        let [signs, flag] = if negamax {
            ["negamax's signs", "--negamax"]
        } else {
            ["every number for MAX", "no --negamax"]
        };
        let first = player(other.root_is_max());
        let all = [
            (cut != set.cut, format!("the cut when {}", other.test()), format!("--cut {cut}")),
            (fail != set.fail, format!("fail-{fail}"), format!("--fail {fail}")),
            (algorithm != set.algorithm, search, format!("--algorithm {algorithm}")),
            (
                order != set.order,
                format!("children from {}", order.in_words()),
                format!("--order {order}"),
            ),
            (root != set.root, format!("{first} at the root"), format!("--root {root}")),
            (negamax != set.negamax, signs.to_owned(), flag.to_owned()),
        ];
        all.into_iter()
            .filter_map(|(differs, words, flag)| differs.then_some((words, flag)))
            .collect()
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Rules: {}\n{}", self.rules, render::notes(&self.notes))?;
        for Finding { part, right, reason, .. } in &self.findings {
            let part: &dyn fmt::Display = if *part == Part::BestMove { &"move" } else { part };
            writeln!(f, "{}  {part:<6}  {reason}.", if *right { "right" } else { "WRONG" })?;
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
