//! From a table and the rules on money to the tables that a plan is chosen by and charged by.

use std::ops::Range;

use gamblor_table::labels::{Hours, Times};
use num_integer::gcd;

use super::adjusted::adjusted;
use super::aligned::{Aligned, all_steps};
use super::clock::times_of;
use super::loaded::Loaded;
use super::unit::{Converter, finite, table_unit};
use crate::{Error, Message, Number, Price, Result, Rules, Table};

/// The rules on money, with their series read.
pub(crate) struct Tariff<'a> {
    rules: &'a Rules,
    fees: Vec<LoadedFee>,
    carbon: Option<Loaded>,
}

struct LoadedFee {
    series: Loaded,
    hours: Option<Hours>,
}

/// What each cell costs. The tables have the same steps, and all but `carbon` the same places and unit.
#[derive(Clone, Debug)]
pub(crate) struct Prices {
    /// The price with its fees and tax.
    pub(crate) paid: Table,
    /// Grams for each kWh, in one column for all places or in one for each.
    pub(crate) carbon: Option<Table>,
    /// What plans are chosen by, unless that is `paid`.
    pub(crate) choice: Option<Table>,
    /// Whether `choice` differs from `paid` in its numbers, and not only in the cells that it closes.
    pub(crate) choice_differs: bool,
    /// What was guessed about the series.
    pub(crate) notes: Vec<Message>,
}

impl<'a> Tariff<'a> {
    /// Reads the series that the rules name.
    pub(crate) fn read(rules: &'a Rules, table: &Table) -> Result<Self> {
        let mut fees = Vec::new();
        for fee in &rules.fees {
            fees.push(LoadedFee { series: fee.series.load_beside("fee", table)?, hours: fee.hours });
        }
        let carbon = rules.carbon.as_ref().map(|series| series.load_beside("carbon", table)).transpose()?;
        Ok(Self { rules, fees, carbon })
    }

    /// The longest spacing that divides the table's steps and on which no series or fee changes within a step.
    /// `None` unless those steps are evenly spaced times.
    pub(crate) fn spacing(&self, table: &Table) -> Result<Option<i64>> {
        let Some(mut spacing) = table.spacing_at([]) else { return Ok(None) };
        for series in self.series() {
            spacing = gcd(spacing, series.spacing(table)?.unwrap_or(spacing));
        }
        // Finer steps would change the meaning of an option that counts them. `prices` then refuses the fee.
        if self.rules.bare_steps().is_none() {
            let times = times_of(table.uncut.as_deref().unwrap_or(table), "the table's steps")?;
            for hours in self.fees.iter().filter_map(|fee| fee.hours) {
                let spans = Hours::ranges(&[hours], times.zone(), times.extent());
                let needed = table.spacing_at(spans.iter().flat_map(|span| [span.start, span.end]));
                spacing = gcd(spacing, needed.unwrap_or(spacing));
            }
        }
        Ok(Some(spacing))
    }

    /// The prices on the steps of a table, which are final.
    pub(crate) fn prices(&self, table: &Table) -> Result<Prices> {
        let rules = self.rules;
        let intensities = self.carbon.as_ref().map(|series| series.intensities(table)).transpose()?;
        let mut prices = Prices {
            paid: table.clone(),
            carbon: intensities.as_ref().map(|grams| carbon_table(grams, table)).transpose()?,
            choice: None,
            choice_differs: false,
            notes: self.series().flat_map(|series| series.notes.iter().cloned()).collect(),
        };
        let mut fees = Vec::new();
        let mut surcharges = Vec::new();
        let mut ceiling = None;
        if let Some(option) = self.option_with_unit() {
            let converter = &mut Converter::new(table_unit(table, rules.unit, option)?);
            for fee in &self.fees {
                fees.push(fee.series.amounts(table, converter, &self.steps_of(fee, table)?)?);
            }
            surcharges.extend(self.carbon_cost(intensities.as_ref(), converter)?);
            surcharges.extend(self.less_worth(table, converter)?);
            ceiling = converted("max-price", rules.max_price.as_ref(), converter)?;
        }
        if !fees.is_empty() || rules.tax.is_some() {
            prices.paid = adjusted(table, &fees, self.tax_factor()?, None);
        }
        if !surcharges.is_empty() || ceiling.is_some() {
            prices.choice = Some(adjusted(&prices.paid, &surcharges, Number::ONE, ceiling));
            prices.choice_differs = !surcharges.is_empty();
        }
        Ok(prices)
    }

    fn series(&self) -> impl Iterator<Item = &Loaded> {
        self.fees.iter().map(|fee| &fee.series).chain(&self.carbon)
    }

    /// The first option whose amount has to be converted to the table's unit.
    fn option_with_unit(&self) -> Option<&'static str> {
        let options = [
            ("fee", !self.fees.is_empty()),
            ("worth", self.rules.worth.is_some()),
            ("max-price", self.rules.max_price.is_some()),
            ("carbon-price", self.rules.carbon_price.is_some()),
        ];
        options.into_iter().find(|&(_, is_given)| is_given).map(|(option, _)| option)
    }

    /// The runs of steps on which a fee is charged.
    fn steps_of(&self, fee: &LoadedFee, table: &Table) -> Result<Vec<Range<usize>>> {
        let Some(hours) = fee.hours else { return Ok(all_steps(table)) };
        let times = fee.series.named(times_of(table, "the table's steps"))?;
        // A lone time has no length.
        let extent = times.extent();
        let spans = Hours::ranges(&[hours], times.zone(), extent.start..extent.end.max(extent.start + 1));
        let mut edges = spans.iter().flat_map(|span| [span.start, span.end]);
        let Some(step) = edges.find_map(|tick| step_divided_by(tick, times)) else {
            return Ok(spans.iter().map(|span| times.first_from(span.start)..times.first_from(span.end)).collect());
        };
        fee.series.named(Err(Error::worded(|shell| {
            let every = shell.option("every");
            let cure = match self.rules.bare_steps() {
                Some(option) => format!("give {} as a time, not in steps, or give {every}", shell.option(option)),
                None => format!("give {every}"),
            };
            format!("{hours} covers only a part of the step at {}; {cure}", times.spell(times.begin(step)))
        })))
    }

    fn tax_factor(&self) -> Result<Number> {
        let Some(tax) = self.rules.tax else { return Ok(Number::ONE) };
        match finite(tax.share()).and_then(|share| share.plus(Number::ONE)) {
            Ok(factor) if factor > Number::ZERO => Ok(factor),
            _ => Err(Error::worded(|shell| format!("{}: it must be above -100%", shell.setting("tax", tax)))),
        }
    }

    /// The carbon price times the intensity.
    fn carbon_cost(&self, intensities: Option<&Aligned>, converter: &mut Converter) -> Result<Option<Aligned>> {
        let Some(price) = &self.rules.carbon_price else { return Ok(None) };
        let needs = |other: &str, why: &str| {
            Error::worded(|shell| format!("{} needs {}, {why}", shell.option("carbon-price"), shell.option(other)))
        };
        let intensities = intensities.ok_or_else(|| needs("carbon", "to know the emissions"))?;
        if !self.rules.minimize {
            return Err(needs("minimize", "as emissions are a cost"));
        }
        let of_a_gram = converter.carbon_price(price);
        Ok(Some(
            intensities.times(of_a_gram.map_err(|error| error.within(|shell| shell.setting("carbon-price", price)))?),
        ))
    }

    /// The worth of what is left of a kWh after losses, as a negative cost.
    fn less_worth(&self, table: &Table, converter: &mut Converter) -> Result<Option<Aligned>> {
        let Some(worth) = converted("worth", self.rules.worth.as_ref(), converter)? else { return Ok(None) };
        let useful = self.rules.efficiency.map_or(worth, |efficiency| worth.times(efficiency.share()));
        Ok(Some(Aligned::constant(Number::ZERO.minus(useful)?, &all_steps(table), table.steps())))
    }
}

/// The step that goes on across a tick, if one does.
fn step_divided_by(tick: i64, times: &Times) -> Option<usize> {
    times.first_from(tick).checked_sub(1).filter(|&step| tick < times.end(step))
}

fn converted(option: &str, price: Option<&Price>, converter: &mut Converter) -> Result<Option<Number>> {
    let convert = |price| converter.price(price).map_err(|error| error.within(|shell| shell.setting(option, price)));
    price.map(convert).transpose()
}

fn carbon_table(grams: &Aligned, table: &Table) -> Result<Table> {
    let rows = grams.rows().map(|row| row.iter().copied());
    Table::from_rows(rows)?.with_labels(table.labels.clone())
}
