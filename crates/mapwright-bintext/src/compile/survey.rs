//! What the indentation of a text says about its braces.

use std::ops::Range;

use super::strings::closing_quote;

/// Places of odd indentation that are kept.
const NEAREST: usize = 2;

/// Each character of a text that is neither a blank nor in a comment. A whole string counts as its first quote.
pub(super) struct Tokens<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Range<usize>, u8);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (start, rest) = (self.at, self.text.get(self.at..)?);
            let first = rest.chars().next()?;
            self.at += match first {
                '#' => rest.find('\n').unwrap_or(rest.len()),
                '"' | '\'' => closing_quote(rest).map_or(1, |end| end + 1),
                // Otherwise each escaped quote of an unclosed string would search the line again.
                '\\' if rest[1..].starts_with(['"', '\'', '\\']) => 2,
                _ => first.len_utf8(),
            };
            if !matches!(first, ' ' | '\t' | '\r' | '#') {
                return Some((start..self.at, rest.as_bytes()[0]));
            }
        }
    }
}

/// A `{`, with the width of its line's indentation.
#[derive(Clone, Copy)]
pub(super) struct Opener {
    pub(super) at: usize,
    line: usize,
    indent: usize,
}

/// What was seen up to some line.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) open: Vec<Opener>,
    /// The last blocks that seem to lack their `}`: where each starts, and where its last item ends.
    pub(super) unclosed: Vec<(usize, usize)>,
    /// The last closing braces that seem to close nothing.
    pub(super) stray: Vec<usize>,
    pub(super) last_closer: Option<usize>,
    /// The last line that is indented further than the one before, though that opens no block.
    pub(super) headless: Option<usize>,
    /// The innermost block at the start of the last line, and where the line before ends.
    pub(super) before_line: Option<(usize, usize)>,
}

impl Survey {
    pub(super) fn of(text: &str, until: usize) -> Self {
        let mut survey = Self::default();
        let (mut line, mut indent, mut last_end) = (0, None, 0);
        let mut last_indent = 0;
        for (Range { start, end }, byte) in Tokens::new(text, 0) {
            if byte == b'\n' {
                if start >= until {
                    break;
                }
                (line, indent) = (end, None);
                continue;
            }
            let is_first = indent.is_none();
            let width = || text[line..start].bytes().map(|blank| if blank == b'\t' { 4 } else { 1 }).sum();
            let indent = *indent.get_or_insert_with(width);
            if is_first {
                if indent > std::mem::replace(&mut last_indent, indent) && !text[..last_end].ends_with('{') {
                    survey.headless = Some(start);
                }
                survey.before_line = survey.open.last().map(|open| (open.at, last_end));
                let has_left = |open: &mut Opener| indent + usize::from(byte == b'}') <= open.indent;
                if let Some(open) = survey.open.pop_if(has_left) {
                    keep_last(&mut survey.unclosed, (open.at, last_end));
                }
            }
            if byte == b'{' {
                survey.open.push(Opener { at: start, line, indent });
            } else if byte == b'}' {
                survey.last_closer = Some(start);
                let closes =
                    |open: &mut Opener| if is_first { indent <= open.indent } else { open.line == line };
                if survey.open.pop_if(closes).is_none() {
                    keep_last(&mut survey.stray, start);
                }
            }
            last_end = end;
        }
        survey
    }
}

fn keep_last<T>(last: &mut Vec<T>, next: T) {
    last.push(next);
    last.drain(..last.len().saturating_sub(NEAREST));
}
