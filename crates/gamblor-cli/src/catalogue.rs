//! What the catalogue's commands share: its names as arguments, its errors as failures, and aligned columns.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use gamblor_problems::{Error, Problem, Size, Technique};

use crate::CommandFailure;

/// Parses a problem's name as the catalogue does, and lists the names for help and completions.
#[derive(Clone)]
pub(crate) struct ProblemName;

impl TypedValueParser for ProblemName {
    type Value = &'static Problem;

    fn parse_ref(&self, _: &clap::Command, _: Option<&clap::Arg>, name: &OsStr) -> Result<Self::Value, clap::Error> {
        Problem::named(&name.to_string_lossy())
            .map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n")))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Problem::all().map(|problem| PossibleValue::new(problem.name()))))
    }
}

/// Takes any word of a name, and lists the problems and the families for help and completions.
#[derive(Clone)]
pub(crate) struct TopicWord;

impl TypedValueParser for TopicWord {
    type Value = String;

    fn parse_ref(&self, _: &clap::Command, _: Option<&clap::Arg>, word: &OsStr) -> Result<String, clap::Error> {
        Ok(word.to_string_lossy().into_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Problem::all().map(Problem::name).chain(Technique::families().map(Technique::family));
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

pub(crate) fn size() -> impl TypedValueParser<Value = Size> {
    PossibleValuesParser::new(["small", "large", "huge"]).try_map(|name| name.parse::<Size>())
}

impl From<Error> for CommandFailure {
    fn from(error: Error) -> Self {
        match error {
            Error::NoAnswer(reason) => Self::no(reason),
            _ => Self::bad_input(error.to_string()),
        }
    }
}

/// Lines up the cells of these rows. The last cell of a row may be of any length.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    let width = |at: usize| rows.iter().filter(|row| at + 1 < row.len()).map(|row| row[at].chars().count()).max();
    let line = |row: &Vec<String>| {
        let cells: String =
            row.iter().enumerate().map(|(at, cell)| format!("{cell:0$}  ", width(at).unwrap_or(0))).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
