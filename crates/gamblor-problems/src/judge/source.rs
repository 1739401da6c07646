//! Turns source files into a command that runs: by their interpreter, or compiled once.
//!
//! Each is built as contest sites build it, with `ONLINE_JUDGE` defined. Many people's templates read a local file when
//! it is not.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::process::{self, CommandRunner, RunLimits, SPARE_OUTPUT, Termination, decoded};
use super::scratch::temporary_folder;
use super::text;
use crate::Error;

const COMPILING: RunLimits = RunLimits { time: Duration::from_secs(120), memory: 4 << 30, output: SPARE_OUTPUT };
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// How a class file spells the name `main`.
const MAIN: &[u8] = b"\x00\x04main";

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from($word)),*] };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    pub(super) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// The commands that have been built. Their files last as long as this does.
pub(super) struct Sources<'a> {
    runner: &'a CommandRunner<'a>,
    built: HashMap<PathBuf, Vec<OsString>>,
    folders: Vec<TempDir>,
    python: Option<String>,
}

impl<'a> Sources<'a> {
    pub(super) fn new(runner: &'a CommandRunner<'a>) -> Self {
        Self { runner, built: HashMap::new(), folders: Vec::new(), python: None }
    }

    /// Builds a command's first word, if that is a source file. `role` is what messages call the command.
    pub(super) fn runnable(&mut self, role: &str, words: &[OsString]) -> Result<Vec<OsString>, Error> {
        let (first, arguments) = words.split_first().ok_or_else(|| Error::Invalid(format!("{role} is empty")))?;
        // With its folder, a name is neither taken for an option nor looked for on the PATH.
        let path = Path::new(".").join(first).components().collect::<PathBuf>();
        if !path.is_file() || Language::of(&path).is_none() {
            return Ok(words.to_vec());
        }
        if !self.built.contains_key(&path) {
            let command = self.build(&format!("{role} `{}`", first.display()), std::slice::from_ref(&path))?;
            self.built.insert(path.clone(), command);
        }
        Ok([&self.built[&path], arguments].concat())
    }

    /// The command that runs a program. Only C and C++ may have several files.
    pub(super) fn build(&mut self, name: &str, files: &[PathBuf]) -> Result<Vec<OsString>, Error> {
        let main = &files[0];
        match Language::of(main) {
            Some(Language::Python) if names_its_interpreter(main) => Ok(words![main]),
            // Without -B, a module that it imports would leave a __pycache__ among the user's files.
            Some(Language::Python) => Ok(words![self.python(name)?, "-B", main]),
            Some(Language::Java) => self.build_java(name, main),
            _ => self.build_executable(name, files),
        }
    }

    /// A new folder that lasts as long as this does.
    pub(super) fn temporary_folder(&mut self) -> Result<PathBuf, Error> {
        let folder = temporary_folder()?;
        let path = folder.path().to_owned();
        self.folders.push(folder);
        Ok(path)
    }

    /// Runs a script in its own folder.
    pub(super) fn run_build_script(&self, name: &str, script: &Path) -> Result<(), Error> {
        let mut command = process::command(&["sh".into(), script.into()]);
        command.current_dir(script.parent().unwrap_or(script));
        self.compile(name, command)
    }

    /// The interpreter's own path. Its name often leads to a version manager's shim, which starts ten times more slowly.
    fn python(&mut self, name: &str) -> Result<&str, Error> {
        if self.python.is_none() {
            let script = "import sys; print(sys.executable, end='')";
            let ask = process::command(&[PYTHON, "-X", "utf8", "-c", script].map(OsString::from));
            let run = self.runner.run(&format!("the interpreter for {name}"), ask, b"", COMPILING)?;
            self.python = Some(run.stdout).filter(|path| Path::new(path).is_file());
        }
        Ok(self.python.as_deref().unwrap_or(PYTHON))
    }

    fn build_executable(&mut self, name: &str, files: &[PathBuf]) -> Result<Vec<OsString>, Error> {
        let is_all_in = |language| files.iter().all(|file| Language::of(file) == Some(language));
        let compiler = if is_all_in(Language::Rust) {
            words!["rustc", "-O", "--edition=2021", "--crate-name=program", "--cfg=ONLINE_JUDGE"]
        } else if is_all_in(Language::C) {
            words!["cc", "-O2", "-DONLINE_JUDGE"]
        } else {
            words!["c++", "-O2", "-std=gnu++20", "-DONLINE_JUDGE"]
        };
        let executable = self.temporary_folder()?.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let mut command = process::command(&compiler);
        command.arg("-o").arg(&executable).args(files).args(is_all_in(Language::C).then_some("-lm"));
        self.compile(name, command)?;
        Ok(words![executable])
    }

    fn build_java(&mut self, name: &str, source: &Path) -> Result<Vec<OsString>, Error> {
        let folder = self.temporary_folder()?;
        let file = named_for_its_class(source, &folder).map_err(Error::cannot(format!("read {name}")))?;
        let beside = source.parent().unwrap_or(source);
        let compiler = words!["javac", "-encoding", "UTF-8", "-sourcepath", beside, "-d", &folder, file];
        self.compile(name, process::command(&compiler))?;
        let class = main_class(&folder, source).ok_or_else(|| Error::Invalid(format!("{name} has no `main`")))?;
        Ok(words!["java", "-Xss256m", "-DONLINE_JUDGE=true", "-cp", folder, class])
    }

    fn compile(&self, name: &str, compiler: Command) -> Result<(), Error> {
        let run = self.runner.run(&format!("the compiler for {name}"), compiler, b"", COMPILING)?;
        let summary = match run.end {
            Termination::Status(0) => return Ok(()),
            Termination::Status(_) => format!("{name} does not compile"),
            stopped => format!("{name} does not compile: {}", stopped.reason(COMPILING)),
        };
        Err(Error::Failed { summary, details: text::blocks(&[("the compiler says", &(run.stdout + &run.stderr))]) })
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
