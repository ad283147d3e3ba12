//! Finds the brace that is missing or extra, in place of the many faults that follow from it.
//!
//! The indentation and the first faults suggest repairs. Each is tried, and the one wins after which the text
//! reads furthest.

use std::ops::Range;

use super::fault::{Fault, Trust};
use super::parser::Parser;
use super::strings::closing_quote;
use crate::Limits;
use crate::codes::TEXT_SYNTAX;

/// Repairs that one text gets. Each costs up to `SUSPECTS * (NEAREST + 2)` passes.
const ROUNDS: usize = 4;
/// Faults of syntax near which a repair is looked for.
const SUSPECTS: usize = 4;
/// Places of odd indentation that are tried before each of them.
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

/// The faults of a text, with those that follow from unbalanced braces replaced by their cause.
pub(super) fn explain(text: &str, faults: Vec<Fault>, limits: &Limits) -> Vec<Fault> {
    explain_within(text, faults, limits, ROUNDS)
}

fn explain_within(text: &str, faults: Vec<Fault>, limits: &Limits, rounds: usize) -> Vec<Fault> {
    let tried = (rounds > 0).then(|| candidates(text, &faults)).into_iter().flatten().filter_map(|repair| {
        let (range, with) = repair.fix.as_ref()?.edits.first()?.clone();
        let repaired = [&text[..range.start], &with, &text[range.end..]].concat();
        let mut parser = Parser::new(&repaired, limits, false);
        parser.file();
        let restore = move |at: usize| match at.checked_sub(range.start + with.len()) {
            Some(after) => range.end + after,
            None => at.min(range.start),
        };
        let left = parser.passed.is_none().then_some(parser.faults)?;
        Some((reach(&left, &restore), repair, repaired, left, restore))
    });
    let best = tried.reduce(|best, other| if other.0 > best.0 { other } else { best });
    let Some((_, repair, repaired, left, restore)) = best.filter(|best| best.0 > reach(&faults, &|at| at))
    else {
        return faults;
    };
    let mut left = explain_within(&repaired, left, limits, rounds - 1);
    for Fault { at, related, fix, .. } in &mut left {
        let edits = fix.iter_mut().flat_map(|fix| &mut fix.edits).map(|(range, _)| range);
        for range in edits.chain(related.as_mut().map(|(range, _)| range)).chain([at]) {
            *range = restore(range.start)..restore(range.end);
        }
    }
    left.push(repair);
    left
}

/// Where the errors are. Of two such lists, the greater has its first different error later, or not at all.
fn reach(faults: &[Fault], restore: &dyn Fn(usize) -> usize) -> Vec<usize> {
    let errors = faults.iter().filter(|fault| fault.is_error());
    errors.map(|fault| restore(fault.at.start)).chain([usize::MAX]).collect()
}

/// The repairs worth trying, the likeliest first.
fn candidates(text: &str, faults: &[Fault]) -> Vec<Fault> {
    let count = |brace| Tokens::new(text, 0).filter(|(_, byte)| *byte == brace).count();
    let (opened, closed) = (count(b'{'), count(b'}'));
    if opened == closed {
        return Vec::new();
    }
    let suspects = faults.iter().filter(|fault| *fault.code == TEXT_SYNTAX).take(SUSPECTS);
    let mut repairs = Vec::new();
    for Fault { at, .. } in suspects {
        let survey = Survey::of(text, at.end);
        if opened > closed {
            let cut_short = survey.open.last().filter(|_| at.start >= text.trim_end().len());
            repairs.extend(survey.unclosed.iter().rev().map(|(open, end)| missing(text, *open, *end)));
            repairs.extend(text[at.start..].starts_with('{').then(|| extra(text, at.start)));
            repairs.extend(cut_short.map(|open| ends_early(text, open.at, opened - closed)));
            repairs.extend(survey.before_line.map(|(open, end)| missing(text, open, end)));
        } else {
            let help = "add it, or remove the `}` that would close it";
            let brace = if at.is_empty() { " {" } else { "{ " };
            let unopened = Fault::new(&TEXT_SYNTAX, at.clone(), "a `{` is missing here", help);
            repairs.push(unopened.fix(Trust::Guess, "add `{`", [(at.start..at.start, brace)]));
            repairs.extend(survey.stray.iter().rev().chain(&survey.last_closer).map(|at| extra(text, *at)));
        }
    }
    repairs
}

/// A `{`, with the width of its line's indentation.
#[derive(Clone, Copy)]
struct Opener {
    at: usize,
    line: usize,
    indent: usize,
}

/// What the indentation says about the braces up to some line.
#[derive(Default)]
struct Survey {
    open: Vec<Opener>,
    /// The last blocks that seem to lack their `}`: where each starts, and where its last item ends.
    unclosed: Vec<(usize, usize)>,
    /// The last closing braces that seem to close nothing.
    stray: Vec<usize>,
    last_closer: Option<usize>,
    /// The innermost block at the start of the last line, and where the line before ends.
    before_line: Option<(usize, usize)>,
}

impl Survey {
    fn of(text: &str, until: usize) -> Self {
        let mut survey = Self::default();
        let (mut line, mut indent, mut last_end) = (0, None, 0);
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

pub(super) fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The block that starts at `open` should be closed at `end`.
fn missing(text: &str, open: usize, end: usize) -> Fault {
    let line = &text[text[..open].rfind('\n').map_or(0, |at| at + 1)..open];
    let indent = &line[..line.len() - line.trim_ascii_start().len()];
    let is_inline = !text[open..end].contains('\n');
    let brace = if is_inline { " }".to_owned() } else { [line_end(text), indent, "}"].concat() };
    let fault = Fault::new(&TEXT_SYNTAX, end..end, "a `}` is missing, probably after this", "close each `{`");
    fault.related(open..open + 1, "the block starts here").fix(Trust::Guess, "add `}`", [(end..end, brace)])
}

fn ends_early(text: &str, open: usize, missing: usize) -> Fault {
    let end = text.trim_end().len();
    let message = format!("the text ends with {missing} `{{` not closed");
    let fault = Fault::new(&TEXT_SYNTAX, end..end, message, "if the file is not cut short, close each `{`");
    let braces = [line_end(text), "}"].concat().repeat(missing);
    fault.related(open..open + 1, "the block starts here").fix(Trust::Guess, "add `}`", [(end..end, braces)])
}

fn extra(text: &str, at: usize) -> Fault {
    let brace = &text[at..at + 1];
    let message = format!("there is one `{brace}` too many, probably this one");
    let fault = Fault::new(&TEXT_SYNTAX, at..at + 1, message, "each `{` needs exactly one `}`");
    fault.fix(Trust::Guess, format!("remove `{brace}`"), [(super::repeats::with_line(text, at..at + 1), "")])
}
