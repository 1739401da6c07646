//! What a folder of tests or a problem package holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::{DirEntry, WalkDir};

use super::package_checker::PackageChecker;
use crate::Error;
use crate::judge::compare::Comparison;
use crate::judge::process::decoded;
use crate::judge::scratch::NamedFiles;

#[derive(Default)]
pub(in crate::judge) struct TestData {
    pub(in crate::judge) tests: Vec<FileTest>,
    /// "Kattis" or "Polygon", if the tests are of a package.
    pub(super) format: Option<&'static str>,
    /// Whether the package gives points, and not only a verdict.
    pub(super) is_scored: bool,
    pub(in crate::judge) checkers: Vec<PackageChecker>,
    /// The source of the package's main solution, if some tests have no answer file.
    pub(in crate::judge) reference: Option<PathBuf>,
    /// How to compare the outputs for inputs that are not among the tests.
    pub(in crate::judge) comparison: Comparison,
    pub(in crate::judge) files: NamedFiles,
    pub(in crate::judge) time_limit: Option<Duration>,
    pub(in crate::judge) memory_limit: Option<u64>,
}

pub(in crate::judge) struct FileTest {
    pub(in crate::judge) input: PathBuf,
    pub(in crate::judge) answer: Option<PathBuf>,
    pub(in crate::judge) comparison: Comparison,
}

/// The files in a folder and below it.
pub(super) fn files_below(folder: &Path) -> Result<Vec<DirEntry>, Error> {
    // Hidden files are not tests: an archive from macOS has a `._1.in` beside each `1.in`.
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible);
    let entries: Vec<DirEntry> = entries.collect::<Result<_, _>>().map_err(unreadable)?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).collect())
}

fn unreadable(error: walkdir::Error) -> Error {
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    Error::unreadable(error.path().unwrap_or(Path::new("the tests")))(cause)
}

pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    fs::read(path).map(|bytes| decoded(&bytes)).map_err(Error::unreadable(path))
}

/// The error for a package's file that is malformed, or that asks for something that the judge can't do.
pub(super) fn refusal(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("{}: {cause}", path.display()))
}
