use std::path::Path;

use mapwright::diagnostic::count;
use mapwright::manifest::colors::ColorTable;
use mapwright::source::Slashed;
use mapwright::trace::Trace;

use super::Page;
use crate::terminal::{BOLD, CAUTION, Screen};

pub(crate) fn trace(
    screen: &mut Screen,
    image: &Path,
    trace: &Trace,
    notes: &[String],
    table: Option<&ColorTable>,
    all: bool,
) {
    let painted = || trace.provinces().iter().flatten();
    let pieces: usize = painted().map(|province| province.pieces.len()).sum();
    screen.heading(format_args!("{} ({} by {} pixels)", image.slashed(), trace.width(), trace.height()));
    screen.fields([
        ("provinces", format!("{} in {}", painted().count(), count(pieces, "piece"))),
        ("borders", trace.borders().len().to_string()),
    ]);
    screen.blank();

    let mut neighbours = vec![0usize; trace.colors().len()];
    for province in trace.borders().iter().flat_map(|border| border.provinces) {
        neighbours[province.index()] += 1;
    }
    let rows = trace.colors().iter().zip(trace.provinces()).enumerate().map(|(index, (color, province))| {
        let entry = table.and_then(|table| table.entries().get(index));
        let name = entry.map(|entry| phrase([entry.id.clone(), entry.name.clone()])).unwrap_or_default();
        let (pixels, anchor) = province.as_ref().map_or((0, String::new()), |province| {
            (province.pixels, format!("({}, {})", province.anchor.x, province.anchor.y))
        });
        [color.to_string(), pixels.to_string(), neighbours[index].to_string(), anchor, name]
    });
    Page { screen, all }.section("Provinces", Some(["colour", "pixels", "neighbours", "anchor", ""]), rows);
    notes.iter().for_each(|note| screen.status(CAUTION, "note", note));
    screen.status(
        BOLD,
        "next",
        "--neighbors lists neighbours, --format json prints outlines, -o writes a file, --lint finds mistakes",
    );
}

fn phrase(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}
