//! Reading a saved plan, as we wrote it or as a person or a spreadsheet left it.

mod csv;
mod json;
mod rows;

use std::path::Path;

pub(super) use rows::is_nothing;

use super::given::GivenPlan;
use crate::{Error, Result};

impl GivenPlan {
    /// Reads a plan from the JSON or CSV that [`write`](crate::write) gives; `-` is standard input.
    ///
    /// Each step needs only `place`, and `window` or `playing`. The windows are the runs of steps with one `window`,
    /// or, if no step has one, the runs of `playing`. A step may also have a `share`. The whole file is held in memory.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input), with the line, if it is neither form or comes from a later version;
    /// [`Io`](crate::ErrorKind::Io) if it cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
        let plan = Self::parse(&crate::read::text(path)?).map_err(|error| error.at(&file))?;
        Ok(Self { file: Some(file), ..plan })
    }

    /// Like [`read`](Self::read), from the text of such a file.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input), with the line, if it is neither form or comes from a later version.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        match text.trim_start().chars().next() {
            None => Err(Error::input("the plan is empty")),
            Some('{' | '[') => json::parse(text),
            Some(_) => csv::parse(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Edges, ErrorKind, Problem, Rules, Table, write};

    /// Every plan that is one cut, one lost byte or one changed byte away from a saved one.
    #[test]
    fn a_damaged_plan_is_scored_or_refused_and_never_beats_the_best() {
        let table = Table::from_rows([[5.0, 1.0], [f64::NAN, -2.0], [1.0, 7.5]]).unwrap();
        let problem = Problem::new(&table, &Edges::line(), &Rules::new().windows(2).move_cost(1)).unwrap();
        let best = problem.plan().unwrap();
        let mut json = Vec::new();
        let mut csv = Vec::new();
        write::json(&best, &mut json).unwrap();
        write::csv(&best, &mut csv).unwrap();
        for saved in [json, csv].map(|bytes| String::from_utf8(bytes).unwrap()) {
            assert_eq!(problem.check(&GivenPlan::parse(&saved).unwrap()).unwrap().total(), best.total());
            for (before, after) in (0..saved.len()).map(|at| saved.split_at(at)) {
                let changed =
                    ["", "1", "2", "-", ",", "\"", "\r", "é"].map(|new| format!("{before}{new}{}", &after[1..]));
                for damaged in changed.iter().map(String::as_str).chain([before]) {
                    match GivenPlan::parse(damaged).and_then(|given| problem.check(&given)) {
                        Ok(plan) => assert!(plan.total() <= best.total(), "{damaged}"),
                        Err(error) => assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::IllegalPlan)),
                    }
                }
            }
        }
    }
}
