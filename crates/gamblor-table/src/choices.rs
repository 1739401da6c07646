//! Options that take one of a few words.

use crate::Error;
use crate::names::listing;

/// The error for a word that is none of the choices.
pub fn unknown(text: &str, words: &[&str]) -> Error {
    Error::input(format!("\"{text}\" is not {}", listing(words, "or")))
}

/// Defines enums that parse from, and display as, a word.
#[macro_export]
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

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match text.trim().to_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err($crate::choices::unknown(text, &[$($word),*])),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $word,)*
                })
            }
        }
    )*};
}

choices! {
    /// Which of the day and the month comes first in a date such as `01/02/2024`.
    DateOrder {
        /// The day: 1 February.
        Dmy = "dmy",
        /// The month: 2 January.
        Mdy = "mdy",
    }
}
