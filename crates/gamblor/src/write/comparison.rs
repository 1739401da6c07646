//! How a plan compares with others, as the text and the report both say it.

use super::money::{figure, significant};
use super::wording::{average_price, is_load, money};
use crate::answers::Comparisons;
use crate::{Number, Plan, Result, Shell};

/// Two energies that differ by less than this share are the same.
const SAME_ENERGY: f64 = 1e-9;

/// How another total compares with the plan's: `12 less`, `3 more` or `the same`.
fn difference(plan: &Plan, other: Number) -> Result<String> {
    let lag = plan.lag(other)?;
    if lag == Number::ZERO {
        return Ok("the same".to_owned());
    }
    let size = if lag < Number::ZERO { Number::ZERO.minus(lag)? } else { lag };
    let direction = if other < plan.total() { "less" } else { "more" };
    Ok(format!("{} {direction}", money(plan).difference(size)))
}

/// What counts in the choice of a plan, but not in its total.
pub(super) fn also_weighed(plan: &Plan) -> Option<&'static str> {
    let problem = plan.problem();
    problem.weighs_more_than_money.then(|| {
        match (problem.rules.worth.is_some(), problem.rules.carbon_price.is_some()) {
            (true, true) => "the energy's worth and the carbon price",
            (true, false) => "the energy's worth",
            (false, _) => "the carbon price",
        }
    })
}

/// How an alternative compares with the best plan, in a few words.
pub(super) fn against_best(alternative: &Plan, best: &Plan) -> Result<String> {
    let Some(weighed) = also_weighed(best) else { return difference(best, alternative.total()) };
    Ok(match alternative.lag_in_objective(best.objective)? {
        lag if lag == Number::ZERO => format!("as good, with {weighed}"),
        lag => format!("{} worse, with {weighed}", money(best).difference(lag)),
    })
}

/// A sentence on the best plan, for a plan that may fall short of it by `shortfall`.
pub(super) fn behind_best(plan: &Plan, best_total: Number, shortfall: Number) -> Result<String> {
    let Some(weighed) = also_weighed(plan) else { return gives(plan, "The best plan", best_total) };
    let money = money(plan);
    Ok(if shortfall == Number::ZERO {
        format!("Counting {weighed} too, no plan is better.")
    } else {
        let gap = money.with_unit(money.difference(shortfall));
        format!("Counting {weighed} too, the best plan is better by {gap}. Its total is {}.", money.amount(best_total))
    })
}

/// The sentences on the best plan, the best that never moves, and the best that begins at once.
pub(super) fn with_rivals(plan: &Plan, comparisons: &Comparisons, shell: Shell) -> Result<Vec<String>> {
    let sentences = [
        comparisons.best.as_ref().map(|best| match best {
            Ok(best) => behind_best(plan, best.total, best.shortfall),
            Err(why) => Ok(format!("The best plan is out of reach: {}.", why.text(shell))),
        }),
        comparisons.without_moving.map(|total| gives(plan, "The best plan that never moves", total)),
        comparisons.beginning_at_once.map(|total| gives(plan, "The best plan that begins at once", total)),
    ];
    sentences.into_iter().flatten().collect()
}

fn gives(plan: &Plan, who: &str, total: Number) -> Result<String> {
    Ok(format!("{who} gives {}, {}.", money(plan).amount(total), difference(plan, total)?))
}

/// The sentences on what the plan saves against playing at once, and on what both emit.
pub(super) fn with_at_once(plan: &Plan, at_once: Option<&Plan>) -> Result<Vec<String>> {
    let saving = match at_once {
        Some(at_once) if draws_the_same(plan, at_once)? => Some(by_totals(plan, at_once)?),
        Some(at_once) => Some(by_averages(plan, at_once)?),
        None => None,
    };
    Ok(saving.into_iter().chain(emissions(plan, at_once)?).collect())
}

/// The plan that plays at once, if its totals can be set beside the plan's. They cannot if it draws another energy.
pub(super) fn comparable<'a>(plan: &Plan, at_once: Option<&'a Plan>) -> Result<Option<&'a Plan>> {
    let Some(at_once) = at_once else { return Ok(None) };
    Ok(draws_the_same(plan, at_once)?.then_some(at_once))
}

fn draws_the_same(plan: &Plan, other: &Plan) -> Result<bool> {
    let Some((ours, theirs)) = plan.energy()?.zip(other.energy()?) else { return Ok(true) };
    Ok((ours.to_f64() - theirs.to_f64()).abs() <= SAME_ENERGY * ours.to_f64())
}

/// `Running at once costs 2.40 €`.
fn total_at_once(plan: &Plan, at_once: &Plan) -> String {
    let who = if is_load(plan) { "Running at once" } else { "Playing at once" };
    let verb = if plan.problem().resolved.minimize { "costs" } else { "gives" };
    format!("{who} {verb} {}", money(plan).amount(at_once.total()))
}

fn by_totals(plan: &Plan, at_once: &Plan) -> Result<String> {
    let rival = total_at_once(plan, at_once);
    let gain = Number::ZERO.minus(plan.lag(at_once.total())?)?;
    if gain <= Number::ZERO {
        let breaks_a_rule = gain < Number::ZERO && !plan.problem().weighs_more_than_money;
        let why = if breaks_a_rule { ", but breaks a rule" } else { "" };
        return Ok(format!("{rival}, {}{why}.", difference(plan, at_once.total())?));
    }
    let money = money(plan);
    let verb = if plan.problem().resolved.minimize { "saves" } else { "gains" };
    let share = percent_apart(at_once.total().to_f64(), plan.total().to_f64());
    let share = share.map(|share| format!(" ({share})")).unwrap_or_default();
    Ok(format!("{rival}, so this plan {verb} {}{share}.", money.with_unit(money.difference(gain))))
}

fn by_averages(plan: &Plan, at_once: &Plan) -> Result<String> {
    let rival = total_at_once(plan, at_once);
    let Some((energy, theirs)) = at_once.energy()?.zip(at_once.average()?) else {
        return Ok(format!("{rival}, for no energy."));
    };
    let sentence = format!("{rival}, for {} kWh at an average of {}.", figure(energy), average_price(plan, theirs));
    let Some(ours) = plan.average()?.filter(|&ours| ours != theirs) else { return Ok(sentence) };
    let Some(share) = percent_apart(theirs.to_f64(), ours.to_f64()) else { return Ok(sentence) };
    Ok(format!("{sentence} This plan's average is {share} {}.", if ours < theirs { "lower" } else { "higher" }))
}

/// `44%`: how far a figure is from its baseline. `None` if either is negative, as a share would then mislead.
pub(super) fn percent_apart(baseline: f64, figure: f64) -> Option<String> {
    (baseline > 0.0 && figure >= 0.0).then(|| match 100.0 * (figure - baseline).abs() / baseline {
        ..1.0 => "under 1%".to_owned(),
        percent => format!("{}%", Number::float(percent.round())),
    })
}

fn emissions(plan: &Plan, at_once: Option<&Plan>) -> Result<Option<String>> {
    let Some(grams) = plan.emissions()? else { return Ok(None) };
    let (unit, grams_in_unit) = match grams.to_f64().abs() {
        ..1e3 => ("g", 1.0),
        ..1e7 => ("kg", 1e3),
        _ => ("t", 1e6),
    };
    let mass = |grams: Number| format!("{} {unit}", significant(grams.to_f64() / grams_in_unit, 4));
    let own = format!("This plan emits {} of CO2", mass(grams));
    let Some((at_once, theirs)) = at_once.zip(at_once.map(Plan::emissions).transpose()?.flatten()) else {
        return Ok(Some(format!("{own}.")));
    };
    let caveat = if draws_the_same(plan, at_once)? { "" } else { " for its own energy" };
    Ok(Some(format!("{own}, and running at once {}{caveat}.", mass(theirs))))
}
