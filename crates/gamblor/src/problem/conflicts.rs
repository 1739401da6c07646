//! Options that cannot go together, and options that need another.

use super::network::Network;
use super::resolved::ResolvedRules;
use crate::{Error, Limit, Profile, Result, Rules, Short, Table};

/// Refuses what is wrong whatever the table holds.
pub(super) fn refuse(rules: &Rules) -> Result<()> {
    refuse_contradictions(rules)?;
    refuse_missing(rules)?;
    if has_power(rules) && !rules.minimize && !rules.maximize {
        return Err(Error::worded(|shell| {
            let power = shell.option(if rules.power.is_some() { "power" } else { "profile" });
            let minimize = shell.option("minimize");
            let maximize = shell.option("maximize");
            format!("with {power}, give {minimize} for the lowest cost, or {maximize} for the highest earnings")
        }));
    }
    Ok(())
}

fn has_power(rules: &Rules) -> bool {
    rules.power.is_some() || has_profile_of_powers(rules)
}

fn has_profile_of_powers(rules: &Rules) -> bool {
    matches!(rules.profile, Some(Profile::Powers(_) | Profile::Timed(_)))
}

fn refuse_contradictions(rules: &Rules) -> Result<()> {
    let has_profile = rules.profile.is_some();
    let has_energy = rules.energy.is_some();
    let has_two_powers = has_profile_of_powers(rules) && rules.power.is_some();
    let spans_periods = rules.length == Some(Limit::All) && rules.per.is_some();
    let has_two_pasts = rules.running.is_some() && rules.rested.is_some();
    let contradictions = [
        (
            rules.minimize && rules.maximize,
            "minimize",
            "maximize",
            "the best total is either the lowest or the highest",
        ),
        (has_profile && rules.length.is_some(), "profile", "length", "the profile sets the length of a window"),
        (has_two_powers, "profile", "power", "give plain weights with a power, or only the profile's powers"),
        (has_energy && rules.quota.is_some(), "energy", "quota", "the energy sets the quota"),
        (has_energy && has_profile, "energy", "profile", "the profile sets the energy"),
        (spans_periods, "per", "length", "a window of all the steps would span the periods"),
        (has_two_pasts, "running", "rested", "before the first step a window is either open or over"),
    ];
    let Some((_, one, other, why)) = contradictions.into_iter().find(|&(holds, ..)| holds) else { return Ok(()) };
    Err(Error::worded(|shell| format!("{} cannot go with {}: {why}", shell.option(one), shell.option(other))))
}

fn refuse_missing(rules: &Rules) -> Result<()> {
    let has_price = !rules.fees.is_empty() || rules.max_price.is_some();
    let has_idle_unit = rules.unit.is_some() && !has_power(rules) && !has_price;
    let has_idle_efficiency = rules.efficiency.is_some() && rules.energy.is_none() && rules.worth.is_none();
    let needs = [
        (rules.energy.is_some() && rules.power.is_none(), "energy", "power", "to know how many steps it takes"),
        (rules.worth.is_some() && !has_power(rules), "worth", "power", "to know the energy of a step"),
        (rules.carbon.is_some() && !has_power(rules), "carbon", "power", "to know the energy of a step"),
        (has_idle_efficiency, "efficiency", "energy", "since it says how much of the power counts toward that"),
        (has_idle_unit, "unit", "power", "to multiply the table's numbers by"),
        (rules.short == Some(Short::Skip) && rules.per.is_none(), "short", "per", "to have periods to pass over"),
    ];
    let Some((_, one, other, why)) = needs.into_iter().find(|&(holds, ..)| holds) else { return Ok(()) };
    Err(Error::worded(|shell| format!("{} needs {}, {why}", shell.option(one), shell.option(other))))
}

/// Refuses what is wrong with this table and these edges.
pub(super) fn refuse_with(rules: &Rules, resolved: &ResolvedRules, table: &Table, network: &Network) -> Result<()> {
    if let Some(location) = &table.infinities[usize::from(!resolved.minimize)] {
        return Err(Error::input("the reward is infinite, and would always be chosen").at(location));
    }
    let longest = network.longest_duration();
    if resolved.hops > 1 && longest > 1 {
        return Err(Error::worded(|shell| {
            format!("{} chains edges within one step, but an edge takes {longest} steps", shell.option("hops"))
        }));
    }
    let demands_length_alone = resolved.length.least > 0 && resolved.quota.least == 0;
    if resolved.minimize && longest > 1 && demands_length_alone {
        return Err(Error::worded(|shell| {
            let option = shell.option(if rules.profile.is_some() { "profile" } else { "length" });
            let quota = shell.setting("quota", resolved.length.least);
            let windows = shell.setting("windows", 1);
            format!(
                "steps in transit cost nothing but count toward {option}, so travel would pass for work; \
                 give {quota} {windows} to count only the steps at a place"
            )
        }));
    }
    Ok(())
}
