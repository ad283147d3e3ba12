//! The pairs of neighbours as CSV.

use std::io::{self, Write};

use super::Legend;

pub(super) fn write(legend: &Legend, out: &mut impl Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let own = ["from", "to", "length", "from_color", "to_color", "from_name", "to_name"].map(String::from);
    let columns =
        legend.keys.iter().flat_map(|key| ["from", "to"].map(|side| inert(&format!("{side}_{key}"))));
    // CSV has no comments, and any row would be read as a pair. So each note is the title of an empty column.
    let notes = legend.notes().iter().map(|note| inert(&format!("note: {note}")));
    table.write_record(own.into_iter().chain(columns).chain(notes))?;
    for border in legend.trace.borders() {
        let pair = border.provinces.map(|province| province.index());
        let ids = pair.map(|index| inert(legend.id(index)));
        let colors = pair.map(|index| legend.color(index));
        let names = pair.map(|index| inert(legend.name(index).unwrap_or_default()));
        let values = (0..legend.keys.len())
            .flat_map(|column| pair.map(|index| inert(legend.values(index).get(column).unwrap_or(&""))));
        let cells =
            ids.into_iter().chain([border.length.to_string()]).chain(colors).chain(names).chain(values);
        table.write_record(cells.chain(legend.notes().iter().map(|_| String::new())))?;
    }
    table.flush()
}

/// Text that no spreadsheet takes for a formula: control characters become spaces, and an apostrophe goes
/// before what would start one. In much of the world a spreadsheet starts a cell at each semicolon too.
fn inert(text: &str) -> String {
    let is_formula = |cell: &str| {
        let start = cell.trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            && !cell.parse().is_ok_and(f64::is_finite)
    };
    let text = text.replace(char::is_control, " ");
    text.split_inclusive(';').flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell]).collect()
}
