//! Someone else's tests: `.in` files, each with its answer beside it.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;

pub(super) struct Pair {
    pub(super) input: PathBuf,
    pub(super) answer: PathBuf,
}

/// The pairs in a folder and below it, shortest input first.
pub(super) fn pairs(folder: &Path) -> Result<Vec<Pair>, Error> {
    let mut inputs = Vec::new();
    // Hidden files are not tests: an archive from macOS has a `._1.in` beside each `1.in`.
    let visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(visible) {
        let entry = entry.map_err(unreadable)?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("in")) {
            inputs.push((entry.metadata().map_err(unreadable)?.len(), entry.into_path()));
        }
    }
    if inputs.is_empty() {
        return Err(Error::Invalid(format!("there are no .in files in {}", folder.display())));
    }
    inputs.sort();
    inputs.into_iter().map(|(_, input)| pair(input)).collect()
}

fn pair(input: PathBuf) -> Result<Pair, Error> {
    match ["ans", "out", "ANS", "OUT"].into_iter().map(|end| input.with_extension(end)).find(|path| path.is_file()) {
        Some(answer) => Ok(Pair { input, answer }),
        None => Err(Error::Invalid(format!("{} has no .ans or .out file beside it", input.display()))),
    }
}

fn unreadable(error: walkdir::Error) -> Error {
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    Error::cannot(format!("read {}", error.path().unwrap_or(Path::new("the tests")).display()))(cause)
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    std::fs::read(path).map_err(Error::cannot(format!("read {}", path.display())))
}
