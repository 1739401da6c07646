//! A file of edges: a list of `source,target`, or a square matrix.

use gamblor_table::edges::is_asymmetric;
use gamblor_table::names::fold;
use gamblor_table::{Edge, Edges, Number, PlaceName, Span};
use indexmap::IndexSet;

use crate::Options;
use crate::cell::{CellValue, Kind, Row, Values};
use crate::container::Container;
use crate::file_info::{FileInfo, RowKind};
use crate::infer::edges::{self, EdgeColumns, EdgeForm, EdgeLayout, flag};
use crate::wording::*;

pub(super) fn read(container: &Container, options: &Options) -> Result<Edges> {
    let info = &container.info;
    let layout = &edges::find(&container.head()?).at(&info.name)?;
    let mut values = Values::new(info, options);
    loop {
        let mut reader =
            EdgeReader { layout, info, values, edges: vec![], rows: vec![], remarks: 0, first_remark: None };
        container.body(layout.body, &[], |row| reader.push(row).at(info.at(row.line)).map(|()| true))?;
        if !reader.values.decimal.is_overturned() {
            return reader.finish();
        }
        values = reader.values;
        values.decimal = values.decimal.for_rereading();
    }
}

struct EdgeReader<'a> {
    layout: &'a EdgeLayout,
    info: &'a FileInfo,
    values: Values<'a>,
    edges: Vec<Edge>,
    /// The folded names of a matrix's rows.
    rows: Vec<String>,
    /// How many rows name no edge.
    remarks: usize,
    first_remark: Option<String>,
}

impl EdgeReader<'_> {
    fn push(&mut self, row: Row<'_>) -> Result<()> {
        let Some(first) = row.filled().find(|cell| Kind::of(cell) != Kind::Empty) else { return Ok(()) };
        if self.layout.is_remark(row, first, self.edges.last().and_then(|edge| edge.line)) {
            self.first_remark.get_or_insert_with(|| quoted(first));
            self.remarks += 1;
            return Ok(());
        }
        match &self.layout.form {
            EdgeForm::List(columns) => self.push_listed(row, first, columns),
            EdgeForm::Matrix { names, places } => self.push_matrix_row(row, *names, places),
        }
    }

    fn push_listed(&mut self, row: Row<'_>, first: &str, columns: &EdgeColumns) -> Result<()> {
        self.check_width(row, None)?;
        let [source, target] = columns.ends.map(|column| row.cell(column));
        if source.is_empty() || target.is_empty() {
            return Err(fault!("the edge of {} lacks one of its two places", quoted(first)));
        }
        self.check_width(row, columns.cost.max(columns.duration))?;
        let mut edge = edge_on(row, source, target);
        if let Some(column) = columns.cost {
            edge.cost = self.number(row, column).at("the cost")?;
        }
        if let Some(column) = columns.duration {
            edge.duration = self.duration(row, column, &columns.duration_unit).at("the duration")?;
        }
        self.edges.push(edge);
        Ok(())
    }

    fn push_matrix_row(&mut self, row: Row<'_>, names: usize, places: &[usize]) -> Result<()> {
        self.check_width(row, places.last().copied())?;
        for &column in places {
            let cell = row.cell(column);
            let remedy = "for costs, list the edges as source,target,cost";
            if flag(cell).ok_or_else(|| fault!("a matrix of edges holds 0 and 1, not {}; {remedy}", quoted(cell)))? {
                self.edges.push(edge_on(row, row.cell(names), self.layout.header.row().cell(column)));
            }
        }
        self.rows.push(fold(row.cell(names)));
        Ok(())
    }

    /// Refuses a line of text that is longer than the header, or ends before the column that is `needed`.
    fn check_width(&self, row: Row<'_>, needed: Option<usize>) -> Result<()> {
        let width = self.layout.header.row().len().max(2);
        let fits = row.cells().skip(width).all(str::is_empty) && needed < Some(row.len());
        if fits || self.info.rows != RowKind::Lines {
            return Ok(());
        }
        Err(fault!("it has {} cells, but the header has {width}", row.len()))
    }

    fn number(&mut self, row: Row<'_>, column: usize) -> Result<Option<Number>> {
        // The option that marks empty cells does not apply to edges, so it is not offered.
        if matches!(row.kind(column), Kind::Text | Kind::Malformed) && !row.cell(column).starts_with('=') {
            return Err(fault!("{} is not a number", quoted(row.cell(column))));
        }
        match self.values.read(row, column)? {
            CellValue::Empty => Ok(None),
            CellValue::Number(number) => Ok(Some(number)),
            CellValue::Infinite { .. } => Err(fault!("it is infinite; leave the edge out instead")),
        }
    }

    /// A number of steps, or a duration: `90m`, `1:30:00`, or a number under a heading such as `duration (min)`.
    fn duration(&mut self, row: Row<'_>, column: usize, unit: &str) -> Result<Span> {
        match row.kind(column) {
            Kind::Empty | Kind::Missing => Ok(1.into()),
            Kind::Number => format!("{}{unit}", self.number(row, column)?.unwrap_or(Number::ZERO)).parse(),
            _ => row.cell(column).parse(),
        }
    }

    fn finish(self) -> Result<Edges> {
        let name = &self.info.name;
        let header = self.layout.header.row();
        let mut notes = self.values.finish(self.info)?;
        if let Some(first) = &self.first_remark {
            notes.push(say!("passed over {} of the rows of {name}, from {first} on", self.remarks));
        }
        let mut is_asymmetric_matrix = false;
        match &self.layout.form {
            _ if header.len() == 0 => {
                notes.push(say!("{name} has no header, so its columns are taken for source and target"));
            }
            EdgeForm::List(columns) => notes.extend(note_on_other_columns(header, columns, name)),
            EdgeForm::Matrix { places, .. } => {
                let top: Vec<String> = places.iter().map(|&column| fold(header.cell(column))).collect();
                is_asymmetric_matrix = is_asymmetric_in(&top, &self.edges) && is_asymmetric_in(&self.rows, &self.edges);
                check_square(top, self.rows).at(name)?;
            }
        }
        let file = Some(name.clone());
        Ok(Edges { file, notes, directed: self.info.directed, is_asymmetric_matrix, ..Edges::list(self.edges) })
    }
}

fn edge_on(row: Row<'_>, source: &str, target: &str) -> Edge {
    Edge { line: Some(row.line), ..Edge::new(source, target) }
}

fn note_on_other_columns(header: Row<'_>, columns: &EdgeColumns, file: &str) -> Option<Message> {
    let is_used =
        |column: usize| columns.ends.contains(&column) || [columns.cost, columns.duration].contains(&Some(column));
    let others = (0..header.len()).filter(|&column| !is_used(column)).map(|column| header.cell(column));
    let others = all_of(&Vec::from_iter(others.filter(|name| !name.is_empty())))?;
    Some(say!("passed over {others} in {file}: an edge has only a cost and a duration"))
}

fn check_square(mut top: Vec<String>, mut side: Vec<String>) -> Result<()> {
    top.sort();
    side.sort();
    if top == side {
        return Ok(());
    }
    let is_on_one_side = |name: &&String| top.binary_search(name).is_err() || side.binary_search(name).is_err();
    let cause = match top.iter().chain(&side).find(is_on_one_side) {
        Some(name) => format!("{} is on only one", quoted(name)),
        None => "a name is there twice".to_owned(),
    };
    Err(fault!("a matrix of edges has the same names on both sides, but {cause}"))
}

/// Whether the matrix of these edges is neither symmetric nor triangular, with its places in the `order` of these names.
fn is_asymmetric_in(order: &[String], edges: &[Edge]) -> bool {
    let order: IndexSet<&String> = order.iter().collect();
    let position = |end: &PlaceName| match end {
        PlaceName::Name(name) => order.get_index_of(&fold(name)),
        PlaceName::Index(_) => None,
    };
    let entries = edges.iter().filter_map(|edge| position(&edge.source).zip(position(&edge.target)));
    is_asymmetric(&Vec::from_iter(entries))
}
