//! Coin Change: the fewest coins that add up to a target.

mod approaches;
mod greedy;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;

pub use approaches::{BOTTOM_UP, MEMOISED, RECURSION, RESIDUES};

use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::reader::{CaseReader, InputField, joined};
use crate::technique::Family;
use crate::{Approach, Error, Size};

const COUNT_OR_AMOUNT: InputField = InputField::new("the number of coins, or a bare amount,", 0, TARGET_LIMIT);
const COUNT: InputField = InputField::new("the number of coins", 1, u64::MAX);
const TARGET: InputField = InputField::new("the target", 0, TARGET_LIMIT);
const COIN: InputField = InputField::new("a coin", 1, TARGET_LIMIT);
const TARGET_LIMIT: u64 = i64::MAX as u64;
const USUAL_COINS: [u64; 4] = [1, 5, 10, 25];

/// The values of the coins, and the amount to make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    coins: Vec<u64>,
    target: u64,
    /// Whether it is written as a bare amount.
    bare: bool,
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

    fn bare(target: u64) -> Self {
        Self { coins: USUAL_COINS.to_vec(), target, bare: true }
    }

    /// The different values up to `most`, largest first.
    fn coins_up_to(&self, most: u64) -> Vec<u64> {
        let mut coins: Vec<u64> = self.coins.iter().copied().filter(|&coin| coin <= most).collect();
        coins.sort_unstable_by(|a, b| b.cmp(a));
        coins.dedup();
        coins
    }

    fn usable(&self) -> Vec<u64> {
        self.coins_up_to(self.target)
    }
}

/// How many there are of each value.
type Purse = BTreeMap<u64, u64>;

/// It displays as the number of coins, or `-1`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How many coins of each value to take, if the target can be made.
    pub coins: Option<BTreeMap<u64, u64>>,
}

impl Answer {
    fn sum(&self) -> String {
        match &self.coins {
            None => "no sum of these coins".to_owned(),
            Some(purse) if purse.is_empty() => "no coins".to_owned(),
            Some(purse) => {
                joined(purse.iter().rev().map(|(coin, count)| format!("{count} × {coin}")), " + ").to_string()
            }
        }
    }
}

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "coin-change",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.at_large(),
            Family::DynamicProgramming.at_large(),
            Family::Graphs.with("shortest paths"),
            Family::NumberTheory.with("residues"),
        ],
        layout: CaseFormat::Single,
        speed_hints: [2, 3, 4],
        quiz: Key {
            families: &[Family::DynamicProgramming, Family::Graphs],
            size: Size::Large,
            ideas: &[
                "try each coin as the last, and recurse on the rest",
                "the same, remembering each amount",
                "fill a table of amounts from 0 up",
                "shortest paths over remainders, or a table for small targets",
            ],
            too_slow: 1,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[RECURSION, MEMOISED, BOTTOM_UP, RESIDUES];

    from_this_folder!();

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        let first = input.number(COUNT_OR_AMOUNT)?;
        if input.at_end() {
            return Ok(Self::bare(first));
        }
        let (count, target) = (COUNT.check(first)?, input.number(TARGET)?);
        Self::new(input.list(count, "coins", |input| input.number(COIN))?, target)
    }

    fn without_pitfall(&self) -> Option<(Self, &'static str)> {
        let hint = "The input may be one bare amount. That is the target, and the coins are then 1, 5, 10 and 25.";
        self.bare.then(|| (Self { bare: false, ..self.clone() }, hint))
    }

    fn witness(&self, answer: &Answer) -> String {
        format!("{} is {}\n{}", self.target, answer.sum(), greedy::verdict(self))
    }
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
