//! A site's series: read, and then put on one set of steps.

use gamblor_table::labels::calendar::HOUR;
use gamblor_table::units::Rate;
use num_integer::gcd;

use super::amounts::is_in_range;
use super::intervals::price_unit;
use super::setting::{Section, Setting};
use super::source::Source;
use crate::dispatch::{Conditions, Horizon};
use crate::tariff::{Loaded, Prices, Tariff};
use crate::{Error, Labels, Message, Number, Percent, Resources, Result, Rules, Table};

/// The keys that choose the steps, in the order in which each builds on those before it.
const TIMING: [&str; 6] = ["tz", "every", "from", "at", "to", "until"];

/// The series of a site, each on its own steps.
pub(super) struct SiteSeries<'a> {
    /// The prices before fees and tax. Their steps are the site's, until those are made finer.
    pub(super) prices: Table,
    /// The unit of the prices.
    pub(super) rate: Rate,
    prices_source: Source,
    tariff: Tariff<'a>,
    fee_notes: Vec<Message>,
    /// Where the fees are stated, or else the prices.
    tariff_setting: Setting,
    /// `None` if a kWh sold earns the price before fees and tax.
    sell: Option<Read>,
    demand: Option<Read>,
    solar: Option<Read>,
}

/// A series that has been read, and where it was stated.
struct Read {
    source: Source,
    values: Loaded,
}

impl<'a> SiteSeries<'a> {
    /// `fees` are the site's [`tariff_rules`].
    pub(super) fn read(top: &Section, fees: &'a Rules, resources: &Resources) -> Result<Self> {
        let timing: Vec<Setting> = TIMING.iter().filter_map(|key| top.get(key)).cloned().collect();
        let tz = Vec::from_iter(top.get("tz").cloned());
        let prices_setting = top.get("prices").ok_or_else(|| {
            top.blame(Error::worded(|shell| {
                format!("a site needs prices, as in {}", shell.setting("prices", "spot.csv"))
            }))
        })?;
        let prices_source = Source::new(top, prices_setting, &prices_setting.value)?;
        let sell = sell_source(top)?;
        let demand = source(top, "demand")?;
        let solar = source(top, "solar")?;

        let others = [&demand, &solar, &sell].into_iter().flatten();
        let mut prices = price_table(&prices_source, others, &timing, resources)?;
        let rate = price_unit(&prices, prices_source.unit(), None).map_err(|error| prices_source.blame(error))?;
        prices.headings = vec![format!("price [{rate}]")];
        if let Some(infinity) = prices.infinities.iter().flatten().next() {
            return Err(prices_source.blame(Error::input("the price is infinite").at(infinity)));
        }
        let tariff_setting = top.get("fee").unwrap_or(prices_setting).clone();
        let tariff = fees.require_zones(&prices).and_then(|()| Tariff::read(fees, &prices));
        let tariff = tariff.map_err(|error| tariff_setting.locate(error))?;

        let load = |key: &str, source: Option<Source>| {
            let Some(source) = source else { return Ok(None) };
            let values = source.series(&tz, resources)?.load_beside(key, &prices);
            Ok::<_, Error>(Some(Read { values: values.map_err(|error| source.locate(error))?, source }))
        };
        let sell = load("sell", sell)?;
        let demand = load("demand", demand)?;
        let solar = load("solar", solar)?;
        if let Some(price) = prices_source.constant()
            && let Some(house) = [&demand, &solar].into_iter().flatten().find(|house| house.source.constant().is_none())
        {
            prices = between_readings(prices, price, house).map_err(|error| house.source.locate(error))?;
        }
        Ok(Self { prices, rate, prices_source, tariff, fee_notes: Vec::new(), tariff_setting, sell, demand, solar })
    }

    fn others(&self) -> impl Iterator<Item = &Read> {
        [&self.sell, &self.demand, &self.solar].into_iter().flatten()
    }

    /// The longest step, in ticks, within which no series changes.
    pub(super) fn spacing(&self) -> Result<Option<i64>> {
        let of_fees = self.tariff.spacing(&self.prices).map_err(|error| self.tariff_setting.locate(error))?;
        let mut spacings = Vec::from_iter(of_fees);
        for series in self.others() {
            spacings.extend(series.values.spacing(&self.prices).map_err(|error| series.source.locate(error))?);
        }
        Ok(spacings.into_iter().reduce(gcd))
    }

    /// Takes steps of this many ticks from now on.
    pub(super) fn refine(&mut self, spacing: i64) -> Result<()> {
        self.prices = self.prices.finer(spacing).map_err(|error| self.prices_source.blame(error))?;
        Ok(())
    }

    /// What was guessed or left out, once the conditions have been worked out.
    pub(super) fn notes(&self) -> Vec<Message> {
        let of_others = self.others().flat_map(|series| &series.values.notes);
        self.prices.notes().iter().chain(&self.fee_notes).chain(of_others).cloned().collect()
    }

    pub(super) fn horizon(&self) -> Result<Horizon> {
        self.prices.require_open_step().map_err(|error| self.prices_source.locate(error))?;
        let labels = self.prices.labels.clone();
        let times = labels.as_times().filter(|times| times.end(0) > times.begin(0)).cloned();
        let times =
            times.ok_or_else(|| self.prices_source.blame(Error::input("its steps must be two times or more")))?;
        let start = self.prices.horizon.at.map_or(times.begin(0), |at| at.max(times.begin(0)));
        Ok(Horizon { labels, times, start, currency: self.rate.what.as_ref().map(ToString::to_string) })
    }

    /// What holds on each step.
    pub(super) fn conditions(&mut self, horizon: &Horizon) -> Result<Vec<Conditions>> {
        let spot = self.per_kilowatt_hour(&self.prices, horizon)?;
        let Prices { paid, notes, .. } =
            self.tariff.prices(&self.prices).map_err(|error| self.tariff_setting.locate(error))?;
        self.fee_notes = notes;
        let buy = self.per_kilowatt_hour(&paid, horizon)?;
        let sell = match &self.sell {
            None => spot,
            Some(sell) => {
                let prices = sell.values.prices(&self.prices, &self.rate).map_err(|error| sell.source.locate(error))?;
                checked(self.to_kilowatt_hours(prices.into_iter().map(Number::to_f64).collect()), &sell.source)?
            }
        };
        let demand = kilowatts(self.demand.as_mut(), &self.prices)?;
        let solar = kilowatts(self.solar.as_mut(), &self.prices)?;
        let conditions = (0..self.prices.steps()).map(|step| {
            let ticks = horizon.ticks(step);
            let hours = (ticks.end - ticks.start) as f64 / HOUR as f64;
            Conditions { hours, buy: buy[step], sell: sell[step], demand: demand[step], solar: solar[step] }
        });
        Ok(conditions.collect())
    }

    fn per_kilowatt_hour(&self, table: &Table, horizon: &Horizon) -> Result<Vec<f64>> {
        let cells = table.read(0..table.steps()).map_err(|error| self.prices_source.blame(error))?;
        let price = |step: usize| {
            let missing = || Error::worded(|shell| format!("{} has no price", horizon.step_name(shell, step)));
            cells.reward(step, table.format).map(Number::to_f64).ok_or_else(|| self.prices_source.blame(missing()))
        };
        checked(self.to_kilowatt_hours((0..table.steps()).map(price).collect::<Result<_>>()?), &self.prices_source)
    }

    /// Prices in the site's unit, as prices for a kWh.
    fn to_kilowatt_hours(&self, prices: Vec<f64>) -> Vec<f64> {
        let kilowatt_hours = self.rate.per.watt_hours().to_f64() / 1000.0;
        prices.into_iter().map(|price| price / kilowatt_hours).collect()
    }
}

fn kilowatts(series: Option<&mut Read>, steps: &Table) -> Result<Vec<f64>> {
    let Some(series) = series else { return Ok(vec![0.0; steps.steps()]) };
    let powers = series.values.kilowatts(steps).map_err(|error| series.source.locate(error))?;
    checked(powers.into_iter().map(Number::to_f64).collect(), &series.source)
}

fn checked(values: Vec<f64>, source: &Source) -> Result<Vec<f64>> {
    match values.iter().find(|&&value| !is_in_range(value)) {
        Some(value) => Err(source.blame(Error::input(format!("the value {value:e} is too large")))),
        None => Ok(values),
    }
}

fn source(top: &Section, key: &str) -> Result<Option<Source>> {
    top.get(key).map(|setting| Source::new(top, setting, &setting.value)).transpose()
}

/// `None` if a kWh sold earns the price before fees and tax. A home seldom gets that, so there it must be said.
fn sell_source(top: &Section) -> Result<Option<Source>> {
    match (top.get("sell"), top.get("demand").or(top.get("solar"))) {
        (Some(sell), _) if sell.value.text().is_ok_and(|text| text.trim() == "prices") => Ok(None),
        (None, Some(house)) => Err(house.locate(Error::worded(|shell| {
            let fixed = shell.setting("sell", "0.08/kWh");
            let spot = shell.setting("sell", "prices");
            let key = shell.option(&house.key);
            format!("with {key}, say what a kWh sold earns: {fixed}, or {spot} for the price before fees and tax")
        }))),
        _ => source(top, "sell"),
    }
}

/// The prices as a table. A constant takes the steps of another series.
fn price_table<'a>(
    prices: &Source,
    others: impl Iterator<Item = &'a Source>,
    timing: &[Setting],
    resources: &Resources,
) -> Result<Table> {
    match (prices.table(timing, resources)?, prices.constant()) {
        (Some(table), _) => Ok(table),
        (None, constant) => {
            let steps = others.filter_map(|other| other.table(timing, resources).transpose()).next();
            let no_steps =
                || prices.blame(Error::input("a constant has no steps, so one of the series must be a file"));
            let steps = steps.ok_or_else(no_steps)??;
            let table = constant_on(steps.labels, constant.unwrap_or(Number::ZERO));
            Ok(Table { horizon: steps.horizon, ..table.map_err(|error| prices.blame(error))? })
        }
    }
}

fn constant_on(labels: Labels, price: Number) -> Result<Table> {
    Table::from_rows(std::iter::repeat_n([price], labels.count()))?.with_labels(labels)
}

/// The table of a constant price, which has the steps of `house`. If that is a meter's register, only the steps between
/// its first reading and its last are kept.
fn between_readings(prices: Table, price: Number, house: &Read) -> Result<Table> {
    let Some(times) = prices.labels.as_times() else { return Ok(prices) };
    let Some(known) = house.values.extent_of_register(&prices)? else { return Ok(prices) };
    let end = (0..times.count()).take_while(|&step| times.end(step) <= known.end).count();
    let kept = times.first_from(known.start)..end;
    if kept.is_empty() {
        return Ok(prices);
    }
    let table = constant_on(times.part(kept).into(), price)?;
    Ok(Table { horizon: prices.horizon, headings: prices.headings, ..table })
}

/// The site's fees and tax.
pub(super) fn tariff_rules(top: &Section, resources: &Resources) -> Result<Rules> {
    let tz = Vec::from_iter(top.get("tz").cloned());
    let mut rules = Rules::new().minimize();
    if let Some(setting) = top.get("fee") {
        for item in setting.value.items() {
            rules = rules.fee(Source::new(top, setting, item)?.fee(&tz, resources)?);
        }
    }
    rules.tax = top.read("tax", |text| match text.parse::<Percent>()? {
        tax if tax.share() > Number::from(-1) => Ok(tax),
        _ => Err(Error::input("it must be above -100%")),
    })?;
    Ok(rules)
}
