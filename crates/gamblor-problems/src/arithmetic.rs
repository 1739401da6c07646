//! Counts that outgrow a machine word: kept whole, or as a remainder.

use std::fmt;
use std::ops::{Add, Div, Mul, Sub};
use std::str::FromStr;

use dashu_int::UBig;

use crate::Error;
use crate::error::quoted;

pub(crate) const MODULUS: u64 = 1_000_000_007;
/// The hint for a program that uses one of the other moduli that contests like.
pub(crate) const OTHER_MODULUS: &str = "That is the remainder for another modulus. It is 1000000007, with eight zeros.";

/// A whole number of any size. It prints and parses in decimal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Whole(pub(crate) UBig);

impl From<u64> for Whole {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl FromStr for Whole {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('+').unwrap_or(text);
        let number = digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok()).flatten();
        number.map(Self).ok_or_else(|| Error::Invalid(format!("{} is not a whole number", quoted(text))))
    }
}

impl fmt::Display for Whole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Lets one function count exactly or mod 10⁹+7. Callers subtract only the smaller from the larger, and divide only
/// where it comes out even.
pub(crate) trait Count:
    Clone + From<u64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn power(self, exponent: u64) -> Self;
    fn whole(self) -> Whole;
}

impl Count for UBig {
    fn power(self, exponent: u64) -> Self {
        self.pow(exponent as usize)
    }

    fn whole(self) -> Whole {
        Whole(self)
    }
}

/// A number mod 10⁹+7.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Residue(u64);

impl Residue {
    /// The modulus is prime, so this follows from Fermat's little theorem.
    fn inverse(self) -> Self {
        self.power(MODULUS - 2)
    }
}

impl Count for Residue {
    fn power(mut self, mut exponent: u64) -> Self {
        // By Fermat's little theorem, powers from the first on repeat every MODULUS − 1.
        if exponent >= MODULUS {
            exponent = (exponent - 1) % (MODULUS - 1) + 1;
        }
        let mut product = Self(1);
        while exponent > 0 {
            if exponent % 2 == 1 {
                product = product * self;
            }
            self = self * self;
            exponent /= 2;
        }
        product
    }

    fn whole(self) -> Whole {
        self.0.into()
    }
}

impl From<u64> for Residue {
    fn from(number: u64) -> Self {
        Self(number % MODULUS)
    }
}

impl Add for Residue {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from(self.0 + other.0)
    }
}

impl Sub for Residue {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from(self.0 + MODULUS - other.0)
    }
}

impl Mul for Residue {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::from(self.0 * other.0)
    }
}

impl Div for Residue {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        self.mul(other.inverse())
    }
}
