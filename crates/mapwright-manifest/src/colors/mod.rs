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
mod columns;
mod decoding;
mod definitions;
mod list;
mod manifest;
mod properties;
mod review;

use std::ops::Range;

use mapwright_core::{LimitError, is_lfs_pointer};
use mapwright_diagnostic::{Checked, Edit, Finding, Place, quote};

use self::decoding::Decoded;
pub use self::decoding::{Encoding, UnknownEncoding};
use self::properties::{MOST_COLUMNS, Properties};
use crate::Color;
use crate::coilbox::json::{Input, Patch};
use crate::coilbox::names::guess_color;
pub use crate::coilbox::{Error, Limits};

/// Colours in the order listed, repeats included.
#[derive(Clone, Debug)]
pub struct ColorTable {
    contents: Contents,
    decoded: Decoded,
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
    /// Its part of the table's [`Properties`].
    cells: Range<usize>,
}

/// What the reader of one form gives.
#[derive(Clone, Debug, Default)]
struct Contents {
    entries: Vec<Entry>,
    spare: Vec<Entry>,
    properties: Properties,
    background: Option<Color>,
    form: Form,
}

/// How the colours are written.
#[derive(Clone, Debug, Default)]
enum Form {
    #[default]
    Hex,
    Channels(definitions::Channels),
    Manifest,
}

impl ColorTable {
    /// Reads a table in one of three forms, told apart by content. `file` is the name that places carry.
    ///
    /// | Form | What is read |
    /// |---|---|
    /// | A list | One `#rrggbb` on each line. |
    /// | A Coilbox `map.json` | `background`, and each province's colour, id and name. Nothing else need be right. |
    /// | A `definition.csv` | Fields split by `;`, `,`, `\|` or tabs. A header names the columns in any order: `id`, `r`, `g`, `b` (or one `color`), `name` and [others](Self::columns). Without one they are `id;r;g;b;name`, or `id;r;g;b;type;coastal;terrain;continent` where the fifth is `land`, `sea` or `lake`. |
    ///
    /// Blank lines and `#` comments are passed over. Every line that cannot be read is an error, and so is a
    /// table without a province. Then there is no value.
    ///
    /// The text is UTF-8. An id, a name or a value that is not is left out, with a warning.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        Self::parse_as(file, bytes, Encoding::default(), limits)
    }

    /// As [`parse`](Self::parse), in another encoding. A byte order mark overrules it.
    pub fn parse_as(
        file: &str,
        bytes: &[u8],
        encoding: Encoding,
        limits: &Limits,
    ) -> Result<Checked<Self>, Error> {
        limits.admit(file, bytes)?;
        if is_lfs_pointer(bytes) {
            let finding =
                Finding::new(&codes::COLOR_TABLE, Place::file(file), format!("{file} is a Git LFS pointer"));
            return Ok(Checked::refused(finding.with_help("fetch the table with `git lfs pull`")));
        }
        let decoded = Decoded::new(file, bytes, encoding);
        if decoded.text.as_str().contains('\0') {
            let message = format!("{file} is not text in {}", decoded.encoding);
            let help = "export a workbook as CSV, and for UTF-16 without a byte order mark pass `--encoding utf-16le`";
            return Ok(Checked::refused(
                Finding::new(&codes::COLOR_TABLE, Place::file(file), message).with_help(help),
            ));
        }
        let Checked { value, mut findings } = read(&decoded, limits)?;
        let Some(contents) = value else { return Ok(Checked { value: None, findings }) };
        let mut table = Self { contents, decoded };
        if table.columns().len() > MOST_COLUMNS {
            return Err(LimitError::new(MOST_COLUMNS as u64, "other columns that hold values")
                .in_file(file)
                .into());
        }
        if let Some(finding) = review::empty(&table) {
            return Ok(Checked::refused(finding));
        }
        findings.extend(review::drop_garbled(&mut table));
        findings.extend(review::repeated_ids(&table));
        Ok(Checked { value: Some(table), findings })
    }

    /// The provinces, as listed.
    pub fn entries(&self) -> &[Entry] {
        &self.contents.entries
    }

    /// The rows of a `definition.csv` that are no province: those without an id where others have one, and the
    /// placeholder `0;0;0;0`.
    pub fn spare(&self) -> &[Entry] {
        &self.contents.spare
    }

    /// The titles of the other columns of a `definition.csv` that hold anything. One without a title is
    /// `column6`, say, and in it an `x` is no value. Titles can repeat.
    pub fn columns(&self) -> &[String] {
        &self.contents.properties.titles
    }

    /// What one of this table's entries has in the [`columns`](Self::columns), as far as its row goes.
    pub fn values(&self, entry: &Entry) -> impl Iterator<Item = &str> + use<'_> {
        let values = self.contents.properties.values(entry.cells.clone());
        values.map(|value| if self.decoded.is_garbled(value) { "" } else { value })
    }

    /// Whether it is a Coilbox `map.json`.
    pub fn is_manifest(&self) -> bool {
        matches!(self.contents.form, Form::Manifest)
    }

    /// The colour that a `map.json` declares to be unpainted.
    pub fn background(&self) -> Option<Color> {
        self.contents.background
    }

    /// Where one of this table's entries is listed.
    pub fn place(&self, entry: &Entry) -> Place {
        self.decoded.place(entry.span.clone())
    }

    /// The edit that gives one of this table's entries another colour. `None` where quotes or escapes hide the
    /// old one, or the file's encoding has letters of several bytes and is not UTF-8.
    pub fn recolor(&self, entry: &Entry, color: Color) -> Option<Edit> {
        let written = self.decoded.text.as_str().get(entry.span.clone())?;
        let (start, len, text) = match &self.contents.form {
            Form::Channels(channels) => channels.rewrite(written, color).map(|(len, text)| (0, len, text))?,
            Form::Hex | Form::Manifest => {
                let old = entry.color.to_string();
                (written.to_ascii_lowercase().find(&old)?, old.len(), color.to_string())
            }
        };
        let start = entry.span.start + start;
        self.decoded.in_file(&Edit::replace(self.decoded.text.file(), start..start + len, text))
    }
}

impl Entry {
    fn new(color: Color, span: Range<usize>) -> Self {
        Self { color, id: None, name: None, line: 0, span, cells: 0..0 }
    }
}

/// Hands the text to the reader of its form.
fn read(decoded: &Decoded, limits: &Limits) -> Result<Checked<Contents>, Error> {
    let (input, text) = (Input::new(&decoded.text, limits), decoded.text.as_str());
    // With a comment or a fence above it, it is still meant as JSON, and is refused as such.
    let is_json = text.lines().take(2).any(|line| line.trim_start().starts_with(['{', '[']));
    let mut contents = if is_json {
        manifest::read(&input)
    } else if let Some(delimiter) = definitions::delimiter(text) {
        definitions::read(&input, text, delimiter)
    } else {
        Contents { entries: list::read(&input, text), ..Contents::default() }
    };
    number_lines(&mut contents.entries, text);
    number_lines(&mut contents.spare, text);

    let mut checked = input.finish((input.error_count() == 0).then_some(contents))?;
    for finding in &mut checked.findings {
        decoded.hide_garbled(&mut finding.place);
        finding.fixes.retain_mut(|fix| {
            let edits: Option<Vec<Edit>> = fix.edits.iter().map(|edit| decoded.in_file(edit)).collect();
            edits.map(|edits| fix.edits = edits).is_some()
        });
    }
    Ok(checked)
}

fn number_lines(entries: &mut [Entry], text: &str) {
    let (mut line, mut counted) = (1, 0);
    for entry in entries {
        line += text.as_bytes()[counted..entry.span.start].iter().filter(|&&byte| byte == b'\n').count();
        (entry.line, counted) = (line, entry.span.start);
    }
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
