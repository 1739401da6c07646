//! Numbers as people write them: exact where they can be.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::{Error, ErrorKind, Result};

/// Decimals with more places than this are summed in `f64`.
pub const MOST_DECIMALS: u8 = 9;

/// Products with more places than this are summed in `f64`.
pub const MOST_PRODUCT_DECIMALS: u8 = 18;

/// A reward, a cost or a total: an exact decimal, or else an `f64`. Up to nine places are read exactly, and a reward
/// times a weight keeps up to 18.
///
/// Numbers compare by value, so `1.50` equals `1.5`. An `f64` converts as its shortest decimal spelling, so `0.1` is
/// exactly a tenth.
///
/// ```
/// # extern crate gamblor_table as gamblor;
/// use gamblor::Number;
///
/// let sum = Number::from(0.1).checked_add("0.2".parse()?).unwrap();
/// assert_eq!(sum.to_string(), "0.3");
/// # Ok::<(), gamblor::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Number(Repr);

#[derive(Clone, Copy)]
enum Repr {
    Exact { units: i128, decimals: u8 },
    Float(f64),
}

impl Number {
    /// Zero, exactly.
    pub const ZERO: Self = Self::exact(0, 0);

    /// One, exactly.
    pub const ONE: Self = Self::exact(1, 0);

    /// The `(units, decimals)` for which the number is `units` × 10^−`decimals`, or `None` for an `f64`.
    #[inline]
    pub fn as_exact(self) -> Option<(i128, u8)> {
        match self.0 {
            Repr::Exact { units, decimals } => Some((units, decimals)),
            Repr::Float(_) => None,
        }
    }

    /// The nearest `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.0 {
            // Both sides of the division are exact, so it rounds only once.
            Repr::Exact { units, decimals } if units.unsigned_abs() <= 1 << 53 => {
                units as i64 as f64 / 10u64.pow(decimals.into()) as f64
            }
            Repr::Exact { .. } => self.to_string().parse().expect("a decimal's spelling is a float's too"),
            Repr::Float(value) => value,
        }
    }

    /// The sum: exact if both numbers are. `None` if it passes 128 bits or the largest `f64`.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        match (self.0, other.0) {
            (Repr::Exact { units: a, decimals: ours }, Repr::Exact { units: b, decimals: theirs })
                if ours == theirs || b == 0 =>
            {
                Some(Self::exact(a.checked_add(b)?, ours))
            }
            _ => self.add_unlike(other),
        }
    }

    fn add_unlike(self, other: Self) -> Option<Self> {
        match (self.as_exact(), other.as_exact()) {
            (Some((_, ours)), Some((_, theirs))) => {
                let decimals = ours.max(theirs);
                Some(Self::exact(self.units(decimals)?.checked_add(other.units(decimals)?)?, decimals))
            }
            _ => Some(self.to_f64() + other.to_f64()).filter(|sum| sum.is_finite()).map(Self::float),
        }
    }

    /// The difference, on the terms of [`checked_add`](Self::checked_add).
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(match other.0 {
            Repr::Exact { units, decimals } => Self::exact(units.checked_neg()?, decimals),
            Repr::Float(value) => Self::float(-value),
        })
    }

    fn times_another(self, other: Self) -> Self {
        let exact = self.as_exact().zip(other.as_exact());
        let exact = exact.and_then(|((a, ours), (b, theirs))| Self::shortest(a.checked_mul(b)?, ours + theirs));
        exact.unwrap_or_else(|| Self::float(self.to_f64() * other.to_f64()))
    }

    fn shortest(mut units: i128, mut decimals: u8) -> Option<Self> {
        while decimals > 0 && units % 10 == 0 {
            units /= 10;
            decimals -= 1;
        }
        (decimals <= MOST_PRODUCT_DECIMALS).then_some(Self::exact(units, decimals))
    }
}

/// For gamblor's own crates. These may change in any release.
impl Number {
    /// `units` × 10^−`decimals`, where `decimals` is at most [`MOST_PRODUCT_DECIMALS`].
    pub const fn exact(units: i128, decimals: u8) -> Self {
        Self(Repr::Exact { units, decimals })
    }

    /// A number that is summed in `f64`, however short its spelling.
    pub fn float(value: f64) -> Self {
        // Adding zero turns −0 into 0.
        Self(Repr::Float(value + 0.0))
    }

    /// The number in units of 10^−`decimals`, if that is exact and fits.
    pub fn units(self, decimals: u8) -> Option<i128> {
        let (units, own) = self.as_exact()?;
        units.checked_mul(10i128.pow(decimals.checked_sub(own)?.into()))
    }

    /// The sum, or the error that says it is too large.
    #[inline]
    pub fn plus(self, other: Self) -> Result<Self> {
        self.checked_add(other).ok_or_else(|| too_large(format!("{self} + {other}")))
    }

    /// The difference, or the error that says it is too large.
    #[inline]
    pub fn minus(self, other: Self) -> Result<Self> {
        self.checked_sub(other).ok_or_else(|| too_large(format!("{self} - {other}")))
    }

    /// The product: exact if both numbers are and it fits, and else the nearest `f64`. Trailing zeros are dropped,
    /// except that one times a number is that very number.
    #[must_use]
    #[inline]
    pub fn times(self, other: Self) -> Self {
        if other.as_exact() == Some((1, 0)) { self } else { self.times_another(other) }
    }

    /// The quotient, on the terms of [`times`](Self::times).
    #[must_use]
    pub fn over(self, other: Self) -> Self {
        let exact = || {
            let decimals = self.as_exact()?.1.max(other.as_exact()?.1);
            let mut dividend = self.units(decimals)?;
            let divisor = other.units(decimals)?;
            let mut places = 0;
            while dividend.checked_rem(divisor)? != 0 {
                dividend = dividend.checked_mul(10)?;
                places += 1;
            }
            Self::shortest(dividend / divisor, places)
        };
        exact().unwrap_or_else(|| Self::float(self.to_f64() / other.to_f64()))
    }
}

#[cold]
fn too_large(what: impl fmt::Display) -> Error {
    Error::new(ErrorKind::TooLarge, format!("{what} is too large: numbers and their sums must fit in 128 bits"))
}

/// Reads `-12`, `0.25` or `1.5e3`. Thousands marks and decimal commas are the file reader's business.
impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let value = text.parse::<f64>().ok().filter(|_| text.bytes().any(|byte| byte.is_ascii_digit()));
        let value = value.ok_or_else(|| Error::input(format!("\"{text}\" is not a number")))?;
        if value == 0.0 {
            return Ok(Self::ZERO);
        }
        if value.is_infinite() {
            return Err(too_large(text));
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{whole}{fraction}");
        let significant = digits.trim_end_matches('0');
        let exponent = exponent.parse::<i32>().map_err(|_| too_large(text))?;
        let power = i64::from(exponent) + (digits.len() - significant.len()) as i64 - fraction.len() as i64;
        if power < -i64::from(MOST_DECIMALS) {
            // The whole part must fit in 128 bits, even though the number is kept as a double.
            return if value.abs() < i128::MAX as f64 { Ok(Self::float(value)) } else { Err(too_large(text)) };
        }
        let scale = u32::try_from(power.max(0)).ok().and_then(|power| 10i128.checked_pow(power));
        let units = significant.parse::<i128>().ok().zip(scale).and_then(|(units, scale)| units.checked_mul(scale));
        Ok(Self::exact(units.ok_or_else(|| too_large(text))?, (-power).max(0) as u8))
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        format!("{value:e}").parse().unwrap_or(Self::float(value))
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            fn from(value: $integer) -> Self {
                Self::exact(value.into(), 0)
            }
        }
    )*};
}
from_integers!(i32, i64, i128, u32, u64);

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match self.checked_sub(*other).and_then(Self::as_exact) {
            Some((units, _)) => Some(units.cmp(&0)),
            None => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

/// The shortest spelling that reads back as the same number, which is also valid JSON.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Exact { units, decimals: 0 } => units.fmt(f),
            Repr::Exact { units, decimals } => {
                let digits = format!("{:01$}", units.unsigned_abs(), usize::from(decimals) + 1);
                let (whole, fraction) = digits.split_at(digits.len() - usize::from(decimals));
                let spelling = format!("{whole}.{fraction}");
                f.pad_integral(units >= 0, "", spelling.trim_end_matches('0').trim_end_matches('.'))
            }
            Repr::Float(value) if value != 0.0 && !(1e-7..1e21).contains(&value.abs()) => fmt::LowerExp::fmt(&value, f),
            Repr::Float(value) => value.fmt(f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_read_exactly_and_spelt_briefly() {
        let cases = [
            ("-12.50", (-125, 1), "-12.5"),
            ("+1200", (1200, 0), "1200"),
            ("1.5e3", (1500, 0), "1500"),
            ("-.000000001", (-1, 9), "-0.000000001"),
            ("7.0000000000000", (7, 0), "7"),
            ("-0.0", (0, 0), "0"),
            ("9007199254740993", (9007199254740993, 0), "9007199254740993"),
        ];
        for (text, exact, spelling) in cases {
            let number: Number = text.parse().unwrap();
            assert_eq!((number.as_exact(), number.to_string().as_str()), (Some(exact), spelling));
        }
        assert_eq!(Number::exact(1000, 2).to_string(), "10");
        assert_eq!(Number::exact(0, 2).to_string(), "0");
    }

    #[test]
    fn longer_decimals_are_floats() {
        let number: Number = "0.1234567891".parse().unwrap();
        assert_eq!((number.as_exact(), number.to_f64()), (None, 0.1234567891));
    }

    #[test]
    fn a_long_decimal_becomes_the_nearest_float() {
        let float: Number = "252400103555.9803729351".parse().unwrap();
        let exact: Number = float.to_string().parse().unwrap();
        assert_eq!(exact.as_exact(), Some((25240010355598038, 5)));
        assert_eq!((exact.to_f64(), exact), (float.to_f64(), float));
    }

    #[test]
    fn what_is_no_number_or_too_large_is_refused() {
        for text in ["", "5o", "nan", "inf", "1,5", "--1", "1e"] {
            assert_eq!(text.parse::<Number>().unwrap_err().kind(), ErrorKind::Input, "{text}");
        }
        for text in ["1e39", "1e999", &"9".repeat(40), &format!("{}.1234567891", "9".repeat(40))] {
            assert_eq!(text.parse::<Number>().unwrap_err().kind(), ErrorKind::TooLarge, "{text}");
        }
        assert_eq!(Number::from(i128::MAX).checked_add(1.into()), None);
    }

    #[test]
    fn products_and_quotients_are_exact_to_eighteen_places() {
        let tiny = Number::exact(3, 9);
        assert_eq!(Number::from(2.5).times(0.4.into()).as_exact(), Some((1, 0)));
        assert_eq!(tiny.times(tiny).as_exact(), Some((9, 18)));
        assert_eq!(tiny.times(tiny).times(0.5.into()).as_exact(), None);
        assert_eq!(Number::from(-0.7).over(8.into()).as_exact(), Some((-875, 4)));
        assert_eq!(Number::ONE.over(3.into()), Number::float(1.0 / 3.0));
    }

    #[test]
    fn numbers_compare_by_value() {
        assert_eq!(Number::exact(150, 2), Number::from(1.5));
        assert!(Number::from(i128::MAX - 1) < Number::from(i128::MAX));
        assert!(Number::from(i128::MIN) < Number::from(0.5));
    }
}
