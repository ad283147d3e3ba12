//! From bytes to a tree with spans, and from a reader's findings to the verdict.

use std::collections::BTreeMap;
use std::ops::Range;

use mapwright_diagnostic::{Checked, Finding, Place, Text};
use toml::de::DeTable;

use super::codes::{MANIFEST_TOML, MANIFEST_UNKNOWN_KEY};
use super::reader::{Reader, Table};

/// Bytes of the longest file in which the parser goes on after a syntax error. It keeps every error that it
/// meets, which for noise is one a byte.
const LONGEST_RECOVERY: usize = 256 * 1024;
/// Lines with a syntax error that are reported. Past these, the file is hardly TOML at all.
const MOST_SYNTAX_ERRORS: usize = 20;

/// The text of a TOML file, for a draft, or the finding that it is not UTF-8. A byte order mark is accepted.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Checked<Text<'a>> {
    let (place, cause) = match (bytes, str::from_utf8(bytes)) {
        ([0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, ..] | [0, _, 0, _, ..], _) => {
            (Place::file(file), "is saved as UTF-16, which Notepad calls Unicode")
        }
        (_, Ok(text)) => return Checked { value: Some(Text::new(file, text)), findings: Vec::new() },
        (_, Err(fault)) => {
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
    /// The manifest. What was faulty is left out or has its default.
    pub manifest: T,
    text: &'t Text<'t>,
    spans: BTreeMap<String, Range<usize>>,
}

impl<T> Draft<'_, T> {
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
    let (mut findings, spans) = reader.finish();
    let syntax = syntax_findings(text, errors);
    if let Some(first) = syntax.first().map(line) {
        // What the parser recovered is a guess, except for the keys above the first error.
        findings.retain(|finding| finding.is(&MANIFEST_UNKNOWN_KEY) && line(finding) < first);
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

fn line(finding: &Finding) -> usize {
    finding.place.span().map_or(usize::MAX, |span| span.line)
}

/// The first error of each line: the others there follow from it.
fn syntax_findings(text: &Text, mut errors: Vec<toml::de::Error>) -> Vec<Finding> {
    errors.sort_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
    let mut findings: Vec<Finding> = Vec::new();
    for error in errors {
        let place = error.span().map_or_else(|| Place::file(text.file()), |span| text.place(span));
        let help = syntax_help(error.message(), place.span().map_or("", |span| &span.excerpt));
        let finding = Finding::new(&MANIFEST_TOML, place, format!("this is not TOML: {}", error.message()));
        if findings.last().map(line) != Some(line(&finding)) {
            findings.push(finding.with_help(help));
        }
        if findings.len() == MOST_SYNTAX_ERRORS {
            break;
        }
    }
    findings
}

fn syntax_help(message: &str, line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "replace the curly quotes with straight ones"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{3000}']) {
        "the line holds a no-break or invisible space: type its spaces again"
    } else if line.contains('−') {
        "replace the typographic minus with a hyphen"
    } else if line.starts_with("```") {
        "remove this line, which came along from a web page or a chat"
    } else if message.contains("duplicate") {
        "give each key and each table once"
    } else if message.contains("carriage return") {
        "save the file with LF or CRLF line ends"
    } else if message.contains("escape") {
        "a backslash in double quotes starts an escape: in a path, write `/`"
    } else if line.split_once('=').is_some_and(|(key, _)| key.contains(':') && !key.contains('"')) {
        "put a key with a colon in double quotes, as in `\"author:mod\" = \"^1\"`"
    } else {
        "write `key = value`, with text in double quotes, `true` and `false` in lower case, a digit on each \
         side of a decimal point, and commas between the members of a list"
    }
}
