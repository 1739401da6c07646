//! Classic contest problems, each solved by several approaches, and a judge for anyone else's solution.
//!
//! By name, on the text that a judge would supply:
//!
//! ```
//! let osmos = gamblor_problems::Problem::named("osmos")?;
//! let input = osmos.read("1\n2 4\n8 8 8 8\n")?;
//! assert_eq!(input.solve(osmos.fastest())?.output(), "Case #1: 3\n");
//! # Ok::<(), gamblor_problems::Error>(())
//! ```
//!
//! Or on typed input. Each problem is a module with a `Case`, an `Answer`, and one [`Approach`] for each way to get
//! from one to the other:
//!
//! ```
//! use gamblor_problems::osmos::{Case, GREEDY, Operation};
//!
//! let answer = GREEDY.solve(&Case::new(2, vec![1, 100])?)?;
//! assert_eq!(answer.operations, [Operation::Remove(100)]);
//! # Ok::<(), gamblor_problems::Error>(())
//! ```

#![allow(unexpected_cfgs, reason = "`inventory::submit!` names systems that older compilers do not know")]

mod any_case;
mod approach;
mod arithmetic;
mod definition;
mod error;
mod estimate;
mod input;
pub mod judge;
mod problem;
mod problems;
mod quiz;
mod random;
mod reader;
mod shrink;
mod size;
mod technique;
#[cfg(test)]
mod tests;
mod workings;

pub use approach::Approach;
pub use arithmetic::Whole;
pub use error::Error;
pub use input::{Input, Solution};
pub use problem::Problem;
pub use problems::*;
pub use quiz::{Choice, Question};
pub use size::Size;
pub use technique::{GUIDE, Technique};
