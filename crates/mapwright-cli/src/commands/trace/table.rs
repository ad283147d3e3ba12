//! The file of `--colors`, and what the lint and the exports take from it.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use mapwright::diagnostic::{Checked, Edit, Finding, Place, count, list};
use mapwright::manifest::colors::{self, ColorTable, Encoding, codes};
use mapwright::render::export::{self, Label};
use mapwright::trace::{Color, Entry, ProvinceId, Table, Trace};

pub(crate) fn read(path: &Path, encoding: Encoding) -> Result<Checked<ColorTable>> {
    let cannot = || format!("cannot read {}", path.display());
    let limits = colors::Limits::default();
    // One byte more lets the parser name its limit.
    let most = limits.max_bytes as u64 + 1;
    let file = fs::File::open(path).with_context(cannot)?;
    let mut bytes = Vec::with_capacity(file.metadata().map_or(0, |file| file.len().min(most)) as usize);
    file.take(most).read_to_end(&mut bytes).with_context(cannot)?;
    ColorTable::parse_as(&path.to_string_lossy(), &bytes, encoding, &limits).with_context(cannot)
}

/// The table's ids, names and other columns. `findings` are its own.
pub(super) fn labels<'a>(table: &'a ColorTable, findings: &[Finding], trace: &Trace) -> export::Options<'a> {
    let labels = table.entries().iter().map(|entry| {
        let mut label = Label::from((entry.id.as_deref(), entry.name.as_deref()));
        (label.line, label.values) = (Some(entry.line), table.values(entry).collect());
        label
    });
    let lost = findings.iter().filter(|finding| finding.is(&codes::COLOR_TABLE_ENCODING));
    export::Options::default()
        .with_labels(labels)
        .with_columns(table.columns().iter().map(String::as_str))
        .with_notes(lost.map(|finding| finding.message.clone()).chain(painted_spares(table, trace)))
}

/// The note on rows that are no province, although their colour is painted.
fn painted_spares(table: &ColorTable, trace: &Trace) -> Option<String> {
    let unlisted: HashSet<Color> = trace.unlisted().iter().map(|patch| patch.color).collect();
    let painted = table.spare().iter().filter(|row| unlisted.contains(&row.color));
    let rows: Vec<String> = painted.map(|row| entry(row).describe(row.color)).collect();
    let why = "left out although painted, as a row without an id and the row 0;0;0;0 are no provinces";
    (!rows.is_empty()).then(|| format!("{} {why}: {}", count(rows.len(), "entry"), list(rows)))
}

/// A table for the lint, or none.
pub(super) struct Linted<'a>(pub(super) Option<&'a ColorTable>);

impl Linted<'_> {
    fn row(&self, province: ProvinceId) -> Option<&colors::Entry> {
        self.0?.entries().get(province.index())
    }
}

impl Table for Linted<'_> {
    fn entry(&self, province: ProvinceId) -> Entry<'_> {
        self.row(province).map(entry).unwrap_or_default()
    }

    fn place(&self, province: ProvinceId) -> Option<Place> {
        Some(self.0?.place(self.row(province)?))
    }

    fn spare(&self) -> Vec<(Color, Entry<'_>)> {
        self.0.into_iter().flat_map(ColorTable::spare).map(|row| (row.color, entry(row))).collect()
    }

    fn recolor(&self, province: ProvinceId, color: Color) -> Option<Edit> {
        self.0?.recolor(self.row(province)?, color)
    }
}

fn entry(row: &colors::Entry) -> Entry<'_> {
    Entry::new(row.id.as_deref(), row.name.as_deref(), Some(row.line))
}
