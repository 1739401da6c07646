//! Keeps a failing input as a test, beside its right answer.

use std::fs;
use std::path::{Path, PathBuf};

use super::attempt::Test;
use super::settings::Judge;
use crate::{Error, Problem};

/// Where the input was saved, or why it could not be. `None` if the judge has no folder to save in.
pub(super) fn save(judge: &Judge, test: &Test) -> Option<Result<PathBuf, String>> {
    let name = judge.problem.map_or("generated", Problem::name);
    Some(save_in(judge.save_in.as_ref()?, name, test).map_err(|error| error.to_string()))
}

/// Writes `NAME-N.in` and `NAME-N.ans` for the first N that is free, unless the same input is there already.
fn save_in(folder: &Path, name: &str, test: &Test) -> Result<PathBuf, Error> {
    fs::create_dir_all(folder).map_err(Error::cannot(format!("make the folder {}", folder.display())))?;
    let mut number = 0;
    loop {
        number += 1;
        let input = folder.join(format!("{name}-{number}.in"));
        let answer = input.with_extension("ans");
        if fs::read(&input).is_ok_and(|old| old == test.input) && answer.exists() {
            return Ok(input);
        }
        if !input.exists() && !answer.exists() {
            // The answer goes first, since an input without one would spoil the folder as a set of tests.
            write(&answer, test.expected.as_bytes())?;
            write(&input, &test.input)?;
            return Ok(input);
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let file = gamblor::write::File::new(path, None::<&Path>);
    file.and_then(|file| file.write(|out| Ok(out.write_all(bytes)?))).map_err(|error| Error::System(error.to_string()))
}
