//! The unit of a table's prices, and the conversion of other amounts to it.

use gamblor_table::names::quoted;
use gamblor_table::units::{Quantity, Rate, Unit};

use crate::{CarbonPrice, Error, Number, Price, Result, Table};

/// What a table's numbers are in, by its headings and the option `unit`. `option` is the one that needs to know.
pub(crate) fn table_unit(table: &Table, stated: Option<Unit>, option: &str) -> Result<Rate> {
    let headings = table.headings();
    let shown = Vec::from_iter(headings.iter().map(|heading| Rate::of_heading(heading)));
    let pers = Vec::from_iter(shown.iter().map(|rate| rate.as_ref().map(|rate| rate.per)));
    let per = match stated {
        Some(unit) => confirmed(unit, &headings, &pers)?,
        None => agreed(&headings, &pers, option)?,
    };
    let mut quantities = shown.into_iter().zip(&headings).map(|(rate, heading)| match rate {
        Some(rate) => rate.what,
        None => bare_currency(heading),
    });
    let first = quantities.next().flatten();
    Ok(Rate { what: first.filter(|first| quantities.all(|other| other.as_ref() == Some(first))), per })
}

/// The stated unit, unless a heading shows another.
fn confirmed(unit: Unit, headings: &[String], shown: &[Option<Unit>]) -> Result<Unit> {
    let contradiction =
        headings.iter().zip(shown).find_map(|(heading, per)| Some((heading, per.filter(|&per| per != unit)?)));
    let Some((heading, per)) = contradiction else { return Ok(unit) };
    Err(Error::worded(|shell| {
        let stated = shell.setting("unit", unit);
        format!("{stated} contradicts the heading {}, which says per {per}; leave it out", quoted(heading))
    }))
}

/// The unit that all the headings show.
fn agreed(headings: &[String], shown: &[Option<Unit>], option: &str) -> Result<Unit> {
    let first = shown.first().copied().flatten();
    let why = match (first, shown.iter().position(|&per| per != first)) {
        (Some(per), None) => return Ok(per),
        (None, None) => "no heading shows it".to_owned(),
        (_, Some(odd)) => format!("the headings {} and {} differ on it", quoted(&headings[0]), quoted(&headings[odd])),
    };
    Err(Error::worded(|shell| {
        let option = shell.option(option);
        let unit = shell.setting("unit", "kWh");
        format!("{option} needs to know what the table's numbers are per, and {why}; give {unit}, MWh or Wh")
    }))
}

/// The currency of a heading such as `price [ct]` or `price_eur`. `Zone C` and `Hartford CT` are names of places.
fn bare_currency(heading: &str) -> Option<Quantity> {
    let quantity = Quantity::ending(heading).filter(|quantity| matches!(quantity, Quantity::Money(_)))?;
    let spelling = quantity.to_string();
    let may_be_initials = spelling.len() <= 2 && spelling.bytes().all(|letter| letter.is_ascii_uppercase());
    (!may_be_initials && spelling != heading).then_some(quantity)
}

/// Converts amounts to the unit of a table.
pub(crate) struct Converter {
    table: Rate,
    /// Where the table shows no currency, the first that an amount has named. All others must be the same.
    named: Option<Quantity>,
}

impl Converter {
    pub(crate) fn new(table: Rate) -> Self {
        Self { table, named: None }
    }

    /// What a number in this unit is multiplied by, to be in the table's.
    pub(super) fn factor(&mut self, rate: &Rate) -> Result<Number> {
        let example = |currency: &str| format!("{currency}/{}", rate.per);
        Ok(self.size(rate.what.as_ref(), example)?.times(self.table.per.watt_hours().over(rate.per.watt_hours())))
    }

    /// A price, in the table's unit.
    pub(crate) fn price(&mut self, price: &Price) -> Result<Number> {
        Ok(finite(price.amount)?.times(self.factor(&price.rate)?))
    }

    /// What an intensity of one gram for each kWh costs, in the table's unit.
    pub(super) fn carbon_price(&mut self, price: &CarbonPrice) -> Result<Number> {
        if price.amount < Number::ZERO {
            return Err(Error::input("it must be 0 or more"));
        }
        if let Some(Quantity::Mass(mass)) = &self.table.what {
            return Err(Error::input(format!("the table holds no money, but {mass}")));
        }
        let currency = price.currency.clone().map(Quantity::Money);
        let size = self.size(currency.as_ref(), |currency| format!("{currency}/{}", price.per))?;
        let kilowatt_hours = self.table.per.watt_hours().over(Unit::KilowattHour.watt_hours());
        Ok(price.amount.times(size).times(kilowatt_hours).over(price.per.grams()))
    }

    /// How many of the table's currency one of an amount's is. `example` spells the amount's unit with a currency.
    fn size(&mut self, what: Option<&Quantity>, example: impl Fn(&str) -> String) -> Result<Number> {
        match (what, &self.table.what) {
            (None, Some(Quantity::Money(cents))) if cents.is_hundredth() => {
                let choices = format!("{} or {}", example(&cents.to_string()), example(cents.code()));
                Err(Error::input(format!("the table is in {cents}, so say which is meant: {choices}")))
            }
            (None, _) => Ok(Number::ONE),
            (Some(ours), Some(theirs)) => ours.size_in(theirs).ok_or_else(|| {
                Error::input(format!("it is in {ours}, but the table is in {theirs}, and no rate of exchange is known"))
            }),
            (Some(Quantity::Money(cents)), None) if cents.is_hundredth() => Err(Error::input(format!(
                "it is in {cents}, but no heading shows whether the table is; give it in the table's own money, as {}",
                example("")
            ))),
            (Some(ours), None) => match self.named.get_or_insert_with(|| ours.clone()) {
                earlier if earlier == ours => Ok(Number::ONE),
                earlier => Err(Error::input(format!("it is in {ours}, but another amount is in {earlier}"))),
            },
        }
    }
}

/// What an intensity in this unit is multiplied by, to be in grams for each kWh.
pub(super) fn to_grams(rate: &Rate) -> Result<Number> {
    match &rate.what {
        Some(Quantity::Money(currency)) => Err(Error::input(format!("it is in {currency}, which is no mass"))),
        Some(Quantity::Mass(mass)) => Ok(rate.per_kilowatt_hour(mass.grams())),
        None if rate.per == Unit::KilowattHour => Ok(Number::ONE),
        // Per MWh, intensities are published in kilograms, tonnes and pounds.
        None => Err(Error::input(format!("its unit shows no mass, as kg/{} would", rate.per))),
    }
}

pub(super) fn contradiction(unit: &str, heading: &str) -> Error {
    Error::input(format!("the unit {unit} contradicts the heading {}", quoted(heading)))
}

pub(super) fn finite(number: Number) -> Result<Number> {
    if number.to_f64().is_finite() { Ok(number) } else { Err(Error::input(format!("{number} is not a finite number"))) }
}
