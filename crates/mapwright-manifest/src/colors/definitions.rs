//! A `definition.csv`, as modders of grand strategy games keep it.

use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::columns::{Columns, Paint};
use super::properties::Properties;
use super::{Contents, Entry, Form, change_to_color, list, reject};
use crate::Color;
use crate::coilbox::json::Input;

/// Rows from which the delimiter, the header and the kind of the fifth column are told.
const SAMPLE: usize = 50;
const USUAL_FIELDS: usize = 16;
const LAYOUT: &str =
    "write id;r;g;b;name or name the columns in a header, and put # before a row that is not a province";

/// What splits the fields, or `None` if the text has no row of fields.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    let rows =
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rows: Vec<_> = rows.take(SAMPLE).collect();
    // Only three count in a row, so that a name full of commas cannot outweigh the semicolons.
    let score =
        |delimiter| rows.iter().map(|row| row.matches(char::from(delimiter)).take(3).count()).sum::<usize>();
    // The last of equals wins.
    [b'|', b'\t', b',', b';']
        .into_iter()
        .max_by_key(|&delimiter| score(delimiter))
        .filter(|&best| score(best) > 0)
}

pub(super) fn read(input: &Input<'_>, text: &str, delimiter: u8) -> Contents {
    let (columns, start) = layout(text, delimiter);
    let (mut rows, mut entries, mut properties) =
        (Rows::new(text, delimiter), Vec::new(), Properties::default());
    while let Some((row, span)) = rows.advance() {
        if span.start < start || is_comment(&columns, row) {
            continue;
        }
        // Each field past the usual ones is kept, and so counts against the limit like a row.
        if !(0..=row.len().saturating_sub(USUAL_FIELDS)).all(|_| input.admit_value()) {
            break;
        }
        let line = &text[span.clone()];
        if line.contains('"') && swallows_a_row(line, delimiter) {
            let help = "close the quote on the same line, or remove it";
            reject(input, span, "a quote that opens here runs on into the next row".into(), help, None);
            continue;
        }
        match columns.color(row) {
            Ok(color) => entries.push(Entry {
                id: columns.id(row).map(String::from),
                name: columns.name(row).map(String::from),
                cells: properties.add(&columns, row),
                ..Entry::new(color, span)
            }),
            Err(problem) => {
                let patch =
                    hex_field(&columns, row, line, delimiter).and_then(|field| change_to_color(input, field));
                let is_one_cell = row.len() == 1 && line.starts_with('"');
                let help = if is_one_cell {
                    "remove the quotes around the row, which make it one field"
                } else {
                    LAYOUT
                };
                reject(input, span, problem, help, patch);
            }
        }
    }
    properties.finish(&columns);

    let has_ids = entries.iter().any(|entry| entry.id.is_some());
    let spare =
        entries.extract_if(.., |entry| has_ids && entry.id.is_none() || is_placeholder(entry)).collect();
    let form = match columns.paint {
        Paint::Channels(columns) => Form::Channels(Channels { columns, delimiter: delimiter.into() }),
        Paint::Hex(_) => Form::Hex,
    };
    Contents { entries, spare, properties, form, background: None }
}

/// A quoted cell may hold line breaks. If a later line has fields of its own, the quote was never closed.
fn swallows_a_row(row: &str, delimiter: u8) -> bool {
    let mut later = row.split(['\r', '\n']).skip(1).peekable();
    let is_open = later.peek().is_some() && row.matches('"').count() % 2 == 1;
    is_open
        || later.any(|line| line.split('"').next().is_some_and(|cell| cell.contains(char::from(delimiter))))
}

/// Paradox's games count provinces from 1, and have `0;0;0;0` before them.
fn is_placeholder(entry: &Entry) -> bool {
    entry.color == Color::new(0, 0, 0) && entry.id.as_deref() == Some("0")
}

/// The columns, and where their rows start. Whatever stands above a header is a title.
fn layout(text: &str, delimiter: u8) -> (Columns, usize) {
    let mut rows = Rows::new(text, delimiter);
    let sample = std::iter::from_fn(|| rows.advance().map(|(row, span)| (row.clone(), span)));
    let sample: Vec<_> = sample.take(SAMPLE).collect();
    let leading = sample.iter().take_while(|(row, _)| Columns::usual().color(row).is_err());
    let has_usual_rows = leading.clone().count() < sample.len();
    let (comments, others): (Vec<_>, Vec<_>) = leading.partition(|(row, _)| comment_text(row).is_some());
    let named = |(row, span): &(StringRecord, Range<usize>)| Some((Columns::named_in(row)?, span.end));
    // A header may be commented out, but a comment never changes the colours of rows that read without it.
    let commented = || {
        let last =
            comments.last().filter(|(row, _)| comment_text(row).is_some_and(|text| !text.contains(' ')))?;
        named(last).filter(|(columns, _)| columns.paint == Paint::USUAL || !has_usual_rows)
    };
    let header = others.into_iter().find_map(named).or_else(commented);
    let (mut columns, start) = header.unwrap_or((Columns::usual(), 0));
    let data = sample.into_iter().filter(|(row, span)| span.start >= start && !is_comment(&columns, row));
    columns.confirm_name(&Vec::from_iter(data.map(|(row, _)| row)));
    (columns, start)
}

/// What follows the `#` that starts a row. A `#` alone is the title of a column of numbers.
fn comment_text(row: &StringRecord) -> Option<&str> {
    Some(row.get(0)?.trim().strip_prefix('#')?.trim_start()).filter(|text| !text.is_empty())
}

fn is_comment(columns: &Columns, row: &StringRecord) -> bool {
    let first = row.get(0).unwrap_or_default().trim_start();
    match first {
        // A spreadsheet's failed formula is an id gone wrong, and its province must not vanish.
        "#N/A" | "#REF!" | "#VALUE!" | "#NAME?" | "#DIV/0!" | "#NUM!" => false,
        // Excel's note of the delimiter.
        _ if first.starts_with("sep=") => true,
        _ if columns.id.is_some() && columns.id(row).is_none() && columns.lacks_color(row) => true,
        _ if columns.paint == Paint::Hex(0) => list::is_comment(first),
        _ => first.starts_with('#'),
    }
}

/// The colour's field as a slice of the row's `line`, unless quotes hide where it is.
fn hex_field<'a>(columns: &Columns, row: &StringRecord, line: &'a str, delimiter: u8) -> Option<&'a str> {
    let Paint::Hex(column) = columns.paint else { return None };
    let fields: Vec<_> = line.split(char::from(delimiter)).collect();
    fields.get(column).filter(|_| fields.len() == row.len()).map(|field| field.trim())
}

/// Where a row has its red, green and blue.
#[derive(Clone, Debug)]
pub(super) struct Channels {
    columns: [usize; 3],
    delimiter: char,
}

impl Channels {
    /// The start of a row, up to its last channel, and what that becomes with another colour. `None` where quotes
    /// hide the fields.
    pub(super) fn rewrite(&self, row: &str, color: Color) -> Option<(usize, String)> {
        let fields = row.split(self.delimiter).take(self.columns.iter().max()? + 1);
        let mut fields: Vec<String> = fields.map(String::from).collect();
        let old = fields.join(&self.delimiter.to_string());
        for (column, value) in self.columns.into_iter().zip(color.rgb()) {
            let field = fields.get_mut(column)?;
            *field = field.replacen(field.trim(), &value.to_string(), 1);
        }
        (!old.contains('"')).then(|| (old.len(), fields.join(&self.delimiter.to_string())))
    }
}

/// The rows that hold anything, read into one record.
struct Rows<'a> {
    text: &'a str,
    delimiter: char,
    reader: Reader<&'a [u8]>,
    row: StringRecord,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self { text, delimiter: delimiter.into(), reader, row: StringRecord::new() }
    }

    /// The next row and its bytes.
    fn advance(&mut self) -> Option<(&StringRecord, Range<usize>)> {
        loop {
            let start = self.reader.position().byte() as usize;
            // Text in memory gives neither an I/O nor a UTF-8 error, and rows may differ in length.
            self.reader.read_record(&mut self.row).ok().filter(|&found| found)?;
            if !self.row.as_slice().trim_start().is_empty() {
                // The reader's positions take in the line ends and blank lines around a row.
                let written = self.text.get(start..self.reader.position().byte() as usize)?;
                let row = written.trim_start_matches(|c: char| c.is_whitespace() && c != self.delimiter);
                let start = start + written.len() - row.len();
                return Some((&self.row, start..start + row.trim_end().len()));
            }
        }
    }
}
