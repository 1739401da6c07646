//! What may surprise about a problem's steps and periods.

use gamblor_table::labels::Times;

use super::open_steps::OpenSteps;
use super::period::Period;
use super::periods::PeriodChoice;
use super::resolved::ResolvedRules;
use crate::{Message, Resources, Result, Shell, Step, Table};

pub(super) fn on_finer_steps(stated: &Table, finer: &Table) -> Option<Message> {
    let spacing = |table: &Table| table.labels.as_times().and_then(Times::spacing);
    let old = spacing(stated)?;
    let new = spacing(finer).filter(|&new| new != old)?;
    Some(format!("each step of {old} is planned as steps of {new}, to fit the times in the options").into())
}

pub(super) fn on_periods(choice: &PeriodChoice, rules: &ResolvedRules, table: &Table) -> Result<Vec<Message>> {
    let last = rules.periods.len() - 1;
    let mut notes = Vec::new();
    // Prices from noon hold nothing of last night, so there is nothing to say about it.
    let mut open = OpenSteps::new(table, &Resources::new());
    if choice.is_first_cut_off && open.are_at_least(rules.periods[0].steps.clone(), 1)? {
        notes.extend(on_cut_off(0, choice, rules, table));
    }
    if choice.is_last_cut_off && !(last == 0 && choice.is_first_cut_off) {
        notes.extend(on_cut_off(last, choice, rules, table));
    }
    notes.extend(on_too_few_open_steps(choice, rules, table));
    Ok(notes)
}

/// For a period that the table covers only in part.
fn on_cut_off(index: usize, choice: &PeriodChoice, rules: &ResolvedRules, table: &Table) -> Option<Message> {
    let period = &rules.periods[index];
    let is_passed_over = !period.is_planned() && choice.is_cut_off(index, rules);
    let (verb, option) = if index == 0 && choice.is_first_cut_off { ("begins", "from") } else { ("ends", "until") };
    (is_passed_over || rules.must_play_in(period)).then(|| {
        Message::new(|shell| {
            let cause = format!("the table {verb} within the period from {}", beginning(period, table, shell));
            if is_passed_over {
                format!("{cause}, so it is passed over; to plan that part of it, give {}", shell.option(option))
            } else {
                format!("{cause}, and that part of it must meet the minimums")
            }
        })
    })
}

fn on_too_few_open_steps(choice: &PeriodChoice, rules: &ResolvedRules, table: &Table) -> Option<Message> {
    let periods = rules.periods.iter().enumerate();
    let mut passed_over = periods.filter(|&(index, period)| !period.is_planned() && !choice.is_cut_off(index, rules));
    let (_, first) = passed_over.next()?;
    let count = 1 + passed_over.count();
    let open = match choice.open_steps_needed(1, false, rules) {
        1 => "no open step".to_owned(),
        least => format!("fewer than {least} open steps"),
    };
    Some(Message::new(|shell| match (count, beginning(first, table, shell)) {
        (1, first) => format!("the period from {first} has {open}, and is passed over"),
        (_, first) => format!("{count} periods have {open}, and are passed over; the first is from {first}"),
    }))
}

/// When a period begins: its time, or else its first step.
pub(crate) fn beginning(period: &Period, table: &Table, shell: Shell) -> String {
    let step = Step(period.steps.start);
    let time = table.labels.label(step).filter(|_| table.labels.as_times().is_some());
    time.unwrap_or_else(|| format!("step {}", shell.step(step)))
}
