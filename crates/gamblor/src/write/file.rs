//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, ErrorKind, Result, Shell};

/// Which existing files a [`File`] may replace. An empty file may always be replaced, and an input never.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replace {
    /// None. This suits a table of regret, because an old one cannot be told from a table of rewards.
    Nothing,
    /// A report or a saved plan that gamblor wrote.
    OwnOutput,
    /// Any file.
    Anything,
}

/// A file that is to be written whole or not at all, and is none of the inputs.
///
/// ```no_run
/// # fn save(plan: &gamblor::Plan) -> gamblor::Result<()> {
/// use gamblor::write;
///
/// write::File::new("plan.json", ["prices.csv"])?.write(|out| write::json(plan, out))
/// # }
/// ```
#[derive(Debug)]
pub struct File {
    /// As the user gave it, for messages.
    name: PathBuf,
    /// With links followed, so that a link is written through rather than replaced.
    target: PathBuf,
    /// A pipe or a device, such as `/dev/null`, which must be written to rather than replaced.
    is_stream: bool,
}

impl File {
    /// Checks that `path` can be written, and changes nothing. Call it before long work, to fail early.
    ///
    /// # Errors
    /// [`Input`](ErrorKind::Input) if it is one of `inputs`, under any name, or if it exists and is neither a report
    /// nor a saved plan. [`Io`](ErrorKind::Io) if it is a folder or read-only, or its folder is missing or takes no new
    /// files.
    pub fn new(path: impl AsRef<Path>, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::replacing(path, inputs, Replace::OwnOutput)
    }

    /// Like [`new`](Self::new), with a choice of which files may be replaced.
    ///
    /// # Errors
    /// Those of [`new`](Self::new).
    pub fn replacing(
        path: impl AsRef<Path>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
        replace: Replace,
    ) -> Result<Self> {
        let name = path.as_ref().to_owned();
        let is_stream = name.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
        let file = Self { target: name.canonicalize().unwrap_or_else(|_| end_of_links(&name)), name, is_stream };
        if is_stream {
            return Ok(file);
        }
        // Comparing opens both files, and opening a pipe would wait for a writer.
        let is_same = |input: &Path| input.is_file() && same_file::is_same_file(input, &file.name).unwrap_or(false);
        if inputs.into_iter().any(|input| is_same(input.as_ref())) {
            return Err(file.naming(Error::input("it is also an input, and would be lost; choose another name")));
        }
        file.check_writable().map_err(|error| file.naming(error.into()))?;
        file.check_replaceable(replace).map_err(|error| file.naming(error))?;
        Ok(file)
    }

    fn check_writable(&self) -> io::Result<()> {
        match self.name.metadata() {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if found.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
            }
            _ => AtomicWriteFile::open(&self.target).and_then(AtomicWriteFile::discard),
        }
    }

    fn check_replaceable(&self, replace: Replace) -> Result<()> {
        let has_contents = self.name.metadata().is_ok_and(|found| found.len() > 0);
        let cause = match replace {
            Replace::Nothing if has_contents => "it exists already",
            Replace::OwnOutput if has_contents && !is_own_output(&self.name)? => {
                "it exists already, and is not a report or a plan that gamblor wrote"
            }
            _ => return Ok(()),
        };
        Err(Error::worded(|shell| {
            let force = match shell {
                Shell::CommandLine => "--force",
                Shell::Python => "`force=True`",
                _ => "`Replace::Anything`",
            };
            format!("{cause}; choose another name, or give {force} to replace it")
        }))
    }

    /// Writes what `contents` gives to a temporary file, which takes the file's place once it is safely on disk.
    /// After an error, a crash or a kill, whatever was there before is still there.
    ///
    /// # Errors
    /// Those of `contents`, and [`Io`](ErrorKind::Io), naming the file, for a full disk and the like.
    pub fn write(self, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = |file: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            contents(&mut out).and_then(|()| Ok(out.flush()?))
        };
        let write = || {
            if self.is_stream {
                return fill(&mut fs::File::options().write(true).open(&self.name)?);
            }
            let mut file = AtomicWriteFile::open(&self.target)?;
            fill(&mut file)?;
            Ok(file.commit()?)
        };
        write().map_err(|error| if error.kind() == ErrorKind::Io { self.naming(error) } else { error })
    }

    fn naming(&self, error: Error) -> Error {
        error.at(format_args!("cannot write {}", self.name.display()))
    }
}

/// Whether a file begins as a report does, or as a plan or a dispatch that was saved as JSON or CSV.
fn is_own_output(path: &Path) -> io::Result<bool> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(8192).read_to_end(&mut bytes)?;
    let head = String::from_utf8_lossy(&bytes);
    let is_report = head.starts_with("<!DOCTYPE html>") && head.contains(" · gamblor</title>");
    let is_json = head.starts_with("{\"version\": ") && head.contains(",\n \"total\": ");
    let is_plan_csv = head.starts_with("step,time,place,playing,window,reward,cost,running");
    let is_dispatch_csv = head.starts_with("step,time,buy,sell,demand,solar,curtailed,battery,grid,");
    Ok(is_report || is_json || is_plan_csv || is_dispatch_csv)
}

/// Where a file that does not exist yet would be made. No system follows more than 64 links.
fn end_of_links(name: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(name.to_owned()), follow).take(64).last().unwrap_or_default()
}
