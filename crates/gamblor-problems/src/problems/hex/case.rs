//! A case and its answer, and how each is read and written.

use std::fmt;

use crate::Error;
use crate::error::quoted;
use crate::reader::{CaseReader, InputField, joined};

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
    pub(super) const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub(super) fn stone(self) -> u8 {
        b"RB"[self as usize]
    }

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) side: usize,
    /// `R`, `B` or `.`, row by row.
    pub(super) cells: Vec<u8>,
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

    pub(super) fn count(&self, player: Player) -> usize {
        self.cells.iter().filter(|&&cell| cell == player.stone()).count()
    }

    /// Each row is half a cell further right, so that neighbours touch.
    pub(super) fn draw(&self, chain: &[Cell], last: Option<Cell>) -> String {
        let mut marks: Vec<u8> = self.cells.to_ascii_lowercase();
        for (row, column) in chain {
            marks[row * self.side + column].make_ascii_uppercase();
        }
        if let Some((row, column)) = last {
            marks[row * self.side + column] = b'*';
        }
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

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    let side = input.number(SIDE)?;
    let rows = input.list(side, "rows", |input| {
        // A row may have spaces between its cells, as in a drawing.
        let mut row = input.token("a row")?.to_owned();
        while row.len() < side as usize && !input.at_end_of_line() {
            row += input.token("a cell")?;
        }
        check_row(&row, side as usize).map(|()| row)
    })?;
    Case::new(&rows)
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
