//! The report: one page that works offline.
//!
//! This side gathers the figures, thinned to a size that can be mailed, and words the answer. The files in `page/` draw
//! them. Figures cross as text, because a JavaScript number would round an exact total.

mod answer;
mod calendar;
mod lists;
mod map;
mod picture;
mod power;
mod sketch;
mod slots;
mod template;
mod thinning;
mod track;
mod words;

use std::io::Write;

use serde::Serialize;

use super::excerpt::Excerpt;
use super::prose::{Clock, figure};
use super::wording::amount;
use crate::answers::{Comparisons, affordable};
use crate::message::printable;
use crate::{Message, Plan, Result, Shell, Step};
use answer::Answer;
use calendar::CalendarView;
use map::Map;
use picture::Picture;
use power::Gauge;
pub use sketch::sketch;
use thinning::Thinning;
use track::Track;

const MOST_ALTERNATIVES: usize = 10;

/// Where a plan came from, for its [`report`] to say. The rules and the reading notes come from the plan itself.
#[derive(Clone, Debug)]
#[must_use]
pub struct Origin {
    shell: Shell,
    files: Vec<String>,
    settings: Vec<String>,
}

impl Origin {
    /// The report will count steps and spell options as this shell does.
    pub fn new(shell: Shell) -> Self {
        Self { shell, files: Vec::new(), settings: Vec::new() }
    }

    /// Names a file that was read. The first one gives the page its title.
    pub fn file(mut self, name: impl Into<String>) -> Self {
        self.files.push(name.into());
        self
    }

    /// Names an option, other than a rule, that shaped the plan, such as `--tz Europe/Berlin`.
    pub fn setting(mut self, setting: impl Into<String>) -> Self {
        self.settings.push(setting.into());
        self
    }
}

/// Writes the report: one HTML page that needs no network. It has the answer, a calendar of the periods, the rewards as
/// lines or as a map, the regret, the running total, the windows and stays, the alternatives, and a picture of the places.
///
/// A table of more than 250,000 cells is thinned, as the page then says, to keep the page to a few megabytes. It reads
/// the table once more and finds every cell's [regret](crate::Problem::regret), which is most of its time.
///
/// # Errors
/// Those of `out`, the table's source and the watcher. Regret that needs too much memory is left out instead.
pub fn report(plan: &Plan, origin: &Origin, out: impl Write) -> Result<()> {
    let problem = plan.problem();
    let (clock, thinning) = (Clock::new(&problem.table, origin.shell), Thinning::new(problem));
    let comparisons = Comparisons::of(plan)?;
    let answer = Answer::of(plan, &comparisons, origin.shell, clock)?;
    // A plan that was checked is compared only with the best, but its calendar has bars for playing at once too.
    let own = if plan.is_best || plan.periods()?.len() < 2 { None } else { affordable(plan.at_once())? };
    let at_once = comparisons.at_once.as_ref().or(own.as_ref());
    let calendar = CalendarView::new(plan, at_once, clock)?;
    let track = |shown: &Plan, answer: Answer| -> Result<Track> {
        let marking = calendar.as_ref().map(|calendar| calendar.mark(shown, at_once, clock)).transpose()?;
        Track::new(shown, plan, answer, marking, clock, thinning)
    };
    let mut plans = vec![track(plan, answer.clone())?];
    for (number, other) in (1..=MOST_ALTERNATIVES).zip(plan.alternatives()) {
        plans.push(track(other, Answer::of_alternative(number, other, plan, clock)?)?);
    }
    let worded = |notes: &[Message]| notes.iter().map(|note| note.text(origin.shell).to_owned()).collect::<Vec<_>>();
    let figures = Figures {
        minimize: problem.terms.minimize,
        to: clock.to(),
        unit: plan.unit().map(printable),
        power: Gauge::new(problem),
        rival: Rival::new(plan, &comparisons),
        calendar,
        plans,
        alternatives_left_out: plan.alternatives().len().saturating_sub(MOST_ALTERNATIVES),
        map: Map::new(problem, origin.shell, clock, thinning)?,
        picture: Picture::new(problem, clock, thinning)?,
        table: problem.table.is_puzzle.then(|| OwnTable::new(plan, clock)).transpose()?,
        files: origin.files.iter().map(|file| printable(file)).collect(),
        options: words::rules(problem, origin.shell).into_iter().chain(origin.settings.iter().cloned()).collect(),
        notes: [problem.table.notes(), problem.notes()].map(worded).concat(),
    };
    let heading = template::Heading { title: words::title(origin, problem), answer, hints: worded(plan.notes()) };
    template::write(&heading, &figures, out)
}

/// All that the page's script is given.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Figures {
    minimize: bool,
    /// The word for the end of a run of steps.
    to: &'static str,
    /// What the totals are in.
    unit: Option<String>,
    power: Option<Gauge>,
    rival: Option<Rival>,
    calendar: Option<CalendarView>,
    /// The plan, and then its alternatives.
    plans: Vec<Track>,
    alternatives_left_out: usize,
    map: Map,
    picture: Option<Picture>,
    table: Option<OwnTable>,
    files: Vec<String>,
    options: Vec<String>,
    notes: Vec<String>,
}

/// A total to draw beside the running total.
#[derive(Serialize)]
struct Rival {
    label: String,
    total: String,
}

impl Rival {
    fn new(plan: &Plan, comparisons: &Comparisons) -> Option<Self> {
        let unmoved = comparisons.without_moving.filter(|_| plan.stays().len() > 1);
        let at_once = comparisons.at_once.as_ref().map(|at_once| ("at once", at_once.total()));
        let (who, total) = unmoved.map(|total| ("best without moving", total)).or(at_once)?;
        Some(Self { label: format!("{who}: {}", amount(plan, total)), total: figure(total) })
    }
}

/// The planner's own table.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OwnTable {
    is_whole: bool,
    places: Vec<String>,
    /// Each step's label, and for each place: its reward, its total, whether it is on the route, and whether played.
    rows: Vec<(String, Vec<OwnCell>)>,
}

type OwnCell = (Option<String>, Option<String>, bool, bool);

impl OwnTable {
    fn new(plan: &Plan, clock: Clock) -> Result<Self> {
        let (table, Excerpt { steps, places, rows }) = (&plan.problem().table, Excerpt::new(plan, 100, 16)?);
        let rows = rows.into_iter().map(|row| {
            row.into_iter()
                .map(|cell| (cell.reward.map(figure), cell.total.map(figure), cell.on_route, cell.played))
                .collect()
        });
        Ok(Self {
            is_whole: (steps.len(), places.len()) == (table.steps(), table.places.count()),
            places: places.into_iter().map(|place| words::name(table, place)).collect(),
            rows: steps.map(|step| clock.start(Step(step))).zip(rows).collect(),
        })
    }
}
