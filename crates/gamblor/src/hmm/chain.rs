//! A model that has been checked.

use std::sync::Arc;

use gamblor_kernel::Ties;

use super::constraints::Constraints;
use super::error::{DecodeError, Result};
use super::logarithms::{LogReader, Position};
use super::storage::ScoreTable;
use super::transitions::Transitions;
use crate::message::counted;

/// Which column of the observations each state scores.
pub(super) struct Emission {
    pub(super) columns: Arc<[u32]>,
    /// Each of those once, in order.
    used: Vec<u32>,
}

impl Emission {
    pub(super) fn new(columns: Arc<[u32]>) -> Self {
        let mut used = columns.to_vec();
        used.sort_unstable();
        used.dedup();
        Self { columns, used }
    }
}

/// A Markov chain in logarithms, with its rules.
pub(super) struct Chain {
    pub(super) states: usize,
    pub(super) transitions: Transitions,
    pub(super) begin: Arc<[f64]>,
    pub(super) end: Option<Arc<[f64]>>,
    pub(super) emission: Option<Emission>,
    pub(super) constraints: Constraints,
    pub(super) ties: Ties,
}

impl Chain {
    pub(super) fn column(&self, state: usize) -> usize {
        self.emission.as_ref().map_or(state, |emission| emission.columns[state] as usize)
    }

    pub(super) fn end_score(&self, state: usize) -> f64 {
        self.end.as_ref().map_or(0.0, |scores| scores[state])
    }

    /// A reader of observations, if they have a column for each state. `subscript` gives the index of a row as its
    /// user knows it.
    pub(super) fn reader<'a>(
        &'a self,
        table: ScoreTable<'a>,
        subscript: impl Fn(usize) -> String + Sync + 'a,
    ) -> Result<LogReader<'a>> {
        self.check_columns(table)?;
        let noun = if self.emission.is_some() { "column" } else { "state" };
        let position: Position = Box::new(move |row, column| {
            format!("row {row}, {noun} {column}: `log_prob[{}, {column}]`", subscript(row))
        });
        Ok(LogReader::new(table, self.emission.as_ref().map(|emission| &emission.used[..]), position))
    }

    fn check_columns(&self, table: ScoreTable) -> Result<()> {
        table.check_shape("log_prob")?;
        let columns = || counted(table.columns, "column");
        match &self.emission {
            None if table.columns != self.states => {
                let hint = if table.rows == self.states { ": transpose it" } else { "" };
                let states = counted(self.states, "state");
                Err(DecodeError::Shape(format!(
                    "`log_prob` has shape (…, {}), but the model has {states}, and each needs a column{hint}",
                    table.columns
                )))
            }
            Some(emission) if emission.used.last().is_some_and(|&last| last as usize >= table.columns) => {
                let state = emission.columns.iter().take_while(|&&column| (column as usize) < table.columns).count();
                let column = emission.columns[state];
                Err(DecodeError::Shape(format!("`emission[{state}]` is {column}, but `log_prob` has {}", columns())))
            }
            _ => Ok(()),
        }
    }
}
