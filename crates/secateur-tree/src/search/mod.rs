//! Searching a tree while keeping a record.
//!
//! The textbook searches do the work. They go through [`Cursor`]s, which put the children of a
//! [`Source`] in order, and report each step to the [`Recorder`]. A tree with [`chance`] or
//! [`payoffs`] has searches of its own, which [`walk`] it.

mod chance;
mod cursor;
mod game;
mod judged;
mod null_window;
mod payoffs;
mod range;
mod recorder;
mod unfolded;
mod walk;
mod work;
mod written;

use std::cell::RefCell;

use secateur::textbook::{self, Window, alphabeta_observed, minimax_observed};

use crate::limits::Limit;
use crate::record::Record;
use crate::{Algorithm, Error, Explanation, NodeValue, Number, Rules};
use cursor::Cursor;
pub use game::{GameTree, show_estimates};
pub use judged::judged;
use recorder::{Recorder, conclude};
use sealed::Sealed;
use work::Work;

mod sealed {
    pub trait Sealed {}
}

/// What can be searched: a [`Tree`](crate::Tree) or a [`GameTree`]. No other crate can implement it.
///
/// ```
/// use secateur_tree::{Algorithm, Rules, Subject, Tree};
///
/// let tree = Tree::read("[[3,5],[2,9]]")?;
/// assert_eq!(tree.value(&Rules::new())?.number(), 3.into());
/// assert_eq!(tree.explain(&Rules::new().algorithm(Algorithm::Minimax))?.leaves_read().len(), 4);
/// # Ok::<(), secateur_tree::Error>(())
/// ```
pub trait Subject: Sealed {
    /// Searches, and keeps what happened.
    ///
    /// # Errors
    /// If the rules contradict each other or need estimates that are missing, if the search is
    /// too large, or if the game is broken.
    fn explain(&self, rules: &Rules) -> Result<Explanation, Error>;

    /// Only the [value](Explanation::value), which can be quicker.
    /// [Payoffs](Explanation::payoffs) need the explanation.
    ///
    /// # Errors
    /// As for [`explain`](Self::explain).
    fn value(&self, rules: &Rules) -> Result<NodeValue, Error> {
        Ok(self.explain(rules)?.value())
    }
}

/// Where the nodes come from.
trait Source {
    type Value: Clone + PartialOrd;
    type Node: textbook::Tree<Value = Self::Value> + Clone;

    /// The window that holds every value.
    const WIDEST: Window<Self::Value>;
    /// The most nodes that a search may keep.
    const NODES: Limit;

    /// A value as it is shown. The order of values is kept.
    fn number(&self, value: Self::Value) -> Number;

    fn estimate(&self, node: &Self::Node) -> Result<Number, Error>;

    /// The number by which the explanation later finds the name of `child`.
    fn origin(&self, parent: &Self::Node, child: &Self::Node) -> u32;
}

/// One search in progress.
struct Search<'a, S> {
    source: &'a S,
    rules: Rules,
    recorder: RefCell<Recorder>,
    work: Work,
}

fn run<S: Source>(source: &S, root: S::Node, rules: &Rules) -> Result<Record, Error> {
    let recorder = RefCell::new(Recorder::new(rules));
    let search = Search { source, rules: *rules, recorder, work: Work::default() };
    let guess = source.estimate(&root).unwrap_or(0.into());
    let root = Cursor::root(&search, root);
    let is_max = rules.root_is_max();
    match rules.algorithm {
        Algorithm::Minimax => minimax_observed(root, is_max, &mut |step| search.observe(step))?,
        Algorithm::Pvs => search.pvs(&root, rules.start(), is_max)?,
        Algorithm::Mtdf => search.mtd(&root, guess)?,
        Algorithm::Sss => search.mtd(&root, Number::INFINITY)?,
        _ => search.alphabeta(root, rules.start(), is_max)?,
    };
    Ok(conclude(search.recorder.into_inner().record, rules))
}

type Searched = Result<Number, secateur::Error>;

impl<S: Source> Search<'_, S> {
    fn alphabeta(&self, node: Cursor<'_, S>, window: Window<Number>, is_max: bool) -> Searched {
        alphabeta_observed(node, window, is_max, self.rules.textbook(), &mut |step| {
            self.observe(step);
        })
    }

    #[expect(clippy::needless_pass_by_value, reason = "observers are handed their steps")]
    fn observe(&self, step: textbook::Step<'_, Cursor<'_, S>>) {
        let mut recorder = self.recorder.borrow_mut();
        match step {
            textbook::Step::Enter { node, window, .. } => recorder.enter(node.id, window.copied()),
            textbook::Step::Leaf(value) => recorder.leaf(*value),
            textbook::Step::Update { best, window, .. } => recorder.update(*best, window.copied()),
            textbook::Step::Cutoff => recorder.cutoff(&self.work),
            textbook::Step::Return(value) => recorder.leave(*value),
            _ => {}
        }
    }
}
