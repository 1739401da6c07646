//! Every option that a refusal suggests then works.
//!
//! The suggestions are taken from the message as a user of the command reads it. One works if the file is then read, or
//! is refused for another fault whose suggestions work in turn. `check` asks this of each refusal in the other tests.

use std::fs;
use std::path::Path;

use gamblor_table::Shell;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Options;

/// A user gives up after following this many refusals.
const PATIENCE: usize = 7;

/// An option, and the values that a user may give it. One of them has to work.
struct Suggestion {
    option: String,
    values: Vec<String>,
}

fn suggestions(message: &str) -> Vec<Suggestion> {
    // The options before the advice are the ones at fault.
    let advice = message.split_once("; ").map_or("", |(_, advice)| advice);
    let suggestion = |text: &str| {
        let (option, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(text.len()));
        let values = stated_value(rest).map_or_else(|| usual_values(option, message), |value| vec![value]);
        Suggestion { option: option.to_owned(), values }
    };
    // The memory is no reading option, so it cannot be given here.
    advice.split(" --").skip(1).map(suggestion).filter(|suggestion| suggestion.option != "memory").collect()
}

/// The value that follows an option's name, if what follows is not prose.
fn stated_value(rest: &str) -> Option<String> {
    let rest = rest.strip_prefix([' ', '='])?;
    if let Some(quote) = rest.chars().next().filter(|first| "\"'".contains(*first)) {
        return rest.split(quote).nth(1).map(str::to_owned);
    }
    let word = rest.split(' ').next()?.trim_end_matches([',', ';']);
    let is_prose = ["and", "or", "if", "(sum"].contains(&word);
    (!is_prose).then(|| word.to_owned())
}

/// What a user would try for an option that is named with no value.
fn usual_values(option: &str, message: &str) -> Vec<String> {
    let mut values: Vec<String> = message.split('"').skip(1).step_by(2).map(str::to_owned).collect();
    let usual: &[&str] = match option {
        "time" | "place" | "value" => &["#1", "#2", "#3", "#4"],
        "tz" | "file-tz" => &["Europe/London", "America/Chicago", "Asia/Kolkata"],
        "repeats" => &["mean"],
        "every" => &["1h", "1d", "3650d"],
        "gaps" => &["join"],
        "join" => &["true"],
        "from" | "to" | "until" => &["2024-01-01", "2026-01-01", "0001-01-01 00:00:00.001"],
        _ => &[],
    };
    values.extend(usual.iter().map(|&value| value.to_owned()));
    values
}

fn refusal(options: &Options, file: &[u8]) -> Option<String> {
    let error = options.tables_in_memory(&[("f", file)]).err()?;
    Some(error.message().text(Shell::CommandLine).to_owned())
}

/// Whether a suggestion removes the fault that `said` names, and leads on to a table or to a fault that no option mends.
fn works(suggestion: &Suggestion, options: &Options, file: &[u8], said: &str, patience: usize) -> bool {
    let fault = |message: &str| message.split("; ").next().map(str::to_owned);
    let mut tries = suggestion.values.iter().filter_map(|value| options.clone().set(&suggestion.option, value).ok());
    tries.any(|options| match refusal(&options, file) {
        None => true,
        Some(next)
            if patience == 0 || fault(&next) == fault(said) || next.starts_with("f: --") || next.starts_with("--") =>
        {
            false
        }
        Some(next) => {
            let further = suggestions(&next);
            further.is_empty() || further.iter().any(|further| works(further, &options, file, &next, patience - 1))
        }
    })
}

/// If the file is refused with a suggestion that does not work, what was said.
pub(super) fn useless_advice(options: &Options, file: &[u8]) -> Option<String> {
    let said = refusal(options, file)?;
    let useless =
        suggestions(&said).into_iter().find(|suggestion| !works(suggestion, options, file, &said, PATIENCE))?;
    let start: String = String::from_utf8_lossy(file).chars().take(400).collect();
    Some(format!("{start:?}\n  is refused with: {said}\n  but --{} does not help", useless.option))
}

/// The beginnings of the manual's example tables.
fn samples(folder: &Path, found: &mut Vec<String>) {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("csv") => found.push(fs::read_to_string(path).unwrap().split_inclusive('\n').take(14).collect()),
            Some("json") => found.push(fs::read_to_string(path).unwrap()),
            None if path.is_dir() => samples(&path, found),
            _ => {}
        }
    }
}

/// A file with one of the changes that people and programs make.
fn variant(file: &str, random: &mut impl Rng) -> String {
    let separator = if file.contains(';') { ";" } else { "," };
    let mut rows: Vec<Vec<&str>> = file.lines().map(|line| line.split(separator).collect()).collect();
    let row = random.random_range(0..rows.len());
    let column = random.random_range(0..rows[row].len());
    let words = ["offline", "n.v.", "1.250", "1,250", "31.02.2024", "2031-01-01", "5o", "", "Total", "$3", "\"x\": 1"];
    let word = *words.choose(random).unwrap();
    let has_column = |cells: &&mut Vec<&str>| cells.len() > column;
    match random.random_range(0..12) {
        0 | 1 => rows[row][column] = word,
        2 => rows.insert(row, rows[row].clone()),
        3 => rows.insert(row, vec![word]),
        4 => rows[row].push(word),
        5 if rows.len() > 2 => drop(rows.remove(0)),
        6 => rows.iter_mut().filter(has_column).for_each(|cells| cells.push(cells[column])),
        7 => rows.iter_mut().filter(has_column).for_each(|cells| _ = cells.remove(column)),
        8 => rows.iter_mut().filter(has_column).skip(1).for_each(|cells| cells[column] = word),
        9 => rows.iter_mut().find(has_column).unwrap()[column] = word,
        10 => return file.replace(":00", ":00 o'clock"),
        _ => return file.replace("2025-0", "01/0").replace("2024-0", "01/0"),
    }
    rows.iter().map(|cells| cells.join(separator) + "\n").collect()
}

#[test]
fn suggestions_work_on_the_examples_and_their_variants() {
    let mut files = vec![super::CLEAN.to_owned()];
    samples(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples"), &mut files);
    let mut random = ChaCha8Rng::seed_from_u64(28);
    let mut failures = Vec::new();
    let mut suggested = 0;
    for file in &files {
        let variants: Vec<String> = (0..30).map(|_| variant(file, &mut random)).collect();
        for file in variants.iter().chain([file]) {
            suggested += refusal(&Options::new(), file.as_bytes()).map_or(0, |said| suggestions(&said).len());
            failures.extend(useless_advice(&Options::new(), file.as_bytes()));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    assert!(suggested > 5 * files.len(), "{suggested}");
}
