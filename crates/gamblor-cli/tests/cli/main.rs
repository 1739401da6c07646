//! The command, run as users run it.

mod catalogue;
mod check;
mod control;
mod dispatch;
mod files;
#[cfg(unix)]
mod judge;
mod loads;
mod manual;
#[cfg(unix)]
mod own_problem;
#[cfg(unix)]
mod packages;
mod plan;
mod saved;
mod schedules;
#[cfg(unix)]
mod terminal;

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use snapbox::cmd::{Command, OutputAssert};

const BINARY: &str = env!("CARGO_BIN_EXE_gamblor");
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The command with these arguments, to be run from the repository's root.
fn gamblor(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    Command::new(BINARY).args(arguments).current_dir(ROOT)
}

/// A folder that lasts as long as a test, in which to run the command.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, contents) in files {
            folder.write(name, contents);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs `gamblor` with the words of this line.
    #[track_caller]
    fn run(&self, line: &str) -> OutputAssert {
        gamblor(line.split_whitespace()).current_dir(self.0.path()).assert()
    }

    #[cfg(unix)]
    fn process(&self, line: &str) -> std::process::Command {
        // Tests run in a script's background ignore Ctrl-C, and would hand that on. A handler is not handed on.
        static HEEDED: std::sync::Once = std::sync::Once::new();
        HEEDED.call_once(|| {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
        });
        let mut process = std::process::Command::new(BINARY);
        process.args(line.split_whitespace()).current_dir(self.0.path());
        process
    }
}

fn stdout(done: &OutputAssert) -> String {
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn stderr(done: &OutputAssert) -> String {
    String::from_utf8(done.get_output().stderr.clone()).unwrap()
}

/// A wide CSV whose best place changes every few steps.
fn restless_table(steps: usize, places: usize) -> String {
    let header = (0..places).map(|place| format!(",P{place}"));
    let row = |step: usize| (0..places).map(move |place| format!(",{}", (step * 7 + place * 13) % 31));
    let rows = (1..=steps).map(|step| format!("{step}{}\n", row(step).collect::<String>()));
    format!("step{}\n{}", header.collect::<String>(), rows.collect::<String>())
}
