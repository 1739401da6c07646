//! What the text and the report both say of a dispatch as a whole.

use super::figure::{amount, decimals};
use crate::message::listed;
use crate::site::{Baselines, Dispatch, Sums};
use crate::write::money::Money;
use crate::{Number, Shell};

/// Totals that differ by less than this share of their size are the same.
const SAME_TOTAL: f64 = 1e-9;

/// The first sentence. `span` says when the dispatch begins and ends.
pub(in crate::write) fn bill_from(dispatch: &Dispatch, span: &str) -> String {
    let bill = amount(dispatch, dispatch.bill());
    let income = if bill.starts_with('-') { ", an income," } else { "" };
    format!("The bill is {bill}{income} from {span}.")
}

/// A sentence each on the total, how far it is from the best, the bills that it is compared with, and the energies.
pub(in crate::write) fn remarks(dispatch: &Dispatch, baselines: &Baselines, shell: Shell) -> Vec<String> {
    let mut remarks = Vec::new();
    remarks.extend(total(dispatch));
    remarks.extend(proof(dispatch, shell));
    if dispatch.battery().is_some() {
        remarks.push(comparison(dispatch, "no battery", baselines.no_battery));
        remarks.push(comparison(dispatch, "a battery that only follows the house", baselines.following));
    }
    let sums = dispatch.sums(0..usize::MAX);
    remarks.push(energies(&sums));
    remarks.extend(cycles(dispatch, &sums));
    remarks
}

/// What the total counts besides the bill, if anything.
fn total(dispatch: &Dispatch) -> Option<String> {
    let battery = dispatch.battery();
    let has_window_costs = dispatch.question.parts.iter().any(|part| {
        let rules = &part.problem.rules;
        rules.window_cost.is_some() || rules.step_cost.is_some()
    });
    let parts = [
        (battery.is_some_and(|battery| battery.wear != 0.0), "wear"),
        (has_window_costs, "the loads' own costs"),
        (battery.is_some_and(|battery| battery.final_value != 0.0), "the value of what is stored"),
    ];
    let parts = listed(parts.into_iter().filter(|(counts, _)| *counts).map(|(_, part)| part.to_owned()));
    (!parts.is_empty()).then(|| format!("With {parts}, the total is {}.", amount(dispatch, dispatch.total())))
}

/// How far from the best it can be, unless it is the best.
fn proof(dispatch: &Dispatch, shell: Shell) -> Option<String> {
    let gap = dispatch.total() - dispatch.bound();
    let is_best = gap <= SAME_TOTAL * dispatch.total().abs().max(1.0);
    let money = Money::of_prices(dispatch.unit());
    let distance = money.with_unit(money.difference(Number::float(gap)));
    match (dispatch.is_checked, is_best) {
        (true, true) => Some("The dispatch is legal, and none is cheaper.".to_owned()),
        (true, false) => Some(format!("The dispatch is legal. The best is cheaper by at most {distance}.")),
        (false, true) => None,
        (false, false) => Some(format!(
            "This is the best plan found. No plan is cheaper by more than {distance}; {} searches on.",
            shell.option("exact")
        )),
    }
}

fn comparison(dispatch: &Dispatch, rival: &str, bill: Option<f64>) -> String {
    let Some(bill) = bill else { return format!("With {rival}, the site would break a limit.") };
    let excess = bill - dispatch.bill();
    let difference = match amount(dispatch, excess.abs()) == amount(dispatch, 0.0) {
        true => "the same".to_owned(),
        false if excess > 0.0 => format!("{} more", amount(dispatch, excess)),
        false => {
            format!("{} less, if the final level and costs outside the bill are ignored", amount(dispatch, -excess))
        }
    };
    format!("With {rival}, it would be {}: {difference}.", amount(dispatch, bill))
}

fn energies(sums: &Sums) -> String {
    let [bought, sold, curtailed] = [sums.bought, sums.sold, sums.curtailed].map(|energy| decimals(energy, 1));
    format!("The site buys {bought} kWh, sells {sold} kWh and curtails {curtailed} kWh.")
}

fn cycles(dispatch: &Dispatch, sums: &Sums) -> Option<String> {
    let battery = dispatch.battery()?;
    let cycles = decimals(sums.cycles, 1);
    let round_trip = (1000.0 * battery.charge_efficiency * battery.discharge_efficiency).round() / 10.0;
    let assumed = if dispatch.question.assumes_efficiency { "an assumed" } else { "an" };
    Some(format!("The battery makes {cycles} full cycles, at {assumed} efficiency of {round_trip}% a round trip."))
}
