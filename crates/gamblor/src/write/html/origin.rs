//! Where a report's figures came from, said in a way that is safe to send to others.
//!
//! A path can show a user's name, and a line that the reader passed over can hold an account number. So a report names
//! files by their base names, and leaves out whatever a note quotes from a file.

use std::cmp::Reverse;
use std::path::Path;

use serde::Serialize;

use crate::message::printable;
use crate::site::{Setting, Site, Value};
use crate::write::names::isolated;
use crate::{Message, Places, Shell};

/// Where a plan came from, for its [`report`](super::report) to say. The rules and the reading notes come from the plan
/// itself.
#[derive(Clone, Debug)]
#[must_use]
pub struct Origin {
    pub(super) shell: Shell,
    paths: Vec<String>,
    settings: Vec<String>,
}

/// The page's section "How this was made".
#[derive(Serialize)]
pub(super) struct Provenance {
    files: Vec<String>,
    options: Vec<String>,
    notes: Vec<String>,
}

impl Origin {
    /// The report will count steps and spell options as this shell does.
    pub fn new(shell: Shell) -> Self {
        Self { shell, paths: Vec::new(), settings: Vec::new() }
    }

    /// The origin of a site's dispatch: its files, and the keys of the site, its battery and its loads.
    pub fn of_site(site: &Site, shell: Shell) -> Self {
        let mut paths = Vec::new();
        for path in site.paths() {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        let origin = paths.iter().fold(Self::new(shell), |origin, path| origin.file(path.to_string_lossy()));
        let sections = site.sections().map(|section| spelt_settings(&section.settings));
        sections.filter(|settings| !settings.is_empty()).fold(origin, Self::setting)
    }

    /// Names a file that was read. The page shows only its base name, wherever the path occurs. The first file gives
    /// the page its title.
    pub fn file(mut self, path: impl Into<String>) -> Self {
        self.paths.push(printable(&path.into()));
        self
    }

    /// Names an option, other than a rule, that shaped the plan, such as `--tz Europe/Berlin`.
    pub fn setting(mut self, setting: impl Into<String>) -> Self {
        self.settings.push(printable(&setting.into()));
        self
    }

    /// The first file's name, or else `unnamed`, and then the size of the table.
    pub(super) fn title(&self, unnamed: &str, size: &str) -> String {
        let name = self.paths.first().map_or(unnamed, |path| base_name(path));
        format!("{}: {size}", isolated(name.to_owned()))
    }

    pub(super) fn provenance(&self, rules: Vec<String>, notes: Vec<String>) -> Provenance {
        Provenance {
            files: self.paths.iter().map(|path| base_name(path).to_owned()).collect(),
            options: rules.iter().chain(&self.settings).map(|option| self.without_paths(option)).collect(),
            notes,
        }
    }

    /// These notes, with no path and with no quotation but the name of one of the `places`.
    pub(super) fn shareable<'a>(
        &self,
        notes: impl IntoIterator<Item = &'a Message>,
        places: Option<&Places>,
    ) -> Vec<String> {
        let is_place = |name: &str| places.is_some_and(|places| places.names().any(|place| place == name));
        let shareable = |note: &Message| {
            let note = self.without_paths(note.text(self.shell));
            // A quotation may itself hold quotation marks, so all from the first mark to the last counts as one.
            let quotation = note.split_once('"').and_then(|(before, rest)| Some((before, rest.rsplit_once('"')?)));
            match quotation {
                Some((before, (quoted, after))) => {
                    let shown = if is_place(quoted) { isolated(quoted.to_owned()) } else { "…".to_owned() };
                    format!("{}\"{shown}\"{}", without_folders(before), without_folders(after))
                }
                None => without_folders(&note),
            }
        };
        notes.into_iter().map(shareable).collect()
    }

    fn without_paths(&self, text: &str) -> String {
        // A note may spell a path from any of its folders on. One path may also be the end of another, so the longest
        // goes first.
        let mut paths = Vec::from_iter(self.paths.iter().flat_map(|path| tails(path)));
        paths.sort_by_key(|path| Reverse(path.len()));
        paths.into_iter().fold(text.to_owned(), |text, path| text.replace(path, base_name(path)))
    }
}

/// As in a site file, with commas between them.
fn spelt_settings(settings: &[Setting]) -> String {
    Vec::from_iter(settings.iter().map(|setting| format!("{} = {}", setting.key, spelt(&setting.value)))).join(", ")
}

fn spelt(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("\"{}\"", isolated(text.clone())),
        Value::Literal(text) => text.clone(),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(spelt)).join(", ")),
        Value::Table(table) => format!("{{ {} }}", spelt_settings(&table.settings)),
        Value::Series(_) => "…".to_owned(),
    }
}

/// A path, and what follows each of its separators.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    let rests = path.match_indices(std::path::is_separator).map(|(at, _)| &path[at + 1..]);
    std::iter::once(path).chain(rests)
}

fn base_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

/// Cuts the folders from a path that the caller did not name, as in a note on a file that a Rust program read.
///
/// A folder's name may hold spaces, so all is cut from the first word with a separator to the last separator of a word
/// that names a file. A zone such as `Europe/Berlin` and a unit such as `€/MWh` name no file.
fn without_folders(text: &str) -> String {
    let is_separator = |letter| matches!(letter, '/' | '\\');
    let Some((first, last)) = text.find(is_separator).zip(text.rfind(is_separator)) else { return text.to_owned() };
    let start = text[..first].rfind(' ').map_or(0, |space| space + 1);
    let has_extension = text[last..].contains('.');
    if start == first || first < last || has_extension {
        format!("{}{}", &text[..start], &text[last + 1..])
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_keeps_no_path_and_no_quotation() {
        let origin = Origin::new(Shell::CommandLine).file("/home/Ann Lee/edges");
        for (note, shown) in [
            ("passed over a row: \"Account \"DE89\" 3704\"", "passed over a row: \"…\""),
            ("Ann Lee/edges has no header", "edges has no header"),
            ("passed over \"x\" in /home/Ann Lee/e.csv: see", "passed over \"…\" in e.csv: see"),
            (r"C:\Users\Ann\e.csv has no header", "e.csv has no header"),
            ("give --tz Europe/Berlin", "give --tz Europe/Berlin"),
        ] {
            assert_eq!(origin.shareable([&Message::from(note)], None), [shown]);
        }
    }
}
