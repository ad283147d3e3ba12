//! The pairs of neighbours as CSV.

use std::io::{self, Write};

use super::Atlas;

pub(super) fn write(atlas: &Atlas, out: &mut impl Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["from", "to", "length", "from_color", "to_color", "from_name", "to_name"])?;
    for border in atlas.trace.borders() {
        let pair = border.provinces.map(|province| province.index());
        let ids = pair.map(|index| inert(atlas.id(index)));
        let names = pair.map(|index| inert(atlas.name(index).unwrap_or_default()));
        table.serialize((ids, border.length, pair.map(|index| atlas.color(index)), names))?;
    }
    table.flush()
}

/// Text that no spreadsheet takes for a formula: control characters become spaces, and an apostrophe goes
/// before what would start one. In much of the world a spreadsheet starts a cell at each semicolon too.
fn inert(text: &str) -> String {
    let is_formula = |cell: &str| {
        let start = cell.trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && cell.parse::<i64>().is_err()
    };
    let text = text.replace(char::is_control, " ");
    text.split_inclusive(';').flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell]).collect()
}
