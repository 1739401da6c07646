//! A judge's input as a stream of tokens, with the line and case of each for errors.

use std::fmt::{self, Display};

use crate::Error;
use crate::error::quoted;

/// A number in a problem's input, and the values that it may take.
#[derive(Clone, Copy)]
pub(crate) struct InputField {
    name: &'static str,
    least: u64,
    most: u64,
}

impl InputField {
    pub(crate) const fn new(name: &'static str, least: u64, most: u64) -> Self {
        Self { name, least, most }
    }

    pub(crate) fn check(self, value: u64) -> Result<u64, Error> {
        if (self.least..=self.most).contains(&value) { Ok(value) } else { Err(self.refuse(value)) }
    }

    pub(crate) fn check_all(self, values: &[u64]) -> Result<(), Error> {
        values.iter().try_for_each(|&value| self.check(value).map(drop))
    }

    fn refuse(self, found: impl Display) -> Error {
        let Self { name, least, most } = self;
        Error::Invalid(format!("{name} must be a whole number from {least} to {most}, not {found}"))
    }
}

/// Its methods fail with [`Error::Invalid`], as the cases' constructors do. [`CaseReader::locate`] adds the place to both.
pub(crate) struct CaseReader<'a> {
    text: &'a str,
    /// Where the last token ended.
    position: usize,
}

impl<'a> CaseReader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    pub(crate) fn at_end(&self) -> bool {
        self.text[self.position..].trim_start().is_empty()
    }

    pub(crate) fn at_end_of_line(&self) -> bool {
        let mut blanks = self.text[self.position..].chars().take_while(|c| c.is_whitespace());
        blanks.any(|c| matches!(c, '\n' | '\r')) || self.at_end()
    }

    pub(crate) fn token(&mut self, expected: impl Display) -> Result<&'a str, Error> {
        let rest = self.text[self.position..].trim_start();
        let token = rest.split(char::is_whitespace).next().unwrap_or_default();
        if token.is_empty() {
            return Err(Error::Invalid(format!("the input ends where {expected} should be")));
        }
        self.position = self.text.len() - rest.len() + token.len();
        Ok(token)
    }

    /// All the text that is left, for a format that has a reader of its own.
    pub(crate) fn rest(&mut self) -> &'a str {
        &self.text[std::mem::replace(&mut self.position, self.text.len())..]
    }

    pub(crate) fn number(&mut self, field: InputField) -> Result<u64, Error> {
        let token = self.token(field.name)?;
        field.check(token.parse().map_err(|_| field.refuse(quoted(token)))?)
    }

    /// Reads `count` items. The list grows as they arrive, so a count that lies allocates nothing.
    pub(crate) fn list<T>(
        &mut self,
        count: u64,
        plural: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        for found in 0..count {
            if self.at_end() {
                return Err(Error::Invalid(format!("the input ends after {found} of {count} {plural}")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Places an error at the last token that was read.
    pub(crate) fn locate(&self, error: Error, case: Option<usize>) -> Error {
        let Error::Invalid(cause) = error else { return error };
        let read = &self.text[..self.position];
        let line = 1 + read.matches(['\n', '\r']).count() - read.matches("\r\n").count();
        Error::Input { line, case, cause }
    }
}

/// Displays items with a separator between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T> + Clone, separator: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let mut before = "";
        items.clone().into_iter().try_for_each(|item| write!(f, "{}{item}", std::mem::replace(&mut before, separator)))
    })
}
