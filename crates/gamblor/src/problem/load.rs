//! From a power, a profile, an energy and a quota to the weights of steps and the amount that each period plays.

use std::fmt::Display;
use std::time::Duration;

use gamblor_table::Located;
use gamblor_table::labels::calendar::HOUR;
use gamblor_table::labels::{Spacing, Times};
use num_integer::gcd;

use super::amount::{Amount, Played};
use super::values::quota_bounds;
use super::weights::{EnergyMeter, Weights};
use crate::tariff::table_unit;
use crate::{Energy, EnergyRange, Error, Limit, Number, Power, Profile, Result, Rules, Span, Table};

/// A profile may have this many steps even if the table has fewer, since a running window may have had the others.
const LONGEST_PROFILE: usize = 1 << 20;

/// A greater denominator would make the sums so wide that doubles serve better.
const GREATEST_DENOMINATOR: i128 = 1_000_000_000;

pub(super) struct Load {
    pub(super) weights: Weights,
    pub(super) amount: Amount,
    pub(super) meter: Option<EnergyMeter>,
}

/// What is left of a step 0 that is in progress.
#[derive(Clone, Copy)]
pub(super) struct Remainder {
    pub(super) seconds_left: Number,
    pub(super) seconds_in_all: Number,
    /// How many steps of its window went before it.
    pub(super) position: usize,
}

/// Weights as fractions with one divisor. With a power, their numerators are the joules that count toward an energy.
struct Fractions {
    /// What a second adds to a numerator.
    rate: Number,
    /// The seconds of a whole step.
    seconds: Number,
    divisor: Number,
}

/// The factor by which a profile multiplies each step of a window: a plain weight, or watts. Empty with no profile.
pub(super) fn profile_factors(rules: &Rules, table: &Table) -> Result<Vec<Number>> {
    let factors = match &rules.profile {
        None => return Ok(Vec::new()),
        Some(profile) if profile.steps() == 0 => Err(Error::input("it must have at least one weight")),
        Some(Profile::Weights(weights)) => {
            weights.iter().map(|&each| not_negative(Number::ONE.times(each), each)).collect()
        }
        Some(Profile::Powers(powers)) => hourly_watts(powers, table),
        Some(Profile::Timed(phases)) => timed_watts(phases, table),
    };
    factors.in_option("profile")
}

fn hourly_watts(powers: &[Power], table: &Table) -> Result<Vec<Number>> {
    let watts = powers.iter().map(|power| not_negative(power.watts(), power)).collect::<Result<_>>()?;
    let ticks = ticks_a_step(table)?;
    if ticks == HOUR {
        return Ok(watts);
    }
    let step = Duration::from_micros(ticks as u64);
    let timed = Profile::Timed(powers.iter().map(|&power| (power, step)).collect());
    let step = Span::Time(step);
    Err(Error::input(format!("the steps last {step} and not an hour, so give each power its duration, as in {timed}")))
}

fn timed_watts(phases: &[(Power, Duration)], table: &Table) -> Result<Vec<Number>> {
    ticks_a_step(table)?;
    let mut watts = Vec::new();
    for &(power, duration) in phases {
        let steps = table.labels.steps_in(duration)?;
        if watts.len().saturating_add(steps) > table.steps().max(LONGEST_PROFILE) {
            return Err(Error::input("it lasts longer than the table does"));
        }
        watts.resize(watts.len() + steps, not_negative(power.watts(), power)?);
    }
    Ok(watts)
}

impl Load {
    /// `factors` are those of [`profile_factors`].
    pub(super) fn new(rules: &Rules, table: &Table, factors: &[Number], remainder: Option<Remainder>) -> Result<Self> {
        let meter = meter(rules, table)?;
        let fractions = Fractions::new(rules, meter.as_ref(), remainder)?;
        let whole = fractions.rate.times(fractions.seconds);
        let short_start = remainder.map(|remainder| {
            let factor = factors.get(remainder.position).or(factors.last()).copied().unwrap_or(Number::ONE);
            factor.times(fractions.rate).times(remainder.seconds_left)
        });
        let profile = factors.iter().map(|factor| factor.times(whole)).collect();
        let weights = Weights { denominator: Number::ONE, whole, profile, short_start };

        let has_short_steps = factors.is_empty() && (short_start.is_some() || rules.energy.is_some());
        if !has_short_steps {
            let amount = Amount::of_steps(quota_bounds(rules.quota, table).in_option("quota")?);
            return Ok(Self { weights: divided(weights, None, fractions.divisor), amount, meter });
        }
        let mut amount = Amount { step: whole, short_start, least: Number::ZERO, most: None };
        match rules.energy {
            Some(range) => limit_energy(&mut amount, range).in_option("energy")?,
            None => limit_quota(&mut amount, rules.quota, table).in_option("quota")?,
        }
        let weights = divided(weights, Some(&mut amount), fractions.divisor);
        Ok(Self { weights, amount, meter })
    }
}

impl Fractions {
    fn new(rules: &Rules, meter: Option<&EnergyMeter>, remainder: Option<Remainder>) -> Result<Self> {
        let Some(meter) = meter else {
            let seconds = remainder.map_or(Number::ONE, |remainder| remainder.seconds_in_all);
            return Ok(Self { rate: Number::ONE, seconds, divisor: seconds });
        };
        let watts = rules.power.map_or(Ok(Number::ONE), |power| above_zero(power.watts(), power).in_option("power"))?;
        let joules_a_unit = meter.per.watt_hours().times(3600.into());
        let rate = rounded_if_double(watts).times(meter.efficiency);
        Ok(Self { rate, seconds: meter.seconds, divisor: joules_a_unit.times(meter.efficiency) })
    }
}

/// `None` if there is no power.
fn meter(rules: &Rules, table: &Table) -> Result<Option<EnergyMeter>> {
    let option = match (rules.power, &rules.profile) {
        (Some(_), _) => "power",
        (None, Some(Profile::Powers(_) | Profile::Timed(_))) => "profile",
        (None, _) => return Ok(None),
    };
    let seconds = Number::ONE.times(Number::exact(ticks_a_step(table).in_option(option)?.into(), 6));
    let unit = table_unit(table, rules.unit, option)?;
    let efficiency = rules.efficiency.map_or(Number::ONE, |percent| percent.share());
    if let Some(percent) = rules.efficiency.filter(|_| !(efficiency > Number::ZERO && efficiency <= Number::ONE)) {
        return Err(Error::input(format!("it is {percent}, but must be above 0% and at most 100%")))
            .in_option("efficiency");
    }
    Ok(Some(EnergyMeter { per: unit.per, currency: unit.what.map(|what| what.to_string()), efficiency, seconds }))
}

fn limit_energy(amount: &mut Amount, range: EnergyRange) -> Result<()> {
    let joules = |energy: Energy| Ok(rounded_if_double(not_negative(energy.watt_hours(), energy)?).times(3600.into()));
    amount.least = range.least().map_or(Ok::<_, Error>(Number::ZERO), joules)?;
    amount.most = range.most().map(joules).transpose()?;
    match range.least().zip(range.most()) {
        Some((least, most)) if amount.most.is_some_and(|most| most < amount.least) => {
            Err(Error::input(format!("the minimum, {least}, is above the maximum, {most}")))
        }
        _ => Ok(()),
    }
}

fn limit_quota(amount: &mut Amount, quota: Option<Limit>, table: &Table) -> Result<()> {
    let bounds = quota_bounds(quota, table)?;
    // "All" means what is left of the steps, whereas a number means so many whole ones.
    let has_short_start = quota == Some(Limit::All);
    let of_steps = |steps: usize| amount.of(Played { steps, has_short_start });
    let least = of_steps(bounds.least);
    let most = (bounds.most < usize::MAX).then(|| of_steps(bounds.most));
    amount.least = least;
    amount.most = most;
    Ok(())
}

/// Turns numerators into weights, and an amount of them into the same unit.
fn divided(mut weights: Weights, amount: Option<&mut Amount>, divisor: Number) -> Weights {
    let mut numbers = vec![&mut weights.whole];
    numbers.extend(&mut weights.profile);
    numbers.extend(&mut weights.short_start);
    if let Some(amount) = amount {
        numbers.extend([&mut amount.step, &mut amount.least]);
        numbers.extend(&mut amount.short_start);
        numbers.extend(&mut amount.most);
    }
    let denominator = denominator(numbers.iter().map(|number| **number), divisor).unwrap_or(1).into();
    for number in numbers {
        *number = number.times(denominator).over(divisor);
    }
    Weights { denominator, ..weights }
}

/// The least whole number that makes each numerator over the divisor a finite decimal, when multiplied by it.
fn denominator(mut numerators: impl Iterator<Item = Number>, divisor: Number) -> Option<i128> {
    let mut odd = divisor.as_exact()?.0;
    for prime in [2, 5] {
        while odd % prime == 0 {
            odd /= prime;
        }
    }
    let shared = numerators.try_fold(odd, |shared, numerator| Some(gcd(shared, numerator.as_exact()?.0)))?;
    Some(odd / shared).filter(|&denominator| denominator <= GREATEST_DENOMINATOR)
}

/// Watts or watt hours that a script worked out in doubles are rounded to millionths. So 0.1 + 0.2 kWh takes as many
/// steps as 0.3 kWh does, and ties are decided by the rules and not by rounding.
fn rounded_if_double(number: Number) -> Number {
    let millionths = (number.to_f64() * 1e6).round();
    let is_exact_or_extreme = number.as_exact().is_some() || !(1.0..1e15).contains(&millionths);
    if is_exact_or_extreme { number } else { Number::ONE.times(Number::exact(millionths as i128, 6)) }
}

fn not_negative(number: Number, stated: impl Display) -> Result<Number> {
    match number.to_f64() {
        ..0.0 => Err(Error::input(format!("{stated} is negative, but must be 0 or more"))),
        ..=1e30 => Ok(number),
        _ => Err(Error::input(format!("{stated} is out of range"))),
    }
}

fn above_zero(number: Number, stated: impl Display) -> Result<Number> {
    if number <= Number::ZERO {
        return Err(Error::input(format!("it is {stated}, but must be above 0")));
    }
    not_negative(number, stated)
}

fn ticks_a_step(table: &Table) -> Result<i64> {
    match table.labels.as_times().map(Times::spacing) {
        Some(Some(Spacing::Fixed(ticks))) => Ok(ticks),
        Some(_) => Err(Error::input("a power needs evenly spaced times, and these steps differ in length")),
        None => Err(Error::input("a power needs evenly spaced times, and the steps are not times")),
    }
}
