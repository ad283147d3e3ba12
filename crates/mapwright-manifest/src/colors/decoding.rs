//! From a table's bytes to its text, and from places in that text back to the file.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use mapwright_diagnostic::{Edit, Place, Position, Text};

use crate::coilbox::json::encoding::Offsets;

/// Bytes of text between two counts of its letters.
const STRIDE: usize = 256;

/// How a table's text is stored. The default is UTF-8, and others are parsed from their
/// [labels](https://encoding.spec.whatwg.org/#names-and-labels), such as `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// The label of no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no such encoding; usual ones are utf-8, windows-1252, windows-1250, windows-1251, gbk and shift_jis"
)]
#[non_exhaustive]
pub struct UnknownEncoding;

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or(UnknownEncoding)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// A table's text, with U+FFFD for the bytes that its encoding does not have.
#[derive(Clone, Debug)]
pub(super) struct Decoded {
    pub(super) text: Text<'static>,
    /// The one asked for, unless a byte order mark names another.
    pub(super) encoding: Encoding,
    pub(super) has_errors: bool,
    stored: Stored,
}

/// How offsets in the text become offsets in the file.
#[derive(Clone, Debug)]
enum Stored {
    /// The file is the text, after a mark of this many bytes.
    AsIs(usize),
    DamagedUtf8(Offsets),
    /// The number of letters before each [`STRIDE`].
    BytePerLetter(Vec<usize>),
    Unknown,
}

impl Decoded {
    pub(super) fn new(file: &str, bytes: &[u8], encoding: Encoding) -> Self {
        let (text, encoding, has_errors) = encoding.0.decode(bytes);
        let stored = if bytes.ends_with(text.as_bytes()) {
            Stored::AsIs(bytes.len() - text.len())
        } else if encoding == encoding_rs::UTF_8 {
            Stored::DamagedUtf8(Offsets::new(bytes))
        } else if encoding.is_single_byte() {
            let mut before = vec![0];
            for stride in text.as_bytes().chunks(STRIDE) {
                before.push(before[before.len() - 1] + letters(stride));
            }
            Stored::BytePerLetter(before)
        } else {
            Stored::Unknown
        };
        Self { text: Text::new(file, text.into_owned()), encoding: Encoding(encoding), has_errors, stored }
    }

    pub(super) fn is_garbled(&self, part: &str) -> bool {
        self.has_errors && part.contains(char::REPLACEMENT_CHARACTER)
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        let mut place = self.text.place(span);
        self.hide_garbled(&mut place);
        place
    }

    /// Ends the place's excerpt before its first garbled field.
    pub(super) fn hide_garbled(&self, place: &mut Place) {
        if let Position::Text(span) = &mut place.position
            && let Some(at) = span.excerpt.find(char::REPLACEMENT_CHARACTER).filter(|_| self.has_errors)
        {
            let kept = span.excerpt[..at].rfind([';', ',', '\t']).map_or(0, |delimiter| delimiter + 1);
            span.excerpt.replace_range(kept.., "…");
            let end = if span.highlight.end > kept { span.excerpt.len() } else { span.highlight.end };
            span.highlight = span.highlight.start.min(kept)..end;
        }
    }

    /// An edit of the text as one of the file. Edits are UTF-8, so `None` where that would damage the file.
    pub(super) fn in_file(&self, edit: &Edit) -> Option<Edit> {
        let is_utf8 = self.encoding == Encoding::default() && !self.is_garbled(&edit.text);
        let offset = |offset: usize| match &self.stored {
            Stored::AsIs(mark) => Some(mark + offset),
            Stored::DamagedUtf8(offsets) => Some(offsets.in_file(offset)),
            Stored::BytePerLetter(before) => {
                let stride = offset / STRIDE;
                Some(before[stride] + letters(&self.text.as_str().as_bytes()[stride * STRIDE..offset]))
            }
            Stored::Unknown => None,
        };
        let bytes = offset(edit.bytes.start)?..offset(edit.bytes.end)?;
        (is_utf8 || edit.text.is_ascii()).then(|| Edit::replace(self.text.file(), bytes, &edit.text))
    }
}

/// The letters that start in some bytes of UTF-8.
fn letters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !(0x80..0xc0).contains(*byte)).count()
}
