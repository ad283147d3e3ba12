//! The kinds of finding that this crate raises.

use mapwright_diagnostic::Code;

/// The file is not text in a known encoding.
pub const TEXT_ENCODING: Code = Code::error("text-encoding")
    .what("A bin's text is neither UTF-8 nor UTF-16 with a byte order mark, or it is not text at all.")
    .why("Nothing says which letters its bytes stand for, and a guess could change a path.")
    .example("name: string = \"Caf\u{fffd}\"  (saved as ANSI)", "name: string = \"Café\"  (saved as UTF-8)");

/// The text breaks the grammar.
pub const TEXT_SYNTAX: Code = Code::error("text-syntax")
    .what("A bin's text breaks the grammar: a brace, a quote or a separator is missing, extra or of the wrong kind.")
    .why("No bin can be made of it.")
    .example("sunDirection: vec3 = { 0, 1, 0", "sunDirection: vec3 = { 0, 1, 0 }");

/// A type does not exist.
pub const TEXT_TYPE: Code = Code::error("text-type")
    .what("A field in a bin's text has no type, or one that a bin cannot store.")
    .why("Every value of a bin carries its type, and the game ignores one of the wrong type, so none is guessed.")
    .example("skyLightScale: float = 0.5", "skyLightScale: f32 = 0.5");

/// A value does not fit its type.
pub const TEXT_VALUE: Code = Code::error("text-value")
    .what("A value in a bin's text is not written as its type needs, or does not fit in it.")
    .why("Storing it would cut it, round it or change its type.")
    .example(
        "fogEnabled: bool = True\nskyLightScale: f32 = 0,5",
        "fogEnabled: bool = true\nskyLightScale: f32 = 0.5",
    );

/// The top fields are wrong.
pub const TEXT_HEADER: Code = Code::error("text-header")
    .what("A top field of a bin's text is missing, repeated or unknown, or its `type` or `version` has no room for it.")
    .why("A bin has one place for each top field, so whatever else stands there would be lost.")
    .example("type: string = \"PROP\"\nversoin: u32 = 3", "type: string = \"PROP\"\nversion: u32 = 3");

/// A field or an object is given twice.
pub const TEXT_REPEATED: Code = Code::warning("text-repeated")
    .what("A bin's text has one field twice in a structure, or two objects with one path.")
    .why("Both are stored, but only one takes effect.")
    .example("fogEnabled: bool = true\nfogEnabled: bool = false", "fogEnabled: bool = false");

/// Valid text that probably means something else.
pub const TEXT_AMBIGUOUS: Code = Code::warning("text-ambiguous")
    .what(
        "A value in a bin's text is valid, but probably not what was meant: a backslash in a path that makes an \
         escape, a decimal comma that makes two items, or a hash in quotes.",
    )
    .why("It is stored as the grammar says, so the game gets another value than the one that the text seems to give.")
    .example("texturePath: string = \"assets\\tiles.tex\"", "texturePath: string = \"assets/tiles.tex\"");

/// Every code of this crate.
pub const ALL: &[&Code] =
    &[&TEXT_ENCODING, &TEXT_SYNTAX, &TEXT_TYPE, &TEXT_VALUE, &TEXT_HEADER, &TEXT_REPEATED, &TEXT_AMBIGUOUS];
