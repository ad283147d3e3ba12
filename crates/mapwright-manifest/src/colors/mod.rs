//! Tables that say which colours of a province image are provinces.
//!
//! ```
//! use mapwright_manifest::Color;
//! use mapwright_manifest::colors::{ColorTable, Limits};
//!
//! let csv = b"province;red;green;blue;name\n# the coast\n1;58;123;213;Alder Fen\n";
//! let table = ColorTable::parse("definition.csv", csv, &Limits::default())?.value.expect("it has no error");
//! let entry = &table.entries()[0];
//! assert_eq!((entry.color, entry.name.as_deref(), entry.line), (Color::new(58, 123, 213), Some("Alder Fen"), 3));
//! # Ok::<(), mapwright_manifest::colors::Error>(())
//! ```

pub mod codes;
mod definitions;
mod list;
mod manifest;

use std::ops::Range;

use mapwright_diagnostic::{Checked, Edit, Finding, Place, Text, count, quote};

use crate::Color;
use crate::coilbox::json::{Input, Patch, encoding};
use crate::coilbox::names::guess_color;
pub use crate::coilbox::{Error, Limits};

/// Colours in the order listed, repeats included.
#[derive(Clone, Debug)]
pub struct ColorTable {
    entries: Vec<Entry>,
    background: Option<Color>,
    text: Text<'static>,
    offsets: encoding::Offsets,
    /// `None` where colours are written in hex.
    channels: Option<definitions::Channels>,
}

/// One colour of a [`ColorTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The colour.
    pub color: Color,
    /// The province's id, where the table has one.
    pub id: Option<String>,
    /// The province's name, where the table has one.
    pub name: Option<String>,
    /// The line that lists it, counted from 1.
    pub line: usize,
    span: Range<usize>,
}

impl ColorTable {
    /// Reads a table in one of three forms, told apart by content. `file` is the name that places carry.
    ///
    /// | Form | What is read |
    /// |---|---|
    /// | A list | One `#rrggbb` on each line. An empty file is an empty list. |
    /// | A Coilbox `map.json` | `background`, and each province's colour, id and name. Nothing else need be right. |
    /// | A `definition.csv` | Fields split by `;`, `,` or tabs. A header names the columns: `id` or `province`, `r`, `g`, `b` (or `red`, `green`, `blue`, or one `color`), and `name`. Without one they are `id;r;g;b;name`. |
    ///
    /// Blank lines, `#` comments and a byte order mark are passed over, and bytes that are not UTF-8 become
    /// U+FFFD, with a warning if an id or a name has any. Every line that cannot be read is an error, and then
    /// there is no value.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        limits.admit(file, bytes)?;
        if let Some(finding) = encoding::utf16(&codes::COLOR_TABLE, file, bytes) {
            return Ok(Checked::refused(finding));
        }
        let text = Text::new(file, encoding::lossy(bytes).into_owned());
        let input = Input::lossy(&text, bytes, limits);
        let content = text.as_str();
        // With a comment or a fence above it, it is still meant as JSON, and is refused as such.
        let is_json = content.lines().take(2).any(|line| line.trim_start().starts_with(['{', '[']));
        let ((mut entries, channels), background) = if is_json {
            let (entries, background) = manifest::read(&input);
            ((entries, None), background)
        } else if let Some(delimiter) = definitions::delimiter(content) {
            (definitions::read(&input, content, delimiter), None)
        } else {
            ((list::read(&input, content), None), None)
        };
        number_lines(&mut entries, content);
        let Checked { value, mut findings } = input.finish((input.error_count() == 0).then_some(entries))?;
        findings.extend(value.as_deref().and_then(|entries| lost_letters(entries, &text, bytes)));
        let offsets = encoding::Offsets::new(bytes);
        Ok(Checked {
            value: value.map(|entries| Self { entries, background, text, offsets, channels }),
            findings,
        })
    }

    /// The entries, as listed.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The colour that a `map.json` declares to be unpainted.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// Where one of this table's entries is listed.
    pub fn place(&self, entry: &Entry) -> Place {
        self.text.place(entry.span.clone())
    }

    /// The edit that gives one of this table's entries another colour. `None` where quotes or escapes hide the old one.
    pub fn recolor(&self, entry: &Entry, color: Color) -> Option<Edit> {
        let written = self.text.as_str().get(entry.span.clone())?;
        let (start, len, text) = match &self.channels {
            Some(channels) => channels.rewrite(written, color).map(|(len, text)| (0, len, text))?,
            None => {
                let old = entry.color.to_string();
                (written.to_ascii_lowercase().find(&old)?, old.len(), color.to_string())
            }
        };
        let stored = |offset| self.offsets.in_file(entry.span.start + offset);
        Some(Edit::replace(self.text.file(), stored(start)..stored(start + len), text))
    }
}

impl Entry {
    fn new(color: Color, span: Range<usize>) -> Self {
        Self { color, id: None, name: None, line: 0, span }
    }
}

fn number_lines(entries: &mut [Entry], text: &str) {
    let (mut line, mut counted) = (1, 0);
    for entry in entries {
        line += text[counted..entry.span.start].matches('\n').count();
        (entry.line, counted) = (line, entry.span.start);
    }
}

/// One warning for all the ids and names that lost a letter in decoding.
fn lost_letters(entries: &[Entry], text: &Text<'_>, bytes: &[u8]) -> Option<Finding> {
    let mut damaged = entries.iter().filter(|entry| {
        entry.id.iter().chain(&entry.name).any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    });
    let place = text.place(damaged.next()?.span.clone());
    let names = count(1 + damaged.count(), "name");
    let message = format!("letters that are not UTF-8 are lost from {names}, first here");
    let help = "save the file as UTF-8, which a spreadsheet calls \"CSV UTF-8\", and not as ANSI";
    Some(
        Finding::new(&codes::COLOR_TABLE_ENCODING, place, message)
            .with_help(help)
            .with_fixes(encoding::from_latin1(text.file(), bytes)),
    )
}

fn reject(input: &Input<'_>, span: Range<usize>, message: String, help: &str, patch: Option<Patch>) {
    input.fixable_error(Finding::new(&codes::COLOR_TABLE, input.place(span), message).with_help(help), patch);
}

/// Puts the colour that a slice of the text most likely stands for in its place.
fn change_to_color(input: &Input<'_>, written: &str) -> Option<Patch> {
    let color = guess_color(written)?.to_string();
    Some(Patch::new(
        format!("change {} to {}", quote(written), quote(&color)),
        [(input.span_of(written), color)],
    ))
}
