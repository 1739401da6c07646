//! The samples' rewards and costs are in quarters, which are exact both as decimals and as doubles.

use gamblor::Number;

pub fn number(quarters: i64) -> Number {
    Number::from(quarters as f64 / 4.0)
}
