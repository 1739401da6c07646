//! Keeps a failing input as a test, beside its right answer.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;

/// Writes `PROBLEM-N.in` and `PROBLEM-N.ans` for the first N that is free, unless the same input is there already.
pub(super) fn save(folder: &Path, problem: &str, input: &str, answer: &str) -> Result<PathBuf, Error> {
    fs::create_dir_all(folder).map_err(Error::cannot(format!("make the folder {}", folder.display())))?;
    let mut number = 0;
    loop {
        number += 1;
        let [input_path, answer_path] = ["in", "ans"].map(|end| folder.join(format!("{problem}-{number}.{end}")));
        if fs::read(&input_path).is_ok_and(|old| old == input.as_bytes()) && answer_path.exists() {
            return Ok(input_path);
        }
        if !input_path.exists() && !answer_path.exists() {
            // The answer goes first, since an input without one would spoil the folder as a set of tests.
            write(&answer_path, answer)?;
            return write(&input_path, input).map(|()| input_path);
        }
    }
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    let file = gamblor::write::File::new(path, None::<&Path>);
    file.and_then(|file| file.write(|out| Ok(out.write_all(text.as_bytes())?)))
        .map_err(|e| Error::System(e.to_string()))
}
