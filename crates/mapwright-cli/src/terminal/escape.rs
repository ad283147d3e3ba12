//! Keeps a map's text from acting on a terminal or on a CI runner that reads the log.

use std::borrow::Cow;
use std::io::{self, Write};

use serde_json::ser::Formatter;

/// GitHub's runner takes this, anywhere in a line, for the start of a command.
const RUNNER_COMMAND: &str = "##[";
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Control characters, line separators and the marks that reorder text.
fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with each character that would act spelt out.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return Cow::Borrowed(text);
    }
    let mut spelt = String::with_capacity(text.len());
    for c in text.chars() {
        if is_active(c) { spelt.extend(c.escape_default()) } else { spelt.push(c) }
    }
    Cow::Owned(spelt)
}

/// A finished line that looks the same, but that a runner cannot take for a command.
pub(super) fn without_commands(line: &str) -> String {
    let mut line = line.replace(RUNNER_COMMAND, &format!("##{ZERO_WIDTH_SPACE}["));
    if anstream::adapter::strip_str(&line).to_string().trim_start().starts_with("::") {
        line.insert(0, ZERO_WIDTH_SPACE);
    }
    line
}

/// Compact JSON that also escapes what serde_json lets through, such as U+009B, which opens an escape code.
pub(super) struct InertJson;

impl Formatter for InertJson {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut written = 0;
        for (at, c) in fragment.char_indices() {
            if is_active(c) || c == '[' && fragment[..=at].ends_with(RUNNER_COMMAND) {
                write!(out, "{}\\u{:04x}", &fragment[written..at], u32::from(c))?;
                written = at + c.len_utf8();
            }
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
