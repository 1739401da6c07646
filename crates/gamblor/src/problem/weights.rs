//! How many times a played cell counts.

use gamblor_table::units::Unit;

use crate::Number;

/// A weight such as 7 kW for five minutes is no finite decimal. So all weights are held `denominator` times too large,
/// which makes them finite. Sums of them are then exact, and are divided once, at the end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    /// A whole number, and 1 for most problems.
    pub(crate) denominator: Number,
    /// The weight of a whole step, if there is no profile.
    pub(crate) whole: Number,
    /// The weight of each step of a window, or none.
    pub(crate) profile: Vec<Number>,
    /// The weight of step 0, if it is short.
    pub(crate) short_start: Option<Number>,
}

impl Weights {
    /// The weight of a whole step at each position of a window. The last holds for all later positions.
    pub(crate) fn whole_steps(&self) -> &[Number] {
        if self.profile.is_empty() { std::slice::from_ref(&self.whole) } else { &self.profile }
    }

    /// The weight of a whole step that follows so many others in its window.
    pub(crate) fn at(&self, position: usize) -> Number {
        let weights = self.whole_steps();
        weights[position.min(weights.len() - 1)]
    }

    /// A cost, made as many times too large as the weights are.
    #[inline]
    pub(crate) fn enlarged(&self, cost: Number) -> Number {
        cost.times(self.denominator)
    }

    /// A weight, or a sum of weighted rewards and enlarged costs, at its true size.
    #[inline]
    pub(crate) fn reduced(&self, sum: Number) -> Number {
        if self.denominator.as_exact() == Some((1, 0)) { sum } else { sum.over(self.denominator) }
    }
}

/// What the weights stand for, where there is a power: each is the energy that a step draws.
#[derive(Clone, Debug)]
pub(crate) struct EnergyMeter {
    /// The unit of that energy, which the table's numbers are per.
    pub(crate) per: Unit,
    /// What the total is in, such as `€`, if the headings say.
    pub(crate) currency: Option<String>,
    /// The share of that energy which counts toward `--energy`.
    pub(crate) efficiency: Number,
    /// How long a whole step lasts.
    pub(crate) seconds: Number,
}

impl EnergyMeter {
    /// The kWh that a weight of its true size stands for.
    pub(crate) fn kilowatt_hours(&self, weight: Number) -> Number {
        weight.times(self.per.watt_hours()).times(Number::exact(1, 3))
    }
}
