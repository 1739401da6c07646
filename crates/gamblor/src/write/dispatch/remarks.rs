//! What the text and the report both say of a dispatch as a whole.

use super::figure::{decimals, money_figure};
use crate::message::listed;
use crate::site::{Baselines, Dispatch};
use crate::write::money::Money;
use crate::{Number, Shell};

/// Totals that differ by less than this share of their size are the same.
const SAME_TOTAL: f64 = 1e-9;

/// A sentence each on the total, how far it is from the best, the bills that it is compared with, and the energies.
pub(in crate::write) fn remarks(dispatch: &Dispatch, baselines: &Baselines, shell: Shell) -> Vec<String> {
    let remarks = Remarks { dispatch, shell, money: Money::of(dispatch.unit()) };
    let on_total = [remarks.total(), remarks.proof()].into_iter().flatten();
    on_total.chain(remarks.comparisons(baselines)).chain([remarks.energies()]).chain(remarks.cycles()).collect()
}

struct Remarks<'a> {
    dispatch: &'a Dispatch,
    shell: Shell,
    money: Money<'a>,
}

impl Remarks<'_> {
    fn amount(&self, money: f64) -> String {
        self.money.with_unit(money_figure(self.money, money))
    }

    /// What the total counts besides the bill, if anything.
    fn total(&self) -> Option<String> {
        let dispatch = self.dispatch;
        let battery = dispatch.question.model.battery;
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
        (!parts.is_empty()).then(|| format!("With {parts}, the total is {}.", self.amount(dispatch.total())))
    }

    /// How far from the best it can be, unless it is the best.
    fn proof(&self) -> Option<String> {
        let dispatch = self.dispatch;
        let gap = dispatch.total() - dispatch.bound();
        let is_best = gap <= SAME_TOTAL * dispatch.total().abs().max(1.0);
        let distance = self.money.with_unit(self.money.difference(Number::float(gap)));
        match (dispatch.is_checked, is_best) {
            (true, true) => Some("The dispatch is legal, and none is cheaper.".to_owned()),
            (true, false) => Some(format!("The dispatch is legal. The best is cheaper by at most {distance}.")),
            (false, true) => None,
            (false, false) => Some(format!(
                "This is the best plan found. No plan is cheaper by more than {distance}; {} searches on.",
                self.shell.option("exact")
            )),
        }
    }

    fn comparisons(&self, baselines: &Baselines) -> Vec<String> {
        if self.dispatch.question.model.battery.is_none() {
            return Vec::new();
        }
        let rivals =
            [("no battery", baselines.no_battery), ("a battery that only follows the house", baselines.following)];
        rivals.into_iter().map(|(rival, bill)| self.comparison(rival, bill)).collect()
    }

    fn comparison(&self, rival: &str, bill: Option<f64>) -> String {
        let Some(bill) = bill else { return format!("With {rival}, the site would break a limit.") };
        let excess = bill - self.dispatch.bill();
        let difference = match money_figure(self.money, excess.abs()) == money_figure(self.money, 0.0) {
            true => "the same".to_owned(),
            false => format!("{} {}", self.amount(excess.abs()), if excess > 0.0 { "more" } else { "less" }),
        };
        format!("With {rival}, it would be {}: {difference}.", self.amount(bill))
    }

    fn energies(&self) -> String {
        let sums = self.dispatch.sums(0..usize::MAX);
        let [bought, sold, curtailed] = [sums.bought, sums.sold, sums.curtailed].map(|energy| decimals(energy, 1));
        format!("The site buys {bought} kWh, sells {sold} kWh and curtails {curtailed} kWh.")
    }

    fn cycles(&self) -> Option<String> {
        let battery = self.dispatch.question.model.battery?;
        let cycles = decimals(self.dispatch.sums(0..usize::MAX).cycles, 1);
        let round_trip = (1000.0 * battery.charge_efficiency * battery.discharge_efficiency).round() / 10.0;
        let assumed = if self.dispatch.question.assumes_efficiency { "an assumed" } else { "an" };
        Some(format!("The battery makes {cycles} full cycles, at {assumed} efficiency of {round_trip}% a round trip."))
    }
}
