//! Python's numbers as the integers that the searches compare.
//!
//! No fixed scale suits both probabilities and piece counts. But the bits of a float, read as an
//! integer, rise as it does, and a search needs only the order. So whole numbers up to 2^24 are
//! exact, and others keep seven digits, from 10^-18 to 10^17.

use secateur::Value;
use secateur_tree::Number;

/// 2^-67, which puts the middle of that range in the middle of the estimates.
const SCALE: f64 = 1.0 / (1u128 << 67) as f64;

/// `number` must not be NaN.
pub fn encode(number: f64) -> i32 {
    let bits = ((number.abs() * SCALE) as f32).to_bits().min(Value::MAX_ESTIMATE as u32) as i32;
    if number < 0.0 { -bits } else { bits }
}

pub fn decode(estimate: i32) -> Number {
    let size = if estimate.abs() >= Value::MAX_ESTIMATE {
        Number::INFINITY
    } else {
        // By way of its shortest decimal, so that 0.1 comes back as 0.1.
        let float = (f64::from(f32::from_bits(estimate.unsigned_abs())) / SCALE) as f32;
        float.to_string().parse().unwrap_or(Number::INFINITY)
    };
    if estimate < 0 { -size } else { size }
}
