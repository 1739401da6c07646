//! How notes and errors are worded. Each shell spells an option in its own way, so a message is built from its parts.

use std::fmt::Display;

use bytesize::ByteSize;
use gamblor_table::Shell;
pub(crate) use gamblor_table::message::counted;
pub(crate) use gamblor_table::names::{listing, quoted};
pub(crate) use gamblor_table::{Error, Located, Message, Result};

/// A [`Message`], as `format!` makes a string. A part that is itself a message, such as an [`option`], is worded for
/// each shell, but only if it is passed as an argument.
macro_rules! say {
    ($text:literal $(, $part:expr)* $(,)?) => { Message::new(|_shell| format!($text $(, $part.worded(_shell))*)) };
}

/// An error in the input, worded as by [`say`].
macro_rules! fault {
    ($($wording:tt)*) => { Error::input(say!($($wording)*)) };
}

pub(crate) use {fault, say};

/// What [`say`] takes as an argument.
pub(crate) trait Wording: Display {
    fn worded(&self, _: Shell) -> String {
        self.to_string()
    }
}

impl Wording for Message {
    fn worded(&self, shell: Shell) -> String {
        self.text(shell).to_owned()
    }
}

// These are listed one by one. A blanket implementation would also cover `&Message`, and word it for Rust alone.
impl Wording for str {}
impl Wording for usize {}
impl Wording for i64 {}
impl Wording for u64 {}
impl Wording for ByteSize {}

pub(crate) fn option(name: &str) -> Message {
    Message::new(|shell| shell.option(name))
}

pub(crate) fn setting(name: &str, value: impl Display) -> Message {
    Message::new(|shell| shell.setting(name, &value))
}

/// `"A" and "B"`, if there are any names.
pub(crate) fn all_of(names: &[impl Display]) -> Option<String> {
    (!names.is_empty()).then(|| listing(names, "and"))
}
