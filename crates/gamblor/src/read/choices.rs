//! The reading options that take one of a few words.

use std::fmt;
use std::str::FromStr;

use crate::names::listing;
use crate::{Error, Result};

macro_rules! choices {
    ($($(#[$about:meta])* $name:ident { $($(#[$meaning:meta])* $variant:ident = $word:literal,)* })*) => {$(
        $(#[$about])*
        ///
        /// It parses from, and displays as, its name in lower case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$meaning])* $variant,)*
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                match text.trim().to_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(Error::input(format!("\"{text}\" is not {}", listing([$($word),*], "or")))),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $word,)*
                })
            }
        }
    )*};
}

choices! {
    /// Which way round a wide table or a bare matrix is.
    PlacesIn {
        /// One row a place, and one column a step.
        Rows = "rows",
        /// One column a place, and one row a step.
        Columns = "columns",
    }

    /// What an empty or absent cell is.
    Missing {
        /// It cannot be played.
        Closed = "closed",
        /// It pays 0.
        Zero = "zero",
    }

    /// What becomes of times that are absent from an otherwise regular series.
    Gaps {
        /// They are steps on which every place is closed.
        Closed = "closed",
        /// They are skipped, so the steps on either side are neighbours.
        Join = "join",
    }

    /// How several values for one cell are combined. Empty values take no part.
    Repeats {
        /// Their sum.
        Sum = "sum",
        /// Their mean, which is an `f64`.
        Mean = "mean",
        /// The least.
        Min = "min",
        /// The greatest.
        Max = "max",
        /// How many there are.
        Count = "count",
    }

    /// The mark between a number's whole part and its fraction.
    Decimal {
        /// `1,250.75`
        Point = "point",
        /// `1.250,75`
        Comma = "comma",
    }

    /// Which of the day and the month comes first in a date such as `01/02/2024`.
    DateOrder {
        /// The day: 1 February.
        Dmy = "dmy",
        /// The month: 2 January.
        Mdy = "mdy",
    }
}
