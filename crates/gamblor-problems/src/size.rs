//! The three sizes of input.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How large an input is. Each problem's page states the limits of each size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Size {
    /// Within reach of a naive approach.
    Small,
    /// The limits of the original contest.
    Large,
    /// One case, far beyond those limits.
    Huge,
}

impl Size {
    pub(crate) const ALL: [Self; 3] = [Self::Small, Self::Large, Self::Huge];
    const NAMES: [&str; 3] = ["small", "large", "huge"];

    pub(crate) fn pick<T: Copy>(self, small: T, large: T, huge: T) -> T {
        [small, large, huge][self as usize]
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let position = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        position.map(|at| Self::ALL[at]).ok_or_else(|| Error::unknown("size", name, &Self::NAMES))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}
