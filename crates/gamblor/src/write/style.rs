//! The look of text for people.

use crate::Shell;

pub(super) const STRONG: anstyle::Style = anstyle::Style::new().bold();
pub(super) const FAINT: anstyle::Style = anstyle::Style::new().dimmed();

/// How text for people counts steps, and whether it uses colour.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Style {
    pub(super) shell: Shell,
    coloured: bool,
}

impl Style {
    /// Plain text that counts steps and spells options as this shell does.
    pub fn new(shell: Shell) -> Self {
        Self { shell, coloured: false }
    }

    /// Whether to stress some of it with ANSI escapes. Colour never carries anything that the plain text lacks.
    pub fn coloured(self, coloured: bool) -> Self {
        Self { coloured, ..self }
    }

    pub(super) fn paint(self, look: anstyle::Style, text: &str) -> String {
        if self.coloured { format!("{look}{text}{look:#}") } else { text.to_owned() }
    }
}
