//! Someone else's tests: a plain folder, or a problem package of Kattis or Polygon.

mod contents;
mod kattis;
mod package_checker;
mod plain;
mod polygon;

use std::path::{Component, Path, PathBuf};

pub(super) use contents::{FileTest, TestData};
pub(super) use package_checker::PackageChecker;

use super::compare::Comparison;
use super::process::shown_bytes;
use super::scratch::NamedFiles;
use super::settings::Judge;
use crate::Error;

/// The tests of a judge's folder, shortest first. The judge's own checker, tolerance or reference replaces a package's.
pub(super) fn read(judge: &Judge) -> Result<TestData, Error> {
    let mut data = judge.data.as_deref().map(read_folder).transpose()?.unwrap_or_default();
    data.tests.sort_by_cached_key(|test| (test.input.metadata().map(|file| file.len()).ok(), test.input.clone()));
    if judge.has_own_comparison() {
        data.checkers.clear();
        data.comparison = Comparison::within(judge.tolerance);
        for test in &mut data.tests {
            test.comparison = data.comparison.clone();
        }
    }
    if judge.reference.is_some() {
        data.reference = None;
    }
    if judge.runs_here && data.files != NamedFiles::default() {
        return Err(Error::Invalid("this problem uses named files, so it must run in a scratch folder".to_owned()));
    }
    Ok(data)
}

/// The folder may be a package, or lie among a package's tests, as `data/sample` does.
fn read_folder(folder: &Path) -> Result<TestData, Error> {
    let absolute = folder.canonicalize().map_err(Error::unreadable(folder))?;
    for (levels, ancestor) in absolute.ancestors().enumerate() {
        let part = absolute.strip_prefix(ancestor).unwrap_or(&absolute);
        let root = above(folder, levels, ancestor);
        if kattis::is_package(&root) && (levels == 0 || part.starts_with("data")) {
            return kattis::read(&root, part);
        }
        if polygon::is_package(&root)
            && (levels == 0 || part.iter().next().is_some_and(|first| first.to_string_lossy().ends_with("tests")))
        {
            return polygon::read(&root, part);
        }
    }
    let files = contents::files_below(folder)?;
    let descriptions = files.iter().filter(|file| file.path().file_stem().is_some_and(|stem| stem == "problem"));
    let mut folders = descriptions.filter_map(|file| file.path().parent());
    if let Some(package) = folders.find(|folder| kattis::is_package(folder) || polygon::is_package(folder)) {
        let package = package.display();
        return Err(contents::refusal(folder, format!("it holds the package {package}; give one package's folder")));
    }
    Ok(TestData { tests: plain::tests(folder, &files)?, ..TestData::default() })
}

/// A path to `ancestor`, which is `levels` above `folder`. It is spelt as `folder` is if it can be, for short names.
fn above(folder: &Path, levels: usize, ancestor: &Path) -> PathBuf {
    let mut path = folder.to_owned();
    for _ in 0..levels {
        if !path.pop() || path.as_os_str().is_empty() {
            path.push(Component::CurDir);
        }
    }
    if path.canonicalize().is_ok_and(|path| path == ancestor) { path } else { ancestor.to_owned() }
}

/// What to tell the caller, before the first test, about how the tests will be judged.
pub(super) fn notes(data: &TestData, judge: &Judge) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(format) = data.format {
        let comparison = match &data.checkers[..] {
            _ if judge.has_own_comparison() => "your own comparison".to_owned(),
            [] => "its default comparison".to_owned(),
            [checker] => checker.path.display().to_string(),
            _ => "each of its validators".to_owned(),
        };
        let seconds = judge.time_allowed().as_secs_f64();
        let memory = shown_bytes(judge.memory_allowed());
        notes.push(format!("this {format} package is judged with {comparison}, within {seconds} s and {memory}"));
    }
    if let Some(reference) = &data.reference {
        notes.push(format!("tests with no answer file are answered by its main solution, {}", reference.display()));
    }
    if data.is_scored {
        notes.push("the package's points are not computed: each test is passed or failed".to_owned());
    }
    if judge.checker.is_some() && judge.tolerance.is_some() {
        notes.push("the checker decides what is right, so the tolerance is not used".to_owned());
    }
    notes
}
