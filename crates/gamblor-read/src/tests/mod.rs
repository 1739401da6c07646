//! Whole files, from their bytes to their rewards.

mod advice;
mod arrays;
mod columns;
mod containers;
mod edges;
mod horizon;
mod intervals;
mod labels;
mod layouts;
mod limits;
mod meters;
mod options;
mod puzzles;
mod tables;
mod times;
mod which_time;

use std::fs;

use super::Options;
use gamblor_table::{Place, Result, Shell, Step, Table};

/// The table that most of the files hold, however they are saved.
const CLEAN: &str = "date,Aarhus,Köln\n2024-03-12,-12.5,40\n2024-03-13,1250.75,-3\n2024-03-14,3,7.25\n";
const SHOWN: &str = "Aarhus,Köln | 2024-03-12: -12.5 40 | 2024-03-13: 1250.75 -3 | 2024-03-14: 3 7.25";

/// Saves some files, and gives their paths to `read`. Messages then name each file without its folder.
fn saved<T>(files: &[(&str, &[u8])], read: impl FnOnce(&[std::path::PathBuf]) -> Result<T>) -> Result<T, String> {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.path().join(name)).collect();
    paths.iter().zip(files).for_each(|(path, (_, bytes))| fs::write(path, bytes).unwrap());
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    read(&paths).map_err(|error| error.message().text(Shell::CommandLine).replace(&prefix, ""))
}

fn read(options: &Options, file: impl AsRef<[u8]>) -> Result<Table, String> {
    saved(&[("f", file.as_ref())], |paths| options.tables(paths))
}

/// The places, and then each step's label and rewards, with `x` for a closed cell.
fn show(table: &Table) -> String {
    let row = |step| {
        let reward = |place| table.reward(Step(step), Place(place)).unwrap().map_or("x".to_owned(), |n| n.to_string());
        let rewards: Vec<_> = (0..table.places().count()).map(reward).collect();
        format!(
            " | {}{}",
            table.labels().label(Step(step)).map_or(String::new(), |label| label + ": "),
            rewards.join(" ")
        )
    };
    table.places().names().collect::<Vec<_>>().join(",") + &(0..table.steps()).map(row).collect::<String>()
}

fn notes(table: &Table) -> String {
    table.notes().iter().map(|note| note.text(Shell::CommandLine)).collect::<Vec<_>>().join("\n")
}

/// Checks that each file gives its table, or, where that begins with `!`, is refused with those words. Any option
/// that the refusal suggests must work.
#[track_caller]
fn check<F: AsRef<[u8]>>(options: &Options, cases: impl IntoIterator<Item = (F, impl AsRef<str>)>) {
    let mut failures = Vec::new();
    for (file, expected) in cases {
        let found = read(options, &file).map_or_else(|said| format!("!{said}"), |table| show(&table));
        let expected = expected.as_ref();
        if found.starts_with('!') {
            failures.extend(advice::useless_advice(options, file.as_ref()));
        }
        if !expected
            .strip_prefix('!')
            .map_or(found == expected, |words| found.starts_with('!') && found.contains(words))
        {
            let start: String = String::from_utf8_lossy(file.as_ref()).chars().take(400).collect();
            failures.push(format!("{start:?}\n  expected {expected}\n     found {found}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[track_caller]
fn check_plain(cases: &[(&str, &str)]) {
    check(&Options::new(), cases.iter().copied());
}

/// Checks that each file gives its table, and a note with these words, or none if there are no words.
#[track_caller]
fn check_notes(cases: &[(&str, &str, &str)]) {
    check(&Options::new(), cases.iter().map(|&(file, table, _)| (file, table)));
    for (file, _, words) in cases {
        let said = notes(&read(&Options::new(), file).unwrap());
        assert!(said.contains(words) && said.is_empty() == words.is_empty(), "{file}: {said}");
    }
}
