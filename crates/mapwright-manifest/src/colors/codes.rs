//! The findings that a colour table can raise.

use mapwright_diagnostic::Code;

/// A part of a colour table cannot be read.
pub const COLOR_TABLE: Code = Code::error("color-table")
    .what("A line of a colour list or definition.csv, or a province of a map.json, has no colour that can be read.")
    .why("Skipping it would leave a province out of the trace, and shift the number of every later one.")
    .example("12;58;123;256;Alder Fen", "12;58;123;255;Alder Fen");

/// Every code of this module.
pub const ALL: &[&Code] = &[&COLOR_TABLE];
