//! The names of a table's places, and how a user's spelling finds one.

use std::borrow::Cow;
use std::sync::Arc;

use crate::names::{Names, listing};
use crate::{Error, Place, Result};

/// The places of a table, in order. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Places {
    naming: Naming,
    /// The places that were in the file and are not in the table.
    left_out: Option<Arc<Places>>,
}

#[derive(Clone, Debug)]
enum Naming {
    Numbered { count: usize, first: usize },
    Given(Arc<Names>),
}

impl Places {
    /// Places named by the numbers from `first` up. The names are not stored.
    pub fn numbered(count: usize, first: usize) -> Self {
        Self { naming: Naming::Numbered { count, first }, left_out: None }
    }

    /// Places with these names.
    ///
    /// # Errors
    /// If a name occurs twice.
    pub fn named(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let names = Names::new(names.into_iter().map(Into::into))
            .map_err(|name| Error::input(format!("two places are named \"{name}\"")))?;
        Ok(Self { naming: Naming::Given(Arc::new(names)), left_out: None })
    }

    /// How many places there are.
    pub fn count(&self) -> usize {
        match &self.naming {
            Naming::Numbered { count, .. } => *count,
            Naming::Given(names) => names.len(),
        }
    }

    /// The name of a place.
    ///
    /// # Panics
    /// If the places were named, and this is not one of them.
    pub fn name(&self, place: Place) -> Cow<'_, str> {
        match &self.naming {
            Naming::Numbered { first, .. } => place.0.saturating_add(*first).to_string().into(),
            Naming::Given(names) => names.get(place.0).into(),
        }
    }

    /// The place that a user means by this name, in constant time.
    ///
    /// A name matches exactly; failing that, without regard to case, outer spaces and Unicode normal form; failing
    /// that, by the place's name up to its unit in square brackets.
    ///
    /// # Errors
    /// If no place matches, or several do. The message offers the nearest names.
    pub fn find(&self, name: &str) -> Result<Place> {
        self.lookup(name)?.ok_or_else(|| {
            let hint = match &self.naming {
                _ if self.is_left_out(name) => "it is in the file, but was left out".to_owned(),
                Naming::Given(names) => names.suggestion(name),
                Naming::Numbered { count, first } => {
                    format!("they are named {first} to {}", self.name(Place(count.saturating_sub(1))))
                }
            };
            Error::input(format!("there is no place \"{name}\"; {hint}"))
        })
    }

    fn has_exactly(&self, name: &str) -> bool {
        matches!(&self.naming, Naming::Given(names) if names.exact(name).is_some())
    }
}

/// For gamblor's own crates. These may change in any release.
impl Places {
    /// Like `find`, but no match is `None`, and cheap. Called once for each end of each edge.
    pub fn lookup(&self, name: &str) -> Result<Option<Place>> {
        match &self.naming {
            Naming::Numbered { count, first } => {
                let index = name.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(*first));
                Ok(index.filter(|index| index < count).map(Place))
            }
            Naming::Given(names) => match names.exact(name) {
                Some(index) => Ok(Some(Place(index))),
                // The loose match of a name that was left out would be some other place.
                None if self.left_out.as_ref().is_some_and(|left_out| left_out.has_exactly(name)) => Ok(None),
                None => match names.loose(name) {
                    [] => Ok(None),
                    &[index] => Ok(Some(Place(index))),
                    several => {
                        let several = listing(several.iter().map(|&index| names.get(index)), "or");
                        Err(Error::input(format!("\"{name}\" could mean {several}")))
                    }
                },
            },
        }
    }

    /// Whether the name means a place that `only` or `exclude` left out.
    pub fn is_left_out(&self, name: &str) -> bool {
        self.left_out.as_ref().is_some_and(|left_out| !matches!(left_out.lookup(name), Ok(None)))
    }

    pub fn is_named(&self) -> bool {
        matches!(self.naming, Naming::Given(_))
    }

    pub fn left_out(&self) -> Option<&Places> {
        self.left_out.as_deref()
    }

    /// Records the places that were in the file and are not in the table.
    pub fn leaving_out(self, left_out: Places) -> Self {
        Self { left_out: Some(Arc::new(left_out)), ..self }
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        (0..self.count()).map(|place| self.name(Place(place)))
    }

    /// These places, and then some more.
    pub fn extended(&self, more: Vec<String>) -> Result<Self> {
        Ok(Self { left_out: self.left_out.clone(), ..Self::named(self.names().map(Cow::into_owned).chain(more))? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_exactly_then_loosely_then_without_its_unit() {
        let places = Places::named(["Köln", "KÖLN", "São Paulo", "Belgien [€/MWh] raw", "Straße"]).unwrap();
        let cases = [("Köln", 0), ("KÖLN", 1), (" sa\u{303}o PAULO ", 2), ("belgien", 3), ("STRASSE", 4)];
        for (name, place) in cases {
            assert_eq!(places.find(name).unwrap(), Place(place), "{name}");
        }
        assert_eq!(places.find("köln").unwrap_err().to_string(), r#""köln" could mean "Köln" or "KÖLN""#);
    }

    #[test]
    fn an_unknown_name_is_offered_the_nearest() {
        let places = Places::named(["Aarhus", "Köln", "Whitefield (Kadugodi)"]).unwrap();
        for (name, nearest) in [("Arhus", "Aarhus"), ("Koln", "Köln"), ("whitefield", "Whitefield (Kadugodi)")] {
            let said = places.find(name).unwrap_err().to_string();
            assert_eq!(said, format!("there is no place \"{name}\"; did you mean \"{nearest}\"?"));
        }
        let said = Places::numbered(9, 1).find("0").unwrap_err().to_string();
        assert_eq!(said, "there is no place \"0\"; they are named 1 to 9");
    }

    #[test]
    fn a_name_is_given_once() {
        assert_eq!(Places::named(["A", "B", "A"]).unwrap_err().to_string(), "two places are named \"A\"");
    }

    #[test]
    fn a_place_that_was_left_out_is_not_taken_for_another() {
        let places = Places::named(["north"]).unwrap().leaving_out(Places::named(["North"]).unwrap());
        assert_eq!((places.lookup("North").unwrap(), places.is_left_out("North")), (None, true));
    }
}
