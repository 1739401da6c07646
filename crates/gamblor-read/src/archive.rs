//! gzip and zip, unpacked to a temporary file so that any container may be inside.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use bytesize::ByteSize;
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::file::Input;
use super::limits::UNPACKED;
use super::{Options, selection};
use gamblor_table::names::listing;
use gamblor_table::{Error, Result};

const TABLE_ENDINGS: [&str; 9] = [".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".parquet", ".npy", ".gz"];

/// The file inside an archive, or the input itself if it is none. A workbook is a zip, and is only checked for size.
pub(super) fn unpack(input: Input, options: &Options) -> Result<Input> {
    let size = input.size;
    let inner = unpack_once(input, size, options)?;
    // A second layer is common enough, as in a zipped workbook. A third may be an archive that holds itself.
    unpack_once(inner, size, options)
}

/// `outermost` is the size of the file that the user gave, to which every layer must stay in proportion.
fn unpack_once(input: Input, outermost: u64, options: &Options) -> Result<Input> {
    match input.magic()?[..] {
        [0x1f, 0x8b, ..] => {
            let mut file = input.rewound()?;
            let decoder = MultiGzDecoder::new(file);
            let consumed = move || file.stream_position().unwrap_or(input.size).min(outermost);
            Input::spool(input.name.clone(), |into| copy(decoder, into, consumed, outermost, options))
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Ok(unzip(&input, outermost, options)?.unwrap_or(input)),
        _ => Ok(input),
    }
}

fn unzip(input: &Input, outermost: u64, options: &Options) -> Result<Option<Input>> {
    let broken =
        |cause: zip::result::ZipError| input.refuse(format!("the zip is cut short or cannot be read: {cause}"));
    let mut archive = ZipArchive::new(input.rewound()?).map_err(broken)?;
    let names =
        archive.file_names().map(|name| Ok(name?.into_owned())).collect::<Result<Vec<_>, _>>().map_err(broken)?;
    let is_workbook = names.iter().any(|name| name == "[Content_Types].xml");
    if names.iter().any(|name| name == "mimetype") {
        return Err(input.refuse("it is an OpenDocument file; save it as xlsx or CSV"));
    }
    if is_workbook {
        let claimed = archive.decompressed_size().and_then(|size| size.try_into().ok()).unwrap_or(u64::MAX);
        allow(outermost, claimed).map_err(|error| error.at(&input.name))?;
    }
    let mut extract = |index: usize, into: &mut dyn Write| {
        let member =
            archive.by_index(index).map_err(|cause| Error::input(format!("it cannot be unpacked: {cause}")))?;
        let (packed, claimed) = (member.compressed_size().min(outermost), member.size());
        allow(packed, claimed)?;
        match copy(member.take(claimed.saturating_add(1)), into, || packed, packed, options)? {
            size if size == claimed => Ok(size),
            _ => {
                Err(Error::input(format!("the zip is damaged: a file in it is not the {claimed} bytes that it claims")))
            }
        }
    };
    if is_workbook {
        // The workbook's reader trusts the sizes, so they are tried first.
        for index in 0..names.len() {
            extract(index, &mut io::sink()).map_err(|error| error.at(&input.name))?;
        }
        return Ok(None);
    }
    let index = member(&names, options).map_err(|error| error.at(&input.name))?;
    Input::spool(format!("{} ({})", input.name, names[index]), |into: &mut File| extract(index, into)).map(Some)
}

/// Which of a zip's files holds the table.
fn member(names: &[String], options: &Options) -> Result<usize> {
    let base = |index: &usize| names[*index].rsplit('/').next().unwrap_or_default();
    let files: Vec<usize> =
        (0..names.len()).filter(|index| !base(index).is_empty() && !base(index).starts_with('.')).collect();
    let is_table = |index: &&usize| TABLE_ENDINGS.iter().any(|ending| base(index).to_lowercase().ends_with(ending));
    let tables: Vec<usize> = files.iter().filter(is_table).copied().collect();
    match (if tables.is_empty() { &files[..] } else { &tables[..] }, &options.sheet) {
        ([], _) => Err(Error::input("the zip is empty")),
        (&[only], _) if files.len() == 1 || options.sheet.is_none() => Ok(only),
        (_, Some(wanted)) => match names.iter().position(|name| name == wanted) {
            Some(index) => Ok(index),
            None => Ok(files[selection::one("sheet", "file", wanted, &files.iter().map(base).collect::<Vec<_>>())?]),
        },
        (several, None) => Err(Error::worded(|shell| {
            let several = listing(several.iter().map(|&index| &names[index]), "and");
            format!("the zip holds {several}; choose one with {}", shell.option("sheet"))
        })),
    }
}

fn allow(packed: u64, unpacked: u64) -> Result<()> {
    UNPACKED.allow(packed, unpacked, |limit| {
        let [packed, unpacked, limit] = [packed, unpacked, limit].map(ByteSize);
        format!("{packed} of it unpack to {unpacked} or more; the limit is {limit}. If it is sound, unpack it first")
    })
}

/// Unpacks, for as long as the output is in proportion to the packed bytes that have been `consumed`.
fn copy(
    mut from: impl Read,
    into: &mut dyn Write,
    mut consumed: impl FnMut() -> u64,
    packed: u64,
    options: &Options,
) -> Result<u64> {
    let (mut buffer, mut size) = (vec![0; 1 << 18], 0);
    loop {
        let count =
            from.read(&mut buffer).map_err(|cause| Error::input(format!("it is cut short or damaged: {cause}")))?;
        if count == 0 {
            return Ok(size);
        }
        size += count as u64;
        allow(consumed(), size)?;
        options.resources.report("unpacking", consumed(), packed)?;
        into.write_all(&buffer[..count]).map_err(|cause| Error::from(cause).at("unpacking to a temporary file"))?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_stops_once_it_is_out_of_all_proportion() {
        let unpack =
            |packed: u64| copy(io::repeat(b'0').take(100 << 20), &mut io::sink(), || packed, packed, &Options::new());
        assert_eq!(unpack(1 << 20).unwrap(), 100 << 20);
        assert!(unpack(100 << 10).unwrap_err().to_string().contains("the limit is 64.0 MiB"));
    }
}
