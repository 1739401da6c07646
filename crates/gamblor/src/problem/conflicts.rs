//! Options that cannot go together, whatever the table.

use crate::{Error, Limit, Profile, Result, Rules, Short};

pub(super) fn refuse(rules: &Rules) -> Result<()> {
    let (profile, energy, power) = (rules.profile.is_some(), rules.energy.is_some(), rules.power.is_some());
    let has_powers = matches!(rules.profile, Some(Profile::Powers(_)));
    let is_whole = rules.length == Some(Limit::All);
    let is_both = rules.running.is_some() && rules.rested.is_some();
    let conflicts = [
        (profile && rules.length.is_some(), "profile", "length", "a window has as many steps as there are weights"),
        (has_powers && power, "profile", "power", "give plain weights with a power, or only the profile's powers"),
        (energy && rules.quota.is_some(), "energy", "quota", "the energy sets the quota"),
        (energy && profile, "energy", "profile", "the profile sets the energy"),
        (is_whole && rules.per.is_some(), "per", "length", "a window of all the steps would span the periods"),
        (is_both, "running", "rested", "before the first step a window is either open or over"),
    ];
    if let Some((_, one, other, why)) = conflicts.into_iter().find(|conflict| conflict.0) {
        return Err(Error::worded(|shell| {
            format!("{} cannot go with {}: {why}", shell.option(one), shell.option(other))
        }));
    }
    let needs = [
        (energy && !power, "energy", "power", "to know how many steps it takes"),
        (rules.unit.is_some() && !power && !has_powers, "unit", "power", "to multiply the table's numbers by"),
        (rules.short == Some(Short::Skip) && rules.per.is_none(), "short", "per", "to have periods to pass over"),
    ];
    match needs.into_iter().find(|need| need.0) {
        Some((_, one, other, why)) => {
            Err(Error::worded(|shell| format!("{} needs {}, {why}", shell.option(one), shell.option(other))))
        }
        None => Ok(()),
    }
}
