//! The values of the judge's options.

use std::time::Duration;

use bytesize::ByteSize;

/// A command, split as a shell would split it.
#[derive(Clone)]
pub(super) struct Words(pub(super) Vec<String>);

pub(super) fn words(text: &str) -> Result<Words, &'static str> {
    // A file's own name needs no second pair of quotes, whatever spaces or backslashes it has.
    let words = if std::path::Path::new(text).is_file() { Some(vec![text.to_owned()]) } else { shlex::split(text) };
    match words {
        None => Err("a quote is not closed, or it ends in a backslash"),
        Some(words) if words.is_empty() => Err("give a command, such as 'python3 brute.py', or a source file"),
        Some(words) => Ok(Words(words)),
    }
}

pub(super) fn time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = time.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a time above 0, such as 2, 0.5, 30s or 5m")
}

/// Contests state limits in megabytes, so a bare 256 is a slip that would fail every program.
pub(super) fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes = text.parse::<ByteSize>().ok().map(|size| size.as_u64());
    bytes.filter(|&bytes| bytes >= 1_000_000).ok_or("give a size of at least 1M, with its unit, such as 256M or 2GiB")
}
