//! Settings by name, as text.

#![expect(clippy::missing_errors_doc, reason = "each fails if its setting is wrong")]

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;

use crate::fault::{Fault, Result};

/// The settings of a request.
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

    /// A setting that reads as a `T`.
    pub fn parsed<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.trim().parse().map_err(|error| Fault::new(error).about(key));
        self.text(key).map(parse).transpose()
    }

    /// A setting that is a whole number in `range`.
    pub fn whole(&self, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        self.text(key).map(|text| whole(key, text, &range)).transpose()
    }

    /// The seed of whatever is random: 0 unless one is given.
    pub fn seed(&self) -> Result<u64> {
        Ok(self.whole("seed", 0..=u32::MAX)?.unwrap_or(0).into())
    }
}

/// `text` as a whole number in `range`, or a fault of the setting `key`.
pub fn whole(key: &str, text: &str, range: &RangeInclusive<u32>) -> Result<u32> {
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (text, least, most) = (brief(text), range.start(), range.end());
        Fault::new(format!("`{text}` is not a whole number from {least} to {most}")).about(key)
    })
}

/// Enough of a user's text to know it by.
pub(crate) fn brief(text: &str) -> String {
    text.chars().take(40).collect()
}
