//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, ErrorKind, Result};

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
    /// Checks that `path` can be written, and touches nothing. Call it before long work, to fail early.
    ///
    /// # Errors
    /// [`Input`](ErrorKind::Input) if it is one of `inputs`, under any name; [`Io`](ErrorKind::Io) if it is a folder or
    /// read-only, or its folder is missing or takes no new files.
    pub fn new(path: impl AsRef<Path>, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let name = path.as_ref().to_owned();
        let existing = fs::metadata(&name);
        let is_stream = existing.as_ref().is_ok_and(|found| !found.is_file() && !found.is_dir());
        let file = Self { target: name.canonicalize().unwrap_or_else(|_| end_of_links(&name)), name, is_stream };
        if is_stream {
            return Ok(file);
        }
        // Comparing opens both files, and opening a pipe would wait for a writer.
        let is_same = |input: &Path| input.is_file() && same_file::is_same_file(input, &file.name).unwrap_or(false);
        if inputs.into_iter().any(|input| is_same(input.as_ref())) {
            return Err(file.blame(Error::input("it is also an input, and would be lost; choose another name")));
        }
        let trial = match existing {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if found.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
            }
            _ => AtomicWriteFile::open(&file.target).and_then(AtomicWriteFile::discard),
        };
        trial.map_err(|error| file.blame(error.into()))?;
        Ok(file)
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
        write().map_err(|error| if error.kind() == ErrorKind::Io { self.blame(error) } else { error })
    }

    fn blame(&self, error: Error) -> Error {
        error.at(format_args!("cannot write {}", self.name.display()))
    }
}

/// Where a file that does not exist yet would be made. No system follows more links than this does.
fn end_of_links(name: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(name.to_owned()), follow).take(64).last().unwrap_or_default()
}
