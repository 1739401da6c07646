//! Builds the checker or the validator that comes with a package. The package itself is never written to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::Error;
use crate::judge::checker::Protocol;
use crate::judge::source::{Language, Sources};

pub(in crate::judge) struct PackageChecker {
    /// A source file, or a folder that holds one program.
    pub(in crate::judge) path: PathBuf,
    pub(in crate::judge) protocol: Protocol,
    /// Texts to replace in its source, each with its replacement.
    pub(super) constants: Vec<(String, String)>,
}

impl PackageChecker {
    /// The command that runs it. `name` is what messages call it.
    pub(in crate::judge) fn build(&self, name: &str, sources: &mut Sources) -> Result<Vec<OsString>, Error> {
        // A lone file is built where it is, so that it finds the headers beside it.
        if self.path.is_file() && self.constants.is_empty() {
            return sources.build(name, &main_sources(name, vec![self.path.clone()])?);
        }
        let folder = sources.temporary_folder()?;
        let files = self.copy_to(&folder).map_err(Error::cannot(format!("read {name}")))?;
        let script = |script: &str| files.iter().find(|file| file.ends_with(script));
        if let Some(build) = script("build") {
            sources.run_build_script(name, build)?;
            return Ok(vec![build.with_file_name("run").into()]);
        }
        match script("run") {
            Some(run) => Ok(vec![run.into()]),
            None => sources.build(name, &main_sources(name, files)?),
        }
    }

    /// Copies its files with the constants filled in, and returns the copies, the outermost first.
    fn copy_to(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let base = if self.path.is_file() { self.path.parent().unwrap_or(&self.path) } else { &self.path };
        let mut copies = Vec::new();
        for entry in WalkDir::new(&self.path).follow_links(true).sort_by_file_name() {
            let entry = entry?;
            let copy = folder.join(entry.path().strip_prefix(base).map_err(io::Error::other)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(&copy)?;
            } else if !entry.file_name().to_string_lossy().starts_with("._") {
                fs::write(&copy, self.with_constants(fs::read(entry.path())?))?;
                // An archive often loses the permission to run a script.
                #[cfg(unix)]
                if copy.extension().is_none_or(|ending| ending == "sh") {
                    fs::set_permissions(&copy, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
                }
                copies.push(copy);
            }
        }
        copies.sort_by_key(|copy| copy.components().count());
        Ok(copies)
    }

    fn with_constants(&self, bytes: Vec<u8>) -> Vec<u8> {
        match String::from_utf8(bytes) {
            Ok(text) => self.constants.iter().fold(text, |text, (name, value)| text.replace(name, value)).into_bytes(),
            Err(binary) => binary.into_bytes(),
        }
    }
}

/// The files to give to a compiler or an interpreter: all that are C or C++, or else the one in which to start.
fn main_sources(name: &str, mut files: Vec<PathBuf>) -> Result<Vec<PathBuf>, Error> {
    files.retain(|file| Language::of(file).is_some());
    let is_c = |file: &PathBuf| matches!(Language::of(file), Some(Language::C | Language::Cpp));
    let is_main =
        |file: &PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__");
    if files.iter().any(is_c) {
        files.retain(is_c);
        return Ok(files);
    }
    if files.len() > 1 {
        files.retain(is_main);
    }
    files.truncate(1);
    if files.is_empty() {
        let languages = "C, C++, Python, Java or Rust";
        return Err(Error::Invalid(format!("{name} has no main file in {languages}; give a checker of your own")));
    }
    Ok(files)
}
