//! Reading whole files: the steps in order.

use std::io;
use std::path::Path;

use gamblor_table::{Edges, Table};

use crate::cell::is_text;
use crate::container::file::{self, InputFile};
use crate::container::{self, Request, text};
use crate::records::{COLUMN_BYTES, KeyKind, Records};
use crate::wording::*;
use crate::{Options, PlacesIn, edges, infer, npy, puzzle, selection, steps, view};

/// A puzzle's first row is looked for in this many bytes.
const PUZZLE_SEARCH: u64 = 1 << 20;

/// What is kept of the tables beside their records.
#[derive(Default)]
struct Gathered {
    /// For checking the names in `keep`.
    column_names: Vec<String>,
    notes: Vec<Message>,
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
        let mut gathered = Gathered::default();
        let mut files = Vec::new();
        for at in 0..stems.len() {
            // Parts of one series are all the place that the first is.
            let stem = &stems[if self.join { 0 } else { at }];
            let file = open(at)?;
            let mut parts = Vec::new();
            for sheet in self.sheets() {
                let (input, request) = self.unpacked(file.twin()?, sheet, false)?;
                if let Some(table) = self.array_or_puzzle(&input)? {
                    let is_alone = stems.len() == 1 && self.sheet.len() <= 1;
                    let refusal = || input.refuse("an array or a puzzle holds all of its places, so give it alone");
                    return if is_alone { view::apply(table, self) } else { Err(refusal()) };
                }
                parts.extend(self.records(&input, request, stem, are_places, &mut gathered)?);
            }
            let may_be_empty = self.join && (!files.is_empty() || at + 1 < stems.len());
            if !parts.is_empty() {
                files.push(Records::of_several(parts, false, self)?);
            } else if !may_be_empty {
                return Err(file.refuse("the table is empty, as are any other parts of it"));
            }
        }
        let mut records = Records::of_several(files, are_places, self)?;
        records.notes.extend(gathered.notes);
        self.check_keep(&records, &gathered.column_names)?;
        records.choose_places(self)?;
        let timeline = steps::timeline(&mut records, self)?;
        steps::table(records, timeline, self)
    }

    /// Each sheet that is named, or `None` for the one that is to be found.
    fn sheets(&self) -> Vec<Option<&str>> {
        if self.sheet.is_empty() { vec![None] } else { self.sheet.iter().map(|name| Some(&**name)).collect() }
    }

    /// The records of one table, or `None` if it is an empty part of a series.
    fn records(
        &self,
        input: &InputFile,
        request: Request<'_>,
        stem: &str,
        is_one_place: bool,
        gathered: &mut Gathered,
    ) -> Result<Option<Records>> {
        let container = container::open(input, request)?;
        let head = container.head()?;
        let has_only_names = head.len() <= 1 && head.iter().all(|row| row.row().filled().all(is_text));
        if has_only_names && (self.join || self.sheet.len() > 1) {
            gathered.notes.push(say!("{}: {} is empty", input.name, request.sheet.map_or("it".to_owned(), quoted)));
            return Ok(None);
        }
        let columns = head.iter().map(|row| row.row().len() as u64).max().unwrap_or(0);
        self.afford(columns * COLUMN_BYTES + container.info.held).at(&input.name)?;
        let layout = infer::layout(&head, &container.info, self, is_one_place)?;
        drop(head);
        let records = Records::read(&container, &layout, stem, None)?;
        if !self.keep.is_empty() {
            gathered.column_names.extend(layout.names);
        }
        Ok(Some(records))
    }

    /// Reads edges from a file, or from standard input if the path is `-`: a table of `source,target` with an
    /// optional `cost` and `duration`, or a square matrix of 0 and 1 with names on both sides.
    ///
    /// Of the options, only [`encoding`](Self::encoding), [`decimal`](Self::decimal) and the resources apply.
    ///
    /// # Errors
    /// Those of [`table`](Self::table). Names are checked when a `Problem` is made.
    pub fn edges(&self, path: impl AsRef<Path>) -> Result<Edges> {
        let encoding = self.encoding.clone();
        let resources = self.resources.clone();
        let options = Self { encoding, decimal: self.decimal, resources, ..Self::new() };
        let (input, wanted) = options.unpacked(InputFile::open(path.as_ref())?, None, true)?;
        edges::read(&container::open(&input, wanted)?, &options)
    }

    /// The file within any archive, and what is still to be looked for in that.
    #[cfg_attr(not(feature = "zip"), expect(unused_mut))]
    fn unpacked<'a>(
        &'a self,
        file: InputFile,
        mut sheet: Option<&'a str>,
        edges: bool,
    ) -> Result<(InputFile, Request<'a>)> {
        #[cfg(feature = "zip")]
        let file = container::archive::unpack(file, &mut sheet, self)?;
        Ok((file, Request { edges, is_header_of_edges: infer::edges::is_header, sheet, options: self }))
    }

    /// The table of an array or a puzzle, if the file is either.
    fn array_or_puzzle(&self, input: &InputFile) -> Result<Option<Table>> {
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
        let labels = if let KeyKind::Text(labels) = &records.key_kind { Some(labels) } else { None };
        let names = columns.iter().chain(&records.places).chain(&records.left_out).chain(labels.into_iter().flatten());
        let find = |wanted| selection::all("keep", "row or column", wanted, &Vec::from_iter(names.clone()));
        self.keep.iter().try_for_each(|wanted| find(wanted).map(drop))
    }
}
