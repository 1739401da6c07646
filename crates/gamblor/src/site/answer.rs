//! From a site to its dispatch.

use std::path::PathBuf;

use super::dispatch::Dispatch;
use super::keys::Key;
use super::planned_load::PlannedLoad;
use super::source::Source;
use super::stated::Site;
use super::{resolve, saved};
use crate::{Error, Result, Rules, ValueKind};

impl Site {
    /// Reads the series, and finds the cheapest way to run the site.
    ///
    /// The total is the least possible, unless the loads together have too many states to search. The dispatch's
    /// [`bound`](Dispatch::bound) then says how much lower it could be, and [`exact`](Self::exact) searches on.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if a key or a series is wrong, with its line if it is in a file;
    /// [`NoLegalPlan`](crate::ErrorKind::NoLegalPlan), with the step and the limit or load that blocks; and those of
    /// reading.
    pub fn dispatch(&self) -> Result<Dispatch> {
        let mut question = resolve::question(self)?;
        let outcome = question.optimize()?;
        question.notes.extend(outcome.notes);
        let loads = PlannedLoad::all(&question, &outcome.plans, &outcome.solution.loads)?;
        Ok(Dispatch { question, solution: outcome.solution, loads, is_checked: false })
    }

    /// Scores a dispatch that [`write::dispatch_json`](crate::write::dispatch_json) saved, with code that shares
    /// nothing with the solver. Its [`bound`](Dispatch::bound) is that of the best dispatch.
    ///
    /// # Errors
    /// [`IllegalPlan`](crate::ErrorKind::IllegalPlan), with the first rule that it breaks; and those of
    /// [`dispatch`](Self::dispatch).
    pub fn check(&self, saved: &str) -> Result<Dispatch> {
        if self.loads.iter().any(|load| load.history.is_some()) {
            return Err(Error::input("a saved dispatch cannot be checked against loads that have a history"));
        }
        saved::check(resolve::question(self)?, saved)
    }

    /// The site file and the files of its series, so that no output replaces one.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.file.clone());
        for setting in self.sections().flat_map(|section| &section.settings).filter(|setting| is_series(&setting.key)) {
            let sources = setting.value.items().iter().flat_map(|item| Source::new(&self.top, setting, item));
            paths.extend(sources.filter_map(|source| source.path()));
        }
        paths.extend(self.loads.iter().flat_map(|load| load.rules.paths()));
        paths
    }
}

/// Whether a key of the site or of a load takes a series.
fn is_series(key: &str) -> bool {
    Key::of_site(key).is_some_and(Key::is_series)
        || Rules::OPTIONS.iter().any(|option| option.name == key && option.kind == ValueKind::Series)
}
