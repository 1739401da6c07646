//! Which form a file of edges has, and where in it they are.

use std::collections::HashSet;

use super::totals::{Total, total};
use super::words;
use crate::cell::{Kind, Row, RowBuf, integer, is_text};
use crate::wording::*;
use gamblor_table::names::fold;

/// The headings of an edge's two ends.
const ENDS: [[&str; 2]; 9] = [
    ["source", "target"],
    ["from", "to"],
    ["origin", "destination"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["start", "end"],
    ["von", "nach"],
    ["node1", "node2"],
];

/// Which columns of a list of edges hold what.
pub struct EdgeColumns {
    /// The source and the target.
    pub ends: [usize; 2],
    /// The column headed `cost`, or failing that, `weight`.
    pub cost: Option<usize>,
    /// The column headed `duration`.
    pub duration: Option<usize>,
    /// The unit that its heading shows, as `duration (min)` does. It is empty if the durations count steps.
    pub duration_unit: String,
}

impl EdgeColumns {
    /// The columns under these headings, if two of them are the ends of an edge.
    pub fn of(headings: &[impl AsRef<str>]) -> Option<Self> {
        let headings = headings.iter().take(1000).map(|heading| heading.as_ref().trim_start_matches('#'));
        let headings: Vec<Vec<String>> = headings.map(words::pieces).collect();
        // A heading that is the word comes before one that begins with it, as `cost (EUR)` and `from_id` do.
        let column = |word: &str| {
            let word = words::pieces(word);
            let begins_so = || headings.iter().position(|heading| heading.starts_with(&word));
            headings.iter().position(|heading| *heading == word).or_else(begins_so)
        };
        let ends = ENDS.iter().find_map(|[source, target]| Some([column(source)?, column(target)?]))?;
        let duration = column("duration");
        let is_unit = |word: &&String| *word != "in" && !word.starts_with("step");
        let unit = duration.and_then(|column| headings[column][1..].iter().find(is_unit));
        let cost = column("cost").or_else(|| column("weight"));
        Some(Self { ends, cost, duration, duration_unit: unit.cloned().unwrap_or_default() })
    }
}

pub(crate) enum EdgeForm {
    List(EdgeColumns),
    /// The column of the rows' names, and the columns that are places.
    Matrix {
        names: usize,
        places: Vec<usize>,
    },
}

pub(crate) struct EdgeLayout {
    pub(crate) form: EdgeForm,
    /// It has no cells if the file has no header.
    pub(crate) header: RowBuf,
    /// How many of the container's rows come before the first edge.
    pub(crate) body: usize,
}

impl EdgeLayout {
    /// Whether a row of the body names no edge. `last` is the line of the last row that did.
    pub(crate) fn is_remark(&self, row: Row<'_>, first: &str, last: Option<u64>) -> bool {
        let is_lone = row.filled().count() == 1;
        let is_prose = words::is_prose(first) && (is_lone || first.starts_with("# "));
        let is_unit = |cell| words::is_unit(cell) || Kind::of(cell) == Kind::Missing || cell == "steps";
        let is_units = last.is_none() && row.cell(0).is_empty() && row.filled().all(is_unit);
        let repeats_header = self.header.row().filled().eq(row.filled());
        let is_apart = is_lone && matches!(self.form, EdgeForm::List(_)) && row.line > last.unwrap_or(0) + 1;
        let is_footer = is_apart && first.contains(' ');
        is_prose || is_units || repeats_header || is_footer || total(first) == Total::Plain
    }
}

fn columns(header: Row<'_>) -> Option<EdgeColumns> {
    EdgeColumns::of(&Vec::from_iter(header.cells()))
}

pub(crate) fn is_header(row: Row<'_>) -> bool {
    columns(row).is_some()
}

pub(crate) fn find(head: &[RowBuf]) -> Result<EdgeLayout> {
    let rows: Vec<(usize, Row)> =
        head.iter().map(RowBuf::row).enumerate().filter(|(_, row)| row.filled().count() > 1).collect();
    for (index, &(at, header)) in rows.iter().enumerate().take(50) {
        if let Some(columns) = columns(header) {
            return Ok(EdgeLayout { form: EdgeForm::List(columns), header: header.into(), body: at + 1 });
        }
        let below: Vec<Row> = rows[index + 1..].iter().map(|(_, row)| *row).collect();
        if let Some((form, header)) = matrix(header, &below) {
            return Ok(EdgeLayout { form, header, body: at + 1 });
        }
    }
    match rows.first() {
        Some(&(body, _)) if rows.iter().all(|(_, row)| row.len() == 2) => {
            let columns = EdgeColumns { ends: [0, 1], cost: None, duration: None, duration_unit: String::new() };
            Ok(EdgeLayout { form: EdgeForm::List(columns), header: RowBuf::default(), body })
        }
        Some((_, first)) => Err(fault!(
            "edges need columns headed source and target (or from and to), \
             or a square matrix with names on both sides; it begins {}",
            listing(first.filled(), "and")
        )),
        None if head.iter().all(|row| row.row().filled().next().is_none()) => Err(fault!("the file is empty")),
        None => Err(fault!("edges need two columns, headed source and target")),
    }
}

/// The form and the header of a matrix, if the rows `below` have the same names down their side as this row has.
fn matrix(top: Row<'_>, below: &[Row<'_>]) -> Option<(EdgeForm, RowBuf)> {
    let first = below.first()?;
    // R leaves out the cell over the rows' names.
    let is_one_short = first.len() == top.len() + 1 && top.filled().any(|name| name == first.cell(0));
    let corner = (is_one_short && !top.cell(0).is_empty()).then_some("");
    let full_header = RowBuf::of(top.line, corner.into_iter().chain(top.cells()));
    let header = full_header.row();
    let names = first.cells().take_while(|cell| cell.is_empty()).count();
    let places: Vec<usize> = (names + 1..header.len()).filter(|&column| !header.cell(column).is_empty()).collect();
    let headings: HashSet<String> = places.iter().map(|&column| fold(header.cell(column))).collect();
    let is_entry = |cell: &str| flag(cell).is_some() || Kind::of(cell) == Kind::Number;
    let fits = |row: &&Row<'_>| {
        headings.contains(&fold(row.cell(names))) && places.iter().all(|&column| is_entry(row.cell(column)))
    };
    let has_corner = header.cell(names).is_empty() || is_text(header.cell(names));
    let most_rows_fit = below.iter().filter(fits).count() * 2 > below.len().min(places.len());
    (places.len() > 1 && has_corner && most_rows_fit).then_some((EdgeForm::Matrix { names, places }, full_header))
}

/// Whether a cell of a matrix says that there is an edge.
pub(crate) fn flag(cell: &str) -> Option<bool> {
    match (integer(cell), cell.to_lowercase().as_str()) {
        (Some(1), _) | (_, "true" | "x") => Some(true),
        (Some(0), _) | (_, "false") => Some(false),
        _ => Kind::of(cell).is_blank().then_some(false),
    }
}
