//! What students write.

use crate::{Bound, Number};

/// Ways to say that nothing is pruned.
pub fn says_none(text: &str) -> bool {
    let text = text.trim().trim_end_matches('.').to_lowercase();
    let words =
        ["none", "nothing", "no", "nil", "n/a", "na", "0", "∅", "ø", "no pruning", "no cutoffs"];
    words.contains(&text.as_str()) || text.chars().all(|c| "-–—/()[]{} ".contains(c))
}

/// The entries of a list. Commas in round brackets part no entries, as those hold payoffs.
pub fn entries(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    let parts = move |c: char| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0 && matches!(c, ',' | ';' | '\n' | '，')
    };
    text.split(parts).map(str::trim).filter(|entry| !entry.is_empty())
}

/// `B=3` as `B` and `3`, and `C <= 2` as `C` and `<= 2`.
pub fn named(text: &str) -> Option<(&str, &str)> {
    let (at, sign) = text.char_indices().rfind(|(_, c)| matches!(c, '=' | ':' | '≥' | '≤'))?;
    let name = text[..at].trim_end_matches(['<', '>']);
    let is_bound = name.len() < at || !sign.is_ascii();
    let value = &text[if is_bound { name.len() } else { at + 1 }..];
    Some((name.trim().trim_end_matches(['=', ':']).trim(), value.trim()))
        .filter(|(name, _)| !name.is_empty())
}

/// The nodes and numbers of `B=3, C=2`. What has no sign gets no number.
pub fn assignments(text: &str) -> Vec<(String, String)> {
    let mut all: Vec<(String, String)> = Vec::new();
    for entry in entries(text) {
        let words: Vec<_> =
            entry.split_whitespace().map(named).collect::<Option<_>>().unwrap_or_default();
        match (named(entry), all.last_mut()) {
            _ if words.len() > 1 => {
                all.extend(words.into_iter().map(|(node, value)| (node.into(), value.into())));
            }
            (Some((node, value)), _) => all.push((node.into(), value.into())),
            // After a decimal comma, or among payoffs without brackets.
            (None, Some((_, value))) if entry.parse::<Number>().is_ok() => {
                *value = format!("{value},{entry}");
            }
            (None, _) => all.push((entry.into(), String::new())),
        }
    }
    all
}

/// A number as written, and whether it is given as a bound.
pub struct Claim {
    pub number: Number,
    pub bound: Option<Bound>,
    /// How many digits follow its point.
    places: usize,
}

impl Claim {
    pub fn read(text: &str) -> Option<Self> {
        const SIGNS: [(&str, Bound); 7] = [
            (">=", Bound::AtLeast),
            ("≥", Bound::AtLeast),
            ("at least", Bound::AtLeast),
            ("<=", Bound::AtMost),
            ("≤", Bound::AtMost),
            ("at most", Bound::AtMost),
            ("exactly", Bound::Exact),
        ];
        let text = text.to_lowercase();
        // A spreadsheet keeps an apostrophe before what would be a formula.
        let text =
            text.trim().trim_start_matches(['\'', '=', '≈', '~']).trim_end_matches('.').trim();
        let signed =
            SIGNS.iter().find_map(|&(sign, bound)| Some((text.strip_prefix(sign)?, Some(bound))));
        let (digits, bound) = signed.unwrap_or((text, None));
        let digits = digits.trim().replace(',', ".").replace(" / ", "/").replace("- ", "-");
        let places = digits.split_once('.').map_or(0, |(_, places)| places.len());
        Some(Self { number: digits.parse().ok()?, bound, places })
    }

    /// Whether it is `truth` rounded to two places or more.
    pub fn rounds(&self, truth: Number) -> bool {
        let off = self.number.minus(truth).to_f64().unwrap_or(f64::INFINITY).abs();
        let is_near = off * 10f64.powi(self.places as i32) <= 0.5;
        self.places >= 2 && is_near && truth.is_finite() && truth.whole().is_none()
    }
}

/// The payoffs of `(1, 2, 6)`, `<1; 2; 6>` or `1 2 6`.
pub fn payoffs(text: &str) -> Option<Vec<Claim>> {
    let inside = text.trim().trim_matches(['(', ')', '[', ']', '<', '>', '⟨', '⟩', '{', '}']);
    let marks: &[char] = if inside.contains(';') { &[';'] } else { &[',', ' '] };
    inside.split(marks).filter(|part| !part.trim().is_empty()).map(Claim::read).collect()
}
