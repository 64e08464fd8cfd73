//! Whether the comma in `3,5` parts two numbers or is a decimal comma.
//!
//! It is a decimal comma where semicolons part the numbers. A text that suggests both readings is
//! refused.

use super::{Fault, Gap, Item, Span};
use crate::{Error, Number};

/// What the rows of a text say about its commas.
#[derive(Default)]
pub struct Evidence {
    tight_comma: bool,
    semicolon: bool,
    pub doubt: Option<Fault>,
    /// The first tight comma among numbers that others part with a comma and a space.
    pub odd_comma: Option<usize>,
}

pub const TIGHT_COMMA: &str = "this could be one number or two: write a decimal with a point (3.5), \
    and part all numbers alike (3, 5, 2, 9)";
pub const ODD_COMMA: &str = "this comma is read as parting two numbers, though it has no space and \
    others have: for one number write 1200 or 3.5";
const ROWS: &str = "semicolons could part rows or numbers here: put each row in its own brackets, \
    as in [[3, 5], [2, 9]], and write a decimal with a point (3.5)";

/// Whether a text that is short enough to have been typed has both `3,5` and `3, 5`.
pub fn are_mixed(text: &str) -> bool {
    let any = |test: fn(&[u8]) -> bool| text.as_bytes().windows(3).any(test);
    text.len() < 1 << 16
        && text.contains(", ")
        && any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// Reads a word of a text that has decimal commas. There a point may part the thousands.
pub fn read_number(word: &str) -> Result<Option<Number>, Error> {
    let number = Number::read(&word.replace(',', "."))?;
    let digits = word.trim_start_matches(|c: char| !c.is_numeric() && c != '.');
    let may_be_thousands = digits.split_once('.').is_some_and(|(head, tail)| {
        let is_group = tail.len() == 3 && tail.bytes().all(|byte| byte.is_ascii_digit());
        is_group && (1..=3).contains(&head.len()) && !head.starts_with('0')
    });
    if number.is_some() && may_be_thousands {
        return Err(Error::refused(
            "among decimal commas, this point could part the thousands: leave it out (1900), \
            or write a comma (1,9)",
        ));
    }
    Ok(number)
}

impl Evidence {
    pub fn suggests_decimal_commas(&self) -> bool {
        self.tight_comma && self.semicolon
    }

    /// Looks at a row of items that lies within `depth` brackets.
    pub fn weigh(&mut self, row: &[Item<'_>], depth: usize, span: Span<'_>) {
        self.semicolon |= row.windows(2).any(|pair| {
            let by_number = pair[0].is_number() || pair[1].is_number();
            pair[1].gap == Gap::Semicolon && by_number && pair[1].as_pair().is_none()
        });
        let ends_in_number =
            |item: &Item<'_>| item.as_pair().map_or(item, |p| &p.value).is_number();
        for run in row.chunk_by(|before, item| ends_in_number(before) && item.is_number()) {
            let fault = self.weigh_run(run, depth, span);
            self.doubt = self.doubt.take().or(fault);
        }
    }

    /// Looks at numbers that follow one another.
    fn weigh_run(&mut self, run: &[Item<'_>], depth: usize, span: Span<'_>) -> Option<Fault> {
        let text = |item: &Item<'_>| &span.text[item.at - span.start..];
        let after = |gap| run[1..].iter().find(|item| item.gap == gap);
        let has = |gap| after(gap).is_some();

        if let Some(tight) = after(Gap::TightComma) {
            self.tight_comma = true;
            if has(Gap::Space) || has(Gap::Line) || (depth == 0 && has(Gap::Comma)) {
                return Some(Fault::new(tight.at - 1, TIGHT_COMMA));
            }
            if has(Gap::Comma) {
                self.odd_comma.get_or_insert(tight.at - 1);
            }
        }
        let is_thousands = |item: &&Item<'_>| {
            item.gap == Gap::TightComma && matches!(text(item).as_bytes(), [b'0', b'0'..=b'9', ..])
        };
        if let Some(item) = run[1..].iter().find(is_thousands) {
            return Some(Fault::new(
                item.at - 1,
                "this could be one number or two: leave the comma \
                out of a large number (1000), and write a decimal with a point (1.05)",
            ));
        }

        // `[3 5; 2 9]` and `[3,5; 2,9]` are also how a matrix is written.
        let semicolon = after(Gap::Semicolon)?;
        let has_decimal_comma = |item: &Item<'_>| {
            let rest = text(item).trim_start_matches(|c: char| c == '-' || c.is_ascii_digit());
            matches!(rest.as_bytes(), [b',', b'0'..=b'9', ..])
        };
        let is_outermost = depth == 1 || (depth == 0 && run.len() == 2);
        let mixed = depth > 0 && [Gap::Space, Gap::Comma, Gap::BareComma].into_iter().any(has);
        (mixed || (is_outermost && run.iter().all(has_decimal_comma)))
            .then(|| Fault::new(semicolon.at, ROWS))
    }
}
