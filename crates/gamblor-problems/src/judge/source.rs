//! Turns a command whose first word is a source file into one that runs: by its interpreter, or compiled once.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::process::{CommandRunner, RunLimits, SPARE_OUTPUT, Termination, Wait, decoded};
use super::text;
use crate::Error;

const COMPILING: RunLimits = RunLimits { time: Duration::from_secs(120), memory: 4 << 30, output: SPARE_OUTPUT };
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// How a class file spells the name `main`.
const MAIN: &[u8] = b"\x00\x04main";

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from($word)),*] };
}

/// The commands that have been made. Their files last as long as this does.
pub(super) struct Sources<'a> {
    runner: &'a CommandRunner,
    compiled: HashMap<PathBuf, (Vec<OsString>, TempDir)>,
    python: Option<String>,
}

impl<'a> Sources<'a> {
    pub(super) fn new(runner: &'a CommandRunner) -> Self {
        Self { runner, compiled: HashMap::new(), python: None }
    }

    /// `role` says what the command is, should it not compile.
    pub(super) fn runnable(&mut self, role: &str, words: &[OsString], wait: Wait) -> Result<Vec<OsString>, Error> {
        let (first, arguments) = words.split_first().ok_or_else(|| Error::Invalid(format!("{role} is empty")))?;
        // With its folder, a name is neither taken for an option nor looked for on the PATH.
        let path = Path::new(".").join(first).components().collect::<PathBuf>();
        let ending = path.extension().filter(|_| path.is_file()).and_then(OsStr::to_str).map(str::to_lowercase);
        let start = match ending.as_deref() {
            Some("py") if names_its_interpreter(&path) => words![path],
            Some("py") => words![self.python(role, wait)?, path],
            Some(ending @ ("c" | "cpp" | "cc" | "cxx" | "rs" | "java")) => {
                if !self.compiled.contains_key(&path) {
                    let compiled = self.compile(&format!("{role} `{}`", first.display()), &path, ending, wait)?;
                    self.compiled.insert(path.clone(), compiled);
                }
                self.compiled[&path].0.clone()
            }
            _ => words![first],
        };
        Ok([&start, arguments].concat())
    }

    /// The interpreter itself. A version manager's shim, which its name often leads to, takes ten times as long to start.
    fn python(&mut self, role: &str, wait: Wait) -> Result<&str, Error> {
        if self.python.is_none() {
            let asking = words![PYTHON, "-X", "utf8", "-c", "import sys; print(sys.executable, end='')"];
            let run = self.runner.run(&format!("the interpreter for {role}"), &asking, b"", COMPILING, wait)?;
            self.python = Some(run.stdout).filter(|path| Path::new(path).is_file());
        }
        Ok(self.python.as_deref().unwrap_or(PYTHON))
    }

    fn compile(&self, name: &str, path: &Path, ending: &str, wait: Wait) -> Result<(Vec<OsString>, TempDir), Error> {
        let folder = tempfile::tempdir().map_err(Error::cannot("make a temporary folder"))?;
        let made = folder.path().join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let compiler = match ending {
            "c" => words!["cc", "-O2", "-o", &made, path, "-lm"],
            "rs" => words!["rustc", "-O", "--edition=2021", "--crate-name=program", "-o", &made, path],
            "java" => {
                let file = named_for_its_class(path, folder.path()).map_err(Error::cannot(format!("read {name}")))?;
                let beside = path.parent().unwrap_or(path);
                words!["javac", "-encoding", "UTF-8", "-sourcepath", beside, "-d", folder.path(), file]
            }
            _ => words!["c++", "-O2", "-std=gnu++20", "-o", &made, path],
        };
        let run = self.runner.run(&format!("the compiler for {name}"), &compiler, b"", COMPILING, wait)?;
        if run.end != Termination::Status(0) {
            let limit = if matches!(run.end, Termination::Status(_)) { None } else { Some(run.end.reason(COMPILING)) };
            let summary = format!("{name} does not compile{}", limit.map(|why| format!(": {why}")).unwrap_or_default());
            let details = text::blocks(&[("the compiler says", &(run.stdout + &run.stderr))]);
            return Err(Error::Failed { summary, details });
        }
        if ending != "java" {
            return Ok((words![made], folder));
        }
        let class = main_class(folder.path(), path).ok_or_else(|| Error::Invalid(format!("{name} has no `main`")))?;
        Ok((words!["java", "-Xss256m", "-cp", folder.path(), class], folder))
    }
}

#[cfg(unix)]
fn names_its_interpreter(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
        && fs::read(path).is_ok_and(|text| text.starts_with(b"#!"))
}

#[cfg(not(unix))]
fn names_its_interpreter(_: &Path) -> bool {
    false
}

/// `javac` wants a public class in a file of its name, but contests have people write `Main` in a file of any name.
fn named_for_its_class(path: &Path, folder: &Path) -> std::io::Result<PathBuf> {
    let text = decoded(&fs::read(path)?);
    let class = text.lines().find_map(|line| {
        let rest = line.trim_start().strip_prefix("public ")?.trim_start_matches("final ").strip_prefix("class ")?;
        rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
    });
    let Some(class) = class.filter(|class| path.file_stem() != Some(class.as_ref())) else { return Ok(path.into()) };
    let copy = folder.join(format!("{class}.java"));
    fs::write(&copy, &text).map(|()| copy)
}

/// Of the classes that have a `main`, the one that is named after the source, or else the outermost.
fn main_class(folder: &Path, source: &Path) -> Option<String> {
    let files = WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let has_main = |file: &PathBuf| fs::read(file).is_ok_and(|bytes| bytes.windows(MAIN.len()).any(|at| at == MAIN));
    let rank = |file: &PathBuf| (file.file_stem() != source.file_stem(), file.as_os_str().len());
    let class = files.filter(has_main).min_by_key(rank)?.strip_prefix(folder).ok()?.with_extension("");
    Some(class.to_str()?.replace(std::path::MAIN_SEPARATOR, "."))
}
