//! Hex: who has won on this board, and could a game have led to it?

mod approaches;
mod inputs;
mod mistakes;
mod stones;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{CUT_VERTICES, REMOVAL};

use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::error::quoted;
use crate::reader::{CaseReader, InputField, joined};
use crate::technique::Family;
use crate::{Approach, Error, Size};

const SIDE: InputField = InputField::new("N, the side of the board,", 1, 10_000);

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// One of the two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    /// Joins top to bottom.
    Red,
    /// Joins left to right.
    Blue,
}

impl Player {
    const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    fn stone(self) -> u8 {
        b"RB"[self as usize]
    }

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    side: usize,
    /// `R`, `B` or `.`, row by row.
    cells: Vec<u8>,
}

impl Case {
    /// A board from its rows, such as `["R.", "BR"]`.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is a square of `R`, `B` and `.` with a side from 1 to 10,000.
    pub fn new(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let side = SIDE.check(rows.len() as u64)? as usize;
        let mut cells = Vec::new();
        for row in rows.iter().map(AsRef::as_ref) {
            check_row(row, side)?;
            cells.extend(row.bytes());
        }
        Ok(Self { side, cells })
    }

    fn count(&self, player: Player) -> usize {
        self.cells.iter().filter(|&&cell| cell == player.stone()).count()
    }

    /// Each row is half a cell further right, so that neighbours touch.
    fn draw(&self, chain: &[Cell], last: Option<Cell>) -> String {
        let mut marks: Vec<u8> = self.cells.to_ascii_lowercase();
        chain.iter().for_each(|(row, column)| marks[row * self.side + column].make_ascii_uppercase());
        last.inspect(|(row, column)| marks[row * self.side + column] = b'*');
        let line = |(indent, row): (usize, &[u8])| {
            format!("{}{}\n", " ".repeat(indent), joined(row.iter().map(|&mark| char::from(mark)), " "))
        };
        marks.chunks(self.side).enumerate().map(line).collect()
    }
}

fn check_row(row: &str, side: usize) -> Result<(), Error> {
    if let Some(bad) = row.chars().find(|cell| !matches!(cell, 'R' | 'B' | '.')) {
        return Err(Error::Invalid(format!("a cell must be `R`, `B` or `.`, not {}", quoted(&bad.to_string()))));
    }
    if row.len() != side {
        return Err(Error::Invalid(format!("a row of this board has length {side}, but this one has {}", row.len())));
    }
    Ok(())
}

/// The state of a board. The last three display as `Impossible`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Neither player has joined their sides.
    NobodyWins,
    /// A player has just won.
    Wins {
        /// The winner.
        player: Player,
        /// Neighbouring stones from one of their sides to the other.
        chain: Vec<Cell>,
        /// A stone that every such chain passes through, so that it may have been played last.
        last: Cell,
    },
    /// The counts of stones differ by more than one.
    UnevenCounts,
    /// This player has joined their sides but has fewer stones, so the other moved after the game was over.
    WinnerHasFewer(Player),
    /// This player's sides stay joined whichever stone is taken away, so the game was over before their last move.
    JoinedTwice(Player),
}

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "hex",
        page: include_str!("README.md"),
        techniques: &[
            Family::Graphs.with("traversal"),
            Family::Graphs.with("connectivity"),
            Family::DataStructures.with("queues"),
            Family::DataStructures.with("stacks"),
        ],
        layout: CaseFormat::Numbered,
        speed_hints: [1, 3, 4],
        quiz: Key {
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

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        let side = input.number(SIDE)?;
        let rows = input.list(side, "rows", |input| {
            // A row may have spaces between its cells, as in a drawing.
            let mut row = input.token("a row")?.to_owned();
            while row.len() < side as usize && !input.at_end_of_line() {
                row += input.token("a cell")?;
            }
            check_row(&row, side as usize).map(|()| row)
        })?;
        Self::new(&rows)
    }

    fn witness(&self, answer: &Answer) -> String {
        let counts = format!("Red's stones number {} and Blue's {}", self.count(Player::Red), self.count(Player::Blue));
        let chain_of = |player| stones::Stones::of(self, player).chain().unwrap_or_default();
        let (chain, last, reason) = match *answer {
            Answer::NobodyWins => (vec![], None, "no chain joins either player's sides".to_owned()),
            Answer::UnevenCounts => (vec![], None, format!("{counts}, but the players take turns")),
            Answer::WinnerHasFewer(player) => (
                chain_of(player),
                None,
                format!("{counts}, so {:?} moved after the chain in capitals won", player.other()),
            ),
            Answer::JoinedTwice(player) => {
                (chain_of(player), None, format!("no one stone breaks every join, so {player:?} moved after winning"))
            }
            Answer::Wins { ref chain, last: (row, column), .. } => {
                let place = format!("row {}, column {}", row + 1, column + 1);
                (
                    chain.clone(),
                    Some((row, column)),
                    format!("the chain is in capitals, and * ({place}) may be the last stone"),
                )
            }
        };
        self.draw(&chain, last) + &reason
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.side, joined(self.cells.chunks(self.side).map(String::from_utf8_lossy), "\n"))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NobodyWins => f.pad("Nobody wins"),
            Self::Wins { player, .. } => write!(f, "{player:?} wins"),
            Self::UnevenCounts | Self::WinnerHasFewer(_) | Self::JoinedTwice(_) => f.pad("Impossible"),
        }
    }
}
