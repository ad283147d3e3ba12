//! Which column of a `definition.csv` holds what.

use std::collections::HashSet;

use csv::StringRecord;
use mapwright_diagnostic::quote;

use crate::Color;

/// Fields of a header among which the known ones are sought. A spreadsheet has no more.
const MOST_COLUMNS: usize = 16_384;
/// What Paradox's files have for a title or a value where there is none.
pub(super) const FILLER: &str = "x";
/// Where the usual layout has the name.
const FIFTH: usize = 4;

const CHANNELS: [&[&str]; 3] = [
    &["r", "red", "rot", "rouge", "rojo"],
    &["g", "green", "grün", "gruen", "vert", "verde"],
    &["b", "blue", "blau", "bleu", "azul"],
];
const HEX: &[&str] = &["color", "colour", "hex", "rgb", "hexcolor", "hexcolour", "colorhex", "colourhex"];
const IDS: &[&str] = &["id", "provinceid", "provid", "province", "prov", "provinceno", "provincenumber"];
const NAMES: &[&str] =
    &["name", "provincename", "provname", "title", "label", "displayname", "names", "province"];
/// Words in the title of a column that says something else of a province than its name.
const ATTRIBUTES: &[&str] = &[
    "area",
    "biome",
    "category",
    "class",
    "climate",
    "coastal",
    "comment",
    "continent",
    "country",
    "culture",
    "faction",
    "id",
    "kind",
    "note",
    "notes",
    "owner",
    "region",
    "religion",
    "state",
    "terrain",
    "type",
    "x",
    "y",
];
/// The columns after the colour in Hearts of Iron IV, which has no header.
const HOI4: [&str; 4] = ["type", "coastal", "terrain", "continent"];

pub(super) struct Columns {
    pub(super) id: Option<usize>,
    pub(super) name: Option<usize>,
    pub(super) paint: Paint,
    /// Empty where a column has none.
    titles: Vec<String>,
    /// Whether only its position says that the name column is one.
    is_name_guessed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    Channels([usize; 3]),
    Hex(usize),
}

impl Paint {
    pub(super) const USUAL: Self = Self::Channels([1, 2, 3]);

    fn has(self, column: usize) -> bool {
        match self {
            Self::Channels(columns) => columns.contains(&column),
            Self::Hex(hex) => hex == column,
        }
    }
}

impl Columns {
    /// `id;r;g;b;name`
    pub(super) const fn usual() -> Self {
        Self {
            id: Some(0),
            name: Some(FIFTH),
            paint: Paint::USUAL,
            titles: Vec::new(),
            is_name_guessed: true,
        }
    }

    /// The columns that a row names, if it is a header.
    pub(super) fn named_in(header: &StringRecord) -> Option<Self> {
        let words: Vec<Vec<String>> = header.iter().take(MOST_COLUMNS).map(words).collect();
        let plain: Vec<String> = words.iter().map(|words| words.concat()).collect();
        let titled = |names: &[&str], taken: Option<usize>| {
            let column = |name| (0..plain.len()).find(|&at| plain[at] == name && Some(at) != taken);
            names.iter().copied().find_map(column)
        };
        let mentioning = |names: &[&str]| words.iter().position(|words| mentions(words, names));

        let channels = |columns: [Option<usize>; 3]| match columns {
            [Some(red), Some(green), Some(blue)] if red != green && green != blue && blue != red => {
                Some(Paint::Channels([red, green, blue]))
            }
            _ => None,
        };
        let paint = channels(CHANNELS.map(|names| titled(names, None)))
            .or_else(|| titled(HEX, None).map(Paint::Hex))
            .or_else(|| channels(CHANNELS.map(|names| titled(names, None).or_else(|| mentioning(names)))))?;
        let is_usual = paint == Paint::USUAL;
        let id = titled(IDS, None);
        let name = titled(NAMES, id);
        let id = id.or(Some(0).filter(|_| is_usual && name != Some(0)));

        // An x alone is a filler, and with a y it is a coordinate.
        let has_fillers = titled(&["y"], None).is_none();
        let title = |text: &str| if has_fillers && text == FILLER { String::new() } else { text.to_owned() };
        let titles: Vec<String> = header.iter().take(MOST_COLUMNS).map(str::trim).map(title).collect();
        let may_be_name = |at: usize| {
            titles.get(at).is_none_or(|title| title.is_empty() || !mentions(&words[at], ATTRIBUTES))
        };
        let guess = mentioning(&["name"]).filter(|&at| may_be_name(at) && !paint.has(at) && Some(at) != id);
        let guess = guess.or(Some(FIFTH).filter(|&at| is_usual && id != Some(at) && may_be_name(at)));
        Some(Self { id, name: name.or(guess), paint, titles, is_name_guessed: name.is_none() })
    }

    /// Drops a guessed name column if the first rows show that it holds something else.
    pub(super) fn confirm_name(&mut self, rows: &[StringRecord]) {
        let Some(column) = self.name.filter(|_| self.is_name_guessed) else { return };
        let values: Vec<&str> = rows.iter().filter_map(|row| Some(row.get(column)?.trim())).collect();
        let is_most = |number: usize| 2 * number > values.len();
        if self.title(column).is_some() {
            let numbers = values.iter().filter(|value| value.parse::<f64>().is_ok()).count();
            let written: Vec<&str> = values.iter().copied().filter(|value| !value.is_empty()).collect();
            if is_most(numbers) || is_most(written.len() - HashSet::<&str>::from_iter(written).len()) {
                self.name = None;
            }
        } else if is_most(values.iter().filter(|value| ["land", "sea", "lake"].contains(value)).count()) {
            self.name = None;
            self.titles.resize(self.titles.len().max(FIFTH + HOI4.len()), String::new());
            let untitled = self.titles[FIFTH..].iter_mut().zip(HOI4).filter(|(title, _)| title.is_empty());
            untitled.for_each(|(title, known)| known.clone_into(title));
        }
    }

    pub(super) fn title(&self, column: usize) -> Option<&str> {
        self.titles.get(column).map(String::as_str).filter(|title| !title.is_empty())
    }

    /// Whether a column is none of the id, the colour and the name. One that is only guessed to be the name
    /// stays under its own title too.
    pub(super) fn is_other(&self, column: usize) -> bool {
        let is_name = self.name == Some(column) && !(self.is_name_guessed && self.title(column).is_some());
        self.id != Some(column) && !self.paint.has(column) && !is_name
    }

    pub(super) fn id<'a>(&self, row: &'a StringRecord) -> Option<&'a str> {
        // A column of whole numbers with gaps comes back from a data frame as 12.0.
        let id = field(row, self.id?)?;
        Some(id.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok()).unwrap_or(id))
    }

    pub(super) fn name<'a>(&self, row: &'a StringRecord) -> Option<&'a str> {
        field(row, self.name?).filter(|&name| !(self.is_name_guessed && name == FILLER))
    }

    /// Whether every field of the colour is empty or missing.
    pub(super) fn lacks_color(&self, row: &StringRecord) -> bool {
        row.iter().enumerate().all(|(column, text)| !self.paint.has(column) || text.trim().is_empty())
    }

    pub(super) fn color(&self, row: &StringRecord) -> Result<Color, String> {
        let field = |column: usize, what: &str| {
            row.get(column)
                .map(str::trim)
                .ok_or_else(|| format!("the row ends before its {what} in field {}", column + 1))
        };
        let channel = |column, what| {
            let text = field(column, what)?;
            text.parse().ok().or_else(|| without_zeros(text)?.parse().ok()).ok_or_else(|| {
                let (number, text) = (column + 1, quote(text));
                format!("the {what} in field {number} must be a whole number from 0 to 255, but is {text}")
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

/// Spreadsheets write 128.0 or 128,00, and some games 128. with nothing after the point.
fn without_zeros(number: &str) -> Option<&str> {
    number.trim_end_matches('0').strip_suffix(['.', ','])
}

fn field(row: &StringRecord, column: usize) -> Option<&str> {
    Some(row.get(column)?.trim()).filter(|text| !text.is_empty())
}

/// The words of a title, in lower case.
fn words(title: &str) -> Vec<String> {
    title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn mentions(words: &[String], names: &[&str]) -> bool {
    words.iter().any(|word| names.contains(&word.as_str()))
}
