//! What the table of options needs to know of a type: how its values are read, spelt and held.

use std::path::Path;

use gamblor_table::units::Unit;

use super::interval::Interval;
use super::per::Per;
use super::price::{CarbonPrice, Price};
use super::profile::Profile;
use super::series::{Fee, Series};
use super::units::{EnergyRange, Percent, Power};
use super::words::{Prefer, Short};
use crate::{Error, Limit, Number, Place, PlaceName, Result, Shell, Span, StepName};

/// The kind of value that an option takes. It tells a binding which of its own language's types may stand for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// None: the option is given or not. By name, it is set to `true` or `false`.
    Flag,
    /// A whole number, 0 or more.
    Count,
    /// A [`Number`].
    Number,
    /// A [`Span`].
    Span,
    /// A [`Limit`].
    Limit,
    /// A [`Per`].
    Period,
    /// A [`Profile`].
    Profile,
    /// A place.
    Place,
    /// A step and a place.
    Pin,
    /// One of these words.
    Word(&'static [&'static str]),
    /// A number with its unit, like this example.
    Measure(&'static str),
    /// An [`EnergyRange`].
    Energy,
    /// An [`Interval`].
    Interval,
    /// A [`Series`] or a [`Fee`].
    Series,
}

/// How steps and places are spelt for one reader.
pub(crate) struct Naming<'a> {
    pub(crate) shell: Shell,
    pub(crate) place: &'a dyn Fn(Place) -> String,
}

/// One value of an option.
pub(super) trait Value: Sized {
    const KIND: ValueKind;

    fn read(text: &str) -> Result<Self>;

    fn spell(&self, naming: &Naming) -> String;

    /// The series that it holds, if any.
    fn series(&self) -> Option<&Series> {
        None
    }

    /// Takes any file that it names to be in this folder.
    fn relative_to(self, _folder: &Path) -> Self {
        self
    }
}

/// For the types that parse and display themselves.
macro_rules! plain_values {
    ($($type:ty => $kind:expr,)*) => {$(
        impl Value for $type {
            const KIND: ValueKind = $kind;

            fn read(text: &str) -> Result<Self> {
                text.parse()
            }

            fn spell(&self, _: &Naming) -> String {
                self.to_string()
            }
        }
    )*};
}

plain_values! {
    Number => ValueKind::Number,
    Span => ValueKind::Span,
    Limit => ValueKind::Limit,
    Per => ValueKind::Period,
    Profile => ValueKind::Profile,
    Short => ValueKind::Word(&["error", "skip", "fill"]),
    Prefer => ValueKind::Word(&["early", "late"]),
    Unit => ValueKind::Measure("kWh"),
    Power => ValueKind::Measure("7kW"),
    Percent => ValueKind::Measure("19%"),
    Price => ValueKind::Measure("0.25/kWh"),
    CarbonPrice => ValueKind::Measure("100/t"),
    EnergyRange => ValueKind::Energy,
    Interval => ValueKind::Interval,
}

impl Value for usize {
    const KIND: ValueKind = ValueKind::Count;

    fn read(text: &str) -> Result<Self> {
        text.trim().parse().map_err(|_| Error::input(format!("\"{text}\" is not a whole number, 0 or more")))
    }

    fn spell(&self, _: &Naming) -> String {
        self.to_string()
    }
}

impl Value for PlaceName {
    const KIND: ValueKind = ValueKind::Place;

    fn read(text: &str) -> Result<Self> {
        Ok(text.into())
    }

    fn spell(&self, naming: &Naming) -> String {
        match self {
            PlaceName::Name(name) => name.clone(),
            PlaceName::Index(place) => (naming.place)(*place),
        }
    }
}

impl Value for (StepName, PlaceName) {
    const KIND: ValueKind = ValueKind::Pin;

    fn read(text: &str) -> Result<Self> {
        let wrong = || Error::input("give a step and a place, as in 12=Depot or 2024-05-03T09:00=Depot");
        let (step, place) = text.split_once('=').ok_or_else(wrong)?;
        Ok((step.trim().into(), place.into()))
    }

    fn spell(&self, naming: &Naming) -> String {
        let (step, place) = self;
        let step = match step {
            StepName::Label(label) => label.clone(),
            StepName::Index(step) => naming.shell.step(*step).to_string(),
        };
        format!("{step}={}", place.spell(naming))
    }
}

impl Value for Series {
    const KIND: ValueKind = ValueKind::Series;

    fn read(text: &str) -> Result<Self> {
        text.parse()
    }

    fn spell(&self, _: &Naming) -> String {
        self.without_folders().to_string()
    }

    fn series(&self) -> Option<&Series> {
        Some(self)
    }

    fn relative_to(self, folder: &Path) -> Self {
        Series::relative_to(self, folder)
    }
}

impl Value for Fee {
    const KIND: ValueKind = ValueKind::Series;

    fn read(text: &str) -> Result<Self> {
        text.parse()
    }

    fn spell(&self, _: &Naming) -> String {
        Self { series: self.series.without_folders(), ..*self }.to_string()
    }

    fn series(&self) -> Option<&Series> {
        Some(&self.series)
    }

    fn relative_to(self, folder: &Path) -> Self {
        Fee::relative_to(self, folder)
    }
}

/// A field of the rules, which holds what was stated for one option.
pub(super) trait Field {
    /// What the option's method is given.
    type Given;

    const KIND: ValueKind;
    const REPEATS: bool = false;

    fn put(&mut self, given: Self::Given);

    /// Reads a value and puts it. A file is looked for in the folder.
    fn set(&mut self, text: &str, folder: &Path) -> Result<()>;

    /// Each value that was stated. A flag that was given has one, which is empty.
    fn spell(&self, naming: &Naming) -> Vec<String>;

    fn series(&self) -> Vec<&Series> {
        Vec::new()
    }
}

impl Field for bool {
    type Given = ();

    const KIND: ValueKind = ValueKind::Flag;

    fn put(&mut self, (): ()) {
        *self = true;
    }

    fn set(&mut self, text: &str, _: &Path) -> Result<()> {
        *self = text.trim().parse().map_err(|_| Error::input(format!("\"{text}\" is neither true nor false")))?;
        Ok(())
    }

    fn spell(&self, _: &Naming) -> Vec<String> {
        Vec::from_iter(self.then(String::new))
    }
}

/// A count for which 0 is the same as none.
impl Field for usize {
    type Given = usize;

    const KIND: ValueKind = ValueKind::Count;

    fn put(&mut self, given: usize) {
        *self = given;
    }

    fn set(&mut self, text: &str, _: &Path) -> Result<()> {
        Self::read(text).map(|count| self.put(count))
    }

    fn spell(&self, _: &Naming) -> Vec<String> {
        Vec::from_iter((*self > 0).then(|| self.to_string()))
    }
}

impl<V: Value> Field for Option<V> {
    type Given = V;

    const KIND: ValueKind = V::KIND;

    fn put(&mut self, given: V) {
        *self = Some(given);
    }

    fn set(&mut self, text: &str, folder: &Path) -> Result<()> {
        V::read(text).map(|value| self.put(value.relative_to(folder)))
    }

    fn spell(&self, naming: &Naming) -> Vec<String> {
        self.iter().map(|value| value.spell(naming)).collect()
    }

    fn series(&self) -> Vec<&Series> {
        self.iter().filter_map(V::series).collect()
    }
}

impl<V: Value> Field for Vec<V> {
    type Given = V;

    const KIND: ValueKind = V::KIND;
    const REPEATS: bool = true;

    fn put(&mut self, given: V) {
        self.push(given);
    }

    fn set(&mut self, text: &str, folder: &Path) -> Result<()> {
        V::read(text).map(|value| self.put(value.relative_to(folder)))
    }

    fn spell(&self, naming: &Naming) -> Vec<String> {
        self.iter().map(|value| value.spell(naming)).collect()
    }

    fn series(&self) -> Vec<&Series> {
        self.iter().filter_map(V::series).collect()
    }
}
