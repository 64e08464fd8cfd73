//! The fast path: plain numbers in a nested list or in a row, as programs write large trees.
//!
//! Each reader gives `None` for any other text, good or bad: the full reader then says which. The
//! only faults found here are the limits, so that a text past one is refused at once.

use super::scanner::Scanner;
use super::words::states_role;
use super::{Fault, Parsed, Sign, Span};
use crate::tree::{TENS, Word};
use crate::{Error, Number, Tree, TreeBuilder, limits};

/// Why the fast path ends early.
enum Stop {
    NotPlain,
    /// With the number of bytes that were left.
    Limit(Error, usize),
}

/// A nested list in one kind of brackets, perhaps with a name and with comments around it.
pub fn list(text: &str) -> Option<Parsed<Tree>> {
    let bytes = after_name(text).as_bytes();
    let mut builder = TreeBuilder::for_text(text.len());
    let rest = match bytes.first()? {
        b'[' => nested::<b'[', b']'>(bytes, &mut builder),
        b'(' => nested::<b'(', b')'>(bytes, &mut builder),
        b'{' => nested::<b'{', b'}'>(bytes, &mut builder),
        _ => return None,
    };
    finish(text, builder, rest)
}

/// A row, as a tree of one level, and the place of its end.
pub fn row(text: &str) -> Option<(Parsed<Tree>, usize)> {
    let mut builder = TreeBuilder::for_text(text.len());
    let rest = flat(after_name(text).as_bytes(), &mut builder);
    let row = finish(text, builder, rest.map(|()| &[][..])).or_else(|| list(text))?;
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '+');
    let last = text.trim_end_matches(|c| !is_part(c)).trim_end_matches(is_part).len();
    row.as_ref().ok().is_none_or(|row| row.depth() == 1).then_some((row, last))
}

/// What follows any comments and `tree =`.
fn after_name(text: &str) -> &str {
    let mut scanner = Scanner::new(Span { text, start: 0 });
    scanner.skip_blank();
    let start = scanner.rest();
    let name = scanner.word(false);
    if name.starts_with(char::is_alphabetic)
        && !states_role(name)
        && scanner.sign() == Some(Sign::Equals)
    {
        scanner.rest().trim_start()
    } else {
        start
    }
}

/// The tree, if only comments are left of `text`.
fn finish(text: &str, builder: TreeBuilder, rest: Result<&[u8], Stop>) -> Option<Parsed<Tree>> {
    let rest = match rest {
        Ok(rest) => text.get(text.len() - rest.len()..)?,
        Err(Stop::Limit(error, left)) => return Some(Err(Fault::new(text.len() - left, error))),
        Err(Stop::NotPlain) => return None,
    };
    let mut scanner = Scanner::new(Span { text: rest, start: 0 });
    scanner.skip_blank();
    builder.finish().ok().filter(|_| scanner.rest().is_empty()).map(Ok)
}

/// Adds the list that `rest` starts with, and gives what follows it.
fn nested<'a, const OPEN: u8, const CLOSE: u8>(
    mut rest: &'a [u8],
    builder: &mut TreeBuilder,
) -> Result<&'a [u8], Stop> {
    let mut depth = 0usize;
    loop {
        // Any opening brackets, and numbers.
        while let Some((&byte, after)) = rest.split_first() {
            if byte == OPEN {
                builder.open(None).map_err(|error| Stop::Limit(error, rest.len()))?;
                depth += 1;
            } else if !byte.is_ascii_whitespace() {
                break;
            }
            rest = after;
        }
        rest = leaves(rest, builder)?;

        // Any closing brackets, and a comma or the end.
        loop {
            let (&byte, after) = rest.split_first().ok_or(Stop::NotPlain)?;
            rest = after;
            if byte == b',' {
                break;
            } else if byte == CLOSE {
                builder.close().map_err(|_| Stop::NotPlain)?;
                depth -= 1;
                if depth == 0 {
                    return Ok(rest);
                }
            } else if !byte.is_ascii_whitespace() {
                return Err(Stop::NotPlain);
            }
        }
    }
}

/// Adds numbers for as long as `,` or `, ` parts them. Nearly all the time is spent here, and as a
/// function of its own the loop stays in registers.
#[inline(never)]
fn leaves<'a>(mut rest: &'a [u8], builder: &mut TreeBuilder) -> Result<&'a [u8], Stop> {
    loop {
        rest = leaf(rest, builder)?;
        match rest {
            [b',', b' ', b'-'..=b'9', ..] => rest = &rest[2..],
            [b',', b'-'..=b'9', ..] => rest = &rest[1..],
            _ => return Ok(rest),
        }
    }
}

/// Adds a node over the numbers of `rest`, which must all be parted alike: `3,5 2,9` is ambiguous.
fn flat(mut rest: &[u8], builder: &mut TreeBuilder) -> Result<(), Stop> {
    builder.open(None).map_err(|_| Stop::NotPlain)?;
    let mut usual = None;
    loop {
        rest = leaf(rest, builder)?;
        if rest.trim_ascii_start().is_empty() {
            return builder.close().map_err(|_| Stop::NotPlain);
        }
        let after_comma = rest.strip_prefix(b",").unwrap_or(rest);
        let next = after_comma.trim_ascii_start();
        let gap = (after_comma.len() < rest.len(), next.len() < after_comma.len());
        if *usual.get_or_insert(gap) != gap {
            return Err(Stop::NotPlain);
        }
        rest = next;
    }
}

/// Adds the number that `bytes` start with, and gives what follows it.
#[inline(always)]
fn leaf<'a>(bytes: &'a [u8], builder: &mut TreeBuilder) -> Result<&'a [u8], Stop> {
    let (added, length) = if let Some((word, length)) = short(bytes) {
        (builder.push(word), length)
    } else {
        let (number, length) = any_number(bytes).ok_or(Stop::NotPlain)?;
        (builder.leaf(number), length)
    };
    added.map_err(|error| Stop::Limit(error, bytes.len()))?;
    Ok(&bytes[length..])
}

#[inline(always)]
fn ends_number(byte: u8) -> bool {
    byte == b',' || matches!(byte, b']' | b')' | b'}' | ..=b' ')
}

/// A number, and its length in bytes.
fn any_number(bytes: &[u8]) -> Option<(Number, usize)> {
    let length = bytes.iter().position(|&byte| ends_number(byte)).unwrap_or(bytes.len());
    // The `000` of `1,000` is for the full reader to question.
    if matches!(bytes, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let word = str::from_utf8(&bytes[..length]).ok().filter(|_| length <= limits::WORD.most)?;
    let number = match word.contains('.').then(|| word.parse::<f64>()) {
        Some(Ok(decimal)) if decimal.is_finite() => decimal.try_into().ok()?,
        _ => Number::read(word).ok()??,
    };
    Some((number, length))
}

/// A number of up to seven digits, and its length in bytes.
#[inline(always)]
fn short(bytes: &[u8]) -> Option<(Word, usize)> {
    let head: &[u8; 8] = bytes.first_chunk()?;
    // Most trees have leaves like these. A predicted branch lets the next one start at once.
    let digit = |byte: u8| i32::from(byte - b'0');
    if matches!(head[2], b',' | b']') && matches!(head, [b'1'..=b'9', b'0'..=b'9', ..]) {
        return Some((Word::small(10 * digit(head[0]) + digit(head[1])), 2));
    }
    if matches!(head[1], b',' | b']') && head[0].is_ascii_digit() {
        return Some((Word::small(digit(head[0])), 1));
    }
    let eight = u64::from_le_bytes(*head);
    // The next leaf waits for the length, so that is found before the first byte is looked at.
    let length = first_of(non_digits(eight) & !0xff);
    // A minus is read as a leading zero, so that no branch depends on it.
    let minus = usize::from(head[0] == b'-');
    let unsigned = eight + minus as u64 * u64::from(b'0' - b'-');
    let has_leading_zero = head[0] == b'0' && length > 1;
    if !(unsigned as u8).is_ascii_digit() || length == minus || has_leading_zero {
        return None;
    }
    let (next, sign) = (*head.get(length)?, 1 - 2 * minus as i32);
    let whole = value(unsigned, length);
    if next != b'.' {
        return ends_number(next).then_some((Word::small(sign * whole), length));
    }
    let fraction = u64::from_le_bytes(*bytes[length + 1..].first_chunk()?);
    let places = first_of(non_digits(fraction));
    let end = length + 1 + places;
    (places > 0 && length + places < TENS.len() && ends_number(bytes[end])).then(|| {
        (Word::short(sign * (whole * TENS[places] + value(fraction, places)), places), end)
    })
}

/// A one in each byte. Digits are taken eight at a time: a loop would mispredict its end at nearly
/// every leaf.
const EACH: u64 = u64::from_le_bytes([1; 8]);
const ZEROS: u64 = EACH * b'0' as u64;

/// The top bit of each byte that is no digit. A digit's value stays below 128 when 118 is added.
#[inline(always)]
fn non_digits(eight: u64) -> u64 {
    ((eight ^ ZEROS).wrapping_add(EACH * 118) | eight) & (EACH * 128)
}

/// The place of the first marked byte, or 8.
#[inline(always)]
fn first_of(marks: u64) -> usize {
    marks.trailing_zeros() as usize / 8
}

/// The number that the first `length` digits spell.
#[inline(always)]
fn value(eight: u64, length: usize) -> i32 {
    // Join neighbours into numbers of two digits, then of four, then of eight.
    let ones = (eight ^ ZEROS) << (64 - 8 * length);
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32
}
