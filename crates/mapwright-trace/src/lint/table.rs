//! What a table of colours tells the lint beyond the colours.

use mapwright_diagnostic::{Edit, Place, quote};

use crate::{Color, ProvinceId};

/// Characters of the longest id that a message shows without quotes.
const BARE_ID: usize = 40;

/// The file that [`Options::colors`](crate::Options::colors) came from, for
/// [`lint_with_table`](crate::lint_with_table).
pub trait Table {
    /// What it says of a province.
    fn entry(&self, province: ProvinceId) -> Entry<'_>;

    /// Where it lists a province.
    fn place(&self, _province: ProvinceId) -> Option<Place> {
        None
    }

    /// The colours that it holds in reserve, which are no provinces and should not be painted.
    fn spare(&self) -> Vec<(Color, Entry<'_>)> {
        Vec::new()
    }

    /// The edit that lists a province with another colour. A finding suggests it where a province is not painted,
    /// and paint that is not listed is very close to its colour.
    fn recolor(&self, _province: ProvinceId, _color: Color) -> Option<Edit> {
        None
    }
}

/// What a [`Table`] says of one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The province's id in its game.
    pub id: Option<&'a str>,
    /// The province's name.
    pub name: Option<&'a str>,
    /// The line that lists it, counted from 1.
    pub line: Option<usize>,
}

impl<'a> Entry<'a> {
    /// An entry of these parts.
    pub fn new(id: Option<&'a str>, name: Option<&'a str>, line: Option<usize>) -> Self {
        Self { id, name, line }
    }

    /// How a message names it: `id 7 "Fen" (#3a7bd5, line 8)`, or as much of that as there is.
    pub fn describe(&self, color: Color) -> String {
        let is_bare =
            |id: &str| id.len() <= BARE_ID && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        let id = self.id.map(|id| format!("id {}", if is_bare(id) { id.to_owned() } else { quote(id) }));
        let who = Vec::from_iter(id.into_iter().chain(self.name.map(quote))).join(" ");
        match (who.is_empty(), self.line) {
            (true, None) => color.to_string(),
            (true, Some(line)) => format!("{color} (line {line})"),
            (false, None) => format!("{who} ({color})"),
            (false, Some(line)) => format!("{who} ({color}, line {line})"),
        }
    }
}

/// A table of nothing but names.
pub(super) struct Names<'a>(pub(super) &'a [Option<&'a str>]);

impl Table for Names<'_> {
    fn entry(&self, province: ProvinceId) -> Entry<'_> {
        Entry::new(None, self.0.get(province.index()).copied().flatten(), None)
    }
}
