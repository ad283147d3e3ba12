//! An image's provinces, as a colour table lists them.

use std::collections::{HashMap, HashSet};

use mapwright_coilbox::Limits;
use mapwright_core::Color;
use mapwright_diagnostic::{count, list, quote};
use mapwright_manifest::colors::{ColorTable, Entry};
use mapwright_trace::art::Art;

use super::painting::{Painting, Province};
use super::{Error, Options, art};

pub(super) fn paint(
    file: &[u8],
    table: &ColorTable,
    options: &Options,
    limits: &Limits,
) -> Result<Painting, Error> {
    let seas = options.art.background.clone().unwrap_or_else(|| Vec::from_iter(table.background()));
    // As in `trace`, a colour goes to the last row that has it.
    let last: HashMap<Color, usize> = table.entries().iter().map(|row| row.color).zip(0..).collect();
    let (mut rows, mut repeats, mut backgrounds) = (Vec::new(), Vec::new(), Vec::new());
    for (index, row) in table.entries().iter().enumerate() {
        match row.color {
            color if seas.contains(&color) => backgrounds.push(row),
            color if last[&color] != index => repeats.push(row),
            _ => rows.push(row),
        }
    }
    let mut settings = options.art.clone();
    settings.colors = Some(rows.iter().map(|row| row.color).collect());
    let (Art { image, colors, .. }, mut notes) = art::read(file, &settings, limits)?;
    let painted: HashSet<Color> = colors.into_iter().collect();
    let (rows, unpainted): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| painted.contains(&row.color));
    if rows.is_empty() {
        return Err(Error::NotListed);
    }

    let left_out = [
        (unpainted, "whose colour is not painted"),
        (repeats, "whose colour a later row has too"),
        (backgrounds, "in the colour of the background"),
        (table.spare().iter().collect(), "without an id, or with the placeholder 0"),
    ];
    for (rows, why) in left_out.into_iter().filter(|(rows, _)| !rows.is_empty()) {
        let named = list(rows.iter().map(|row| describe(row)));
        notes.push(format!("left out {} of the table {why}: {named}", count(rows.len(), "row")));
    }
    if table.is_manifest() {
        notes.push("only the provinces' colours, names and ids were taken from the table".to_owned());
    }
    let province = |row: &Entry| Province { color: row.color, name: row.name.clone(), id: row.id.clone() };
    Ok(Painting { image, provinces: rows.into_iter().map(province).collect(), notes })
}

fn describe(row: &Entry) -> String {
    let label = row.name.as_deref().or(row.id.as_deref()).map_or_else(|| row.color.to_string(), quote);
    format!("{label} on line {}", row.line)
}
