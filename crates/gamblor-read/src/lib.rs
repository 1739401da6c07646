//! Files to a [`Table`] and [`Edges`]. It knows no planning.
//!
//! This crate is a part of `gamblor`, and only what `gamblor::read` exports is promised.
//!
//! A `container` gives a file's rows of cells. Then there are three steps, with a type between each: `evidence` on the
//! first rows; the one `layout` that explains them; and the `records` that are read by it. Last, those are put in `steps`.

#![cfg_attr(
    not(all(feature = "xlsx", feature = "parquet")),
    allow(dead_code, reason = "only those formats pass values")
)]

mod about;
mod cell;
mod choices;
mod container;
mod edges;
mod evidence;
mod frame;
mod layout;
mod limits;
mod npy;
mod options;
mod puzzle;
mod records;
mod selection;
mod steps;
#[cfg(test)]
mod tests;
mod view;
mod wording;

use std::io;
use std::path::Path;

pub use choices::{DateOrder, Decimal, Gaps, LabelsAt, Missing, PlacesIn, Repeats};
use container::file::{self, InputFile};
use container::{Container, Wanted, text};
pub use frame::{Frame, FrameColumn, Framed};
use gamblor_table::{Edges, Table};
pub use layout::edges::EdgeColumns;
pub use options::Options;
use records::{COLUMN_BYTES, Records, Scale};
use steps::Timeline;
use wording::*;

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
    text::whole(&InputFile::open(path)?, None)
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
        self.tables([path])
    }

    /// Reads rewards from one file, or from several that are one place each and named by their stems. The steps are
    /// the union of their times. With [`join`](Self::join) or [`place`](Self::place), they are instead parts of one table.
    ///
    /// # Errors
    /// Those of [`table`](Self::table), and if the files' steps are labelled in different ways.
    pub fn tables(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Table> {
        let paths: Vec<_> = paths.into_iter().collect();
        let stem = |path: &Path| match path == Path::new("-") {
            true => self.value.clone().unwrap_or("1".to_owned()),
            false => file::stem(path),
        };
        let stems: Vec<String> = paths.iter().map(|path| stem(path.as_ref())).collect();
        self.of_files(&stems, |at| InputFile::open(paths[at].as_ref()))
    }

    /// Reads rewards as [`tables`](Self::tables) does, from the contents of files, such as the replies of a service.
    /// Each comes with its name, which stands for its path in messages and for its stem as a place.
    ///
    /// # Errors
    /// Those of [`tables`](Self::tables).
    pub fn tables_in_memory(&self, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Table> {
        let names: Vec<String> = files.iter().map(|(name, _)| name.as_ref().to_owned()).collect();
        let open =
            |at: usize| InputFile::spool(names[at].clone(), |file| Ok(io::copy(&mut files[at].1.as_ref(), file)?));
        self.of_files(&names, open)
    }

    /// Reads a file for each of the `stems`, which `open` gives by its index.
    fn of_files(&self, stems: &[String], open: impl Fn(usize) -> Result<InputFile>) -> Result<Table> {
        let are_places = stems.len() > 1 && !self.join && self.place.is_none();
        let sheets =
            if self.sheet.is_empty() { vec![None] } else { self.sheet.iter().map(|name| Some(&**name)).collect() };
        let (mut files, mut names, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for at in 0..stems.len() {
            // Parts of one series are all the place that the first is.
            let stem = &stems[if self.join { 0 } else { at }];
            let (file, mut parts) = (open(at)?, Vec::new());
            for &name in &sheets {
                let (input, wanted) = self.unpacked(file.twin()?, name, false)?;
                match self.unlabelled(&input)? {
                    Some(table) if stems.len() * sheets.len() == 1 => return view::apply(table, self),
                    Some(_) => {
                        return Err(input.refuse("an array or a puzzle holds all of its places, so give it alone"));
                    }
                    None => {}
                }
                let container = Container::open(&input, wanted)?;
                let head = container.head()?;
                if let Some(name) = name.filter(|_| head.is_empty() && sheets.len() > 1) {
                    notes.push(say!("{}: \"{name}\" is empty", input.name));
                    continue;
                }
                let columns = head.iter().map(|row| row.row().len() as u64).max().unwrap_or(0);
                self.afford(columns * COLUMN_BYTES + container.about.held).at(&input.name)?;
                let layout = layout::decide(&head, &container.about, self, are_places)?;
                drop(head);
                parts.push(Records::read(&container, &layout, stem, None)?);
                names.extend(layout.names.into_iter().filter(|_| !self.keep.is_empty()));
            }
            if parts.is_empty() {
                return Err(file.refuse("its tables are all empty"));
            }
            files.push(Records::of_several(parts, false, self)?);
        }
        let mut records = Records::of_several(files, are_places, self)?;
        records.notes.extend(notes);
        self.check_keep(&records, &names)?;
        records.choose_places(self)?;
        let timeline = Timeline::of(&mut records, self)?;
        steps::table(records, timeline, self)
    }

    /// Reads edges from a file, or from standard input if the path is `-`: a table of `source,target` with an
    /// optional `cost` and `duration`, or a square matrix of 0 and 1 with names on both sides.
    ///
    /// Of the options, only [`encoding`](Self::encoding), [`decimal`](Self::decimal) and the resources apply.
    ///
    /// # Errors
    /// Those of [`table`](Self::table). Names are checked when a `Problem` is made.
    pub fn edges(&self, path: impl AsRef<Path>) -> Result<Edges> {
        let (encoding, resources) = (self.encoding.clone(), self.resources.clone());
        let options = Self { encoding, decimal: self.decimal, resources, ..Self::new() };
        let (input, wanted) = options.unpacked(InputFile::open(path.as_ref())?, None, true)?;
        edges::read(&Container::open(&input, wanted)?, &options)
    }

    /// The file within any archive, and what is still to be looked for in that.
    #[cfg_attr(not(feature = "zip"), expect(unused_mut))]
    fn unpacked<'a>(
        &'a self,
        file: InputFile,
        mut sheet: Option<&'a str>,
        edges: bool,
    ) -> Result<(InputFile, Wanted<'a>)> {
        #[cfg(feature = "zip")]
        let file = container::archive::unpack(file, &mut sheet, self)?;
        Ok((file, Wanted { edges, is_header_of_edges: layout::edges::is_header, sheet, options: self }))
    }

    /// The table of an array or a puzzle, if the file is either.
    fn unlabelled(&self, input: &InputFile) -> Result<Option<Table>> {
        let magic = input.bytes(0, 8)?;
        let is_binary = magic.starts_with(b"PK\x03\x04") || magic.starts_with(b"PAR1");
        let (table, form) = if magic.starts_with(npy::MAGIC) {
            (npy::read(input.rewound()?, self.places_in == Some(PlacesIn::Rows)).at(&input.name)?, "an array")
        } else if !is_binary && puzzle::is_in(&text::sample(input, self, PUZZLE_SEARCH)?) {
            (puzzle::read(&text::whole(input, Some(self))?, &input.name)?, "a puzzle")
        } else {
            return Ok(None);
        };
        match self.first_given(&["time", "place", "value", "rows", "na"]) {
            Some(option) => Err(fault!("it is {form}, to which {} does not apply", option).at(&input.name)),
            None => Ok(Some(table)),
        }
    }

    /// Refuses a name in `keep` that no row or column has.
    fn check_keep(&self, records: &Records, columns: &[String]) -> Result<()> {
        let labels = if let Scale::Text(labels) = &records.scale { Some(labels) } else { None };
        let names = columns.iter().chain(&records.places).chain(&records.left_out).chain(labels.into_iter().flatten());
        let find = |wanted| selection::all("keep", "row or column", wanted, &Vec::from_iter(names.clone()));
        self.keep.iter().try_for_each(|wanted| find(wanted).map(drop))
    }
}
