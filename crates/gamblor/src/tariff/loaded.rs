//! A series once its file has been read, and its values on the steps of a table.

use std::ops::Range;

use gamblor_table::labels::Spacing;
use gamblor_table::labels::calendar::MINUTE;
use gamblor_table::names::{listing, quoted, without_unit};
use gamblor_table::units::{Rate, Unit};

use super::aligned::{Aligned, all_steps};
use super::clock::{Clock, instants, times_of};
use super::pieces::{Pieces, Target};
use super::power::{Flow, Part, zero_in_gaps};
use super::unit::{Converter, contradiction, to_grams};
use crate::{Error, ErrorKind, Message, Number, Place, Result, Shell, Table};

/// A series whose file, if it has one, has been read.
pub(crate) struct Loaded {
    /// The option and its value. Every error and note begins with them.
    pub(super) name: Message,
    pub(super) values: Values,
    /// The unit, if it is stated apart from any heading.
    pub(super) unit: Option<String>,
    /// What was guessed or left out.
    pub(crate) notes: Vec<Message>,
}

pub(super) enum Values {
    Constant(Number),
    Timed(Box<Table>),
}

/// The reader's advice, reworded. The options of the call are for the prices, so a series takes its own in brackets.
pub(super) fn for_this_file(advice: &Message) -> Message {
    let neutral = advice.text(Shell::SiteFile);
    let names_an_option = neutral != advice.text(Shell::CommandLine);
    if !names_an_option {
        return advice.clone();
    }
    format!("{neutral} (an option for a series goes after its file's name, as in FILE[OPTION=VALUE])").into()
}

/// The same for the advice in an error.
pub(super) fn reworded(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Input => Error::input(for_this_file(error.message())),
        _ => error,
    }
}

impl Loaded {
    /// The longest spacing that divides the table's steps and on which the series does not change within a step.
    /// `None` unless those steps are evenly spaced times.
    pub(crate) fn spacing(&self, table: &Table) -> Result<Option<i64>> {
        let unchanged = table.spacing_at([]);
        let Values::Timed(series) = &self.values else { return Ok(unchanged) };
        let target = self.named(target(table.uncut.as_deref().unwrap_or(table), series))?;
        let times = times_of(series, "its steps")?;
        let intervals = (0..times.count()).map(|step| times.begin(step)..times.end(step)).collect();
        let needed = table.spacing_at(Pieces { intervals, values: Vec::new(), width: 1 }.edges(&target));
        // A log of changes has times at any second. Each step then takes the mean.
        let is_usable = |&spacing: &i64| spacing % MINUTE == 0 || times.spacing() == Some(Spacing::Fixed(spacing));
        Ok(needed.filter(is_usable).or(unchanged))
    }

    /// A price for each step of a table of one place, in the unit `rate`.
    pub(crate) fn prices(&self, table: &Table, rate: &Rate) -> Result<Vec<Number>> {
        let aligned = self.amounts(table, &mut Converter::new(rate.clone()), &all_steps(table))?;
        Ok(aligned.column().collect())
    }

    /// The mean power in kW on each step of a table of one place. It notes what the series was guessed to be.
    pub(crate) fn kilowatts(&mut self, table: &Table) -> Result<Vec<Number>> {
        let (powers, note) = self.named(self.powers(table))?;
        self.notes.extend(note.map(|note| Message::new(|shell| format!("{}: {note}", self.name.text(shell)))));
        Ok(powers)
    }

    /// The ticks of the series for which its powers are known, if it is a meter's register. Two readings make a power,
    /// so that is one interval less than its rows cover.
    pub(crate) fn extent_of_register(&self, table: &Table) -> Result<Option<Range<i64>>> {
        let Values::Timed(series) = &self.values else { return Ok(None) };
        let Some(register) = self.named(self.parts(series, table))?.into_iter().find(Part::is_register) else {
            return Ok(None);
        };
        let known = self.named(register.mean_powers(series, true))?.intervals;
        Ok(known.first().zip(known.last()).map(|(first, last)| first.start..last.end))
    }

    /// Prices in the table's unit on the steps that they apply to, and 0 on the others.
    pub(super) fn amounts(
        &self,
        table: &Table,
        converter: &mut Converter,
        applies: &[Range<usize>],
    ) -> Result<Aligned> {
        self.named(self.aligned(table, applies, |heading| {
            let rate = self.rate(heading)?.ok_or_else(|| self.lacks_unit(heading, "a price", "€/kWh"))?;
            converter.factor(&rate)
        }))
    }

    /// Grams for each kWh, which is also what numbers with no unit are.
    pub(super) fn intensities(&self, table: &Table) -> Result<Aligned> {
        self.named(self.aligned(table, &all_steps(table), |heading| match self.rate(heading)? {
            Some(rate) => to_grams(&rate),
            None if self.unit.is_some() || heading.contains('%') => {
                Err(self.lacks_unit(heading, "an intensity", "g/kWh"))
            }
            None => Ok(Number::ONE),
        }))
    }

    /// `factor` gives what the numbers under a heading are multiplied by.
    fn aligned(
        &self,
        table: &Table,
        applies: &[Range<usize>],
        mut factor: impl FnMut(&str) -> Result<Number>,
    ) -> Result<Aligned> {
        let series = match &self.values {
            // Nothing is the same in every unit.
            &Values::Constant(zero) if zero == Number::ZERO => {
                return Ok(Aligned::constant(zero, applies, table.steps()));
            }
            Values::Constant(amount) => {
                return Ok(Aligned::constant(amount.times(factor("")?), applies, table.steps()));
            }
            Values::Timed(series) => series,
        };
        let target = target(table, series)?;
        let scaled = |column: usize| Ok((column, factor(&heading(series, column))?));
        let columns = columns(series, table)?.into_iter().map(scaled).collect::<Result<Vec<_>>>()?;
        Pieces::of(series, &columns)?.align(&target, applies)
    }

    /// The powers in kW, and any note on what the series was guessed to be.
    fn powers(&self, table: &Table) -> Result<(Vec<Number>, Option<&'static str>)> {
        let everywhere = all_steps(table);
        let Values::Timed(series) = &self.values else {
            let in_kilowatts = |heading: &str| match self.flow(heading)? {
                Flow::Energy(..) => Err(Error::input("a constant must be a power, such as 300W")),
                power => Ok(power.in_thousands()),
            };
            return Ok((self.aligned(table, &everywhere, in_kilowatts)?.column().collect(), None));
        };
        let target = target(table, series)?;
        let parts = self.parts(series, table)?;
        let has_register = parts.iter().any(Part::is_register);
        let note = parts.iter().filter(|part| part.is_register() == has_register).find_map(Part::note);
        let times = times_of(series, "its steps")?;
        let mut sums = vec![Number::ZERO; table.steps()];
        for part in parts {
            let powers = part.mean_powers(series, has_register).map_err(reworded)?;
            let aligned = powers.align(&target, &everywhere).map_err(|error| {
                let zero_would_do = zero_in_gaps(powers, times).align(&target, &everywhere).is_ok();
                if zero_would_do { with_advice_on_missing_values(&error) } else { error }
            })?;
            for (sum, power) in sums.iter_mut().zip(aligned.column()) {
                *sum = sum.plus(power)?;
            }
        }
        Ok((sums, note))
    }

    /// The columns whose powers are added up. A meter may have a register for the day and one for the night, or one for
    /// each phase.
    fn parts(&self, series: &Table, table: &Table) -> Result<Vec<Part>> {
        let chosen =
            if series.are_places_chosen { (0..series.places.count()).collect() } else { columns(series, table)? };
        chosen.into_iter().map(|column| Part::new(series, column, self.flow(&heading(series, column))?)).collect()
    }

    /// The unit of a price or an intensity: the one that is stated, or else the one that a heading shows.
    fn rate(&self, heading: &str) -> Result<Option<Rate>> {
        let shown = Rate::of_heading(heading);
        let Some(unit) = &self.unit else { return Ok(shown) };
        // A file's unit may be stated as `--unit` states the table's. A constant in kWh is an energy.
        let bare = Unit::of_energy(unit).filter(|_| matches!(self.values, Values::Timed(_)));
        let stated = Rate::of_heading(unit).or(bare.map(|per| Rate { what: None, per }));
        let Some((stated, shown)) = stated.clone().zip(shown) else { return Ok(stated) };
        if stated.per != shown.per || stated.what.as_ref().zip(shown.what.as_ref()).is_some_and(|(a, b)| a != b) {
            return Err(contradiction(unit, heading));
        }
        Ok(Some(Rate { what: stated.what.or(shown.what), per: stated.per }))
    }

    /// The unit of a power or an energy: the one that is stated, or else the one that a heading shows.
    fn flow(&self, heading: &str) -> Result<Flow> {
        Flow::of(self.unit.as_deref(), heading)?.ok_or_else(|| self.lacks_unit(heading, "a power or an energy", "kW"))
    }

    /// The error for a series whose unit is not that of `what` it should be.
    fn lacks_unit(&self, heading: &str, what: &str, example: &str) -> Error {
        let heading = quoted(heading);
        Error::worded(|shell| match (&self.unit, &self.values) {
            (Some(unit), _) => format!("{unit} is not the unit of {what}, such as {example}"),
            (None, Values::Constant(_)) => format!("it needs its unit, such as {example}"),
            (None, _) => {
                let other_way = if shell == Shell::Python { ", or in the series' name" } else { "" };
                format!(
                    "{heading} shows no unit of {what}; put one such as [{example}] after the file's name{other_way}"
                )
            }
        })
    }

    /// Begins any error with the option and its value.
    pub(super) fn named<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.within(|shell| self.name.text(shell).to_owned()))
    }
}

/// Inverters leave the night empty, or leave its rows out.
fn with_advice_on_missing_values(error: &Error) -> Error {
    let advice = Message::new(|shell| {
        format!(
            "{}; if a missing value means 0, give {}",
            error.message().text(shell),
            shell.setting("missing", "zero")
        )
    });
    Error::input(for_this_file(&advice))
}

fn target<'a>(table: &'a Table, series: &'a Table) -> Result<Target<'a>> {
    let clock = Clock::between(table, series)?;
    Ok(Target { times: times_of(table, "the table's steps")?, at: table.horizon.at, clock })
}

fn heading(series: &Table, column: usize) -> String {
    match &series.headings[..] {
        [] => series.places.name(Place(column)).into_owned(),
        [shared] => shared.clone(),
        each => each[column].clone(),
    }
}

/// The columns of a series that a table uses: its only one with values, or the one that is named like each of several places.
fn columns(series: &Table, table: &Table) -> Result<Vec<usize>> {
    if series.places.count() == 1 {
        return Ok(vec![0]);
    }
    let several = format!("it has the columns {}", listing(series.places.names(), "and"));
    if table.places.count() == 1 {
        let only = series.only_open_place().map(|place| vec![place.0]);
        return only.ok_or_else(|| Error::input(format!("{several}; name one, as in FILE:COLUMN")));
    }
    let column = |place: &str| match series.places.lookup(without_unit(place).trim())? {
        Some(column) => Ok(column.0),
        None => Err(Error::input(format!(
            "{several}, but none for the place {}; to use one for all places, name it as in FILE:COLUMN",
            quoted(place)
        ))),
    };
    table.places.names().map(|place| column(&place)).collect()
}

/// The values of a series of one column, each with the instants between which it holds. With a `flow` they are mean
/// powers in kW.
pub(crate) fn intervals(series: &Table, flow: Option<Flow>) -> Result<Vec<(Range<i64>, f64)>> {
    let pieces = match flow {
        Some(flow) => Part::new(series, 0, flow)?.mean_powers(series, false)?,
        None => Pieces::of(series, &[(0, Number::ONE)])?,
    };
    let times = pieces.intervals.iter().map(|ticks| instants(series, ticks));
    Ok(times.zip(pieces.values.into_iter().map(Number::to_f64)).collect())
}
