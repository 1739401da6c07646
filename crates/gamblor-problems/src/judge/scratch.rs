//! The folder in which a command runs.
//!
//! A solution runs in an empty scratch folder, as on a contest site. So it can't read the `input.txt` that its author
//! keeps for trying it by hand, and what it writes replaces nothing.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::process::{self, Run, decoded};
use crate::Error;

#[derive(Clone)]
pub(super) enum WorkingFolder {
    Current,
    Scratch(NamedFiles),
}

/// The files that a problem uses in place of standard input and standard output.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct NamedFiles {
    pub(super) input: Option<String>,
    pub(super) output: Option<String>,
}

/// The scratch folder of one run. It is deleted when this is dropped.
pub(super) struct Scratch<'a> {
    folder: TempDir,
    files: &'a NamedFiles,
}

impl<'a> Scratch<'a> {
    pub(super) fn new(files: &'a NamedFiles, input: &[u8]) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        if let Some(name) = &files.input {
            fs::write(folder.path().join(name), input)?;
        }
        Ok(Self { folder, files })
    }

    /// A command that runs here, and still finds the code that `words` name in the current folder.
    pub(super) fn command(&self, words: &[OsString]) -> io::Result<Command> {
        let current = env::current_dir()?;
        let is_on_the_path = Path::new(&words[0]).components().count() == 1;
        let program = if is_on_the_path { words[0].clone() } else { absolute(&words[0]) };
        let arguments = words[1..].iter().map(|word| absolute(word));
        let mut command = process::command(&Vec::from_iter([program].into_iter().chain(arguments)));
        command.current_dir(self.folder.path());
        // `java Main` and `python3 -m main` name no file, but look for one in the current folder.
        command.env("CLASSPATH", env::var_os("CLASSPATH").map_or(current.clone().into(), |paths| absolute(&paths)));
        if words.iter().any(|word| word == "-m") {
            let others = env::var_os("PYTHONPATH").unwrap_or_default();
            let paths = [current].into_iter().chain(env::split_paths(&others));
            command.env("PYTHONPATH", env::join_paths(paths).map_err(io::Error::other)?);
        }
        Ok(command)
    }

    /// Adds to a run what it left here. Of a named output file, at most `most_bytes` are read.
    pub(super) fn collect(self, run: &mut Run, most_bytes: u64) {
        let entries = fs::read_dir(self.folder.path()).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        run.file_written = names.filter(|name| Some(name) != self.files.input.as_ref()).min();
        if let Some(name) = &self.files.output {
            let path = self.folder.path().join(name);
            let mut bytes = Vec::new();
            // A file that is missing or unreadable is an empty output, and so a wrong answer.
            if path.is_file() {
                let _ = File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
            }
            run.stdout = decoded(&bytes);
        }
    }
}

pub(super) fn temporary_folder() -> Result<TempDir, Error> {
    tempfile::tempdir().map_err(Error::cannot("make a temporary folder"))
}

/// Makes a word absolute if it is the path of a file or a folder, or a list of them such as `lib.jar:out`.
fn absolute(word: &OsStr) -> OsString {
    let existing = |path: PathBuf| path.exists().then(|| path::absolute(path).ok())?;
    if let Some(path) = existing(word.into()) {
        return path.into();
    }
    let list: Option<Vec<PathBuf>> = env::split_paths(word).map(existing).collect();
    list.and_then(|paths| env::join_paths(paths).ok()).unwrap_or_else(|| word.to_owned())
}
