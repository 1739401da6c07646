//! Reading a saved plan, as we wrote it or as a person or a spreadsheet left it.

mod csv;
mod json;

use std::path::Path;

use super::GivenPlan;
use crate::{Error, Message, PlaceName, Result, Step};

impl GivenPlan {
    /// Reads a plan from the JSON or CSV that [`write`](crate::write) gives; `-` is standard input.
    ///
    /// Each step needs only `place`, and `window` or `playing`. The windows are the runs of steps with one `window`,
    /// or, if no step has one, the runs of `playing`. The whole file is held in memory.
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

/// One step of a saved route, as text. An empty cell and a null are both `""`, and an absent one is `None`.
struct SavedRow<'a> {
    step: Option<&'a str>,
    place: &'a str,
    playing: Option<&'a str>,
    window: Option<&'a str>,
}

/// A route that is being read. It keeps both accounts of its windows until it is known which one counts.
#[derive(Default)]
struct Rows {
    count: usize,
    /// The route, with the windows that `window` gives.
    plan: GivenPlan,
    last_window: String,
    by_playing: GivenPlan,
    says_when: bool,
    first_disagreement: Option<Step>,
    /// What is wrong with the first `playing` that is no word for true or false.
    unread_playing: Option<String>,
}

impl Rows {
    fn push(&mut self, row: SavedRow) -> Result<(), String> {
        let step = Step(self.count);
        self.count += 1;
        if let Some(stated) = row.step.map(str::trim).filter(|stated| !stated.is_empty()) {
            self.plan.is_numbered = true;
            self.plan.from_zero |= step.0 == 0 && stated.parse() == Ok(0.0);
            let due = self.count - usize::from(self.plan.from_zero);
            if stated.parse() != Ok(due as f64) {
                return Err(format!(
                    "step \"{stated}\" stands where step {due} is due; a plan has each step once, in order"
                ));
            }
        }
        self.plan.extend_route((!row.place.trim().is_empty()).then(|| PlaceName::from(row.place)));

        let window = row.window.map(str::trim).filter(|window| !is_nothing(window));
        // A spreadsheet writes true and false in its own language, which does no harm beside `window`.
        let playing = match row.playing.map(truth).transpose() {
            Err(fault) if row.window.is_some() => {
                self.unread_playing.get_or_insert(fault);
                None
            }
            playing => playing?,
        };
        if playing == Some(true) {
            self.by_playing.play(step, true);
        }
        if let Some(window) = window {
            let number = window
                .parse::<f64>()
                .map_err(|_| format!("`window` is \"{window}\", but must be a number or empty"))?;
            let last = self.last_window.parse::<f64>();
            if number == 0.0 && matches!(last, Ok(last) if last > 0.0) {
                return Err(format!(
                    "window 0 follows window {}; leave `window` empty on a step that is not played",
                    self.last_window
                ));
            }
            self.plan.play(step, last == Ok(number));
            window.clone_into(&mut self.last_window);
        }
        self.says_when |= row.playing.or(row.window).is_some();
        if playing.is_some_and(|playing| playing != window.is_some()) {
            self.first_disagreement.get_or_insert(step);
        }
        Ok(())
    }

    fn into_plan(self) -> Result<GivenPlan> {
        let mut plan = self.plan;
        if self.count == 0 {
            return Err(Error::input("the plan has no steps"));
        }
        if !self.says_when {
            return Err(Error::input("the plan does not say when it plays: give each step `playing` or `window`"));
        }
        if plan.windows.is_empty() {
            if let Some(fault) = self.unread_playing {
                return Err(Error::input(fault));
            }
            (plan.windows, plan.flags) = (self.by_playing.windows, Some(self.count));
        } else if let Some(step) = self.first_disagreement {
            plan.notes.push(Message::new(|shell| {
                format!(
                    "the plan's `playing` and `window` disagree, first on step {}; `window` counts",
                    shell.step(step)
                )
            }));
        }
        Ok(plan)
    }
}

pub(super) fn is_nothing(cell: &str) -> bool {
    ["", "-", "null", "na", "nan", "none"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn truth(cell: &str) -> Result<bool, String> {
    let is_any = |words: [&str; 3]| words.iter().any(|word| cell.trim().eq_ignore_ascii_case(word));
    match (is_any(["true", "yes", "1"]), is_any(["false", "no", "0"]) || is_nothing(cell.trim())) {
        (false, false) => Err(format!("`playing` is \"{cell}\", but must be true or false, yes or no, or 1 or 0")),
        (playing, _) => Ok(playing),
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
        let (best, mut json, mut csv) = (problem.plan().unwrap(), Vec::new(), Vec::new());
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
