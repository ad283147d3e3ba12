//! One `#rrggbb` on each line.

use mapwright_diagnostic::quote;

use super::{Entry, change_to_color, reject};
use crate::Color;
use crate::coilbox::json::Input;

pub(super) fn read(input: &Input<'_>, text: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    for line in lines.take_while(|_| input.admit_value()) {
        let written = line.split_once(char::is_whitespace).filter(|(_, rest)| is_comment(rest.trim_start()));
        let written = written.map_or(line, |(color, _)| color);
        match Color::from_hex(written) {
            Some(color) => entries.push(Entry::new(color, input.span_of(line))),
            None => {
                let help =
                    "write one colour on each line, as # and six hex digits, and start a comment with \"# \"";
                reject(
                    input,
                    input.span_of(line),
                    format!("{} is not a colour", quote(line)),
                    help,
                    change_to_color(input, written),
                );
            }
        }
    }
    entries
}

/// Whether the line starts with `#` and something other than a colour, even a mistyped one.
pub(super) fn is_comment(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| {
        let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let typos = word.chars().filter(|c| !c.is_ascii_hexdigit()).count();
        let allowed =
            if word.contains(|c: char| c.is_ascii_digit()) { 2 } else { usize::from(word.len() == 6) };
        word.len() < 3 || typos > allowed
    })
}
