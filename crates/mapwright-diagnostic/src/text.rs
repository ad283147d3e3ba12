use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use crate::{Place, Position, Span};

/// Bytes between checkpoints, so that a place costs the same however long the file or the line.
const STRIDE: usize = 256;
/// Bytes of a long line that an excerpt keeps before the span's start, and after it.
const BEFORE: usize = 72;
const AFTER: usize = 96;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A named text that turns byte ranges into [`Place`]s.
///
/// Lines are counted on first use, so a file without findings pays nothing.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    file: String,
    text: Cow<'a, str>,
    checkpoints: OnceLock<Vec<Cursor>>,
}

#[derive(Clone, Copy, Debug)]
struct Cursor {
    line: usize,
    column: usize,
}

impl Cursor {
    fn after(self, bytes: &[u8]) -> Self {
        bytes.iter().fold(self, |at, byte| match byte {
            b'\n' => Self { line: at.line + 1, column: 1 },
            0x80..0xc0 => at,
            _ => Self { column: at.column + 1, ..at },
        })
    }
}

impl<'a> Text<'a> {
    /// The text of the file of that name, borrowed or owned.
    pub fn new(file: impl Into<String>, text: impl Into<Cow<'a, str>>) -> Self {
        Self { file: file.into(), text: text.into(), checkpoints: OnceLock::new() }
    }

    /// The file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The whole text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The place of a byte range, which is clamped to the text and to whole characters.
    pub fn place(&self, bytes: Range<usize>) -> Place {
        let text = self.as_str();
        let start = text.floor_char_boundary(bytes.start);
        let end = text.ceil_char_boundary(bytes.end.max(start));
        let Cursor { line, column } = self.cursor(start);
        // Editors neither show a byte order mark nor count it as a column.
        let (column, (excerpt, highlight)) = match text.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) if line == 1 && start > 0 => {
                let mark = BYTE_ORDER_MARK.len_utf8();
                (column - 1, excerpt(rest, start - mark..end - mark))
            }
            _ => (column, excerpt(text, start..end)),
        };
        let span = Span { bytes: start..end, line, column, excerpt, highlight };
        Place { file: self.file.clone(), position: Position::Text(Box::new(span)) }
    }

    fn cursor(&self, offset: usize) -> Cursor {
        let bytes = self.text.as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut at = Cursor { line: 1, column: 1 };
            let mut checkpoints = vec![at];
            for chunk in bytes.chunks(STRIDE) {
                at = at.after(chunk);
                checkpoints.push(at);
            }
            checkpoints
        });
        let nearest = offset / STRIDE;
        checkpoints[nearest].after(&bytes[nearest * STRIDE..offset])
    }
}

/// The line around `span`, with an ellipsis where it was cut, and the span's bytes within it.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    let from = text.floor_char_boundary(span.start.saturating_sub(BEFORE));
    let to = text.floor_char_boundary(span.start.saturating_add(AFTER));
    let (before, after) = (&text[from..span.start], &text[span.start..to]);
    let (lead, before) = match before.rsplit_once('\n') {
        Some((_, line)) => ("", line),
        None => (if from > 0 { "…" } else { "" }, before),
    };
    let (after, tail) = match after.split_once('\n') {
        Some((line, _)) => (line.trim_end_matches('\r'), ""),
        None => (after, if to < text.len() { "…" } else { "" }),
    };
    let start = lead.len() + before.len();
    ([lead, before, after, tail].concat(), start..start + span.len().min(after.len()))
}
