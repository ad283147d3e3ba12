//! Syntax errors, each with its likely cause.

use mapwright_diagnostic::{Edit, Finding, Fix, Overflow, Place, Text};
use toml_edit::{Key, Value};

use super::codes::MANIFEST_TOML;

/// Lines with a syntax error that get a finding each. The rest share one.
const MOST_SYNTAX_ERRORS: usize = 20;
/// Bytes of the longest line for which a fix is tried.
const LONGEST_LINE: usize = 1024;

const GENERAL_HELP: &str = "write `key = value`, with text in double quotes, `true` and `false` in lower case, a digit \
                            on each side of a decimal point, and commas between the members of a list";

pub(super) fn line_of(finding: &Finding) -> usize {
    finding.place.span().map_or(usize::MAX, |span| span.line)
}

/// The first error of each line: the others there follow from it.
pub(super) fn findings(text: &Text, mut errors: Vec<toml::de::Error>) -> Vec<Finding> {
    errors.sort_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
    let (mut findings, mut overflow, mut last_line) = (Vec::new(), Overflow::default(), None);
    for error in errors {
        let place = error.span().map_or_else(|| Place::file(text.file()), |span| text.place(span));
        let (help, guess) = cause(error.message(), place.span().map_or("", |span| &span.excerpt));
        let finding = Finding::new(&MANIFEST_TOML, place, format!("this is not TOML: {}", error.message()));
        if last_line.replace(line_of(&finding)) == Some(line_of(&finding)) {
            continue;
        }
        if findings.len() < MOST_SYNTAX_ERRORS {
            let fix = finding.place.span().and_then(|span| fix(text, span.bytes.start, guess));
            findings.push(finding.with_help(help).with_fixes(fix));
        } else {
            overflow.add(finding.with_help(help));
        }
    }
    findings.extend(overflow.finish());
    findings
}

/// Gives a fix's title and what a line may have been meant to be.
type Guess = fn(&str) -> Option<(&'static str, String)>;

fn cause(message: &str, line: &str) -> (&'static str, Guess) {
    const SPACES: [char; 3] = ['\u{a0}', '\u{200b}', '\u{3000}'];
    if line.contains(['“', '”', '‘', '’']) {
        ("replace the curly quotes with straight ones", |line| {
            Some(("replace the curly quotes", line.replace(['“', '”'], "\"").replace(['‘', '’'], "'")))
        })
    } else if line.contains(SPACES) {
        ("the line holds a no-break or invisible space: type its spaces again", |line| {
            Some(("replace the unusual spaces", line.replace('\u{200b}', "").replace(SPACES, " ")))
        })
    } else if line.contains('−') {
        ("replace the typographic minus with a hyphen", |line| {
            Some(("replace the typographic minus", line.replace('−', "-")))
        })
    } else if line.starts_with("```") {
        ("remove this line, which came along from a web page or a chat", |_| {
            Some(("remove the line", String::new()))
        })
    } else if message.contains("duplicate") {
        ("give each key and each table once", |_| None)
    } else if message.contains("carriage return") {
        ("save the file with LF or CRLF line ends", |_| None)
    } else if message.contains("escape") {
        ("a backslash in double quotes starts an escape: in a path, write `/`", |line| {
            Some(("replace the backslashes with `/`", line.replace('\\', "/")))
        })
    } else if line.split_once('=').is_some_and(|(key, _)| key.contains(':') && !key.contains('"')) {
        ("put a key with a colon in double quotes, as in `\"author:mod\" = \"^1\"`", |line| {
            let key = line.split_once('=')?.0.trim();
            Some(("add quotes around the key", line.replacen(key, &Key::new(key).display_repr(), 1)))
        })
    } else if message.contains("must be quoted") {
        ("put text in double quotes, and write `true` and `false` in lower case", bare_value)
    } else {
        (GENERAL_HELP, bare_value)
    }
}

fn bare_value(line: &str) -> Option<(&'static str, String)> {
    let (key, rest) = line.split_once('=')?;
    let typed = rest.split('#').next()?.trim();
    let is_text = typed.starts_with(char::is_alphabetic) || typed.matches('.').count() > 1;
    let (title, value) = match typed.to_lowercase().parse::<bool>() {
        Ok(flag) => ("change the value to lower case", Value::from(flag)),
        Err(_) if is_text && !typed.contains(['"', '\'', '[', '{', ',']) => {
            ("add quotes around the value", typed.into())
        }
        Err(_) => return None,
    };
    Some((title, format!("{key}={}", rest.replacen(typed, &value.to_string(), 1))))
}

/// The guess for the line at that offset, if it is TOML by itself or as a member of a list.
fn fix(text: &Text, offset: usize, guess: Guess) -> Option<Fix> {
    let (before, after) = text.as_str().split_at(offset);
    let start = offset - before.rsplit('\n').next()?.trim_start_matches('\u{feff}').len();
    let line = &text.as_str()[start..offset + after.split(['\r', '\n']).next()?.len()];
    let (title, new) = Some(line).filter(|line| line.len() <= LONGEST_LINE).and_then(guess)?;
    let parses = |text: &str| toml::de::DeTable::parse(text).is_ok();
    let is_valid = parses(&new) || parses(&format!("list = [\n{new}\n]")) || parses(&format!("{new}\n]"));
    (new != line && is_valid)
        .then(|| Fix::suggested(title, [Edit::replace(text.file(), start..start + line.len(), new)]))
}
