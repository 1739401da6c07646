//! A convention that a file follows throughout, such as its decimal mark, learnt while the file streams by.

use crate::wording::*;

/// Which of two conventions holds. Cells that read either way follow the guess, and a cell that reads only one way
/// proves it or overturns it.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    choice: usize,
    /// Why the choice is certain: the cell that showed it, or nothing if an option said so.
    proof: Option<Option<String>>,
    /// The first cell that was read by the guess alone, and its line.
    doubt: Option<(String, u64)>,
    overturned: bool,
}

impl Guess {
    pub(crate) fn new(stated: Option<usize>, likely: usize) -> Self {
        Self { choice: stated.unwrap_or(likely), proof: stated.map(|_| None), doubt: None, overturned: false }
    }

    pub(crate) fn choice(&self) -> usize {
        self.choice
    }

    pub(crate) fn is_certain(&self) -> bool {
        self.proof.is_some()
    }

    /// The first cell that reads either way and its line, unless something has settled the matter.
    pub(crate) fn doubt(&self) -> Option<&(String, u64)> {
        self.doubt.as_ref().filter(|_| !self.is_certain())
    }

    /// Whether cells have been read the wrong way, so that the file must be read again.
    pub(crate) fn is_overturned(&self) -> bool {
        self.overturned
    }

    /// What is known, for reading the file again.
    pub(crate) fn for_rereading(&self) -> Self {
        Self { doubt: None, overturned: false, ..self.clone() }
    }

    /// Picks one of a cell's readings, of which there is at least one.
    ///
    /// `Err` if it goes against what is certain, with the cell that made it so, in quotes.
    pub(crate) fn choose<T: Copy + PartialEq>(
        &mut self,
        readings: [Option<T>; 2],
        cell: &str,
        line: u64,
    ) -> Result<T, Option<String>> {
        match readings {
            _ if self.is_certain() => {}
            [Some(one), Some(other)] if one != other && self.doubt.is_none() => {
                self.doubt = Some((cell.to_owned(), line))
            }
            [Some(_), Some(_)] => {}
            [first, _] => {
                let shown = usize::from(first.is_none());
                self.overturned = shown != self.choice && self.doubt.is_some();
                self.choice = shown;
                self.proof = Some(Some(quoted(cell)));
            }
        }
        readings[self.choice].ok_or_else(|| self.proof.clone().flatten())
    }
}
