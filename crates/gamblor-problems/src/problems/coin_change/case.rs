//! A case and its answer, and how each is read and written.

use std::collections::BTreeMap;
use std::fmt;

use crate::Error;
use crate::reader::{CaseReader, InputField, joined};

const COUNT_OR_AMOUNT: InputField = InputField::new("the number of coins, or a bare amount,", 0, TARGET_LIMIT);
const COUNT: InputField = InputField::new("the number of coins", 1, u64::MAX);
const TARGET: InputField = InputField::new("the target", 0, TARGET_LIMIT);
const COIN: InputField = InputField::new("a coin", 1, TARGET_LIMIT);
const TARGET_LIMIT: u64 = i64::MAX as u64;
const USUAL_COINS: [u64; 4] = [1, 5, 10, 25];

/// The values of the coins, and the amount to make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) coins: Vec<u64>,
    pub(super) target: u64,
    /// Whether it is written as a bare amount.
    pub(super) bare: bool,
}

impl Case {
    /// A case from the coins' values, in any order, and the target.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no coins, a coin is 0, or a number is 2⁶³ or more.
    pub fn new(coins: Vec<u64>, target: u64) -> Result<Self, Error> {
        COUNT.check(coins.len() as u64)?;
        COIN.check_all(&coins)?;
        Ok(Self { coins, target: TARGET.check(target)?, bare: false })
    }

    pub(super) fn bare(target: u64) -> Self {
        Self { coins: USUAL_COINS.to_vec(), target, bare: true }
    }

    /// The different values up to `most`, largest first.
    pub(super) fn coins_up_to(&self, most: u64) -> Vec<u64> {
        let mut coins: Vec<u64> = self.coins.iter().copied().filter(|&coin| coin <= most).collect();
        coins.sort_unstable_by(|a, b| b.cmp(a));
        coins.dedup();
        coins
    }

    pub(super) fn usable(&self) -> Vec<u64> {
        self.coins_up_to(self.target)
    }
}

/// How many there are of each value.
pub(super) type Purse = BTreeMap<u64, u64>;

/// It displays as the number of coins, or `-1`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How many coins of each value to take, if the target can be made.
    pub coins: Option<BTreeMap<u64, u64>>,
}

impl Answer {
    pub(super) fn sum(&self) -> String {
        match &self.coins {
            None => "no sum of these coins".to_owned(),
            Some(purse) if purse.is_empty() => "no coins".to_owned(),
            Some(purse) => {
                joined(purse.iter().rev().map(|(coin, count)| format!("{count} × {coin}")), " + ").to_string()
            }
        }
    }
}

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    let first = input.number(COUNT_OR_AMOUNT)?;
    if input.at_end() {
        return Ok(Case::bare(first));
    }
    let count = COUNT.check(first)?;
    let target = input.number(TARGET)?;
    Case::new(input.list(count, "coins", |input| input.number(COIN))?, target)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bare {
            return self.target.fmt(f);
        }
        write!(f, "{} {}\n{}", self.coins.len(), self.target, joined(&self.coins, " "))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.coins {
            Some(purse) => purse.values().sum::<u64>().fmt(f),
            None => f.pad("-1"),
        }
    }
}
