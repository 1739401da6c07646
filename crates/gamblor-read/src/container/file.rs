//! An input that can be read from its beginning again and again, as a guess that is overturned demands.

use crate::wording::*;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

pub(crate) struct InputFile {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) size: u64,
    file: File,
}

impl InputFile {
    /// Opens a file. Standard input, which is `-`, and pipes are first copied to a temporary file.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::spool("standard input".to_owned(), |file| Ok(io::copy(&mut io::stdin().lock(), file)?));
        }
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(fault!("it is a folder; name the files in it").at(name));
        }
        match File::open(path).and_then(|file| Ok((file.metadata()?, file))) {
            Ok((info, file)) if info.is_file() => Ok(Self { name, size: info.len(), file }),
            Ok((_, mut pipe)) => Self::spool(name, |file| Ok(io::copy(&mut pipe, file)?)),
            Err(cause) => Err(Error::from(cause).at(name)),
        }
    }

    /// A temporary file, which `fill` writes and returns the size of.
    pub(crate) fn spool(name: String, fill: impl FnOnce(&mut File) -> Result<u64>) -> Result<Self> {
        let mut file = tempfile::tempfile().map_err(|cause| Error::from(cause).at("making a temporary file"))?;
        let size = fill(&mut file).at(&name)?;
        Ok(Self { name, size, file })
    }

    /// The same file again, which shares its position.
    pub(crate) fn twin(&self) -> Result<Self> {
        Ok(Self { name: self.name.clone(), size: self.size, file: self.tried(self.file.try_clone())? })
    }

    /// The file, at its beginning.
    pub(crate) fn rewound(&self) -> Result<&File> {
        self.tried((&self.file).rewind().map(|()| &self.file))
    }

    /// Up to `count` bytes, such as those that tell one container from another.
    pub(crate) fn bytes(&self, start: u64, count: u64) -> Result<Vec<u8>> {
        let mut file = &self.file;
        let mut bytes = Vec::new();
        self.tried(file.seek(SeekFrom::Start(start)).and_then(|_| file.take(count).read_to_end(&mut bytes)))?;
        Ok(bytes)
    }

    pub(crate) fn tried<T>(&self, result: io::Result<T>) -> Result<T> {
        result.map_err(Error::from).at(&self.name)
    }

    pub(crate) fn refuse(&self, what: impl Into<Message>) -> Error {
        Error::input(what).at(&self.name)
    }
}

/// `athenry` for `weather/athenry.csv.gz`.
pub(crate) fn stem(path: &Path) -> String {
    let packed = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz") || end.eq_ignore_ascii_case("zip"));
    let name = Path::new(if packed { path.file_stem() } else { path.file_name() }.unwrap_or_default());
    name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
