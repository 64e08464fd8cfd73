//! Reading a number.

use std::str::FromStr;

use super::Number;
use crate::text::quoted;
use crate::{Error, limits};

const MAX_DIGITS: usize = 38;

impl Number {
    /// Reads a number as people and programs write it. `Ok(None)` is for a word that is none.
    pub(crate) fn read(word: &str) -> Result<Option<Self>, Error> {
        if let Ok(small) = word.parse::<i64>() {
            return Ok(Some(small.into()));
        }
        limits::WORD.check(word.len())?;
        if is_plain_name(word) {
            return Ok(None);
        }
        let ascii: String = word.chars().filter_map(ascii_form).collect();
        let digits = ascii.strip_prefix(['-', '+']).unwrap_or(&ascii);
        if names_infinity(digits) {
            return Ok(Some(Self::worst_for(ascii.starts_with('-'))));
        }
        if word.starts_with('_') || !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return Ok(None);
        }
        if let Some((numerator, denominator)) = ascii.split_once('/') {
            let parts = numerator.parse::<i64>().ok().zip(denominator.parse::<i64>().ok());
            let parts = parts.filter(|&(_, denominator)| denominator > 0);
            return Ok(parts.map(|(above, below)| Self::from(above).over(below.into())));
        }
        let refuse = |why| Error::refused(format!("{} {why}", quoted(word)));
        if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let fits = digits.trim_start_matches('0').len() <= MAX_DIGITS;
            let whole = ascii.parse::<i128>().ok().filter(|_| fits);
            return Ok(Some(whole.ok_or_else(|| refuse("has more than 38 digits"))?.into()));
        }
        match ascii.parse::<f64>() {
            Ok(decimal) if decimal.is_finite() => Self::try_from(decimal).map(Some),
            Ok(_) => Err(refuse("is too large; for infinity write inf")),
            Err(_) => Ok(None),
        }
    }

    /// Reads a probability: `0.5`, `0,5`, `1/2` or `50%`.
    pub(crate) fn read_probability(word: &str) -> Option<Self> {
        let (word, whole) = word.strip_suffix('%').map_or((word, 1), |percent| (percent, 100));
        let number = Self::read(&word.trim().replace(',', ".")).ok()??;
        Some(if whole == 1 { number } else { number.over(whole.into()) })
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let refuse = || Error::refused(format!("{} is not a number", quoted(word)));
        Self::read(word.trim())?.ok_or_else(refuse)
    }
}

/// The ASCII form of a character of a number, or `None` for one that only groups digits.
fn ascii_form(c: char) -> Option<char> {
    // Arabic, Persian, Devanagari, Bengali, Thai and full-width digits.
    const ZEROS: [char; 6] = ['٠', '۰', '०', '০', '๐', '０'];
    Some(match c {
        '_' => return None,
        c if c.is_ascii() => c.to_ascii_lowercase(),
        '−' | '‐'..='—' | '－' => '-',
        '＋' => '+',
        '⁄' => '/',
        '．' | '٫' => '.',
        c => {
            let digit = |zero| char::from_digit((c as u32).checked_sub(zero as u32)?, 10);
            ZEROS.into_iter().find_map(digit).unwrap_or(c)
        }
    })
}

/// Tells most names from numbers at a glance: each way to write infinity in letters has an `f`.
fn is_plain_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii() && !byte.eq_ignore_ascii_case(&b'f'))
}

/// Whether a lower-case word is `inf`, `math.inf` or the like.
fn names_infinity(word: &str) -> bool {
    let modules = ["math.", "np.", "numpy.", "f32::", "f64::"];
    let bare = modules.iter().find_map(|module| word.strip_prefix(module)).unwrap_or(word);
    matches!(bare, "inf" | "infinity" | "∞" | "\\infty")
}
