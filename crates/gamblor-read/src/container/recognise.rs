//! Which kind of container a file is.

use super::file::InputFile;
use super::request::Request;
use super::rows::Container;
use super::{delimited, foreign, json, text};
use crate::wording::*;

/// Recognises a file by what it holds, never by its name.
pub(crate) fn open<'a>(input: &'a InputFile, request: Request<'a>) -> Result<Container<'a>> {
    match input.bytes(0, 4)?[..] {
        #[cfg(feature = "xlsx")]
        [b'P', b'K', 3, 4] => super::xlsx::open(input, request),
        #[cfg(feature = "parquet")]
        [b'P', b'A', b'R', b'1'] => super::parquet::open(input, request),
        _ => {
            let sample = text::sample(input, request.options, 1 << 17)?;
            foreign::refuse(input, &sample)?;
            if json::is_in(&sample) { json::open(input, request) } else { delimited::open(input, request, &sample) }
        }
    }
}
