//! How to search.

use std::fmt;

use secateur::textbook::{self, Window};
use serde::Serialize;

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
    #[serde(skip)]
    pub(crate) all_steps: bool,
    #[serde(skip)]
    pub(crate) count_leaves: bool,
}

impl Rules {
    /// Alpha-beta with MAX at the root, cutting when alpha >= beta, failing soft, from left to
    /// right, with no starting window and to the end of the tree.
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
            all_steps: false,
            count_leaves: false,
        }
    }

    /// The algorithm. MTD(f) and SSS* need [`Cut::Ge`] and [`Fail::Soft`].
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Who moves first. In a game that is always MAX.
    pub fn root(self, root: Side) -> Self {
        Self { root, ..self }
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

    pub(crate) fn validate(&self) -> Result<(), Error> {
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
        let root = crate::text::player(self.root_is_max());
        let order = self.order.in_words();
        if *algorithm == Algorithm::Minimax {
            write!(f, "minimax, {root} at the root, {order}, no cutoffs and so no window")?;
        } else {
            write!(f, "{algorithm}, {root} at the root, cut when {}, fail-{fail}, ", self.test())?;
            write!(f, "{order}, window ({alpha}, {beta})")?;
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
