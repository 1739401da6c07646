//! The report of a dispatch.

use std::io::{self, Write};

use serde::Serialize;

use super::answer::Answer;
use super::days::Days;
use super::flows::FlowSeries;
use super::lists::List;
use super::names::load_name;
use super::origin::{Origin, Provenance};
use super::template::{self, DISPATCH_PAGE, Heading};
use super::thinning::WHOLE_STEPS;
use super::timeline::Timeline;
use crate::message::counted;
use crate::site::{Baselines, Dispatch};
use crate::write::clock::Clock;
use crate::write::comparison::percent_apart;
use crate::write::dispatch::{Run, amount, bill_from, interval, remarks, runs};
use crate::write::money::Money;
use crate::write::stretch::Stretch;
use crate::{Result, Shell, Step};

/// With more runs of one mode than this, only the days are listed.
const MOST_RUNS: usize = 200;
const MOST_LOAD_WINDOWS: usize = 500;

/// Writes the report of a dispatch: one HTML page that needs no network. It has the bill and what the battery saves;
/// the prices, the flows and the level on one time axis; a calendar, for a week or more; and lists of the days, the
/// battery's modes and the loads' windows.
///
/// The page holds no path, and none of the text that the reader passed over. It calls [`Dispatch::baselines`].
///
/// # Errors
/// Those of `out` and the watcher.
pub fn dispatch_report(dispatch: &Dispatch, origin: &Origin, mut out: impl Write) -> Result<()> {
    let baselines = dispatch.baselines()?;
    let heading = Heading {
        title: origin.title("A dispatch", &counted(dispatch.flows().len(), "step")),
        answer: answer(dispatch, &baselines, origin.shell),
        hints: Vec::new(),
    };
    let figures = Figures {
        chart: Chart::new(dispatch, &baselines, origin.shell)?,
        runs: runs(dispatch, MOST_RUNS),
        load_windows: load_windows(dispatch),
        provenance: origin.provenance(Vec::new(), origin.shareable(dispatch.notes(), None)),
    };
    template::write(&DISPATCH_PAGE, &heading, &figures, &mut out)
}

/// The same as [`sketch`](crate::write::sketch), for a dispatch.
///
/// # Errors
/// Those of `out` and the watcher.
pub fn dispatch_sketch(dispatch: &Dispatch, out: impl Write) -> Result<()> {
    let chart = Chart::new(dispatch, &dispatch.baselines()?, Shell::Python)?;
    Ok(serde_json::to_writer(out, &chart).map_err(io::Error::from)?)
}

/// All that the page's script is given.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Figures {
    #[serde(flatten)]
    chart: Chart,
    runs: Vec<Run>,
    load_windows: List<LoadWindow>,
    provenance: Provenance,
}

#[derive(Serialize)]
struct Chart {
    timeline: Timeline,
    unit: Option<String>,
    decimals: Option<u8>,
    bill: String,
    flows: FlowSeries,
    #[serde(flatten)]
    days: Days,
}

impl Chart {
    fn new(dispatch: &Dispatch, baselines: &Baselines, shell: Shell) -> Result<Self> {
        let clock = Clock::new(dispatch.labels(), shell);
        let steps_each = dispatch.flows().len().div_ceil(WHOLE_STEPS);
        let money = Money::of_prices(dispatch.unit());
        Ok(Self {
            timeline: Timeline::new(clock, steps_each),
            unit: money.unit(),
            decimals: money.decimals(),
            bill: amount(dispatch, dispatch.bill()),
            flows: FlowSeries::new(dispatch, baselines, steps_each),
            days: Days::new(dispatch, baselines, clock)?,
        })
    }
}

fn answer(dispatch: &Dispatch, baselines: &Baselines, shell: Shell) -> Answer {
    let horizon = &dispatch.question.horizon;
    let steps = Stretch::of_steps(Step(0), Step(dispatch.flows().len() - 1));
    let start = (horizon.start > horizon.times.begin(0)).then_some(horizon.start);
    let span = Clock::new(dispatch.labels(), shell).span(Stretch { start, ..steps });

    let mut headline = vec![bill_from(dispatch, &span)];
    headline.extend(saving(dispatch, baselines));
    let short = dispatch.loads().iter().filter_map(|load| Some((load_name(&load.name), load.shortfall()?)));
    headline.extend(short.map(|(name, amount)| format!("The load \"{name}\" is {amount} short.")));
    Answer { answer: headline.join(" "), gain: remarks(dispatch, baselines, shell).join(" ") }
}

/// What the battery saves, if there is one and the site can do without it.
fn saving(dispatch: &Dispatch, baselines: &Baselines) -> Option<String> {
    let no_battery = baselines.no_battery?;
    let saved = no_battery - dispatch.bill();
    let size = amount(dispatch, saved.abs());
    if size == amount(dispatch, 0.0) {
        return Some("The battery saves nothing.".to_owned());
    }
    if saved < 0.0 {
        return Some(format!("The battery adds {size} to it."));
    }
    let share = percent_apart(no_battery, dispatch.bill()).map(|share| format!(" ({share})")).unwrap_or_default();
    Some(format!("The battery saves {size}{share}{}.", not_in_the_bill(dispatch)?))
}

/// What a saving on the bill leaves out, as words to follow it. `None` without a battery.
fn not_in_the_bill(dispatch: &Dispatch) -> Option<String> {
    let battery = dispatch.battery()?;
    let wear = if battery.wear > 0.0 { " before its wear" } else { "" };
    let drained = battery.initial - dispatch.flows().last()?.level;
    Some(if drained >= 0.05 { format!("{wear}, but ends with {drained:.1} kWh less in it") } else { wear.to_owned() })
}

#[derive(Serialize)]
struct LoadWindow {
    name: String,
    first: usize,
    last: usize,
    when: String,
}

/// The windows of all loads, in order of time.
fn load_windows(dispatch: &Dispatch) -> List<LoadWindow> {
    let mut windows = Vec::new();
    for load in dispatch.loads() {
        windows.extend(load.windows.iter().zip(&load.runs).map(|(window, ticks)| (load, window, ticks)));
    }
    windows.sort_by_key(|(.., ticks)| ticks.start);
    let mut list = List::new(MOST_LOAD_WINDOWS);
    for (load, window, ticks) in windows {
        list.push(|| LoadWindow {
            name: load_name(&load.name),
            first: window.first.0,
            last: window.last.0,
            when: interval(dispatch, ticks.clone()),
        });
    }
    list
}
