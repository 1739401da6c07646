//! The options that name a file to write.

use std::io::Write;
use std::path::Path;

use gamblor::write::{File, Replace};

use crate::failure::{CommandFailure, Outcome};
use crate::{interrupt, terminal};

/// An option that names a file to write.
pub(crate) struct FileOption {
    name: &'static str,
    endings: [&'static str; 2],
    /// What it may replace without `--force`.
    replace: Replace,
}

pub(crate) const REPORT: FileOption =
    FileOption { name: "--report", endings: ["html", "htm"], replace: Replace::OwnOutput };
pub(crate) const REGRET: FileOption =
    FileOption { name: "--regret", endings: ["csv", "npy"], replace: Replace::Nothing };

impl FileOption {
    pub(crate) fn open(&self, path: &Path, inputs: &[&Path], force: bool) -> Outcome<File> {
        // Standard input may be redirected from the very file that is to be written.
        let inputs = inputs.iter().map(|&input| if input == "-" { Path::new("/dev/stdin") } else { input });
        // The system names such things as pipes, so any name will do for those.
        let is_special = path.exists() && !path.is_file();
        let has_right_ending = is_special || self.endings.iter().any(|ending| ends_in(path, ending));
        // `--force` would not help a wrong ending, so it is not suggested for one.
        let replace = if force || !has_right_ending { Replace::Anything } else { self.replace };
        let file = File::replacing(path, inputs, replace)?;
        if !has_right_ending {
            let [usual, other] = self.endings;
            let cause = format!("{} {}: the file's name must end in .{usual} or .{other}", self.name, path.display());
            return Err(CommandFailure::bad_input(cause));
        }
        Ok(file)
    }
}

pub(crate) fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Ctrl-C waits until the temporary file is gone, which takes one block of work.
pub(crate) fn save(file: Option<File>, contents: impl FnOnce(&mut dyn Write) -> gamblor::Result<()>) -> Outcome {
    let saved = file.map_or(Ok(()), |file| interrupt::deferred(|| file.write(contents)));
    terminal::hide_progress();
    Ok(saved?)
}
