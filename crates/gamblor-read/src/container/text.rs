//! Bytes to text.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::file::InputFile;
use crate::{Options, limits};
use gamblor_table::{Error, Result};

/// An input as UTF-8, in which whatever could not be decoded is a replacement character.
pub(crate) fn decoded<'a>(input: &'a InputFile, options: &Options) -> Result<impl Read + use<'a>> {
    let encoding = options.encoding.as_ref().map_or(Ok(UTF_8), |label| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::input(format!("\"{label}\" is not an encoding; try one such as windows-1252, latin2 or shift_jis"))
                .within(|shell| shell.option("encoding"))
        })
    })?;
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input.rewound()?))
}

/// The beginning of an input's text, unchecked.
pub(crate) fn sample(input: &InputFile, options: &Options, bytes: u64) -> Result<String> {
    let mut sample = Vec::new();
    decoded(input, options)?.take(bytes).read_to_end(&mut sample).map_err(|cause| input.failed(cause))?;
    Ok(String::from_utf8_lossy(&sample).into_owned())
}

pub(crate) fn whole(input: &InputFile, options: &Options) -> Result<String> {
    let text = unchecked(input, options)?;
    check(&text, input, options, 1)?;
    Ok(text)
}

fn unchecked(input: &InputFile, options: &Options) -> Result<String> {
    limits::afford(&options.resources, input.size.saturating_mul(2)).map_err(|error| error.at(&input.name))?;
    let mut text = String::with_capacity(input.size as usize);
    decoded(input, options)?.read_to_string(&mut text).map_err(|cause| input.failed(cause))?;
    Ok(text)
}

/// Refuses text that was not in the encoding it was decoded from. It begins on `line`.
pub(crate) fn check(text: &str, input: &InputFile, options: &Options, line: u64) -> Result<()> {
    let Some(at) = first_undecoded(text) else { return Ok(()) };
    let error = Error::worded(|shell| match &options.encoding {
        None => {
            format!("it is not UTF-8 text; name its encoding, perhaps {}", shell.setting("encoding", "windows-1252"))
        }
        Some(label) => format!("it is not {label} text; give another {}", shell.option("encoding")),
    });
    Err(error.at(format!("{}, line {}", input.name, line + breaks(&text[..at]))))
}

fn first_undecoded(text: &str) -> Option<usize> {
    let mut suspects = memchr::memchr2_iter(0, 0xef, text.as_bytes());
    suspects.find(|&at| text[at..].starts_with(['\0', char::REPLACEMENT_CHARACTER]))
}

/// The whole of a file to which no option applies, so that it must be UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn unicode(input: &InputFile) -> Result<String> {
    let text = unchecked(input, &Options::new())?;
    let Some(at) = first_undecoded(&text) else { return Ok(text) };
    let line = breaks(&text[..at]) + 1;
    Err(Error::input("it is not UTF-8 text; save it again as UTF-8").at(format!("{}, line {line}", input.name)))
}

/// How many lines end within some text, whichever way they end.
pub(crate) fn breaks(text: &str) -> u64 {
    text.matches('\n').count().max(text.matches('\r').count()) as u64
}
