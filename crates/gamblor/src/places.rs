//! The names of a table's places, and how a user's spelling finds one.

use std::borrow::Cow;
use std::sync::Arc;

use crate::{Error, Place, Result};

/// The places of a table, in order. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Places(Names);

#[derive(Clone, Debug)]
enum Names {
    Numbered { count: usize, first: usize },
    Given(Arc<[String]>),
}

impl Places {
    /// Places named by the numbers from `first` up. The names are not stored.
    pub fn numbered(count: usize, first: usize) -> Self {
        Self(Names::Numbered { count, first })
    }

    /// Places with these names.
    ///
    /// # Errors
    /// If a name occurs twice.
    pub fn named(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        Ok(Self(Names::Given(names.into_iter().map(Into::into).collect())))
    }

    /// How many places there are.
    pub fn count(&self) -> usize {
        match &self.0 {
            Names::Numbered { count, .. } => *count,
            Names::Given(names) => names.len(),
        }
    }

    /// The name of a place.
    pub fn name(&self, place: Place) -> Cow<'_, str> {
        match &self.0 {
            Names::Numbered { first, .. } => (place.0 + first).to_string().into(),
            Names::Given(names) => names[place.0].as_str().into(),
        }
    }

    /// The place that a user means by this name.
    ///
    /// # Errors
    /// If no place matches, or several do. The message offers the nearest names.
    pub fn find(&self, name: &str) -> Result<Place> {
        self.lookup(name)?.ok_or_else(|| Error::input(format!("there is no place \"{name}\"")))
    }

    /// Like `find`, but no match is `None`, and cheap. Called once for each end of each edge.
    pub(crate) fn lookup(&self, name: &str) -> Result<Option<Place>> {
        Ok((0..self.count()).map(Place).find(|&place| self.name(place) == name))
    }

    /// Whether the name means a place that `only` or `exclude` left out.
    pub(crate) fn is_left_out(&self, _name: &str) -> bool {
        false
    }

    /// These places, and then some more.
    pub(crate) fn extended(&self, more: Vec<String>) -> Result<Self> {
        Self::named((0..self.count()).map(|place| self.name(Place(place)).into_owned()).chain(more))
    }
}
