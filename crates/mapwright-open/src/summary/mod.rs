//! A map in a few lines and tables, in a shape that is the same for every format.

#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "coilbox")]
mod game;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "league")]
mod league;

use std::fmt::Display;

use crate::{Content, Error, Limits, Opened};

/// What the game makes of a map, for people. Its text is the map's own, not escaped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The map's name and what it is.
    pub title: String,
    /// Its main facts, each under a name.
    pub fields: Vec<(&'static str, String)>,
    /// The tables that have rows.
    pub tables: Vec<Table>,
    /// What a reader should know about the tables.
    pub note: Option<&'static str>,
    max_rows: usize,
}

/// One table of a [`Summary`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// What it lists.
    pub title: String,
    /// The columns' names, where they need any.
    pub header: Option<Vec<String>>,
    /// The first rows.
    pub rows: Vec<Vec<String>>,
    /// How many rows follow those.
    pub more: usize,
}

impl Opened {
    /// Sums the map up, with at most `max_rows` in each table. `None` where the reader could resolve no map.
    pub fn summary(&self, max_rows: usize, limits: &Limits) -> Result<Option<Summary>, Error> {
        let digest = || self.digest(limits).map(|digest| digest.map(|it| it.to_string()).unwrap_or_default());
        let mut page = Summary { max_rows, ..Summary::default() };
        match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => {
                let Some(map) = &reading.map else { return Ok(None) };
                let terrain = map.terrain(self.source(), &limits.coilbox)?;
                coilbox::map(&mut page, map, &terrain, self.game_models(), digest()?);
            }
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(reading) => {
                let Some(game) = &reading.game else { return Ok(None) };
                game::game(&mut page, game);
            }
            Content::RefusedZip(_) => return Ok(None),
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) => {
                let Some(map) = &reading.map else { return Ok(None) };
                ironlark::map(&mut page, map, digest()?);
            }
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(reading) => {
                let Some(geometry) = crate::geometry::Geometry::of(reading) else { return Ok(None) };
                ironlark::geometry(&mut page, &geometry);
            }
            #[cfg(feature = "league")]
            Content::League(reading) => {
                let Some(map) = &reading.map else { return Ok(None) };
                league::map(&mut page, reading, map, digest()?);
            }
        }
        Ok(Some(page))
    }
}

impl Summary {
    fn overview(&mut self, title: impl Display, fields: impl IntoIterator<Item = (&'static str, String)>) {
        self.title = title.to_string();
        self.fields.extend(fields.into_iter().filter(|(_, value)| !value.is_empty()));
    }

    fn section<const N: usize>(
        &mut self,
        title: &str,
        header: Option<[&str; N]>,
        rows: impl ExactSizeIterator<Item = [String; N]>,
    ) {
        if rows.len() > 0 {
            self.tables.push(Table {
                title: title.to_owned(),
                header: header.map(|header| header.map(String::from).into()),
                more: rows.len().saturating_sub(self.max_rows),
                rows: rows.take(self.max_rows).map(Vec::from).collect(),
            });
        }
    }
}

/// A length or a height, to two decimals at most.
fn number(value: impl Into<f64>) -> String {
    ((value.into() * 100.0).round() / 100.0 + 0.0).to_string()
}

fn point<T: Into<f64>, const N: usize>(coordinates: [T; N]) -> String {
    format!("({})", coordinates.map(number).join(", "))
}

/// The parts that say something, with commas between them.
fn phrase(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
