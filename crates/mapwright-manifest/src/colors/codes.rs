//! The findings that a colour table can raise.

use mapwright_diagnostic::Code;

/// A part of a colour table cannot be read.
pub const COLOR_TABLE: Code = Code::error("color-table")
    .what("A line of a colour list or definition.csv, or a province of a map.json, has no colour that can be read.")
    .why("Skipping it would leave a province out of the trace, and shift the number of every later one.")
    .example("12;58;123;256;Alder Fen", "12;58;123;255;Alder Fen");

/// A colour table lists no province.
pub const COLOR_TABLE_EMPTY: Code = Code::error("color-table-empty")
    .what(
        "A colour table is empty, or has only a header, comments, spare colours and the placeholder 0;0;0;0.",
    )
    .why("No pixel would belong to a province, so there is nothing to trace.")
    .example("id;r;g;b;name", "id;r;g;b;name\n12;58;123;255;Alder Fen");

/// Text in a colour table is not in the encoding that it was read in.
pub const COLOR_TABLE_ENCODING: Code = Code::warning("color-table-encoding")
    .what("Text in a colour table is not UTF-8, or not in the encoding that `--encoding` names.")
    .why("The colours are read all the same, but each id, name or value that would be garbled is left out.")
    .example("--colors definition.csv", "--colors definition.csv --encoding windows-1252");

/// Two entries of a colour table have one id.
pub const ID_LISTED_TWICE: Code = Code::warning("id-listed-twice")
    .what("Two entries of a colour table have the same id.")
    .why("A game takes them for one province, or drops one. In an export, the later goes by its colour instead.")
    .example("12;58;123;255;Alder Fen\n12;90;160;70;Birch Hill", "12;58;123;255;Alder Fen\n13;90;160;70;Birch Hill");

/// Every code of this module.
pub const ALL: &[&Code] = &[&COLOR_TABLE, &COLOR_TABLE_EMPTY, &COLOR_TABLE_ENCODING, &ID_LISTED_TWICE];
