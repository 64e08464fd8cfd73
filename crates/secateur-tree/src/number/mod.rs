//! The values of leaves.

mod arithmetic;
mod read;
mod worth;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use num_rational::Ratio;
use secateur::Value;
use serde::{Serialize, Serializer};

use crate::Error;
pub use worth::{Worth, tuple};

/// What a node is worth to MAX: an exact whole number of up to 38 digits, a decimal, a fraction,
/// an infinity, or the end of a game, which lies beyond every finite number. It is never NaN. The
/// far edge of a null window lies just beside a number, and displays as `3+ε` or `3-ε`.
///
/// ```
/// use secateur_tree::Number;
///
/// assert!("9007199254740993".parse::<Number>()? > "9007199254740992.0".parse()?);
/// assert_eq!("−∞".parse::<Number>()?, Number::NEG_INFINITY);
/// assert_eq!("3.0".parse::<Number>()?.whole(), Some(3));
/// assert_eq!(Number::try_from(0.25)?.to_f64(), Some(0.25));
/// assert_eq!("2/6".parse::<Number>()?.fraction(), Some((1, 3)));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Number {
    kind: Kind,
    /// Sets the far edge of a null window just above or below a value, since decimals and
    /// infinities have no "plus one".
    nudge: Ordering,
    /// Whether arithmetic has lost digits on the way here.
    is_rounded: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Whole(Wide),
    Decimal(f64),
    /// Both parts are exact as an `f64`, so that their quotient is the nearest one.
    Fraction(Ratio<i64>),
    Decided(Value),
}

/// An `i128` without its alignment, which would make every number half as large again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(8))]
struct Wide(i128);

impl Number {
    /// Greater than every other number.
    pub const INFINITY: Self = Self::of(Kind::Decimal(f64::INFINITY));
    /// Less than every other number.
    pub const NEG_INFINITY: Self = Self::of(Kind::Decimal(f64::NEG_INFINITY));

    const fn of(kind: Kind) -> Self {
        Self { kind, nudge: Ordering::Equal, is_rounded: false }
    }

    /// The number, if it is a whole one.
    #[inline]
    pub fn whole(self) -> Option<i128> {
        match (self.kind, self.nudge) {
            (Kind::Whole(Wide(whole)), Ordering::Equal) => Some(whole),
            _ => None,
        }
    }

    /// The nearest `f64`, unless this is the end of a game.
    pub fn to_f64(self) -> Option<f64> {
        match self.kind {
            Kind::Whole(Wide(whole)) => Some(whole as f64),
            Kind::Decimal(decimal) => Some(decimal),
            Kind::Fraction(ratio) => Some(quotient(ratio)),
            Kind::Decided(_) => None,
        }
    }

    /// The number, if it is a decimal or an infinity.
    #[inline]
    pub(crate) fn decimal(self) -> Option<f64> {
        match (self.kind, self.nudge) {
            (Kind::Decimal(decimal), Ordering::Equal) => Some(decimal),
            _ => None,
        }
    }

    /// The win or loss, if this is the end of a game.
    pub fn decided(self) -> Option<Value> {
        match (self.kind, self.nudge) {
            (Kind::Decided(value), Ordering::Equal) => Some(value),
            _ => None,
        }
    }

    /// The worst that can happen to a player.
    pub(crate) fn worst_for(is_max: bool) -> Self {
        if is_max { Self::NEG_INFINITY } else { Self::INFINITY }
    }

    /// Whether the player likes this more than `other`.
    pub(crate) fn beats(self, other: Self, is_max: bool) -> bool {
        if is_max { self > other } else { self < other }
    }

    pub(crate) fn just_above(self) -> Self {
        Self { nudge: Ordering::Greater, ..self }
    }

    pub(crate) fn just_below(self) -> Self {
        Self { nudge: Ordering::Less, ..self }
    }

    /// The number in ASCII, for programs.
    pub(crate) fn ascii(self) -> String {
        self.to_string().replace('∞', "inf").replace('ε', "eps").replace('−', "-")
    }
}

impl From<i128> for Number {
    #[inline]
    fn from(whole: i128) -> Self {
        Self::of(Kind::Whole(Wide(whole)))
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(whole: i64) -> Self {
        i128::from(whole).into()
    }
}

impl From<i32> for Number {
    #[inline]
    fn from(whole: i32) -> Self {
        i128::from(whole).into()
    }
}

impl From<Value> for Number {
    fn from(value: Value) -> Self {
        value.estimate().map_or(Self::of(Kind::Decided(value)), Self::from)
    }
}

impl TryFrom<f64> for Number {
    type Error = Error;

    /// Refuses NaN. A decimal such as `3.0` becomes a whole number.
    #[inline]
    #[expect(clippy::float_cmp, reason = "only an exactly whole number may become one")]
    fn try_from(decimal: f64) -> Result<Self, Error> {
        const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        if decimal.is_nan() {
            return Err(Error::refused("NaN is not a number, so it cannot be compared"));
        }
        let whole = decimal as i64;
        let is_whole = decimal.abs() < EXACT_BELOW && whole as f64 == decimal;
        Ok(if is_whole { whole.into() } else { Self::of(Kind::Decimal(decimal)) })
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        let kind = match self.kind {
            Kind::Whole(Wide(whole)) => Kind::Whole(Wide(whole.saturating_neg())),
            Kind::Decimal(decimal) => Kind::Decimal(-decimal),
            Kind::Fraction(ratio) => Kind::Fraction(-ratio),
            Kind::Decided(value) => Kind::Decided(-value),
        };
        Self { kind, nudge: self.nudge.reverse(), ..self }
    }
}

impl Kind {
    #[inline(always)]
    fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(&b),
            (Self::Decimal(a), Self::Decimal(b)) => a.total_cmp(&b),
            (Self::Decided(a), Self::Decided(b)) => a.cmp(&b),
            // Every search starts from these.
            (Self::Whole(_), Self::Decimal(b)) if b.is_infinite() => 0f64.total_cmp(&b),
            (Self::Decimal(a), Self::Whole(_)) if a.is_infinite() => a.total_cmp(&0.0),
            _ => self.compare_unlike(other),
        }
    }

    /// Out of line, or the slow conversion to a float is made ahead of every comparison.
    #[inline(never)]
    fn compare_unlike(self, other: Self) -> Ordering {
        match (self, other) {
            // Rounding keeps the order, but can make a tie that only whole numbers settle.
            (Self::Whole(Wide(a)), Self::Decimal(b)) => {
                (a as f64).total_cmp(&b).then_with(|| a.cmp(&(b as i128)))
            }
            (Self::Decided(_), Self::Decimal(b)) if b.is_infinite() => 0f64.total_cmp(&b),
            (Self::Decided(a), _) => a.cmp(&Value::estimated(0)),
            (Self::Fraction(a), Self::Whole(_) | Self::Decimal(_) | Self::Fraction(_)) => {
                let b = Number::of(other).to_f64().unwrap_or_default();
                quotient(a).total_cmp(&b).then_with(|| self.ratio().cmp(&other.ratio()))
            }
            _ => other.compare_unlike(self).reverse(),
        }
    }
}

fn quotient(ratio: Ratio<i64>) -> f64 {
    *ratio.numer() as f64 / *ratio.denom() as f64
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.kind.compare(other.kind).then(self.nudge.cmp(&other.nudge))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Whole(Wide(whole)) => write!(f, "{whole}"),
            Kind::Decimal(f64::INFINITY) => f.write_str("∞"),
            Kind::Decimal(f64::NEG_INFINITY) => f.write_str("−∞"),
            Kind::Decimal(decimal) => write!(f, "{decimal:?}"),
            Kind::Fraction(ratio) => write!(f, "{ratio}"),
            Kind::Decided(value) => write_decided(f, value),
        }?;
        f.write_str(match self.nudge {
            Ordering::Less => "-ε",
            Ordering::Equal => "",
            Ordering::Greater => "+ε",
        })
    }
}

/// `win in 3` or `loss by 4 in 7`, with the plies counted from the root.
fn write_decided(f: &mut fmt::Formatter<'_>, value: Value) -> fmt::Result {
    f.write_str(if value > Value::estimated(0) { "win" } else { "loss" })?;
    if let Some(score) = value.score().filter(|score| score.plies().is_none()) {
        write!(f, " by {}", score.points().abs())?;
    }
    write!(f, " in {}", value.win_in().unwrap_or_default().abs())
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A JSON number where there is one, and otherwise a string such as `"-inf"` or `"win in 3"`.
impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.whole(), self.to_f64().filter(|_| self.nudge.is_eq())) {
            (Some(whole), _) => serializer.serialize_i128(whole),
            (_, Some(decimal)) if decimal.is_finite() => serializer.serialize_f64(decimal),
            _ => serializer.serialize_str(&self.ascii()),
        }
    }
}
