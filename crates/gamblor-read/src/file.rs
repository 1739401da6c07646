//! An input that can be read from its beginning again and again, as a guess that is overturned demands.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use gamblor_table::{Error, Result};

pub(super) struct Input {
    /// What messages call it.
    pub(super) name: String,
    pub(super) size: u64,
    file: File,
}

impl Input {
    /// Opens a file. Standard input, which is `-`, and pipes are first copied to a temporary file.
    pub(super) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::spool("standard input".to_owned(), |file| Ok(io::copy(&mut io::stdin().lock(), file)?));
        }
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(Error::input("it is a folder; name the files in it").at(name));
        }
        match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
            Ok((about, file)) if about.is_file() => Ok(Self { name, size: about.len(), file }),
            Ok((_, mut pipe)) => Self::spool(name, |file| Ok(io::copy(&mut pipe, file)?)),
            Err(cause) => Err(Error::from(cause).at(name)),
        }
    }

    /// A temporary file, which `fill` writes and returns the size of.
    pub(super) fn spool(name: String, fill: impl FnOnce(&mut File) -> Result<u64>) -> Result<Self> {
        let mut file = tempfile::tempfile().map_err(|cause| Error::from(cause).at("making a temporary file"))?;
        let size = fill(&mut file).map_err(|error| error.at(&name))?;
        Ok(Self { name, size, file })
    }

    /// The file, at its beginning.
    pub(super) fn rewound(&self) -> Result<&File> {
        (&self.file).rewind().map_err(|cause| self.failed(cause))?;
        Ok(&self.file)
    }

    /// The first few bytes, which tell one container from another.
    pub(super) fn magic(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.rewound()?.take(8).read_to_end(&mut bytes).map_err(|cause| self.failed(cause))?;
        Ok(bytes)
    }

    pub(super) fn failed(&self, cause: io::Error) -> Error {
        Error::from(cause).at(&self.name)
    }

    pub(super) fn refuse(&self, what: impl std::fmt::Display) -> Error {
        Error::input(what.to_string()).at(&self.name)
    }
}

/// `athenry` for `weather/athenry.csv.gz`.
pub(super) fn stem(path: &Path) -> String {
    let packed = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz") || end.eq_ignore_ascii_case("zip"));
    let name = Path::new(if packed { path.file_stem() } else { path.file_name() }.unwrap_or_default());
    name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
