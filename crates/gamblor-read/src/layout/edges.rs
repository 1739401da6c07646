//! Which form a file of edges has, and where in it they are.

use std::collections::HashSet;

use super::totals::{Total, total};
use super::words;
use crate::cell::{Kind, Row, RowBuf, whole};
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
        let is_unit = |cell| words::is_unit(cell) || Kind::of(cell) == Kind::Missing || cell == "steps";
        let is_apart = is_lone && matches!(self.form, EdgeForm::List(_)) && row.line > last.unwrap_or(0) + 1;
        (words::is_prose(first) && (is_lone || first.starts_with("# ")))
            || total(first) == Total::Plain
            || (last.is_none() && row.cell(0).is_empty() && row.filled().all(is_unit))
            || self.header.row().filled().eq(row.filled())
            || (is_apart && first.contains(' '))
    }
}

fn columns(header: Row<'_>) -> Option<EdgeColumns> {
    EdgeColumns::of(&Vec::from_iter(header.cells()))
}

pub(crate) fn is_header(row: Row<'_>) -> bool {
    columns(row).is_some()
}

pub(crate) fn find(head: &[RowBuf]) -> Result<EdgeLayout> {
    let rows = || head.iter().map(RowBuf::row).enumerate().filter(|(_, row)| row.filled().count() > 1);
    for (at, header) in rows().take(50) {
        if let Some(columns) = columns(header) {
            return Ok(EdgeLayout { form: EdgeForm::List(columns), header: header.into(), body: at + 1 });
        }
        // A matrix has the same names down its side as along its top.
        let below = || rows().skip_while(|&(other, _)| other <= at).map(|(_, row)| row);
        let Some(next) = below().next() else { continue };
        // R leaves out the cell over the rows' names.
        let lacks_corner = next.len() == header.len() + 1 && header.filled().any(|name| name == next.cell(0));
        let corner = (lacks_corner && !header.cell(0).is_empty()).then_some("");
        let cornered = RowBuf::of(header.line, corner.into_iter().chain(header.cells()));
        let (header, names) = (cornered.row(), next.cells().take_while(|cell| cell.is_empty()).count());
        let places: Vec<usize> = (names + 1..header.len()).filter(|&column| !header.cell(column).is_empty()).collect();
        let top: HashSet<String> = places.iter().map(|&column| fold(header.cell(column))).collect();
        let is_flag = |cell: &str| flag(cell).is_some() || Kind::of(cell) == Kind::Number;
        let has_flags = |row: &Row<'_>| places.iter().all(|&column| is_flag(row.cell(column)));
        let fitting = below().filter(|row| top.contains(&fold(row.cell(names))) && has_flags(row));
        let is_named = header.cell(names).is_empty() || Kind::of(header.cell(names)) == Kind::Text;
        if places.len() > 1 && is_named && fitting.count() * 2 > below().count().min(places.len()) {
            return Ok(EdgeLayout { form: EdgeForm::Matrix { names, places }, header: cornered, body: at + 1 });
        }
    }
    let form = EdgeForm::List(EdgeColumns { ends: [0, 1], cost: None, duration: None, duration_unit: String::new() });
    match rows().next() {
        Some((body, _)) if rows().all(|(_, row)| row.len() == 2) => {
            Ok(EdgeLayout { form, header: RowBuf::default(), body })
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

/// Whether a cell of a matrix says that there is an edge.
pub(crate) fn flag(cell: &str) -> Option<bool> {
    match (whole(cell), cell.to_lowercase().as_str()) {
        (Some(1), _) | (_, "true" | "x") => Some(true),
        (Some(0), _) | (_, "false") => Some(false),
        _ => Kind::of(cell).is_blank().then_some(false),
    }
}
