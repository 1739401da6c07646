//! A file of edges: a list of `source,target`, or a square matrix.

use std::ops::ControlFlow;

use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::{CellValue, Guess, Kind, Row, RowBuf, Values};
use crate::container::Container;
use crate::layout::edges::{self as layout, EdgeForm, EdgeLayout, flag};
use gamblor_table::names::{fold, listing, quoted};
use gamblor_table::{Edge, Edges, Error, Message, Number, Result, Span};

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
        let header = self.layout.header.as_ref().map(RowBuf::row);
        let at_line = |error: Error| error.at(self.about.at(row.line));
        if self.layout.is_remark(row, first, self.edges.last().and_then(|edge| edge.line)) {
            self.remarks =
                (self.remarks.0 + 1, if self.remarks.0 == 0 { quoted(first) } else { self.remarks.1.clone() });
            return Ok(());
        }
        let width = header.map_or(2, Row::len);
        let wrong_width = || at_line(Error::input(format!("it has {} cells, but the header has {width}", row.len())));
        if self.about.rows == RowKind::Lines && row.cells().skip(width).any(|cell| !cell.is_empty()) {
            return Err(wrong_width());
        }
        let edge = |source: &str, target: &str| Edge { line: Some(row.line), ..Edge::new(source, target) };
        match (&self.layout.form, header) {
            (&EdgeForm::List { ends, cost, duration }, _) => {
                let [source, target] = ends.map(|column| row.cell(column));
                if source.is_empty() || target.is_empty() {
                    return Err(at_line(Error::input(format!(
                        "the edge of {} lacks one of its two places",
                        quoted(first)
                    ))));
                }
                if self.about.rows == RowKind::Lines && cost.max(duration).is_some_and(|last| row.len() <= last) {
                    return Err(wrong_width());
                }
                let cost = cost
                    .map(|column| self.number(row, column))
                    .transpose()
                    .map_err(|error| at_line(error.at("the cost")))?;
                let duration = duration
                    .map(|column| self.duration(row, column))
                    .transpose()
                    .map_err(|error| at_line(error.at("the duration")))?;
                self.edges.push(Edge {
                    cost: cost.flatten(),
                    duration: duration.unwrap_or(1.into()),
                    ..edge(source, target)
                });
            }
            (EdgeForm::Matrix { names, places }, Some(header)) => {
                if self.about.rows == RowKind::Lines && places.last().is_some_and(|&last| row.len() <= last) {
                    return Err(wrong_width());
                }
                for &column in places {
                    let wrong = || {
                        format!(
                            "a matrix of edges holds 0 and 1, not {}; for costs, list the edges as source,target,cost",
                            quoted(row.cell(column))
                        )
                    };
                    if flag(row.cell(column)).ok_or_else(|| at_line(Error::input(wrong())))? {
                        self.edges.push(edge(row.cell(*names), header.cell(column)));
                    }
                }
                self.rows.push(fold(row.cell(*names)));
            }
            (EdgeForm::Matrix { .. }, None) => {}
        }
        Ok(())
    }

    fn number(&mut self, row: Row<'_>, column: usize) -> Result<Option<Number>> {
        match self.values.read(row, column)? {
            CellValue::Empty => Ok(None),
            CellValue::Number(number) => Ok(Some(number)),
            CellValue::Infinite { .. } => Err(Error::input("it is infinite; leave the edge out instead")),
        }
    }

    /// A number of steps, or a duration: `90m`, `1:30:00`, or a number under a heading such as `duration (min)`.
    fn duration(&mut self, row: Row<'_>, column: usize) -> Result<Span> {
        let cell = row.cell(column);
        match Kind::of(cell) {
            Kind::Empty | Kind::Missing => Ok(1.into()),
            Kind::Number => {
                format!("{}{}", self.number(row, column)?.unwrap_or(Number::ZERO), self.layout.unit(column)).parse()
            }
            _ => cell.parse(),
        }
    }

    fn finish(self) -> Result<Edges> {
        let mut notes: Vec<Message> = self.values.finish(self.about)?;
        let name = &self.about.name;
        notes.extend((self.remarks.0 > 0).then(|| {
            format!("passed over {} of the rows of {name}, from {} on", self.remarks.0, self.remarks.1).into()
        }));
        match (&self.layout.form, self.layout.header.as_ref().map(RowBuf::row)) {
            (&EdgeForm::List { ends, cost, duration }, Some(header)) => {
                let is_used = |column: &usize| ends.contains(column) || [cost, duration].contains(&Some(*column));
                let others: Vec<&str> = (0..header.len())
                    .filter(|column| !is_used(column))
                    .map(|column| header.cell(column))
                    .filter(|name| !name.is_empty())
                    .collect();
                notes.extend((!others.is_empty()).then(|| {
                    format!("passed over {} in {name}: an edge has only a cost and a duration", listing(others, "and"))
                        .into()
                }));
            }
            (EdgeForm::Matrix { places, .. }, Some(header)) => {
                let (mut top, mut side): (Vec<_>, _) =
                    (places.iter().map(|&column| fold(header.cell(column))).collect(), self.rows);
                top.sort();
                side.sort();
                if top != side {
                    let odd = top
                        .iter()
                        .find(|name| side.binary_search(name).is_err())
                        .or(side.iter().find(|name| top.binary_search(name).is_err()));
                    let which = odd
                        .map_or("a name is there twice".to_owned(), |name| format!("{} is on only one", quoted(name)));
                    return Err(Error::input(format!(
                        "a matrix of edges has the same names on both sides, but {which}"
                    ))
                    .at(name));
                }
            }
            (_, None) => {
                notes.push(format!("{name} has no header, so its columns are taken for source and target").into())
            }
        }
        Ok(Edges { file: Some(name.clone()), notes, directed: self.about.directed, ..Edges::list(self.edges) })
    }
}

pub(super) fn read(container: &dyn Container, options: &Options) -> Result<Edges> {
    let about = container.about();
    let layout = layout::find(&container.head()?).map_err(|error| error.at(&about.name))?;
    let mut known: Option<Guess> = None;
    loop {
        let mut values = Values::new(about, options);
        values.decimal = known.unwrap_or(values.decimal);
        let mut reader =
            EdgeReader { layout: &layout, about, values, edges: vec![], rows: vec![], remarks: Default::default() };
        let mut rows = 0;
        container.rows(&[], &mut |row| {
            rows += 1;
            if rows > layout.body {
                reader.push(row)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if !reader.values.decimal.is_overturned() {
            return reader.finish();
        }
        known = Some(reader.values.decimal.afresh());
    }
}
