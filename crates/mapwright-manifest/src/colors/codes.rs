//! The findings that a colour table can raise.

use mapwright_diagnostic::Code;

/// A part of a colour table cannot be read.
pub const COLOR_TABLE: Code = Code::error("color-table")
    .what("A line of a colour list or definition.csv, or a province of a map.json, has no colour that can be read.")
    .why("Skipping it would leave a province out of the trace, and shift the number of every later one.")
    .example("12;58;123;256;Alder Fen", "12;58;123;255;Alder Fen");

/// A name in a colour table is not UTF-8.
pub const COLOR_TABLE_ENCODING: Code = Code::warning("color-table-encoding")
    .what("An id or a name in a colour table is in an encoding other than UTF-8, such as Windows' ANSI.")
    .why("The colours are read all the same, but the accented letters are lost from the output.")
    .example("a definition.csv saved as \"CSV\"", "a definition.csv saved as \"CSV UTF-8\"");

/// Every code of this module.
pub const ALL: &[&Code] = &[&COLOR_TABLE, &COLOR_TABLE_ENCODING];
