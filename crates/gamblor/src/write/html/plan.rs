//! The report of a plan.

use std::io::Write;

use serde::Serialize;

use super::answer::Answer;
use super::calendar::Calendar;
use super::map::Map;
use super::names::{name, shown_name, table_size};
use super::origin::{Origin, Provenance};
use super::periods::{calendar_of, mark};
use super::picture::Picture;
use super::power::Gauge;
use super::template::{self, Heading, PLAN_PAGE};
use super::thinning::Thinning;
use super::timeline::Timeline;
use super::track::Track;
use crate::answers::{Comparisons, affordable};
use crate::message::printable;
use crate::rules::Naming;
use crate::write::clock::Clock;
use crate::write::comparison::{also_weighed, comparable};
use crate::write::excerpt::{Excerpt, ShownCell};
use crate::write::money::figure;
use crate::write::wording::{money, with_surcharges};
use crate::{Number, Plan, Problem, Result, Shell, Step};

const MOST_ALTERNATIVES: usize = 10;
/// The most rows of each list: of the plan, and of each alternative.
const MOST_ROWS: usize = 2_000;
const MOST_ALTERNATIVE_ROWS: usize = 200;

/// Writes the report: one HTML page that needs no network. It has the answer, a calendar of the periods, the rewards as
/// lines or as a map, the regret, the running total, the windows and stays, the alternatives, and a picture of the places.
///
/// The page holds no path, and none of the text that the reader passed over.
///
/// A table of more than 250,000 cells is thinned, as the page then says, to keep the page to a few megabytes. It reads
/// the table once more and finds every cell's [regret](crate::Problem::regret), which is most of its time.
///
/// # Errors
/// Those of `out`, the table's source and the watcher. Regret that needs too much memory is left out instead.
pub fn report(plan: &Plan, origin: &Origin, mut out: impl Write) -> Result<()> {
    let table = &plan.problem().table;
    let clock = Clock::new(&table.labels, origin.shell).for_browser();
    let comparisons = Comparisons::of(plan)?;
    let heading = Heading {
        title: origin.title("A plan", &table_size(table)),
        answer: Answer::of(plan, &comparisons, clock)?,
        hints: origin.shareable(plan.notes(), Some(&table.places)),
    };
    let figures = Figures::new(plan, &comparisons, &heading.answer, origin, clock)?;
    template::write(&PLAN_PAGE, &heading, &figures, &mut out)
}

/// All that the page's script is given.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Figures {
    timeline: Timeline,
    /// What the totals are in, and how many decimals they are shown with if that is money.
    unit: Option<String>,
    decimals: Option<u8>,
    calendar: Option<Calendar>,
    provenance: Provenance,
    minimize: bool,
    /// What the prices include, as words to follow them.
    surcharges: &'static str,
    /// What counts in the choice of a plan, and so in regret, but not in the total.
    also_weighed: Option<&'static str>,
    power: Option<Gauge>,
    baseline: Option<Baseline>,
    /// The plan, and then its alternatives.
    plans: Vec<Track>,
    alternatives_left_out: usize,
    map: Map,
    picture: Option<Picture>,
    table: Option<OwnTable>,
}

impl Figures {
    fn new(plan: &Plan, comparisons: &Comparisons, answer: &Answer, origin: &Origin, clock: Clock) -> Result<Self> {
        let problem = plan.problem();
        let table = &problem.table;
        let thinning = Thinning::new(problem);
        let calendar = calendar_of(plan, clock)?;
        // A plan that was checked is compared only with the best, but its calendar has bars for playing at once too.
        let extra_at_once = if plan.is_best || calendar.is_none() { None } else { affordable(plan.at_once())? };
        let at_once = comparisons.at_once.as_ref().or(extra_at_once.as_ref());

        let track = |shown: &Plan, answer: Answer, most_rows: usize| -> Result<Track> {
            let marking = calendar.as_ref().map(|calendar| mark(calendar, shown, at_once, clock, most_rows));
            Track::new(shown, plan, answer, marking.transpose()?, clock, thinning, most_rows)
        };
        let mut plans = vec![track(plan, answer.clone(), MOST_ROWS)?];
        for (number, other) in (1..=MOST_ALTERNATIVES).zip(plan.alternatives()) {
            plans.push(track(other, Answer::of_alternative(number, other, plan, clock)?, MOST_ALTERNATIVE_ROWS)?);
        }

        let notes = origin.shareable(table.notes().iter().chain(problem.notes()), Some(&table.places));
        Ok(Self {
            timeline: Timeline::new(clock, thinning.steps_each),
            unit: money(plan).unit(),
            decimals: money(plan).decimals(),
            calendar,
            provenance: origin.provenance(stated_rules(problem, origin.shell), notes),
            minimize: problem.resolved.minimize,
            surcharges: with_surcharges(problem),
            also_weighed: also_weighed(plan),
            power: Gauge::new(problem),
            baseline: Baseline::new(plan, comparisons.without_moving, comparable(plan, comparisons.at_once.as_ref())?),
            plans,
            alternatives_left_out: plan.alternatives().len().saturating_sub(MOST_ALTERNATIVES),
            map: Map::new(problem, thinning)?,
            picture: Picture::new(problem, clock, thinning)?,
            table: table.is_puzzle.then(|| OwnTable::new(plan, clock)).transpose()?,
        })
    }
}

fn stated_rules(problem: &Problem, shell: Shell) -> Vec<String> {
    let naming = Naming { shell, place: &|place| name(&problem.table, place) };
    problem.rules.spell(&naming).iter().map(|setting| printable(setting.trim_matches('`'))).collect()
}

/// A total to draw beside the running total.
#[derive(Serialize)]
struct Baseline {
    label: String,
    total: String,
}

impl Baseline {
    fn new(plan: &Plan, without_moving: Option<Number>, at_once: Option<&Plan>) -> Option<Self> {
        let unmoved = without_moving.filter(|_| plan.stays().len() > 1);
        let at_once = at_once.map(|at_once| ("at once", at_once.total()));
        let (name, total) = unmoved.map(|total| ("best without moving", total)).or(at_once)?;
        Some(Self { label: format!("{name}: {}", money(plan).amount(total)), total: figure(total) })
    }
}

/// The planner's own table.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OwnTable {
    is_whole: bool,
    places: Vec<String>,
    /// Each step's label and its cells.
    rows: Vec<(String, Vec<ShownCell>)>,
}

impl OwnTable {
    fn new(plan: &Plan, clock: Clock) -> Result<Self> {
        let table = &plan.problem().table;
        let excerpt = Excerpt::new(plan, 100, 16)?;
        let labels = excerpt.steps.clone().map(|step| clock.start(Step(step)));
        Ok(Self {
            is_whole: excerpt.is_all_of(table),
            places: excerpt.places.iter().map(|&place| shown_name(table, place)).collect(),
            rows: labels.zip(excerpt.rows).collect(),
        })
    }
}
