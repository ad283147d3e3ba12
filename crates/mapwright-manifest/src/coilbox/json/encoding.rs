//! From a file's bytes to its text, and from offsets in that text back to the file.

use std::borrow::Cow;

use mapwright_core::is_utf16;
use mapwright_diagnostic::{Code, Edit, Finding, Fix, Place, Text};

pub(super) const SAVE_AS_UTF8: &str =
    "save it again as \"UTF-8\", not \"UTF-8 with BOM\", \"Unicode\" or \"ANSI\"";

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// The bytes as a browser decodes them: no byte order mark, and U+FFFD for what is not UTF-8.
pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(without_mark(bytes))
}

/// Where a file and its [`lossy`] text are in step again, as an offset in the text and one in the file.
#[derive(Clone, Debug)]
pub(crate) struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let rest = without_mark(bytes);
        let (mut text, mut file) = (0, bytes.len() - rest.len());
        let mut marks = vec![(text, file)];
        for chunk in rest.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()) {
            text += chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
            file += chunk.valid().len() + chunk.invalid().len();
            marks.push((text, file));
        }
        Self(marks)
    }

    pub(crate) fn in_file(&self, offset: usize) -> usize {
        let (text, file) = self.0[self.0.partition_point(|&(text, _)| text <= offset) - 1];
        file + offset - text
    }
}

/// The finding for a file in UTF-16, which would otherwise be blamed on its first character.
pub(crate) fn utf16(code: &Code, file: &str, bytes: &[u8]) -> Option<Finding> {
    // These files start with ASCII, so the zeros tell where there is no mark.
    let has_zeros = matches!(bytes, [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..]);
    (is_utf16(bytes) || has_zeros).then(|| {
        let message = format!("{file} is saved as UTF-16, and only UTF-8 can be read");
        Finding::new(code, Place::file(file), message)
            .with_help(SAVE_AS_UTF8)
            .with_fixes(from_utf16(file, bytes))
    })
}

fn from_utf16(file: &str, bytes: &[u8]) -> Option<Fix> {
    let (units, []) = bytes.as_chunks() else { return None };
    let unit = if matches!(bytes, [0 | 0xfe, ..]) { u16::from_be_bytes } else { u16::from_le_bytes };
    let text: String = char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<_, _>>().ok()?;
    // UTF-32 starts with the same mark, and decodes to zeros.
    let text = Some(text.trim_start_matches('\u{feff}')).filter(|text| !text.contains('\0'))?;
    Some(Fix::certain("convert the file from UTF-16 to UTF-8", [Edit::replace(file, 0..bytes.len(), text)]))
}

/// The guess that the bytes that are not UTF-8 are Latin-1, the part that Western code pages share.
pub(crate) fn from_latin1(file: &str, bytes: &[u8]) -> Option<Fix> {
    let start = str::from_utf8(bytes).err()?.valid_up_to();
    let mut text = String::new();
    for chunk in bytes[start..].utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            text.push(Some(char::from(byte)).filter(|letter| !letter.is_control())?);
        }
    }
    let edit = Edit::replace(file, start..bytes.len(), text);
    Some(Fix::suggested("convert the file from Latin-1 to UTF-8", [edit]))
}

/// The bytes as text, if they are UTF-8. A byte order mark stays.
pub(crate) fn strict<'a>(code: &Code, file: &str, bytes: &'a [u8]) -> Result<&'a str, Box<Finding>> {
    if let Some(finding) = utf16(code, file, bytes) {
        return Err(finding.into());
    }
    str::from_utf8(bytes).map_err(|error| {
        let at = error.valid_up_to();
        let place = Text::new(file, String::from_utf8_lossy(bytes)).place(at..at + 1);
        let message =
            format!("{file} is not UTF-8: it has the byte {:#04x} from another encoding", bytes[at]);
        Finding::new(code, place, message).with_help(SAVE_AS_UTF8).with_fixes(from_latin1(file, bytes)).into()
    })
}
