//! Finds the brace that is missing or extra, in place of the many faults that follow from it.
//!
//! The indentation and the first faults suggest repairs. Each is tried, and the one wins after which the text
//! reads furthest.

use super::fault::{Fault, Trust};
use super::parser::Parser;
use super::survey::{Survey, Tokens};
use crate::Limits;
use crate::codes::{TEXT_REPEATED, TEXT_SYNTAX};

/// Repairs that one text gets. Each costs up to five passes for each suspect.
const ROUNDS: usize = 4;
/// Faults of syntax near which a repair is looked for.
const SUSPECTS: usize = 4;

/// The faults of a text, with those that follow from unbalanced braces replaced by their cause.
pub(super) fn explain(text: &str, faults: Vec<Fault>, limits: &Limits) -> Vec<Fault> {
    explain_within(text, faults, limits, ROUNDS)
}

fn explain_within(text: &str, faults: Vec<Fault>, limits: &Limits, rounds: usize) -> Vec<Fault> {
    let tried = (rounds > 0).then(|| candidates(text, &faults)).into_iter().flatten().filter_map(|repair| {
        // A repair without a fix leaves out what it is about.
        let edit = repair.fix.as_ref().and_then(|fix| fix.edits.first().cloned());
        let (range, with) = edit.unwrap_or((repair.at.clone(), String::new()));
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
    // What a guess has joined may not belong together.
    left.retain(|fault| *fault.code != TEXT_REPEATED);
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
    for Fault { at, message, .. } in suspects {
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
            let unopened = unopened.fix(Trust::Guess, "add `{`", [(at.start..at.start, brace)]);
            repairs.extend(message.starts_with("`{`").then_some(unopened));
            repairs.extend(survey.headless.and_then(|start| headless(text, start)));
            repairs.extend(survey.stray.iter().rev().chain(&survey.last_closer).map(|at| extra(text, *at)));
        }
    }
    repairs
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

/// The items from `start` to the `}` that ends them have no `{`.
fn headless(text: &str, start: usize) -> Option<Fault> {
    let mut depth = 0;
    let (end, _) = Tokens::new(text, start).find(|(_, byte)| {
        depth += i64::from(*byte == b'{') - i64::from(*byte == b'}');
        depth < 0
    })?;
    let help = "restore the line that ends in `{`, or remove a `}` that closes their block too early";
    let fault = Fault::new(&TEXT_SYNTAX, start..end.end, "no `{` opens the block of these items", help);
    Some(fault.related(end, "it is closed here"))
}

fn extra(text: &str, at: usize) -> Fault {
    let brace = &text[at..at + 1];
    let message = format!("there is one `{brace}` too many, probably this one");
    let fault = Fault::new(&TEXT_SYNTAX, at..at + 1, message, "each `{` needs exactly one `}`");
    fault.fix(Trust::Guess, format!("remove `{brace}`"), [(super::repeats::with_line(text, at..at + 1), "")])
}
