//! A file of edges: a list of `source,target`, or a square matrix.

use gamblor_table::edges::is_asymmetric;
use gamblor_table::names::fold;
use gamblor_table::{Edge, Edges, Number, PlaceName, Span};
use indexmap::IndexSet;

use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::{CellValue, Kind, Row, Values};
use crate::container::Container;
use crate::layout::edges::{self as layout, EdgeColumns, EdgeForm, EdgeLayout, flag};
use crate::wording::*;

pub(super) fn read(container: &Container, options: &Options) -> Result<Edges> {
    let about = &container.about;
    let (layout, mut values) = (&layout::find(&container.head()?).at(&about.name)?, Values::new(about, options));
    loop {
        let mut reader = EdgeReader { layout, about, values, edges: vec![], rows: vec![], remarks: (0, String::new()) };
        container.body(layout.body, &[], |row| reader.push(row).at(about.at(row.line)).map(|()| true))?;
        if !reader.values.decimal.is_overturned() {
            return reader.finish();
        }
        values = reader.values;
        values.decimal = values.decimal.afresh();
    }
}

struct EdgeReader<'a> {
    layout: &'a EdgeLayout,
    about: &'a About,
    values: Values<'a>,
    edges: Vec<Edge>,
    /// The names of a matrix's rows.
    rows: Vec<String>,
    /// The rows that name no edge: how many, and the first.
    remarks: (usize, String),
}

impl EdgeReader<'_> {
    fn push(&mut self, row: Row<'_>) -> Result<()> {
        let Some(first) = row.filled().find(|cell| Kind::of(cell) != Kind::Empty) else { return Ok(()) };
        if self.layout.is_remark(row, first, self.edges.last().and_then(|edge| edge.line)) {
            if self.remarks.0 == 0 {
                self.remarks.1 = quoted(first);
            }
            self.remarks.0 += 1;
            return Ok(());
        }
        let (header, is_lines) = (self.layout.header.row(), self.about.rows == RowKind::Lines);
        let width = header.len().max(2);
        let fits = |last: Option<usize>| match row.cells().skip(width).all(str::is_empty) && last < Some(row.len()) {
            false if is_lines => Err(fault!("it has {} cells, but the header has {width}", row.len())),
            _ => Ok(()),
        };
        let edge = |source: &str, target: &str| Edge { line: Some(row.line), ..Edge::new(source, target) };
        match &self.layout.form {
            &EdgeForm::List(EdgeColumns { ends, cost, duration, ref duration_unit }) => {
                let [source, target] = fits(None).map(|()| ends.map(|column| row.cell(column)))?;
                if source.is_empty() || target.is_empty() {
                    return Err(fault!("the edge of {} lacks one of its two places", quoted(first)));
                }
                fits(cost.max(duration))?;
                let cost = cost.map_or(Ok(None), |column| self.number(row, column)).at("the cost")?;
                let duration = duration
                    .map_or(Ok(1.into()), |column| self.duration(row, column, duration_unit))
                    .at("the duration")?;
                self.edges.push(Edge { cost, duration, ..edge(source, target) });
            }
            EdgeForm::Matrix { names, places } => {
                fits(places.last().copied())?;
                for (cell, target) in places.iter().map(|&column| (row.cell(column), header.cell(column))) {
                    let cure = "for costs, list the edges as source,target,cost";
                    let wrong = || fault!("a matrix of edges holds 0 and 1, not {}; {cure}", quoted(cell));
                    self.edges.extend(flag(cell).ok_or_else(wrong)?.then(|| edge(row.cell(*names), target)));
                }
                self.rows.push(fold(row.cell(*names)));
            }
        }
        Ok(())
    }

    fn number(&mut self, row: Row<'_>, column: usize) -> Result<Option<Number>> {
        // The option that marks empty cells does not reach edges, so it is not offered.
        if matches!(row.kind(column), Kind::Text | Kind::Garbled) && !row.cell(column).starts_with('=') {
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

    fn finish(mut self) -> Result<Edges> {
        let (mut notes, name, header) = (self.values.finish(self.about)?, &self.about.name, self.layout.header.row());
        if let (count @ 1.., first) = self.remarks {
            notes.push(say!("passed over {count} of the rows of {name}, from {first} on"));
        }
        let mut is_asymmetric_matrix = false;
        match &self.layout.form {
            _ if header.len() == 0 => {
                notes.push(say!("{name} has no header, so its columns are taken for source and target"));
            }
            &EdgeForm::List(EdgeColumns { ends, cost, duration, .. }) => {
                let is_other = |column: &usize| !ends.contains(column) && ![cost, duration].contains(&Some(*column));
                let others = (0..header.len()).filter(is_other).map(|column| header.cell(column));
                let others: Vec<&str> = others.filter(|name| !name.is_empty()).collect();
                let cause = "an edge has only a cost and a duration";
                notes.extend(all_of(&others).map(|others| say!("passed over {others} in {name}: {cause}")));
            }
            EdgeForm::Matrix { places, .. } => {
                let mut top: Vec<String> = places.iter().map(|&column| fold(header.cell(column))).collect();
                is_asymmetric_matrix = is_asymmetric_in(&top, &self.edges) && is_asymmetric_in(&self.rows, &self.edges);
                top.sort();
                self.rows.sort();
                if top != self.rows {
                    let is_odd = |name: &&String| top.binary_search(name).and(self.rows.binary_search(name)).is_err();
                    let odd = top.iter().chain(&self.rows).find(is_odd).map(|name| quoted(name) + " is on only one");
                    let which = odd.as_deref().unwrap_or("a name is there twice");
                    return Err(fault!("a matrix of edges has the same names on both sides, but {which}").at(name));
                }
            }
        }
        Ok(Edges {
            file: Some(name.clone()),
            notes,
            directed: self.about.directed,
            is_asymmetric_matrix,
            ..Edges::list(self.edges)
        })
    }
}

/// Whether the matrix of these edges is neither symmetric nor triangular, with its places in the `order` of these names.
fn is_asymmetric_in(order: &[String], edges: &[Edge]) -> bool {
    let order: IndexSet<&String> = order.iter().collect();
    let position = |end: &PlaceName| match end {
        PlaceName::Name(name) => order.get_index_of(&fold(name)),
        _ => None,
    };
    let entries = edges.iter().filter_map(|edge| position(&edge.source).zip(position(&edge.target)));
    is_asymmetric(&Vec::from_iter(entries))
}
