//! Names the true cause when a file is not JSON.

use std::borrow::Cow;
use std::ops::Range;

use mapwright_core::json::{SPACE, SyntaxError};
use mapwright_diagnostic::{Code, Finding, Place, Text};

use super::{Input, Object};

const SAVE_AS_UTF8: &str = "save it again as \"UTF-8\", not \"UTF-8 with BOM\", \"Unicode\" or \"ANSI\"";

/// Why a text is not JSON.
pub(crate) struct Slip {
    pub(crate) span: Range<usize>,
    /// Follows the file's name in a message.
    pub(crate) problem: String,
    pub(crate) help: &'static str,
}

impl Slip {
    pub(super) fn shifted(self, by: usize) -> Self {
        Self { span: self.span.start + by..self.span.end + by, ..self }
    }

    pub(crate) fn finding(self, code: &Code, input: &Input<'_>) -> Finding {
        let place = input.place(self.span);
        let message = format!("{} {}", place.file, self.problem);
        Finding::new(code, place, message).with_help(self.help)
    }
}

/// The object that the whole text holds.
pub(crate) fn root_object<'a>(input: &'a Input<'a>) -> Result<Object<'a>, Slip> {
    let root = input.root()?;
    root.object().ok_or_else(|| Slip {
        span: root.span(),
        problem: format!("must hold one JSON object, but holds {}", root.describe()),
        help: "put its keys between { and }",
    })
}

/// The bytes as a browser decodes them: no byte order mark, and U+FFFD for what is not UTF-8.
pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

/// The finding for a file in UTF-16, which would otherwise be blamed on its first character.
pub(crate) fn utf16(code: &Code, file: &str, bytes: &[u8]) -> Option<Finding> {
    matches!(
        bytes,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..]
    )
    .then(|| {
        let message = format!("{file} is saved as UTF-16, and only UTF-8 can be read");
        Finding::new(code, Place::file(file), message).with_help(SAVE_AS_UTF8)
    })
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
        Finding::new(code, place, message).with_help(SAVE_AS_UTF8).into()
    })
}

pub(super) fn explain(text: &str, error: &SyntaxError) -> Slip {
    let slip = |span, cause: &str, help| Slip { span, problem: format!("is not JSON: {cause}"), help };
    let end = text.trim_end_matches(SPACE).len();
    if end == 0 {
        return slip(0..0, "it is empty", "write a JSON object in it");
    }
    if error.is_eof {
        return slip(
            end..end,
            "it ends too early",
            "close each open {, [ and \", or copy the whole file again",
        );
    }
    let (at, detail) = (error.offset, &*error.reason);
    let before = text[..at].trim_end_matches(SPACE);
    if before.ends_with(',') && text[at..].starts_with([']', '}']) {
        return slip(before.len() - 1..before.len(), "a comma follows the last entry", "remove this comma");
    }
    let (cause, help) = common_slip(&text[at..], detail)
        .unwrap_or((detail, "look for a missing or extra comma, quote or bracket here or just before"));
    slip(at..at + 1, cause, help)
}

fn common_slip(rest: &str, detail: &str) -> Option<(&'static str, &'static str)> {
    Some(match rest.chars().next()? {
        _ if detail.starts_with("control character") => (
            "a quoted text holds a line break, a tab or another control character",
            "close the quotes, or write \\n for a line break and \\t for a tab",
        ),
        _ if detail.starts_with("invalid escape") => {
            ("a backslash starts no known escape", "write paths with /, and a backslash itself as \\\\")
        }
        '\u{feff}' => ("it has a byte order mark, which editors do not show", SAVE_AS_UTF8),
        '/' | '#' if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("# ") => {
            ("it has a comment", "remove it, or keep the remark under a key of your own, such as \"note\"")
        }
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            ("it has curly quotes", "use straight double quotes (\"), and an editor for plain text")
        }
        '`' => ("it has a Markdown code fence", "remove the lines of backticks"),
        '\'' => ("it has single quotes", "use double quotes (\")"),
        space if space.is_whitespace() && !SPACE.contains(&space) || space == '\u{200b}' => {
            ("it has a no-break or other unusual space", "replace it with an ordinary space")
        }
        _ if detail.starts_with("trailing characters") => {
            ("text follows the end of its value", "remove that text, or a } that closes the object too early")
        }
        '"' | '{' | '[' if detail.starts_with("expected `,`") => {
            ("a comma is missing", "put a comma between this entry and the one before")
        }
        letter if letter.is_alphabetic() && detail.starts_with("key must") => {
            ("a key has no quotes", "put the key in double quotes")
        }
        letter if letter == '#' || letter.is_alphabetic() && !detail.starts_with("expected `") => (
            "a word has no quotes",
            "put text in double quotes, and write true, false and null in lower case",
        ),
        _ => return None,
    })
}
