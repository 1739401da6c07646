//! Whole files, as rewards and as edges.

use std::fs::File;
use std::io::{Seek, Write};
use std::sync::LazyLock;

use gamblor::read::Options;
use gamblor::{Edges, Result, Rules, Span, Table};
use tempfile::NamedTempFile;

use crate::planning::{MARKETS, resources, survives_saving};

static SCRATCH: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

/// A file that reads as rewards or as edges can be planned. Leading lines such as `--tz=UTC` are its options.
pub fn table(mut bytes: &[u8]) {
    let mut options = Options::new();
    while let Some(line) = bytes.split_inclusive(|&byte| byte == b'\n').next().filter(|line| line.starts_with(b"--")) {
        let flag = str::from_utf8(&line[2..]).ok().and_then(|line| line.trim_end().split_once('='));
        let Some(more) = flag.and_then(|(name, value)| with_option(options, name, value)) else { return };
        options = more;
        bytes = &bytes[line.len()..];
    }
    if let Ok(table) = rewards(bytes, &options) {
        survives_saving(&table, &Edges::implied(), &Rules::new());
    }
    if let Ok(edges) = options.resources(resources()).edges(SCRATCH.path()) {
        survives_saving(&MARKETS.0, &edges, &Rules::new());
    }
}

/// Reads the bytes as a file of rewards. An array is mapped, so drop the table before reading another.
pub(crate) fn rewards(bytes: &[u8], options: &Options) -> Result<Table> {
    let mut file: &File = SCRATCH.as_file();
    file.rewind().and_then(|()| file.write_all(bytes)).and_then(|()| file.set_len(bytes.len() as u64)).unwrap();
    options.clone().resources(resources()).table(SCRATCH.path())
}

fn with_option(options: Options, name: &str, value: &str) -> Option<Options> {
    Some(match name {
        "time" => options.time(value),
        "place" => options.place(value),
        "value" => options.value(value),
        "places-in" => options.places_in(value.parse().ok()?),
        "from" => options.from(value),
        "to" => options.to(value),
        "until" => options.until(value),
        "hours" => options.hours(value),
        "missing" => options.missing(value.parse().ok()?),
        "gaps" => options.gaps(value.parse().ok()?),
        "repeats" => options.repeats(value.parse().ok()?),
        "every" => options.every(value.parse::<Span>().ok()?),
        "tz" => options.tz(value),
        "file-tz" => options.file_tz(value),
        "labels" => options.labels(value.parse().ok()?),
        "at" if !value.to_lowercase().contains("now") => options.at(value),
        "rows" => options.rows(value),
        "na" => options.na(value),
        "sheet" => options.sheet(value),
        "decimal" => options.decimal(value.parse().ok()?),
        "date-order" => options.date_order(value.parse().ok()?),
        "only" => options.only(value),
        "exclude" => options.exclude(value),
        "keep" => options.keep(value),
        _ => return None,
    })
}
