//! Where and when: places, steps and windows, and the names that users give them.

/// Somewhere the traveller can be: a column of the table, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(pub usize);

/// One unit of time: a row of the table, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(pub usize);

/// An unbroken run of steps that are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Window {
    /// The first step played.
    pub first: Step,
    /// The last step played.
    pub last: Step,
}

impl Window {
    /// How many steps it covers, steps in transit included.
    pub fn length(self) -> usize {
        self.last.0.saturating_add(1).saturating_sub(self.first.0)
    }
}

/// A place as an option or an edge gives it. Made from a string or a [`Place`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlaceName {
    /// By its name, matched as [`Places::find`](crate::Places::find) does.
    Name(String),
    /// By its column.
    Index(Place),
}

/// A step as an option gives it. Made from a string or a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepName {
    /// By its label or time, matched as [`Labels::find`](crate::Labels::find) does.
    Label(String),
    /// By its row.
    Index(Step),
}

impl From<Place> for PlaceName {
    fn from(place: Place) -> Self {
        Self::Index(place)
    }
}

impl From<&str> for PlaceName {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<String> for PlaceName {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<Step> for StepName {
    fn from(step: Step) -> Self {
        Self::Index(step)
    }
}

impl From<&str> for StepName {
    fn from(label: &str) -> Self {
        Self::Label(label.to_owned())
    }
}

impl From<String> for StepName {
    fn from(label: String) -> Self {
        Self::Label(label)
    }
}
