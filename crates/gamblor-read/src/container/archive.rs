//! gzip and zip, unpacked to a temporary file so that any container may be inside.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use bytesize::ByteSize;
use flate2::bufread::GzDecoder;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::file::InputFile;
use super::foreign::has_rows_of_numbers;
use crate::limits::UNPACKED;
use crate::wording::*;
use crate::{Options, selection};

const TABLE_ENDINGS: [&str; 9] = [".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".parquet", ".npy", ".gz"];

/// The file inside an archive, or the input itself if it is none. A workbook is a zip, and is only checked for size.
/// The `sheet` is taken if it chooses among a zip's files.
pub(crate) fn unpack(input: InputFile, sheet: &mut Option<&str>, options: &Options) -> Result<InputFile> {
    // Every layer must stay in proportion to the file that the user gave.
    let outermost = input.size;
    let mut layer = |input: InputFile| match input.bytes(0, 4)?[..] {
        [0x1f, 0x8b, ..] => {
            let mut file = input.rewound()?;
            let decoder = Members(Some(GzDecoder::new(BufReader::new(file))));
            let consumed = move || file.stream_position().unwrap_or(input.size).min(outermost);
            InputFile::spool(input.name.clone(), |into| copy(decoder, into, consumed, outermost, options))
        }
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => Ok(unzip(&input, outermost, sheet, options)?.unwrap_or(input)),
        _ => Ok(input),
    };
    // A second layer is common enough, as in a zipped workbook. A third may be an archive that holds itself.
    layer(input).and_then(layer)
}

/// The members of a gzip file one after another, less any zeros that pad it.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.0.take() {
            if let count @ 1.. = member.read(into)? {
                self.0 = Some(member);
                return Ok(count);
            }
            let mut rest = member.into_inner();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            self.0 = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}

fn unzip(input: &InputFile, outermost: u64, sheet: &mut Option<&str>, options: &Options) -> Result<Option<InputFile>> {
    let broken = |cause: ZipError| input.refuse(format!("the zip is cut short or cannot be read: {cause}"));
    let mut archive = ZipArchive::new(input.rewound()?).map_err(broken)?;
    let names =
        archive.file_names().map(|name| Ok(name?.into_owned())).collect::<Result<Vec<_>, _>>().map_err(broken)?;
    let is_workbook = names.iter().any(|name| name == "[Content_Types].xml");
    if names.iter().any(|name| name == "mimetype") {
        return Err(input.refuse("it is an OpenDocument file; save it as xlsx or CSV"));
    }
    if is_workbook {
        // The library gives no total for a zip that was written as a stream, as many services' workbooks are.
        let sizes = (0..names.len()).map(|index| archive.by_index_raw(index).map_or(0, |member| member.size()));
        let claimed = sizes.fold(0, u64::saturating_add);
        allow(outermost, claimed).at(&input.name)?;
    }
    let is_table = |index: usize| {
        let mut start = Vec::new();
        TABLE_ENDINGS.iter().any(|ending| names[index].to_lowercase().ends_with(ending))
            || archive.by_index(index).is_ok_and(|member| member.take(4096).read_to_end(&mut start).is_ok())
                && has_rows_of_numbers(&String::from_utf8_lossy(&start))
    };
    let chosen = (!is_workbook).then(|| member(&names, is_table, sheet)).transpose().at(&input.name)?;
    let Some(index) = chosen else {
        // The workbook's reader trusts the sizes that the zip claims, so they are checked first.
        for index in 0..names.len() {
            extract(&mut archive, index, &mut io::sink(), outermost, options).at(&input.name)?;
        }
        return Ok(None);
    };
    let name = format!("{} ({})", input.name, names[index]);
    InputFile::spool(name, |into| extract(&mut archive, index, into, outermost, options)).map(Some)
}

/// Unpacks one file of a zip, and returns its size.
fn extract(
    archive: &mut ZipArchive<&File>,
    index: usize,
    into: &mut dyn Write,
    outermost: u64,
    options: &Options,
) -> Result<u64> {
    let member = archive.by_index(index).map_err(|cause| fault!("it cannot be unpacked: {cause}"))?;
    if !matches!(member.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
        return Err(fault!("the zip is packed by a method other than deflate; unpack it first"));
    }
    let packed = member.compressed_size().min(outermost);
    let claimed = member.size();
    allow(packed, claimed)?;
    match copy(member.take(claimed.saturating_add(1)), into, || packed, packed, options)? {
        size if size == claimed => Ok(size),
        _ => Err(fault!("the zip is damaged: a file in it is not the {claimed} bytes that it claims")),
    }
}

/// Which of a zip's files holds the table.
fn member(names: &[String], mut is_table: impl FnMut(usize) -> bool, sheet: &mut Option<&str>) -> Result<usize> {
    let base = |index: &usize| names[*index].rsplit('/').next().unwrap_or_default();
    let files: Vec<usize> =
        (0..names.len()).filter(|index| !base(index).is_empty() && !base(index).starts_with('.')).collect();
    let tables: Vec<usize> = files.iter().copied().filter(|&index| is_table(index)).collect();
    // With one file, the name may be that of a sheet within it.
    let sheet = sheet.take_if(|wanted| files.len() > 1 || files.iter().any(|file| base(file) == *wanted));
    match (if tables.is_empty() { &files[..] } else { &tables[..] }, sheet) {
        ([], _) => Err(fault!("the zip is empty")),
        (&[only], None) => Ok(only),
        (_, Some(wanted)) => match names.iter().position(|name| name == wanted) {
            Some(index) => Ok(index),
            None => Ok(files[selection::one("sheet", "file", wanted, &files.iter().map(base).collect::<Vec<_>>())?]),
        },
        (several, None) => {
            let several = listing(several.iter().map(|&index| &names[index]), "and");
            Err(fault!("the zip holds {several}; choose one with {}", option("sheet")))
        }
    }
}

fn allow(packed: u64, unpacked: u64) -> Result<()> {
    UNPACKED.allow(packed, unpacked, |limit| {
        let [packed, unpacked, limit] = [packed, unpacked, limit].map(ByteSize);
        say!("{packed} of it unpack to {unpacked} or more; the limit is {limit}. If it is sound, unpack it first")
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
    let mut buffer = vec![0; 1 << 18];
    let mut size = 0;
    loop {
        let count = from.read(&mut buffer).map_err(|cause| fault!("it is cut short or damaged: {cause}"))?;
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
