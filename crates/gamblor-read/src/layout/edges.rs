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

pub(crate) enum EdgeForm {
    List {
        ends: [usize; 2],
        cost: Option<usize>,
        duration: Option<usize>,
    },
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
        let is_apart = is_lone && matches!(self.form, EdgeForm::List { .. }) && row.line > last.unwrap_or(0) + 1;
        (words::is_prose(first) && (is_lone || first.starts_with("# ")))
            || total(first) == Total::Plain
            || (last.is_none() && row.cell(0).is_empty() && row.filled().all(is_unit))
            || self.header.row().filled().eq(row.filled())
            || (is_apart && first.contains(' '))
    }

    /// The unit of the numbers under a heading such as `duration (min)`; none for steps.
    pub(crate) fn unit(&self, column: usize) -> String {
        let heading = fold(self.header.row().cell(column));
        let unit = heading.trim_start_matches("duration").trim_matches(|c: char| !c.is_alphabetic());
        Some(unit.trim_start_matches("in ")).filter(|unit| !unit.starts_with("step")).unwrap_or_default().to_owned()
    }
}

/// The column with this heading, or failing that, one whose heading begins so, as `cost (EUR)` and `from_id` do.
fn column(header: Row<'_>, word: &str) -> Option<usize> {
    let names: Vec<String> = header.cells().take(1000).map(|name| fold(name.trim_start_matches('#'))).collect();
    let begins =
        |name: &String| name.strip_prefix(word).is_some_and(|rest| rest.starts_with([' ', '_', '(', '[', '.']));
    names.iter().position(|name| name == word).or_else(|| names.iter().position(begins))
}

fn ends(header: Row<'_>) -> Option<[usize; 2]> {
    ENDS.iter().find_map(|[source, target]| Some([column(header, source)?, column(header, target)?]))
}

pub(crate) fn is_header(row: Row<'_>) -> bool {
    ends(row).is_some()
}

pub(crate) fn find(head: &[RowBuf]) -> Result<EdgeLayout> {
    let rows = || head.iter().map(RowBuf::row).enumerate().filter(|(_, row)| row.filled().count() > 1);
    for (at, header) in rows().take(50) {
        if let Some(ends) = ends(header) {
            let form = EdgeForm::List { ends, cost: column(header, "cost"), duration: column(header, "duration") };
            return Ok(EdgeLayout { form, header: header.into(), body: at + 1 });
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
    let form = EdgeForm::List { ends: [0, 1], cost: None, duration: None };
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
