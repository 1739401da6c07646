//! The catalogue: a folder a problem, all alike.
//!
//! | file | holds |
//! |---|---|
//! | `README.md` | the page that `gamblor explain` prints |
//! | `mod.rs` | the facts about it, and the witness |
//! | `case.rs` | the case and the answer, and how each is read and written |
//! | `approaches.rs` | the ways to solve it, slowest first |
//! | `inputs.rs` | random cases, corner cases, and how a case shrinks |
//! | `mistakes.rs` | plausible wrong solutions, each with a hint |
//! | `tests.rs` | each approach against the most naive, and each witness replayed |

pub mod coin_change;
pub mod copying_books;
pub mod fibonacci;
pub mod gamblor;
pub mod hex;
pub mod kingdom_rush;
pub mod osmos;
pub mod parentheses_order;
pub mod password_attacker;
