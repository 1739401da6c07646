//! The messages for a site that gets no dispatch, or only a part of what it asks for.

use bytesize::ByteSize;

use super::question::Question;
use super::solver::conflict::{Conflict, Limit};
use crate::message::listed;
use crate::{Error, ErrorKind, Message, Shell};

pub(super) fn infeasible(question: &Question, conflict: &Conflict) -> Error {
    let wording = |shell: Shell| {
        let cause = match conflict.limit {
            Limit::Import if conflict.loads.is_empty() => house_needs_too_much(question, conflict.step, shell),
            Limit::Import => loads_need_too_much(question, conflict, shell),
            Limit::Export => house_gives_too_much(question, conflict.step, shell),
            Limit::FinalLevel(highest) => ends_too_low(question, conflict, highest, shell),
        };
        format!("no dispatch is legal: {cause}")
    };
    Error::new(ErrorKind::NoLegalPlan, Message::new(wording))
}

pub(super) fn undecided() -> Error {
    let wording = |shell: Shell| {
        let exact = shell.option("exact");
        let import_limit = shell.option("import-limit");
        format!(
            "the search found no legal dispatch of the loads, and could not prove that there is none. \
             Search on with {exact}, or raise {import_limit}"
        )
    };
    Error::new(ErrorKind::TooLarge, Message::new(wording))
}

pub(super) fn may_not_be_fullest() -> Message {
    Message::new(|shell: Shell| {
        let exact = shell.option("exact");
        format!(
            "the loads get the most that was found, and the bound holds for these amounts. \
             It is not proven that they could not get more; {exact} searches on"
        )
    })
}

pub(super) fn too_many(question: &Question) -> Error {
    let wording = |shell: Shell| {
        let count = question.parts.len();
        let exact = shell.option("exact");
        format!("these {count} loads have too many states together to be searched in full. Leave out {exact}")
    };
    Error::new(ErrorKind::TooLarge, Message::new(wording))
}

pub(super) fn out_of_memory(question: &Question, bytes: u64) -> Error {
    let wording = |shell: Shell| {
        let needed = ByteSize(bytes).display().iec();
        let allowed = ByteSize(question.resources.budget()).display().iec();
        let advice =
            if question.exact { format!("Leave out {}", shell.option("exact")) } else { "Plan fewer steps".to_owned() };
        format!("the dispatch needs {needed} of memory or more, and may use {allowed}. {advice}")
    };
    Error::new(ErrorKind::TooLarge, Message::new(wording))
}

fn house_needs_too_much(question: &Question, step: usize, shell: Shell) -> String {
    let conditions = &question.model.steps[step];
    let need = conditions.demand - conditions.solar;
    let limit = question.model.grid.import_limit;
    let battery = match question.model.battery {
        None => String::new(),
        Some(battery) if need - limit > battery.discharge_power => {
            format!(", and the battery delivers at most {} kW", figure(battery.discharge_power))
        }
        Some(_) => ", and the battery cannot have stored enough for the rest".to_owned(),
    };
    format!(
        "on {}, the house needs {} kW{}, but {} is {} kW{battery}",
        question.horizon.step_name(shell, step),
        figure(need),
        if conditions.solar > 0.0 { " beyond its solar" } else { "" },
        shell.option("import-limit"),
        figure(limit),
    )
}

fn loads_need_too_much(question: &Question, conflict: &Conflict, shell: Shell) -> String {
    format!(
        "by {}, {} would have to take the site above its {} of {} kW",
        question.horizon.step_name(shell, conflict.step),
        named(question, conflict),
        shell.option("import-limit"),
        figure(question.model.grid.import_limit),
    )
}

fn house_gives_too_much(question: &Question, step: usize, shell: Shell) -> String {
    format!(
        "on {}, the demand is {} kW, which takes the site above its {} of {} kW even with all solar curtailed",
        question.horizon.step_name(shell, step),
        figure(question.model.steps[step].demand),
        shell.option("export-limit"),
        figure(question.model.grid.export_limit),
    )
}

fn ends_too_low(question: &Question, conflict: &Conflict, highest: Option<f64>, shell: Shell) -> String {
    let wanted = figure(question.model.battery.map_or(0.0, |battery| battery.final_level));
    let last_step = question.horizon.step_name(shell, conflict.step);
    let beside =
        if conflict.loads.is_empty() { String::new() } else { format!(" beside {}", named(question, conflict)) };
    let reach = highest.map_or(String::new(), |level| format!(". It can reach {} kWh at most", figure(level)));
    let option = shell.option("final");
    format!("the battery cannot reach its {option} level of {wanted} kWh by the end of {last_step}{beside}{reach}")
}

/// `the load "car"`, or `the loads "car" and "boiler"`.
fn named(question: &Question, conflict: &Conflict) -> String {
    let mut names: Vec<String> =
        conflict.loads.iter().map(|&load| format!("\"{}\"", question.name_of(&question.parts[load]))).collect();
    // A load that is planned in parts has one name.
    names.dedup();
    format!("the load{} {}", if names.len() == 1 { "" } else { "s" }, listed(names))
}

/// To the watt, or the watt-hour.
fn figure(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
