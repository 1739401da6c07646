//! A case and its answer, and how each is read and written.

use std::fmt;

use crate::reader::{CaseReader, InputField};
use crate::{Error, Whole};

/// Below the modulus, so that M! has an inverse.
const SYMBOLS: InputField = InputField::new("M, the number of symbols,", 1, 1_000_000_000);
const EXACT_LENGTH: InputField = InputField::new("for an exact answer, N", 1, 10_000);

fn length_for(symbols: u64) -> InputField {
    InputField::new("N, the length,", symbols, u64::MAX)
}

/// The number of symbols and the length of the password.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Case {
    pub(super) symbols: u64,
    pub(super) length: u64,
    pub(super) exact: bool,
}

impl Case {
    /// Asks for the count mod 10⁹+7.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless 1 ≤ symbols ≤ length, and symbols ≤ 10⁹.
    pub fn new(symbols: u64, length: u64) -> Result<Self, Error> {
        Ok(Self { symbols: SYMBOLS.check(symbols)?, length: length_for(symbols).check(length)?, exact: false })
    }

    /// Asks for the whole count.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless 1 ≤ symbols ≤ length ≤ 10,000.
    pub fn exact(symbols: u64, length: u64) -> Result<Self, Error> {
        Ok(Self { exact: true, ..Self::new(symbols, EXACT_LENGTH.check(length)?)? })
    }

    /// The machine words in the largest number that is worked with.
    pub(super) fn words(&self) -> f64 {
        if self.exact { 1.0 + self.length as f64 * (self.symbols as f64).log2() / 64.0 } else { 1.0 }
    }
}

/// The count and its two factors, all mod 10⁹+7 unless the case is exact. It displays as the count.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The number of passwords.
    pub passwords: Whole,
    /// M!, the orders in which the symbols can first appear.
    pub orders: Whole,
    /// The Stirling number S(N, M): the passwords whose symbols first appear in one given order.
    pub stirling: Whole,
}

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    let symbols = input.number(SYMBOLS)?;
    Case::new(symbols, input.number(length_for(symbols))?)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.symbols, self.length)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.passwords.fmt(f)
    }
}
