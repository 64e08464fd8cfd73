//! Searching a tree while keeping a record.
//!
//! The textbook searches do the work. They go through [`Cursor`]s, which put the children of a
//! [`Source`] in order, and report each step to the [`Recorder`].

mod cursor;
mod game;
#[cfg(feature = "page")]
mod judged;
mod null_window;
mod record;
mod recorder;
mod written;

use std::cell::RefCell;

use secateur::textbook::{self, Window, alphabeta_observed, minimax_observed};

use crate::{Algorithm, Claim, Error, Explanation, Number, Rules};
use cursor::Cursor;
pub use game::GameTree;
pub(crate) use record::Record;
use recorder::Recorder;

/// What can be searched: a [`Tree`](crate::Tree) or a [`GameTree`].
pub trait Subject {
    /// Searches, and keeps what happened.
    ///
    /// # Errors
    /// If the rules contradict each other or need estimates that are missing, if the search is
    /// too large, or if the game is broken.
    fn explain(&self, rules: &Rules) -> Result<Explanation, Error>;

    /// Only the [value](Explanation::value), which can be quicker.
    ///
    /// # Errors
    /// As for [`explain`](Self::explain).
    fn value(&self, rules: &Rules) -> Result<Claim, Error> {
        Ok(self.explain(rules)?.value())
    }

    /// The number of moves in the longest line, if that is known without a search.
    fn known_depth(&self) -> Option<usize> {
        None
    }
}

/// Where the nodes come from.
trait Source {
    type Value: Clone + PartialOrd;
    type Node: textbook::Tree<Value = Self::Value> + Clone;

    /// The window that holds every value.
    const WIDEST: Window<Self::Value>;
    /// The most nodes that a search may keep.
    const MAX_NODES: usize;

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
}

fn run<S: Source>(source: &S, root: S::Node, rules: &Rules) -> Result<Record, Error> {
    let search = Search { source, rules: *rules, recorder: RefCell::new(Recorder::new(rules)) };
    let guess = source.estimate(&root).unwrap_or(0.into());
    let root = Cursor::root(&search, root);
    let is_max = rules.root_is_max();
    match rules.algorithm {
        Algorithm::Minimax => minimax_observed(root, is_max, &mut |step| search.observe(step))?,
        Algorithm::Shallow | Algorithm::AlphaBeta => {
            search.alphabeta(root, rules.start(), is_max)?
        }
        Algorithm::Pvs => search.pvs(&root, rules.start(), is_max)?,
        Algorithm::Mtdf => search.mtd(&root, guess)?,
        Algorithm::Sss => search.mtd(&root, Number::INFINITY)?,
    };
    Ok(search.recorder.into_inner().finish())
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
            textbook::Step::Update { best, window } => recorder.update(*best, window.copied()),
            textbook::Step::Cutoff => recorder.cutoff(),
            textbook::Step::Return(value) => recorder.leave(*value),
            _ => {}
        }
    }
}
