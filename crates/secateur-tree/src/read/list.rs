//! The fast path: a nested list of plain numbers, as programs write large trees.

use crate::tree::Word;
use crate::{Number, Tree, TreeBuilder};

/// The tree, or `None` for anything but such a list, good or bad: the full reader then says which.
pub fn read(text: &str) -> Option<Tree> {
    let mut rest = text.as_bytes().trim_ascii();
    let mut builder = TreeBuilder::new();
    let mut depth = 0usize;
    loop {
        // Any opening brackets, and a number.
        while let [byte @ (b'[' | b' ' | b'\n' | b'\r' | b'\t'), after @ ..] = rest {
            if *byte == b'[' {
                builder.open(None).ok()?;
                depth += 1;
            }
            rest = after;
        }
        rest = leaf(rest, &mut builder)?;

        // Any closing brackets, and a comma or the end.
        loop {
            let Some((byte, after)) = rest.split_first() else { return builder.finish().ok() };
            rest = after;
            match byte {
                b',' if depth > 0 => break,
                b']' => {
                    builder.close().ok()?;
                    depth -= 1;
                }
                b' ' | b'\n' | b'\r' | b'\t' => {}
                _ => return None,
            }
        }
    }
}

/// Adds the number that `bytes` start with, and gives what follows it.
#[inline]
fn leaf<'a>(bytes: &'a [u8], builder: &mut TreeBuilder) -> Option<&'a [u8]> {
    if let Some((whole, length)) = small(bytes) {
        builder.push(Word::small(whole)).ok()?;
        return Some(&bytes[length..]);
    }
    let is_end = |byte: &u8| matches!(byte, b',' | b']' | ..=b' ');
    let (word, rest) = bytes.split_at(bytes.iter().position(is_end).unwrap_or(bytes.len()));
    // The `000` of `1,000` is for the full reader to question.
    if matches!(word, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let word = str::from_utf8(word).ok()?;
    let number = match word.contains('.').then(|| word.parse::<f64>()) {
        Some(Ok(decimal)) if decimal.is_finite() => decimal.try_into().ok()?,
        _ => Number::read(word).ok()??,
    };
    builder.leaf(number).ok().map(|()| rest)
}

/// A whole number of up to seven digits, and its length in bytes. All digits are taken at once:
/// a loop would mispredict its end at nearly every leaf.
#[inline]
fn small(bytes: &[u8]) -> Option<(i32, usize)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let sign = usize::from(*bytes.first()? == b'-');
    let eight = u64::from_le_bytes(*bytes[sign..].first_chunk()?);
    let digits = eight ^ (EACH * u64::from(b'0'));
    // A byte is a digit if adding 118 leaves it below 128.
    let others = (digits.wrapping_add(EACH * 118) | digits) & (EACH * 128);
    let length = others.trailing_zeros() as usize / 8;

    let has_leading_zero = (length > 1) & (digits as u8 == 0);
    if !(1..8).contains(&length) | has_leading_zero {
        return None;
    }
    if !matches!((eight >> (8 * length)) as u8, b',' | b']' | ..=b' ') {
        return None;
    }
    // Join neighbours into numbers of two digits, then of four, then of eight.
    let ones = digits << (64 - 8 * length);
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let magnitude = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32;
    Some((magnitude * (1 - 2 * sign as i32), sign + length))
}
