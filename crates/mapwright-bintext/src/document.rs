//! From a file's bytes to its text, and from places in that text back to the file.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use mapwright_diagnostic::{Edit, Finding, Fix, Place, Position, Text};

use crate::codes;

/// Bytes of text between two counts of its UTF-16 units.
const STRIDE: usize = 1024;

/// The text of a file. Ranges count in that text, and the places and fixes made of them count in the file.
#[derive(Clone, Debug)]
pub struct Document<'a> {
    text: Text<'a>,
    encoding: &'static Encoding,
    /// The length of the byte order mark, which is not part of the text.
    mark: usize,
    /// The UTF-16 units before each [`STRIDE`].
    units: OnceLock<Vec<usize>>,
}

impl<'a> Document<'a> {
    /// The text, or the finding that says why the file is none.
    pub(crate) fn decode(name: &str, file: &'a [u8]) -> Result<Self, Box<Finding>> {
        let (text, encoding, is_garbled) = UTF_8.decode(file);
        let mark = Encoding::for_bom(file).map_or(0, |(_, len)| len);
        let document = Self { text: Text::new(name, text), encoding, mark, units: OnceLock::new() };
        let (at, message, help) = match file {
            [b'P', b'R', b'O', b'P', _, 0, ..] | [b'P', b'T', b'C', b'H', _, 0, ..] => {
                (0, "this is a compiled bin, not its text", "give it a name that ends in `.bin`")
            }
            [_, 0, _, 0, ..] | [0, _, 0, _, ..] if mark == 0 => {
                (0, "the file is UTF-16 without a byte order mark, or not text", SAVE_AGAIN)
            }
            _ if mapwright_core::is_lfs_pointer(file) => {
                (0, "this is a Git LFS pointer, not the text itself", "run `git lfs pull`")
            }
            _ if !is_garbled => return Ok(document),
            _ if encoding == UTF_8 => (
                str::from_utf8(&file[mark..]).map_or_else(|fault| fault.valid_up_to(), str::len),
                "this character is not UTF-8: the file is in another encoding, such as Windows' ANSI",
                SAVE_AGAIN,
            ),
            _ => {
                let at = document.as_str().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
                (at, "the file is UTF-16, but this character is damaged", "type it again")
            }
        };
        Err(Box::new(
            Finding::new(&codes::TEXT_ENCODING, document.place(at..at + 1), message).with_help(help),
        ))
    }

    pub(crate) fn into_owned(self) -> Document<'static> {
        let Self { text, encoding, mark, units } = self;
        Document { text: Text::new(text.file(), Cow::Owned(text.as_str().to_owned())), encoding, mark, units }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        self.text.file()
    }

    /// The whole text.
    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// The line and column of a range.
    pub fn place(&self, range: Range<usize>) -> Place {
        let mut place = self.text.place(range);
        if let Position::Text(span) = &mut place.position {
            span.bytes = self.in_file(&span.bytes);
        }
        place
    }

    /// A fix that replaces each range, or `None` if there is no edit or the file's encoding rules one out.
    pub fn fix(
        &self,
        title: impl Into<String>,
        certain: bool,
        edits: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Option<Fix> {
        let edit = |(range, text)| Some(Edit::replace(self.name(), self.in_file(&range), self.stored(text)?));
        let edits =
            edits.into_iter().map(edit).collect::<Option<Vec<_>>>().filter(|edits| !edits.is_empty())?;
        Some(if certain { Fix::certain(title, edits) } else { Fix::suggested(title, edits) })
    }

    /// An edit holds UTF-8. ASCII in UTF-16 is that too, with a zero beside each letter.
    fn stored(&self, text: String) -> Option<String> {
        if self.encoding == UTF_8 {
            return Some(text);
        }
        let unit = |letter| if self.encoding == UTF_16LE { [letter, '\0'] } else { ['\0', letter] };
        text.is_ascii().then(|| text.chars().flat_map(unit).collect())
    }

    fn in_file(&self, range: &Range<usize>) -> Range<usize> {
        let bytes = self.as_str().as_bytes();
        let [start, end] = [range.start, range.end].map(|offset| {
            let offset = offset.min(bytes.len());
            if self.encoding == UTF_8 {
                return self.mark + offset;
            }
            let before = self.units.get_or_init(|| {
                let totals = bytes.chunks(STRIDE).scan(0, |total, stride| {
                    *total += units(stride);
                    Some(*total)
                });
                [0].into_iter().chain(totals).collect()
            });
            self.mark + 2 * (before[offset / STRIDE] + units(&bytes[offset / STRIDE * STRIDE..offset]))
        });
        start..end
    }
}

const SAVE_AGAIN: &str = "save it again with the encoding UTF-8";

/// The UTF-16 units of the letters that start in some bytes of UTF-8.
fn units(bytes: &[u8]) -> usize {
    bytes.iter().map(|byte| usize::from(!(0x80..0xc0).contains(byte)) + usize::from(*byte >= 0xf0)).sum()
}
