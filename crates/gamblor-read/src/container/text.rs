//! Bytes to text.

use std::io::Read;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::file::InputFile;
use crate::Options;
use crate::wording::*;

/// An input as UTF-8, in which whatever could not be decoded is a replacement character.
pub(crate) fn decoded<'a>(input: &'a InputFile, options: &Options) -> Result<impl Read + use<'a>> {
    let label = options.encoding.as_deref().unwrap_or("utf-8");
    let unknown = || fault!("\"{label}\" is not an encoding; try one such as windows-1252, latin2 or shift_jis");
    let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown).in_option("encoding")?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    input
        .tried(decoder.encoding(Some(encoding)).bom_override(true).build_with_buffer(input.rewound()?, vec![0; 50_000]))
}

/// The beginning of an input's text, unchecked.
pub(crate) fn sample(input: &InputFile, options: &Options, bytes: u64) -> Result<String> {
    let mut sample = Vec::new();
    input.tried(decoded(input, options)?.take(bytes).read_to_end(&mut sample))?;
    Ok(String::from_utf8_lossy(&sample).into_owned())
}

/// The whole of an input. If no options apply to it, it must be UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn whole(input: &InputFile, options: Option<&Options>) -> Result<String> {
    let given = options.cloned().unwrap_or_default();
    given.afford(input.size.saturating_mul(2)).at(&input.name)?;
    let mut text = String::with_capacity(input.size as usize);
    input.tried(decoded(input, &given)?.read_to_string(&mut text))?;
    check(&text, input, options, 1).map(|()| text)
}

/// Refuses text that was not in the encoding it was decoded from. It begins on `line`.
pub(crate) fn check(text: &str, input: &InputFile, options: Option<&Options>, line: u64) -> Result<()> {
    let mut suspects = memchr::memchr2_iter(0, 0xef, text.as_bytes());
    let Some(at) = suspects.find(|&at| text[at..].starts_with(['\0', '\u{fffd}'])) else { return Ok(()) };
    let error = match options.map(|options| &options.encoding) {
        None => fault!("it is not UTF-8 text; save it again as UTF-8"),
        Some(None) if text[at..].starts_with('\0') => {
            let remedy = say!("remove it, or name the encoding, perhaps {}", setting("encoding", "utf-16le"));
            fault!("it is not UTF-8 text, as it holds a zero byte; {}", remedy)
        }
        Some(None) => {
            fault!("it is not UTF-8 text; name its encoding, perhaps {}", setting("encoding", "windows-1252"))
        }
        Some(Some(label)) => fault!("it is not {label} text; give another {}", option("encoding")),
    };
    Err(error.at(format!("{}, line {}", input.name, line + breaks(&text[..at]))))
}

/// How many lines end within some text, whichever way they end.
pub(crate) fn breaks(text: &str) -> u64 {
    text.matches('\n').count().max(text.matches('\r').count()) as u64
}
