//! Tracing any province image with the table of its colours, as `mapwright trace` does.

use std::collections::HashSet;

use mapwright_coilbox::trace::{self, Color, Entry, Image, Limits, ProvinceId, Table, Trace};
use mapwright_diagnostic::{Edit, Finding, Place, count, list};
use mapwright_manifest::colors::{self, ColorTable, codes};
use mapwright_render::export::{self, Label};
use mapwright_source::File;

/// What is asked of a trace. Whatever is `None` follows from the table.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tracing {
    /// The provinces. Without a table, every painted colour is one.
    pub table: Option<ColorTable>,
    /// Whether specks and soft edges are given away as Coilbox does. By default they are for a `map.json`.
    pub coilbox_rules: Option<bool>,
    /// Overrules the rules' size of a speck.
    pub speck_size: Option<u32>,
    /// Overrules the rules' width of a soft edge.
    pub edge_softness: Option<u8>,
    /// A colour that is not a province.
    pub background: Option<Color>,
    /// Whether the left and right edges meet.
    pub wrap_x: bool,
    /// Whether to start no thread.
    pub single_thread: bool,
}

impl Tracing {
    /// Traces a PNG or BMP.
    pub fn trace(&self, image: File<'_>, limits: &Limits) -> Result<Trace, trace::Error> {
        Trace::read(image, &self.options(), limits)
    }

    /// The mistakes in the image, which findings call `name`, and between it and the table.
    pub fn lint(&self, image: File<'_>, name: &str, limits: &Limits) -> Result<Vec<Finding>, trace::Error> {
        let table = Linted(self.table.as_ref());
        trace::lint_with_table(&Image::read(image, limits)?, name, &table, &self.options(), limits)
    }

    /// The table's ids, names and other columns, for the exports. `findings` are the table's own.
    pub fn labels(&self, findings: &[Finding], trace: &Trace) -> export::Options<'_> {
        let Some(table) = &self.table else { return export::Options::default() };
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

    fn options(&self) -> trace::Options {
        let table = self.table.as_ref();
        let mut options = match self.coilbox_rules.unwrap_or(table.is_some_and(ColorTable::is_manifest)) {
            true => trace::Options::coilbox(),
            false => trace::Options::default(),
        };
        options.speck_size = self.speck_size.unwrap_or(options.speck_size);
        options.edge_softness = self.edge_softness.unwrap_or(options.edge_softness);
        options.colors = table.map(|table| table.entries().iter().map(|entry| entry.color).collect());
        options.background = self.background.or(table.and_then(ColorTable::background));
        (options.wrap_x, options.single_thread) = (self.wrap_x, self.single_thread);
        options
    }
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
struct Linted<'a>(Option<&'a ColorTable>);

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
