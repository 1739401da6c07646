//! Files to a [`Table`] and [`Edges`].

mod choices;
mod npy;
mod options;
mod puzzle;

use std::path::Path;

pub use choices::{DateOrder, Decimal, Gaps, Missing, PlacesIn, Repeats};
pub use options::Options;

use crate::{Edge, Edges, Error, Labels, Number, Places, Result, Table};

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

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        std::io::Read::read_to_end(&mut std::io::stdin(), &mut bytes)?;
        return Ok(bytes);
    }
    std::fs::read(path).map_err(|error| Error::from(error).at(path.display()))
}

fn rows(text: &str) -> Vec<csv::StringRecord> {
    csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records().flatten().collect()
}

impl Options {
    /// Reads rewards from a file, or from standard input if the path is `-`.
    ///
    /// # Errors
    /// If the file cannot be read, or can be read in two ways.
    pub fn table(&self, path: impl AsRef<Path>) -> Result<Table> {
        let path = path.as_ref();
        if path.extension().is_some_and(|extension| extension == "npy") {
            return npy::read(&std::fs::File::open(path)?, false).map_err(|error| error.at(path.display()));
        }
        let text = String::from_utf8_lossy(&bytes(path)?).into_owned();
        if puzzle::is_in(&text) {
            return puzzle::read(&text, &path.display().to_string());
        }
        let rows = rows(&text);
        let (header, rows) = rows.split_first().ok_or_else(|| Error::input("the file is empty"))?;
        let number = |cell: &str| if cell.is_empty() { Ok(Number::from(f64::NAN)) } else { cell.parse() };
        let numbers = rows.iter().map(|row| row.iter().skip(1).map(number).collect::<Result<Vec<_>>>());
        let ticks = rows.iter().map(|row| crate::labels::Spelt::parse(&row[0])?.wall(None));
        let labels = match ticks.collect::<Option<Vec<_>>>() {
            Some(ticks) => Labels::times(ticks, std::time::Duration::from_micros(1), None)?,
            None => Labels::text(rows.iter().map(|row| &row[0])),
        };
        Table::from_rows(numbers.collect::<Result<Vec<_>>>()?)?
            .with_places(Places::named(header.iter().skip(1))?)?
            .with_labels(labels)
    }

    /// Reads rewards from one file, or from one file a place.
    ///
    /// # Errors
    /// Those of [`table`](Self::table).
    pub fn tables(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Table> {
        match &paths.into_iter().collect::<Vec<_>>()[..] {
            [path] => self.table(path),
            _ => Err(Error::input("give one file")),
        }
    }

    /// Reads edges from a file, or from standard input if the path is `-`.
    ///
    /// # Errors
    /// If the file cannot be read, or is no table of edges.
    pub fn edges(&self, path: impl AsRef<Path>) -> Result<Edges> {
        let mut edges = Vec::new();
        for (line, row) in (1..).zip(rows(&String::from_utf8_lossy(&bytes(path.as_ref())?))).skip(1) {
            let given = |column| row.get(column).filter(|cell| !cell.is_empty());
            let mut edge = Edge { line: Some(line), ..Edge::new(&row[0], given(1).unwrap_or_default()) };
            edge.cost = given(2).map(str::parse).transpose()?;
            edge.duration = given(3).map_or(Ok(1.into()), str::parse)?;
            edges.push(edge);
        }
        Ok(Edges { file: Some(path.as_ref().display().to_string()), ..Edges::list(edges) })
    }
}

/// The whole of a text file, or of standard input if the path is `-`.
pub(crate) fn text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&bytes(path)?).into_owned())
}
