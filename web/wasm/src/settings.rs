//! Settings by name, as text. Those in an address are read only here.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use secateur_tree::{Algorithm, Cut, Fail, Number, Order, Rules, Side};
use serde::Deserialize;

use crate::fault::{Fault, Result};

#[derive(Deserialize)]
pub struct Settings(BTreeMap<String, String>);

impl Settings {
    /// A blank setting counts as missing.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str).filter(|text| !text.trim().is_empty())
    }

    /// The settings whose keys start with `prefix`, by the rest of the key.
    pub fn under(&self, prefix: &'static str) -> impl Iterator<Item = (&str, &str)> {
        let given = self.0.keys().filter(|key| self.text(key).is_some());
        given.filter_map(move |key| Some((key.strip_prefix(prefix)?, key.as_str())))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.trim().parse().map_err(|error| Fault::new(error).about(key));
        self.text(key).map(parse).transpose()
    }

    pub fn whole(&self, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        self.text(key).map(|text| whole(key, text, &range)).transpose()
    }

    /// The children at each level, or one number for all.
    pub fn branching(&self) -> Result<Option<Vec<usize>>> {
        let levels = |text: &str| {
            let fields = text.trim().trim_end_matches(',').split(',');
            fields.map(|field| Ok(whole("branching", field, &(1..=100_000))? as usize)).collect()
        };
        self.text("branching").map(levels).transpose()
    }

    pub fn depth(&self) -> Result<Option<usize>> {
        Ok(self.whole("depth", 0..=500)?.map(|depth| depth as usize))
    }

    /// The defaults are spelled out, because links rely on them.
    pub fn conventions(&self) -> Result<Rules> {
        Ok(Rules::new()
            .root(self.parsed("root")?.unwrap_or(Side::Max))
            .cut(self.parsed("cut")?.unwrap_or(Cut::Ge))
            .fail(self.parsed("fail")?.unwrap_or(Fail::Soft)))
    }

    pub fn rules(&self) -> Result<Rules> {
        let rules = (self.conventions()?)
            .algorithm(self.parsed("algorithm")?.unwrap_or(Algorithm::AlphaBeta))
            .order(self.parsed("order")?.unwrap_or(Order::Left))
            .alpha(self.parsed("alpha")?.unwrap_or(Number::NEG_INFINITY))
            .beta(self.parsed("beta")?.unwrap_or(Number::INFINITY));
        let of_a_game = self.text("game").map(|_| 2);
        Ok(self.depth()?.or(of_a_game).map_or(rules, |depth| rules.depth(depth)))
    }
}

fn whole(key: &str, text: &str, range: &RangeInclusive<u32>) -> Result<u32> {
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (text, least, most) = (brief(text), range.start(), range.end());
        Fault::new(format!("`{text}` is not a whole number from {least} to {most}")).about(key)
    })
}

/// Enough of a user's text to know it by.
pub fn brief(text: &str) -> String {
    text.chars().take(40).collect()
}
