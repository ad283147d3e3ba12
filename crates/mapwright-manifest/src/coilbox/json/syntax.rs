//! Names the true cause when a file is not JSON.

use std::ops::Range;

use mapwright_core::json::{self, Raw, SPACE, SyntaxError};
use mapwright_diagnostic::{Code, Finding};

use super::encoding::SAVE_AS_UTF8;
use super::{Input, Object, Patch};

const OTHER_QUOTES: [char; 8] = ['\'', '“', '”', '„', '‘', '’', '«', '»'];

/// Why a text is not JSON.
pub(crate) struct Malformed {
    pub(crate) span: Range<usize>,
    /// Follows the file's name in a message.
    pub(crate) problem: String,
    pub(crate) help: &'static str,
    pub(crate) patch: Option<Box<Patch>>,
}

impl Malformed {
    pub(crate) fn finding(self, code: &Code, input: &Input<'_>) -> Finding {
        let place = input.place(self.span);
        let message = format!("{} {}", place.file, self.problem);
        let fix = self.patch.and_then(|patch| input.fix(*patch));
        Finding::new(code, place, message).with_help(self.help).with_fixes(fix)
    }
}

/// The object that the whole text holds.
pub(crate) fn root_object<'a>(input: &'a Input<'a>) -> Result<Object<'a>, Malformed> {
    // Opening checks the syntax too, so only a text that fails needs a second pass, to say why.
    if let Some(object) = Object::open(input.node_at(0..input.text().len())) {
        return Ok(object);
    }
    let root = input.root()?;
    root.object().ok_or_else(|| Malformed {
        span: root.span(),
        problem: format!("must hold one JSON object, but holds {}", root.describe()),
        help: "put its keys between { and }",
        patch: None,
    })
}

/// What is wrong, the help, and a patch.
type Cause<'a> = (&'a str, &'static str, Option<Patch>);

pub(super) fn explain(text: &str, error: &SyntaxError) -> Malformed {
    let (at, end) = (error.offset, text.trim_end_matches(SPACE).len());
    let before = text[..at].trim_end_matches(SPACE);
    let (span, (cause, help, patch)) = if end == 0 {
        (0..0, ("it is empty", "write a JSON object in it", None))
    } else if error.is_eof {
        (end..end, ("it ends too early", "close each open {, [ and \", or copy the whole file again", None))
    } else if before.ends_with(',') && text[at..].starts_with([']', '}']) {
        let comma = before.len() - 1;
        let patch = remove_trailing_commas(text, comma);
        (comma..comma + 1, ("a comma follows the last entry", "remove this comma", Some(patch)))
    } else {
        let help = "look for a missing or extra comma, quote or bracket here or just before";
        (at..at + 1, common_mistake(text, at, &error.reason).unwrap_or((&error.reason, help, None)))
    };
    Malformed { span, problem: format!("is not JSON: {cause}"), help, patch: patch.map(Box::new) }
}

fn common_mistake(text: &str, at: usize, reason: &str) -> Option<Cause<'static>> {
    let rest = &text[at..];
    let first = rest.chars().next()?;
    let splice = |title: &str, bytes, new: &str| Some(Patch::new(title, [(bytes, new.into())]));
    let here = at..at + first.len_utf8();
    Some(match first {
        _ if reason.starts_with("control character") => (
            "a quoted text holds a line break, a tab or another control character",
            "close the quotes, or write \\n for a line break and \\t for a tab",
            None,
        ),
        _ if reason.starts_with("invalid escape") => (
            "a backslash starts no known escape",
            "write paths with /, and a backslash itself as \\\\",
            bad_backslash(text, at).and_then(|at| splice("change the backslash to /", at..at + 1, "/")),
        ),
        '\u{feff}' => (
            "it has a byte order mark, which editors do not show",
            SAVE_AS_UTF8,
            splice("remove the byte order mark", here, "").map(Patch::certain),
        ),
        '/' | '#' if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("# ") => (
            "it has a comment",
            "remove it, or keep the remark under a key of your own, such as \"note\"",
            comment(text, at).and_then(|bytes| splice("remove the comment", bytes, "")),
        ),
        '\'' => ("it has single quotes", "use double quotes (\")", requote(at, rest)),
        quote if OTHER_QUOTES.contains(&quote) => (
            "it has curly quotes",
            "use straight double quotes (\"), and an editor for plain text",
            requote(at, rest),
        ),
        '`' => (
            "it has a Markdown code fence",
            "remove the lines of backticks",
            (rest.split_inclusive('\n').next().filter(|line| !line.contains(['{', '}'])))
                .and_then(|line| splice("remove the line of backticks", at..at + line.len(), "")),
        ),
        space if space.is_whitespace() && !SPACE.contains(&space) || space == '\u{200b}' => (
            "it has a no-break or other unusual space",
            "replace it with an ordinary space",
            splice("replace the unusual space with an ordinary one", here, " ").map(Patch::certain),
        ),
        _ if reason.starts_with("trailing characters") => (
            "text follows the end of its value",
            "remove that text, or a } that closes the object too early",
            None,
        ),
        '"' | '{' | '[' if reason.starts_with("expected `,`") => {
            let end = text[..at].trim_end_matches(SPACE).len();
            let help = "put a comma between this entry and the one before";
            ("a comma is missing", help, splice("add a comma", end..end, ","))
        }
        letter if letter.is_alphabetic() && reason.starts_with("key must") => {
            ("a key has no quotes", "put the key in double quotes", quote_word(text, at, true))
        }
        letter if letter == '#' || letter.is_alphabetic() && !reason.starts_with("expected `") => (
            "a word has no quotes",
            "put text in double quotes, and write true, false and null in lower case",
            quote_word(text, at, false),
        ),
        _ => return None,
    })
}

/// Removes every trailing comma if that makes the text JSON, and else only the `first`.
fn remove_trailing_commas(text: &str, first: usize) -> Patch {
    let (mut commas, mut is_quoted, mut is_escaped) = (Vec::new(), false, false);
    let mut fixed = text.as_bytes().to_vec();
    for (at, byte) in text.bytes().enumerate().skip(first) {
        if byte == b'"' && !is_escaped {
            is_quoted = !is_quoted;
        } else if byte == b','
            && !is_quoted
            && text[at + 1..].trim_start_matches(SPACE).starts_with([']', '}'])
        {
            commas.push(at);
            fixed[at] = b' ';
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    if !str::from_utf8(&fixed).is_ok_and(|fixed| Raw::parse(fixed).is_ok()) {
        commas.truncate(1);
    }
    let title = if commas.len() > 1 { "remove the trailing commas" } else { "remove the trailing comma" };
    Patch::new(title, commas.into_iter().map(|at| (at..at + 1, String::new()))).certain()
}

/// The backslash of the escape that reading stopped in. A `\u` is read to its fourth digit first.
fn bad_backslash(text: &str, at: usize) -> Option<usize> {
    let starts =
        |back: usize, escape| at.checked_sub(back).filter(|&at| text.as_bytes()[at..].starts_with(escape));
    starts(5, b"\\u").or_else(|| starts(1, b"\\"))
}

/// The bytes of the comment at `at` with the blanks before it, or of its whole line if it stands alone.
fn comment(text: &str, at: usize) -> Option<Range<usize>> {
    let rest = &text[at..];
    let length = match rest.strip_prefix("/*") {
        Some(inside) => inside.find("*/")? + 4,
        None => rest.find(['\r', '\n']).unwrap_or(rest.len()),
    };
    let before = text[..at].trim_end_matches([' ', '\t']);
    let is_alone = before.is_empty() || before.ends_with('\n');
    let line_end = ["\r\n", "\n"].into_iter().find(|end| is_alone && rest[length..].starts_with(end));
    Some(before.len()..at + length + line_end.map_or(0, str::len))
}

/// Puts straight double quotes around the string that starts with another quote, at `at`.
fn requote(at: usize, rest: &str) -> Option<Patch> {
    let line = rest.lines().next()?;
    let open = line.chars().next()?.len_utf8();
    // An apostrophe is followed by more text, and a closing quote is not.
    let (close, quote) =
        line.match_indices(|c| c == '"' || OTHER_QUOTES.contains(&c)).find(|(close, quote)| {
            let after = line[close + quote.len()..].trim_start_matches(SPACE);
            *close > 0 && (after.is_empty() || after.starts_with([':', ',', ']', '}']))
        })?;
    let inside = &line[open..close];
    let string = Some(format!("\"{inside}\"")).filter(|string| Raw::parse(string).is_ok());
    let string = string.unwrap_or_else(|| json::string(&inside.replace("\\'", "'")));
    Some(Patch::new("change the quotes to straight double ones", [(at..at + close + quote.len(), string)]))
}

/// Quotes the bare key or value around `at`, or puts a literal in lower case.
fn quote_word(text: &str, at: usize, is_key: bool) -> Option<Patch> {
    // In a word that starts like `true` or `null`, reading stops at the first letter that differs.
    let start = text[..at].trim_end_matches(char::is_alphabetic).len();
    let end = text[start..].find([':', ',', '[', ']', '{', '}', '"', '\r', '\n'])?;
    let word = text[start..start + end].trim_end();
    let follows: &[char] = if is_key { &[':'] } else { &[',', ']', '}', '\r', '\n'] };
    let new = match word.to_ascii_lowercase() {
        literal if !is_key && ["true", "false", "null"].contains(&&*literal) => literal,
        _ => json::string(word),
    };
    let title = format!("change {word:.120} to {new:.120}");
    text[start + end..].starts_with(follows).then(|| Patch::new(title, [(start..start + word.len(), new)]))
}
