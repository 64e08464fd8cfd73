//! The searches that ask yes-or-no questions, with a window that no value lies inside.

use secateur::textbook::{Contents, Tree, Window};

use super::{Cursor, Search, Searched, Source};
use crate::Number;

/// Asks: is the value more than this?
fn above(value: Number) -> Window<Number> {
    Window { alpha: value, beta: value.just_above() }
}

/// Asks: is the value less than this?
fn below(value: Number) -> Window<Number> {
    Window { alpha: value.just_below(), beta: value }
}

impl<S: Source> Search<'_, S> {
    /// Principal variation search. It expects the first child to be best, and only asks whether
    /// each later one is better. One that is gets searched again for its value.
    pub(super) fn pvs(
        &self,
        node: &Cursor<'_, S>,
        given: Window<Number>,
        is_max: bool,
    ) -> Searched {
        let recorder = || self.recorder.borrow_mut();
        recorder().enter(node.id, Some(given));
        let children = match node.read()? {
            Contents::Children(children) => children,
            Contents::Leaf(value) => {
                recorder().leaf(value);
                return Ok(value);
            }
        };

        let mut window = given;
        let mut best = Number::worst_for(is_max);
        for (turn, child) in children.enumerate() {
            let settled = if turn == 0 { None } else { self.scout(&child, window, is_max)? };
            let value =
                settled.map_or_else(|| self.pvs(&child, window, child.is_max(is_max)), Ok)?;
            best = if is_max { best.max(value) } else { best.min(value) };
            window.secure(&best, is_max);
            recorder().update(best, Some(window));
            if self.rules.textbook().cuts(&window) {
                recorder().cutoff(&self.work);
                break;
            }
        }

        let value = self.rules.textbook().result(best, given);
        recorder().leave(value);
        Ok(value)
    }

    /// A bound on `child`, if one is enough: the child is no better, or good enough for a cutoff.
    fn scout(
        &self,
        child: &Cursor<'_, S>,
        window: Window<Number>,
        is_max: bool,
    ) -> Result<Option<Number>, secateur::Error> {
        let question = if is_max { above(window.alpha) } else { below(window.beta) };
        let bound = self.alphabeta(child.clone(), question, child.is_max(is_max))?;
        let mut after = window;
        after.secure(&bound, is_max);
        Ok((after == window || self.rules.textbook().cuts(&after)).then_some(bound))
    }

    /// MTD: closes in on the value from `guess`, each pass asking about the last one's result. The
    /// recorder's table keeps what earlier passes proved.
    pub(super) fn mtd(&self, root: &Cursor<'_, S>, guess: Number) -> Searched {
        let Window { alpha, beta } = self.rules.start();
        let (mut lower, mut upper) = (Number::NEG_INFINITY, Number::INFINITY);
        let mut value = guess.clamp(alpha, beta);
        while lower.max(alpha) < upper.min(beta) {
            let question = if value == lower.max(alpha) { above(value) } else { below(value) };
            value = self.alphabeta(root.clone(), question, self.rules.root_is_max())?;
            if value >= question.beta { lower = value } else { upper = value }
        }
        Ok(value)
    }
}
