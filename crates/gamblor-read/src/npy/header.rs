//! The header of a `.npy` file: `{'descr': '<i4', 'fortran_order': False, 'shape': (30, 9), }`.
//!
//! An array of plain numbers has these three values and no nesting, so no parser of Python's literals is needed, and
//! nothing that the header claims is trusted before it is checked.

use crate::wording::*;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy itself refuses a longer header, unless it is told to trust the file.
const LONGEST: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    Signed,
    Unsigned,
    Float,
}

pub(super) struct Header {
    /// Where the cells begin.
    pub(super) start: usize,
    pub(super) element: Element,
    /// How many bytes a cell takes.
    pub(super) width: usize,
    /// Whether a cell's bytes are in the other order than this machine's.
    pub(super) swapped: bool,
    /// Whether the first axis varies fastest.
    pub(super) fortran: bool,
    pub(super) shape: Vec<usize>,
}

impl Header {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let (prefix, length) = match bytes.get(MAGIC.len()..) {
            Some(&[1, _, a, b, ..]) => (10, usize::from(u16::from_le_bytes([a, b]))),
            Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            Some(&[version @ (0 | 4..), ..]) => {
                return Err(fault!("it is in version {version} of the .npy format; 1 to 3 are read"));
            }
            _ => (0, usize::MAX),
        };
        let text = bytes[prefix..].get(..length).ok_or_else(|| fault!("the file is cut short within its header"))?;
        if length > LONGEST {
            return Err(fault!("its header takes {length} bytes; the limit is {LONGEST}"));
        }
        let text = String::from_utf8_lossy(text).replace('"', "'").replace(char::is_whitespace, "");
        let malformed = || fault!("its header is not that of an array: {}", quoted(&text));
        let after = |key: &str| text.split_once(&format!("'{key}':")).map(|(_, rest)| rest).ok_or_else(malformed);
        let descr = after("descr")?.strip_prefix('\'').and_then(|rest| rest.split('\'').next()).unwrap_or("records");
        let (element, width) = element(descr)?;
        let fortran = match after("fortran_order")?.split([',', '}']).next() {
            Some("True") => true,
            Some("False") => false,
            _ => return Err(malformed()),
        };
        let (sides, _) =
            after("shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')')).ok_or_else(malformed)?;
        // Python 2 wrote long integers with an `L`.
        let shape = sides.split_terminator(',').map(|side| side.trim_end_matches('L').parse().map_err(|_| malformed()));
        let swapped = width > 1 && descr.starts_with(if cfg!(target_endian = "little") { '>' } else { '<' });
        Ok(Self { start: prefix + length, element, width, swapped, fortran, shape: shape.collect::<Result<_>>()? })
    }

    /// NumPy's name for the type, such as `int32`.
    pub(super) fn type_name(&self) -> String {
        format!("{}{}", ["int", "uint", "float"][self.element as usize], 8 * self.width)
    }
}

/// A `long double` is left out, as its header does not say which machine's it is.
fn element(descr: &str) -> Result<(Element, usize)> {
    match descr.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
        [b'i', width @ (b'1' | b'2' | b'4' | b'8')] => Ok((Element::Signed, usize::from(width - b'0'))),
        [b'u', width @ (b'1' | b'2' | b'4' | b'8')] => Ok((Element::Unsigned, usize::from(width - b'0'))),
        [b'f', width @ (b'2' | b'4' | b'8')] => Ok((Element::Float, usize::from(width - b'0'))),
        b"b1" => Ok((Element::Unsigned, 1)),
        _ => {
            let remedy = "save integers or floats of up to 64 bits, as array.astype(\"float64\") gives";
            Err(fault!("the array holds {}, which cannot be rewards; {remedy}", quoted(descr)))
        }
    }
}
