//! Files to a [`Table`] and [`Edges`]. It knows no planning.
//!
//! This crate is a part of `gamblor`, and only what `gamblor::read` exports is promised.

// A table passes through four stages: `container` gives rows of cells, `layout` finds the table among them, `gather`
// types its numbers and times, and `arrange` puts them in steps.
#[cfg(feature = "zip")]
mod archive;
mod arrange;
mod cell;
mod choices;
mod container;
mod edges;
mod file;
mod gather;
mod layout;
mod limits;
mod npy;
mod options;
mod puzzle;
mod selection;
#[cfg(test)]
mod tests;
mod text;
mod timed;
mod view;

use std::path::Path;

pub use choices::{DateOrder, Decimal, Gaps, Missing, PlacesIn, Repeats};
pub use options::Options;

use arrange::Timeline;
use container::Purpose;
use file::Input;
use gather::Records;

use gamblor_table::{Edges, Error, Message, Result, Table};

/// A puzzle's first row is looked for in this many bytes.
const PUZZLE_SEARCH: u64 = 1 << 20;

/// Reads rewards with no options: see [`Options::table`].
///
/// # Errors
/// Those of [`Options::table`].
pub fn table(path: impl AsRef<Path>) -> Result<Table> {
    Options::new().table(path)
}

/// Reads edges with no options: see [`Options::edges`].
///
/// # Errors
/// Those of [`Options::edges`].
pub fn edges(path: impl AsRef<Path>) -> Result<Edges> {
    Options::new().edges(path)
}

/// Reads puzzle text: `wins1 = [53, -84, …]` for each place, and perhaps `adj = [[1, 1, 0, …], …]`.
///
/// # Errors
/// If there are no such rows, they differ in length, or something in them is not a number.
pub fn puzzle(text: &str) -> Result<Table> {
    puzzle::read(text, "the puzzle")
}

/// The whole of a text file, or of standard input if the path is `-`.
pub fn text(path: &Path) -> Result<String> {
    text::unicode(&Input::open(path)?)
}

impl Options {
    /// Reads rewards from a file, or from standard input if the path is `-`.
    ///
    /// A `.npy` file is mapped and not read, so it must not change while the table is in use. Any other is read in
    /// one pass, into 4 bytes a number where they fit.
    ///
    /// # Errors
    /// [`Input`](gamblor_table::ErrorKind::Input), with the file, the line and the cause, if the file is malformed or can be
    /// read in two ways; [`TooLarge`](gamblor_table::ErrorKind::TooLarge) if it passes a limit or the memory at hand;
    /// [`Io`](gamblor_table::ErrorKind::Io); and [`Cancelled`](gamblor_table::ErrorKind::Cancelled) from the watcher.
    pub fn table(&self, path: impl AsRef<Path>) -> Result<Table> {
        let input = self.open(path.as_ref())?;
        if let Some(table) = self.unlabelled(&input)? {
            return view::apply(table, self);
        }
        self.arranged(self.records(&input, path.as_ref(), false)?)
    }

    /// Reads rewards from one file, or from several that are one place each and named by their stems. The steps are
    /// the union of their times. With [`place`](Self::place), they are instead parts of one long table.
    ///
    /// # Errors
    /// Those of [`table`](Self::table), and if the files' steps are labelled in different ways.
    pub fn tables(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Table> {
        let paths: Vec<_> = paths.into_iter().collect();
        let read = |path: &Path| {
            let input = self.open(path)?;
            match self.unlabelled(&input)? {
                Some(_) => Err(input.refuse("an array or a puzzle holds all of its places, so give it alone")),
                None => self.records(&input, path, true),
            }
        };
        match &paths[..] {
            [] => Err(Error::input("no file was given")),
            [only] => self.table(only),
            [first, others @ ..] => {
                let mut records = named_notes(read(first.as_ref())?);
                others.iter().try_for_each(|path| records.merge(named_notes(read(path.as_ref())?)))?;
                records.note_headings();
                self.arranged(records)
            }
        }
    }

    /// Reads edges from a file, or from standard input if the path is `-`: a table of `source,target` with an
    /// optional `cost` and `duration`, or a square matrix of 0 and 1 with names on both sides.
    ///
    /// Of the options, only [`encoding`](Self::encoding), [`decimal`](Self::decimal) and the resources apply.
    ///
    /// # Errors
    /// Those of [`table`](Self::table). Names are checked when a `Problem` is made.
    pub fn edges(&self, path: impl AsRef<Path>) -> Result<Edges> {
        let options = Self { sheet: None, ..self.clone() };
        let input = options.open(path.as_ref())?;
        edges::read(&*container::open(&input, &options, Purpose::Edges)?, &options)
    }

    fn open(&self, path: &Path) -> Result<Input> {
        let input = Input::open(path)?;
        #[cfg(feature = "zip")]
        let input = archive::unpack(input, self)?;
        Ok(input)
    }

    /// The table of an array or a puzzle, if the file is either.
    fn unlabelled(&self, input: &Input) -> Result<Option<Table>> {
        let magic = input.magic()?;
        let (table, form) = if magic.starts_with(npy::MAGIC) {
            let transposed = self.places_in == Some(PlacesIn::Rows);
            (npy::read(input.rewound()?, transposed).map_err(|error| error.at(&input.name))?, "an array")
        } else if !magic.starts_with(b"PK\x03\x04")
            && !magic.starts_with(b"PAR1")
            && puzzle::is_in(&text::sample(input, self, PUZZLE_SEARCH)?)
        {
            (puzzle::read(&text::whole(input, self)?, &input.name)?, "a puzzle")
        } else {
            return Ok(None);
        };
        let columns = [("time", &self.time), ("place", &self.place), ("value", &self.value)];
        match columns.iter().find(|(_, column)| column.is_some()) {
            Some((option, _)) => {
                Err(Error::worded(|shell| format!("it is {form}, which has no columns for {}", shell.option(option)))
                    .at(&input.name))
            }
            None => Ok(Some(table)),
        }
    }

    fn records(&self, input: &Input, path: &Path, one_of_several: bool) -> Result<Records> {
        let stem = if path == Path::new("-") { self.value.clone().unwrap_or("1".to_owned()) } else { file::stem(path) };
        gather::file(&*container::open(input, self, Purpose::Rewards)?, self, &stem, one_of_several)
    }

    fn arranged(&self, mut records: Records) -> Result<Table> {
        records.choose_places(self)?;
        let timeline = Timeline::of(&mut records, self)?;
        arrange::table(records, timeline, self)
    }
}

/// Makes each note say which of several files it is about.
fn named_notes(mut records: Records) -> Records {
    let name = &records.files[0].1.name;
    records.notes =
        records.notes.iter().map(|note| Message::new(|shell| format!("{name}: {}", note.text(shell)))).collect();
    records
}
