//! Hex: who has won on this board, and could a game have led to it?

mod approaches;
mod case;
mod inputs;
mod mistakes;
mod stones;
#[cfg(test)]
mod tests;

pub use approaches::{CUT_VERTICES, REMOVAL};
pub use case::{Answer, Case, Cell, Player};

use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "hex",
        page: include_str!("README.md"),
        techniques: &[
            Family::Graphs.with("traversal"),
            Family::Graphs.with("connectivity"),
            Family::DataStructures.with("queues"),
            Family::DataStructures.with("stacks"),
        ],
        format: CaseFormat::Numbered,
        speed_hints: [1, 3, 4],
        quiz: QuizKey {
            families: &[Family::Graphs],
            size: Size::Huge,
            ideas: &[
                "take away each stone in turn, and search again",
                "find the stones that every chain needs, in one search",
            ],
            too_slow: 1,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[REMOVAL, CUT_VERTICES];

    from_this_folder!();

    fn witness(&self, answer: &Answer) -> String {
        let counts = format!("Red's stones number {} and Blue's {}", self.count(Player::Red), self.count(Player::Blue));
        let chain_of = |player| stones::Stones::of(self, player).chain().unwrap_or_default();
        let board = match *answer {
            Answer::NobodyWins | Answer::UnevenCounts => self.draw(&[], None),
            Answer::WinnerHasFewer(player) | Answer::JoinedTwice(player) => self.draw(&chain_of(player), None),
            Answer::Wins { ref chain, last, .. } => self.draw(chain, Some(last)),
        };
        let reason = match *answer {
            Answer::NobodyWins => "no chain joins either player's sides".to_owned(),
            Answer::UnevenCounts => format!("{counts}, but the players take turns"),
            Answer::WinnerHasFewer(player) => {
                format!("{counts}, so {:?} moved after the chain in capitals won", player.other())
            }
            Answer::JoinedTwice(player) => format!("no one stone breaks every join, so {player:?} moved after winning"),
            Answer::Wins { last: (row, column), .. } => {
                format!(
                    "the chain is in capitals, and * (row {}, column {}) may be the last stone",
                    row + 1,
                    column + 1
                )
            }
        };
        board + &reason
    }
}
