//! From bytes to a tree with spans, and from a reader's findings to the verdict.

use std::collections::BTreeMap;
use std::ops::Range;

use mapwright_core::is_utf16;
use mapwright_diagnostic::{Checked, Finding, Place, Text};
use toml::de::DeTable;

use super::Editor;
use super::codes::{MANIFEST_TOML, MANIFEST_UNKNOWN_KEY};
use super::reader::{Reader, Table};
use super::syntax::{self, line_of};

/// Bytes of the longest file in which the parser goes on after a syntax error. It keeps every error that it
/// meets, which for noise is one a byte.
const LONGEST_RECOVERY: usize = 256 * 1024;

/// The text of a TOML file, for a draft, or the finding that it is not UTF-8. A byte order mark is accepted.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Checked<Text<'a>> {
    // Without a byte order mark, UTF-16 of plain letters is valid UTF-8 with a zero beside each.
    let has_zeros = matches!(bytes, [_, 0, _, 0, ..] | [0, _, 0, _, ..]);
    let (place, cause) = match str::from_utf8(bytes) {
        _ if has_zeros || is_utf16(bytes) => {
            (Place::file(file), "is saved as UTF-16, which Notepad calls Unicode")
        }
        Ok(text) => return Checked { value: Some(Text::new(file, text)), findings: Vec::new() },
        Err(fault) => {
            let at = fault.valid_up_to();
            let place = Text::new(file, String::from_utf8_lossy(bytes)).place(at..at + 1);
            (place, "is not UTF-8: this character is in another encoding, such as Windows' ANSI")
        }
    };
    let finding = Finding::new(&MANIFEST_TOML, place, format!("{file} {cause}"));
    Checked::refused(
        finding.with_help("save it again with the encoding UTF-8, the only one that TOML allows"),
    )
}

/// As much of a manifest as could be read, even if it is refused, and where its values stand.
#[derive(Clone, Debug)]
pub struct Draft<'t, T> {
    /// The manifest. What was invalid is left out or has its default.
    pub manifest: T,
    text: &'t Text<'t>,
    spans: BTreeMap<String, Range<usize>>,
}

impl<'t, T> Draft<'t, T> {
    /// An editor of the file.
    pub fn editor(&self) -> Editor<'t> {
        Editor::new(self.text)
    }

    /// Where a value stands, or else the whole file. The function that made the draft lists the keys.
    pub fn place(&self, key: &str) -> Place {
        match self.spans.get(key) {
            Some(span) => self.text.place(span.clone()),
            None => Place::file(self.text.file()),
        }
    }
}

/// Parses the text and lets `schema` read its top table.
pub(super) fn draft<'t, T>(
    text: &'t Text<'t>,
    schema: impl FnOnce(&mut Reader, &Table) -> Option<T>,
) -> Checked<Draft<'t, T>> {
    let (root, errors) = match DeTable::parse(text.as_str()) {
        Ok(root) => (root.into_inner(), Vec::new()),
        Err(first) if text.as_str().len() > LONGEST_RECOVERY => (DeTable::new(), vec![first]),
        Err(_) => {
            let (root, errors) = DeTable::parse_recoverable(text.as_str());
            (root.into_inner(), errors)
        }
    };
    let mut reader = Reader::new(text);
    let manifest = schema(&mut reader, &Table::root(&root));
    let (mut findings, spans) = reader.finish(errors.is_empty());
    let syntax = syntax::findings(text, errors);
    if let Some(first) = syntax.first().map(line_of) {
        // What the parser recovered is a guess, except for the keys above the first error.
        findings.retain(|finding| finding.is(&MANIFEST_UNKNOWN_KEY) && line_of(finding) < first);
        findings.extend(syntax);
    }
    Checked { value: manifest.map(|manifest| Draft { manifest, text, spans }), findings }
}

/// The manifest in a file, if its draft has no errors.
pub(super) fn accepted<T>(
    file: &str,
    bytes: &[u8],
    draft: impl for<'t> FnOnce(&'t Text<'t>) -> Checked<Draft<'t, T>>,
) -> Checked<T> {
    let Checked { value, findings } = decode(file, bytes);
    let Some(text) = value else { return Checked { value: None, findings } };
    let draft = draft(&text);
    let is_ok = draft.is_ok();
    Checked { value: draft.value.filter(|_| is_ok).map(|draft| draft.manifest), findings: draft.findings }
}
