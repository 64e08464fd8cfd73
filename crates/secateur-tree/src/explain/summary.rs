//! The result of a search in words.

use super::Explanation;
use crate::number::tuple;
use crate::text::grouped;
use crate::{Algorithm, Bound, Role};

/// The most moves of the best line that are listed.
const LONGEST_LINE: usize = 30;

impl Explanation {
    /// The headings and texts of the result.
    pub(crate) fn summary(&self) -> Vec<(&'static str, String)> {
        let value = self.value();
        let outside =
            if value.bound == Bound::Exact { "" } else { " (outside the starting window)" };
        let best_move = match self.best_move() {
            Some(best) if self.named_tree().is_none() => best.move_name(),
            Some(best) => format!("{} (child {}, counting from 0)", best.name(), best.index()),
            None if self.root().role() == Role::Chance => "none: chance decides".to_owned(),
            None if self.root().leaf().is_none() => "none reaches the window".to_owned(),
            None => "none: the root is a leaf".to_owned(),
        };
        let mut summary =
            vec![("Value", self.value_in_words() + outside), ("Best move", best_move)];
        if value.bound == Bound::Exact && self.best_move().is_some() {
            summary.push(("Best line", self.line_in_words()));
        }
        summary.push(("Leaves read", self.leaves_in_words()));
        summary
    }

    /// `3`, `11/3 ≈ 3.667` or `(1, 2, 6)`.
    pub(crate) fn value_in_words(&self) -> String {
        let (value, root) = (self.value(), self.root());
        let mut words = value.to_string();
        if let Some(decimal) = value.number.to_f64().filter(|_| words.contains('/')) {
            words = format!("{words} ≈ {decimal:.3}");
        } else if value.number.is_rounded() {
            words.push_str(", rounded");
        }
        match self.payoffs() {
            Some(payoffs) if self.rules.algorithm == Algorithm::Paranoid => {
                format!("{words} for player {}, with payoffs {}", root.player() + 1, tuple(payoffs))
            }
            Some(payoffs) => tuple(payoffs),
            None if root.is_negated() => format!("{words} for MAX, so {} for MIN", value.negated()),
            None => words,
        }
    }

    fn line_in_words(&self) -> String {
        let line = self.best_line();
        let names = line.iter().take(LONGEST_LINE).map(|node| node.move_name());
        let more = (line.len() > LONGEST_LINE).then(|| "…".to_owned());
        names.chain(more).collect::<Vec<_>>().join(" → ")
    }

    /// `3 of 4`.
    pub(crate) fn leaves_in_words(&self) -> String {
        let total = self.leaves_total().map(|total| format!(" of {}", grouped(total)));
        grouped(self.leaves_read().len() as u64) + &total.unwrap_or_default()
    }
}
