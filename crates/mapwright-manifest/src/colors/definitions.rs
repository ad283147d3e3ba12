//! A `definition.csv`, as modders of grand strategy games keep it.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use mapwright_diagnostic::quote;

use super::{Entry, change_to_color, list, reject};
use crate::Color;
use crate::coilbox::json::Input;

/// Lines from which the delimiter is told, and rows among which a header is sought.
const SAMPLE: usize = 50;
/// Fields of a header among which the known ones are sought. A spreadsheet has no more.
const COLUMNS: usize = 16_384;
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
    [b'\t', b',', b';'].into_iter().max_by_key(|&delimiter| score(delimiter)).filter(|&best| score(best) > 0)
}

pub(super) fn read(input: &Input<'_>, text: &str, delimiter: u8) -> (Vec<Entry>, Option<Channels>) {
    let mut leading =
        rows(text, delimiter).take(SAMPLE).take_while(|(row, _)| Columns::USUAL.color(row).is_err());
    let header = leading.find_map(|(row, span)| Some((Columns::named_in(&row)?, span.end)));
    // Whatever stands above a header is a title.
    let (columns, start) = header.unwrap_or((Columns::USUAL, 0));
    let rows = rows(text, delimiter).filter(|(row, span)| span.start >= start && !columns.is_comment(row));
    let entries = rows.take_while(|_| input.admit_value()).filter_map(|(row, span)| {
        if text[span.clone()].contains(['\r', '\n']) {
            let help = "close the quote on the same line, or remove it";
            reject(input, span, "a quote that opens here runs on into the next row".into(), help, None);
            return None;
        }
        let color = columns
            .color(&row)
            .map_err(|problem| {
                let patch = columns
                    .hex_field(&row, &text[span.clone()], delimiter)
                    .and_then(|field| change_to_color(input, field));
                reject(input, span.clone(), problem, LAYOUT, patch);
            })
            .ok()?;
        let field =
            |column: Option<usize>| Some(row.get(column?)?.trim().to_owned()).filter(|text| !text.is_empty());
        Some(Entry { id: field(columns.id), name: field(columns.name), ..Entry::new(color, span) })
    });
    let channels = match columns.paint {
        Paint::Channels(columns) => Some(Channels { columns, delimiter: delimiter.into() }),
        Paint::Hex(_) => None,
    };
    (entries.collect(), channels)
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
        (!old.contains(['"', char::REPLACEMENT_CHARACTER]))
            .then(|| (old.len(), fields.join(&self.delimiter.to_string())))
    }
}

/// The rows that hold anything, each with its bytes.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (StringRecord, Range<usize>)> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        let mut row = StringRecord::new();
        // Text in memory gives neither an I/O nor a UTF-8 error, and rows may differ in length.
        reader.read_record(&mut row).ok().filter(|&found| found)?;
        // The reader's positions take in the line ends and blank lines around a row.
        let written = text.get(start..reader.position().byte() as usize)?;
        let start = start + written.len() - written.trim_start().len();
        Some((row, start..start + written.trim().len()))
    });
    all.filter(|(row, _)| !row.as_slice().trim().is_empty())
}

struct Columns {
    id: Option<usize>,
    name: Option<usize>,
    paint: Paint,
}

#[derive(PartialEq)]
enum Paint {
    Channels([usize; 3]),
    Hex(usize),
}

impl Columns {
    const USUAL: Self = Self { id: Some(0), name: Some(4), paint: Paint::Channels([1, 2, 3]) };

    fn named_in(header: &StringRecord) -> Option<Self> {
        let plain = |title: &str| title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let titles: Vec<_> = header.iter().take(COLUMNS).map(plain).collect();
        let find =
            |names: &[&str]| names.iter().find_map(|name| titles.iter().position(|title| title == name));
        let paint = match [["r", "red"], ["g", "green"], ["b", "blue"]].map(|names| find(&names)) {
            [Some(red), Some(green), Some(blue)] => Paint::Channels([red, green, blue]),
            _ if header.get(0)?.starts_with('#') => return None,
            _ => Paint::Hex(find(&["color", "colour", "hex"])?),
        };
        // Paradox's own files head the names with an x, where others have a coordinate that comes with a y.
        let unlabelled =
            paint == Self::USUAL.paint && find(&["x"]) == Self::USUAL.name && find(&["y"]).is_none();
        Some(Self {
            id: find(&["id", "provinceid", "province"]),
            name: find(&["name", "provincename"]).or(Self::USUAL.name.filter(|_| unlabelled)),
            paint,
        })
    }

    fn is_comment(&self, row: &StringRecord) -> bool {
        let first = row.get(0).unwrap_or_default().trim_start();
        match first {
            // A spreadsheet's failed formula is an id gone wrong, and its province must not vanish.
            "#N/A" | "#REF!" | "#VALUE!" | "#NAME?" | "#DIV/0!" | "#NUM!" => false,
            // Excel's note of the delimiter.
            _ if first.starts_with("sep=") => true,
            _ if self.paint == Paint::Hex(0) => list::is_comment(first),
            _ => first.starts_with('#'),
        }
    }

    /// The colour's field as a slice of the row's `line`, unless quotes hide where it is.
    fn hex_field<'a>(&self, row: &StringRecord, line: &'a str, delimiter: u8) -> Option<&'a str> {
        let Paint::Hex(column) = self.paint else { return None };
        let fields: Vec<_> = line.split(char::from(delimiter)).collect();
        fields.get(column).filter(|_| fields.len() == row.len()).map(|field| field.trim())
    }

    fn color(&self, row: &StringRecord) -> Result<Color, String> {
        let field = |column: usize, what: &str| {
            row.get(column)
                .map(str::trim)
                .ok_or_else(|| format!("the row ends before its {what} in field {}", column + 1))
        };
        let channel = |column, what| {
            let text = field(column, what)?;
            // Spreadsheets write 128.0, and some games 128. with nothing after the point.
            let whole = text.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'));
            whole.map_or(text, |(whole, _)| whole).parse().map_err(|_| {
                format!(
                    "the {what} in field {} must be a whole number from 0 to 255, but is {}",
                    column + 1,
                    quote(text)
                )
            })
        };
        match self.paint {
            Paint::Channels([red, green, blue]) => {
                Ok(Color::new(channel(red, "red")?, channel(green, "green")?, channel(blue, "blue")?))
            }
            Paint::Hex(column) => {
                let text = field(column, "colour")?;
                Color::from_hex(text)
                    .ok_or_else(|| format!("the colour must be # and six hex digits, but is {}", quote(text)))
            }
        }
    }
}
