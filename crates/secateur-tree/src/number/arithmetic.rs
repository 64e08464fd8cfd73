//! Sums and products: exact while the parts of a fraction stay below 2^53, and then rounded.

use num_rational::Ratio;

use super::{Kind, Number, Wide};

const EXACT_BELOW: u128 = 1 << f64::MANTISSA_DIGITS;
/// A decimal of more digits is taken for a float that some program has rounded.
const TYPED_DIGITS: usize = 15;
const MILLION: i128 = 1_000_000;

impl Kind {
    /// A decimal counts as the shortest one that gives its `f64`, so 0.1 is a tenth.
    pub(super) fn ratio(self) -> Option<Ratio<i128>> {
        match self {
            Self::Whole(Wide(whole)) => Some(whole.into()),
            Self::Fraction(ratio) => {
                Some(Ratio::new_raw((*ratio.numer()).into(), (*ratio.denom()).into()))
            }
            Self::Decimal(decimal) => {
                if let Some(millionths) = in_millionths(decimal) {
                    return Some(Ratio::new(millionths.into(), MILLION));
                }
                let text = decimal.to_string();
                let (whole, places) = text.split_once('.').unwrap_or((&text, ""));
                let digits = format!("{whole}{places}").parse().ok()?;
                Some(Ratio::new(digits, 10i128.checked_pow(places.len() as u32)?))
            }
            Self::Decided(_) => None,
        }
    }
}

impl Number {
    pub(crate) const ZERO: Self = Self::of(Kind::Whole(Wide(0)));
    pub(crate) const ONE: Self = Self::of(Kind::Whole(Wide(1)));

    /// The numerator and the denominator in lowest terms, unless the number is not finite, or has
    /// been rounded.
    pub fn fraction(self) -> Option<(i128, i128)> {
        let is_exact = !self.is_rounded && self.nudge.is_eq();
        self.kind.ratio().filter(|_| is_exact).map(Ratio::into_raw)
    }

    pub(crate) fn is_rounded(self) -> bool {
        self.is_rounded
    }

    pub(crate) fn is_finite(self) -> bool {
        self.to_f64().is_some_and(f64::is_finite)
    }

    /// Whether it lies strictly between 0 and 1.
    pub(crate) fn is_share(self) -> bool {
        Self::ZERO < self && self < Self::ONE
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        self.combine(other, |a, b| a + b, |a, b| a + b)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(-other)
    }

    /// Nothing times an infinity is nothing.
    pub(crate) fn times(self, other: Self) -> Self {
        self.combine(other, |a, b| a * b, |a, b| a * b)
    }

    /// `other` is not zero.
    pub(crate) fn over(self, other: Self) -> Self {
        self.combine(other, |a, b| a / b, |a, b| a / b)
    }

    /// A program writes a third as 0.3333333333333333, and means a third.
    pub(crate) fn as_meant(self) -> Self {
        let Some(decimal) = self.decimal().filter(|_| self.small_ratio().is_none()) else {
            return self;
        };
        let attempt = |denominator: i32| {
            let numerator = decimal * f64::from(denominator);
            ((numerator - numerator.round()).abs() < 1e-12)
                .then(|| Self::from(numerator.round() as i64).over(denominator.into()))
        };
        (1..=1296).find_map(attempt).unwrap_or(self)
    }

    /// Small enough that one operation cannot overflow.
    fn small_ratio(self) -> Option<Ratio<i128>> {
        let digits = |decimal: f64| {
            format!("{decimal:e}")
                .bytes()
                .take_while(|&c| c != b'e')
                .filter(u8::is_ascii_digit)
                .count()
        };
        let is_typed =
            |decimal| in_millionths(decimal).is_some() || digits(decimal) <= TYPED_DIGITS;
        let is_exact = !self.is_rounded && self.decimal().is_none_or(is_typed);
        is_exact.then(|| self.kind.ratio()).flatten().filter(is_small)
    }

    fn combine(
        self,
        other: Self,
        exactly: fn(Ratio<i128>, Ratio<i128>) -> Ratio<i128>,
        roughly: fn(f64, f64) -> f64,
    ) -> Self {
        let exact = self.small_ratio().zip(other.small_ratio()).map(|(a, b)| exactly(a, b));
        exact.and_then(Self::from_ratio).unwrap_or_else(|| {
            let [a, b] = [self, other].map(|number| number.to_f64().unwrap_or_default());
            let is_rounded = a.is_finite() && b.is_finite();
            Self { is_rounded, ..roughly(a, b).try_into().unwrap_or(Self::ZERO) }
        })
    }

    /// A fraction that is a short decimal becomes that, so 11/2 shows as 5.5.
    fn from_ratio(ratio: Ratio<i128>) -> Option<Self> {
        let (numerator, denominator) = ratio.into_raw();
        if denominator == 1 {
            return Some(numerator.into());
        }
        is_small(&ratio).then(|| {
            let is_short = MILLION % denominator == 0 && ratio.to_integer().abs() < 1_000_000_000;
            let ratio = Ratio::new_raw(numerator as i64, denominator as i64);
            Self::of(if is_short {
                Kind::Decimal(super::quotient(ratio))
            } else {
                Kind::Fraction(ratio)
            })
        })
    }
}

/// Most decimals are this short, and need not be written out to be understood.
#[expect(clippy::float_cmp, reason = "only the very same float will do")]
fn in_millionths(decimal: f64) -> Option<i64> {
    let millionths = (decimal * 1e6).round();
    (decimal.abs() < 1e9 && millionths / 1e6 == decimal).then_some(millionths as i64)
}

fn is_small(ratio: &Ratio<i128>) -> bool {
    ratio.numer().unsigned_abs() < EXACT_BELOW && ratio.denom().unsigned_abs() < EXACT_BELOW
}
