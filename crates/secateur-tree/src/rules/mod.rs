//! How to search.

mod flags;
mod settle;

use std::fmt;

use secateur::textbook::{self, Window};
use serde::Serialize;

pub use flags::{OTHER_ALGORITHMS, set};

use crate::{Algorithm, Cut, Error, Fail, Number, Order, Side};

/// How to search, and how much of the search to keep. It displays as a line of words.
///
/// ```
/// use secateur_tree::{Cut, Rules, Side};
///
/// let rules = Rules::new().root(Side::Min).cut(Cut::Gt);
/// assert_eq!(
///     rules.to_string(),
///     "alphabeta, MIN at the root, cut when α > β, fail-soft, left to right, window (−∞, ∞)"
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[must_use]
pub struct Rules {
    pub(crate) algorithm: Algorithm,
    pub(crate) root: Side,
    pub(crate) cut: Cut,
    pub(crate) fail: Fail,
    pub(crate) order: Order,
    pub(crate) alpha: Number,
    pub(crate) beta: Number,
    pub(crate) depth: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bounds: Option<(Number, Number)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sum: Option<Number>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) negamax: bool,
    #[serde(skip)]
    pub(crate) chosen: Chosen,
    #[serde(skip)]
    pub(crate) all_steps: bool,
    #[serde(skip)]
    pub(crate) count_leaves: bool,
}

/// What was asked for, and so is not left to the tree. Equal rules may differ in this.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Chosen {
    pub algorithm: bool,
    pub root: bool,
}

impl PartialEq for Chosen {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rules {
    /// Alpha-beta with MAX at the root, cutting when alpha >= beta, failing soft, from left to
    /// right, with no starting window and to the end of the tree. A tree that names its root's
    /// role has that root, one with chance gets expectimax, and one with payoffs max^n.
    pub fn new() -> Self {
        Self {
            algorithm: Algorithm::AlphaBeta,
            root: Side::Max,
            cut: Cut::Ge,
            fail: Fail::Soft,
            order: Order::Left,
            alpha: Number::NEG_INFINITY,
            beta: Number::INFINITY,
            depth: None,
            bounds: None,
            sum: None,
            negamax: false,
            chosen: Chosen::default(),
            all_steps: false,
            count_leaves: false,
        }
    }

    /// The algorithm. MTD(f) and SSS* need [`Cut::Ge`] and [`Fail::Soft`].
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, chosen: Chosen { algorithm: true, ..self.chosen }, ..self }
    }

    /// Who moves first. In a game that is always MAX, and a tree that says otherwise is refused.
    pub fn root(self, root: Side) -> Self {
        Self { root, chosen: Chosen { root: true, ..self.chosen }, ..self }
    }

    /// When a node stops.
    pub fn cut(self, cut: Cut) -> Self {
        Self { cut, ..self }
    }

    /// What a node returns from outside its window.
    pub fn fail(self, fail: Fail) -> Self {
        Self { fail, ..self }
    }

    /// The order of children.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// The lower end of the starting window. A result outside the window is only a bound.
    pub fn alpha(self, alpha: Number) -> Self {
        Self { alpha, ..self }
    }

    /// The upper end of the starting window.
    pub fn beta(self, beta: Number) -> Self {
        Self { beta, ..self }
    }

    /// Stops after `depth` moves, and takes the estimates there for values. A game needs this.
    pub fn depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// The least and the most that a leaf can be, by which Star1 and Star2 prune. Either may be
    /// infinite. By default they are the tree's own smallest and largest leaf.
    pub fn bounds(self, low: Number, high: Number) -> Self {
        Self { bounds: Some((low, high)), ..self }
    }

    /// The most that a leaf's payoffs can sum to, which makes max^n prune. [`Algorithm::Shallow`]
    /// takes the tree's own largest sum by default.
    pub fn sum(self, sum: Number) -> Self {
        Self { sum: Some(sum), ..self }
    }

    /// Shows the search as negamax: at each node and step, the value, alpha and beta are for the
    /// player who moves there. The leaves, the starting window and the result stay MAX's.
    pub fn negamax(self, negamax: bool) -> Self {
        Self { negamax, ..self }
    }

    /// Keeps up to a million steps in place of 2,000, and puts them all in the text.
    pub fn all_steps(self, all_steps: bool) -> Self {
        Self { all_steps, ..self }
    }

    /// Counts the leaves of a game's tree, which takes as long as minimax.
    pub fn count_leaves(self, count_leaves: bool) -> Self {
        Self { count_leaves, ..self }
    }

    pub(crate) fn max_steps(&self) -> usize {
        if self.all_steps { 1_000_000 } else { 2_000 }
    }

    pub(crate) fn uses_table(&self) -> bool {
        matches!(self.algorithm, Algorithm::Mtdf | Algorithm::Sss)
    }

    pub(crate) fn is_maxn(&self) -> bool {
        self.algorithm == Algorithm::Maxn || self.sum.is_some()
    }

    pub(crate) fn has_window(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Minimax | Algorithm::Expectimax) && !self.is_maxn()
    }

    pub(crate) fn root_is_max(&self) -> bool {
        self.root == Side::Max
    }

    pub(crate) fn start(&self) -> Window<Number> {
        Window { alpha: self.alpha, beta: self.beta }
    }

    pub(crate) fn textbook(&self) -> textbook::Rules {
        textbook::Rules::new()
            .strict(self.cut == Cut::Gt)
            .fail_hard(self.fail == Fail::Hard)
            .shallow(self.algorithm == Algorithm::Shallow)
    }

    /// Whether a node with these bounds stops.
    pub(crate) fn cuts(&self, alpha: Number, beta: Number) -> bool {
        self.textbook().cuts(&Window { alpha, beta })
    }

    /// The test that stops a node.
    pub(crate) fn test(&self) -> &'static str {
        if self.cut == Cut::Gt { "α > β" } else { "α ≥ β" }
    }

    fn validate(&self) -> Result<(), Error> {
        let Self { algorithm, alpha, beta, .. } = *self;
        let uses_table = self.uses_table();
        Err(Error::refused(if self.cuts(alpha, beta) {
            format!("the starting window is empty: alpha ({alpha}) must be below beta ({beta})")
        } else if uses_table && self.fail == Fail::Hard {
            format!(
                "{algorithm} needs fail-soft: each pass starts from the bound that the last one returned"
            )
        } else if uses_table && self.cut == Cut::Gt {
            format!(
                "{algorithm} needs the cut on >= (ge): each pass asks \"at least this?\", which a tie answers"
            )
        } else {
            return Ok(());
        }))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { algorithm, fail, alpha, beta, .. } = self;
        let (order, test) = (self.order.in_words(), self.test());
        let root = match algorithm {
            Algorithm::Paranoid => "all against the first to move".to_owned(),
            _ => format!("{} at the root", crate::text::player(self.root_is_max())),
        };
        let name =
            if self.negamax { format!("{algorithm} as negamax") } else { algorithm.to_string() };
        if self.is_maxn() {
            write!(f, "max^n, {order}, ties go to the first searched, ")?;
            let when = if self.cut == Cut::Gt { ", but not on a tie" } else { "" };
            match self.sum {
                Some(sum) => write!(f, "shallow pruning with sums of at most {sum}{when}"),
                None => write!(f, "no cutoffs"),
            }?;
        } else if self.has_window() {
            write!(
                f,
                "{name}, {root}, cut when {test}, fail-{fail}, {order}, window ({alpha}, {beta})"
            )?;
            self.bounds.map_or(Ok(()), |(low, high)| write!(f, ", leaves from {low} to {high}"))?;
        } else {
            write!(f, "{name}, {root}, {order}, no cutoffs and so no window")?;
        }
        self.depth.map_or(Ok(()), |depth| write!(f, ", to depth {depth}"))
    }
}

impl Order {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Left => "left to right",
            Self::Right => "right to left",
            Self::Best => "best first",
            Self::Worst => "worst first",
            Self::Estimate => "best estimate first",
        }
    }
}
