//! Strings and their escapes.

use std::borrow::Cow;
use std::ops::Range;

use super::fault::{Fault, Trust, shown};
use super::parser::{Parser, Step};
use crate::codes::{TEXT_AMBIGUOUS, TEXT_SYNTAX, TEXT_VALUE};

/// What word processors and chat programs make of quotes.
pub(super) const CURLY: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// Where the string that `text` starts with has its closing quote, unless its line ends first.
#[inline]
pub(super) fn closing_quote(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    let quote = *bytes.first()?;
    loop {
        at += bytes.get(at..)?.iter().position(|&byte| byte == quote || byte == b'\\' || byte == b'\n')?;
        match bytes[at..] {
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', ..] => at += 2,
            [b'\n', ..] => return None,
            _ => return Some(at),
        }
    }
}

impl<'t> Parser<'t> {
    /// A string that the bin is to hold, rather than its hash.
    #[inline]
    pub(super) fn stored_string(&mut self) -> Step<Cow<'t, str>> {
        let start = self.at;
        let text = self.string()?;
        if text.len() > usize::from(u16::MAX) {
            let message = format!("this string has {} bytes, and a bin holds at most 65,535", text.len());
            self.tell(Fault::new(&TEXT_VALUE, start..self.at, message, "shorten it"));
        }
        Ok(text)
    }

    #[inline]
    pub(super) fn string(&mut self) -> Step<Cow<'t, str>> {
        let rest = self.rest();
        let Some(end) = matches!(self.peek(), Some(b'"' | b'\'')).then(|| closing_quote(rest)).flatten()
        else {
            return self.misquoted().map(Cow::Borrowed);
        };
        let inside = self.at + 1..self.at + end;
        self.at += end + 1;
        // Without an early exit this is checked many bytes at a time.
        let is_plain =
            rest[1..end].bytes().fold(true, |plain, byte| plain & (byte >= b' ') & (byte != b'\\'));
        Ok(if is_plain { Cow::Borrowed(&rest[1..end]) } else { Cow::Owned(self.unescape(inside)) })
    }

    #[cold]
    fn unescape(&mut self, inside: Range<usize>) -> String {
        let written = &self.text[inside.clone()];
        let (mut text, mut rest, mut first_control) = (String::new(), written, None);
        while let Some(skip) = rest.find(|letter| letter < ' ' || letter == '\\') {
            text.push_str(&rest[..skip]);
            rest = &rest[skip..];
            let at = inside.end - rest.len();
            let Some((letter, len)) = escape(rest) else {
                self.tell(self.bad_escape(at, inside));
                return text;
            };
            if len == 2 && letter < ' ' && !rest[1..].starts_with('\n') {
                first_control.get_or_insert(at..at + 2);
            }
            text.push(letter);
            rest = &rest[len..];
        }
        if let Some(at) = first_control.filter(|_| is_like_path(written)) {
            let message = format!(
                "{} in this path is a control character, not the start of a name",
                shown(&self.text[at.clone()])
            );
            let fault = Fault::new(&TEXT_AMBIGUOUS, at, message, SLASHES);
            self.tell(fault.fix(Trust::Guess, "use forward slashes", [(inside, with_slashes(written))]));
        }
        text + rest
    }

    fn bad_escape(&self, at: usize, inside: Range<usize>) -> Fault {
        let (written, rest) = (&self.text[inside.clone()], &self.text[at..inside.end]);
        if let [control @ ..b' ', ..] = rest.as_bytes() {
            let message = format!("this string holds the control character U+{control:04X}");
            let fault = Fault::new(&TEXT_SYNTAX, at..at + 1, message, "remove it, or write it as an escape");
            return fault.meant(Trust::Guess, &format!("\\x{control:02x}"));
        }
        let pair = &rest[..rest.ceil_char_boundary(2)];
        let fault = |problem: &str, help| {
            Fault::new(&TEXT_SYNTAX, at..at + pair.len(), format!("{} {problem}", shown(pair)), help)
        };
        match pair {
            _ if is_like_path(written) => fault("is not an escape", SLASHES).fix(
                Trust::Certain,
                "use forward slashes",
                [(inside, with_slashes(written))],
            ),
            "\\x" => fault("needs two hexadecimal digits", BACKSLASH),
            "\\u" => fault("needs four hexadecimal digits, and a surrogate needs its other half", BACKSLASH),
            _ => fault("is not an escape", BACKSLASH).fix(
                Trust::Guess,
                "use forward slashes",
                [(inside, with_slashes(written))],
            ),
        }
    }

    /// Reads what was probably meant as a string, but has no straight quote at one end or both.
    #[cold]
    fn misquoted(&mut self) -> Step<&'t str> {
        let (start, line) = (self.at, self.rest_of_line());
        let is_quote = |letter| CURLY.contains(&letter) || letter == '"' || letter == '\'';
        let opener = line.chars().next().filter(|first| is_quote(*first)).map_or(0, char::len_utf8);
        let closer = line[opener..].char_indices().find(|(at, letter)| {
            let after = line[opener + at + letter.len_utf8()..].trim_ascii_start();
            is_quote(*letter) && (after.is_empty() || after.starts_with([',', '}', '=', '#']))
        });
        let (end, after) = match closer {
            Some((at, quote)) => (opener + at, opener + at + quote.len_utf8()),
            None => {
                let end = line[..line.find(['=', ',', '{', '}', '#']).unwrap_or(line.len())].trim_end().len();
                (end, end)
            }
        };
        let inside = &line[opener..end];
        if opener == 0
            && (inside.is_empty()
                || inside.contains([':', '='])
                || line[after..].trim_start().starts_with('{'))
        {
            return Err(self.expected("a string", "write it in quotes; an empty one is `\"\"`"));
        }
        self.at += after;
        let is_curly = line.starts_with(CURLY) || line[..after].ends_with(CURLY);
        let (message, help) = match (opener, closer) {
            _ if is_curly => {
                ("this string has curly quotes", "they come from a word processor or a chat: type `\"`")
            }
            (0, None) => ("this string is not in quotes", "put `\"` before and after it"),
            (0, Some(_)) => ("this string has no opening quote", "put `\"` before it"),
            _ if inside.ends_with('\\') => {
                ("this string is not closed: `\\\"` is a quote within it", SLASHES)
            }
            _ => ("this string is not closed on its line", "end it with the quote that it starts with"),
        };
        let trust = if is_curly && opener > 0 && closer.is_some() { Trust::Certain } else { Trust::Guess };
        let inside_meant = if is_like_path(inside) || inside.ends_with('\\') {
            with_slashes(inside)
        } else {
            inside.to_owned()
        };
        let fault = Fault::new(&TEXT_SYNTAX, start..self.at, message, help);
        self.tell(fault.fix(
            trust,
            "put it in straight quotes",
            [(start..self.at, format!("\"{inside_meant}\""))],
        ));
        Ok(inside)
    }
}

const SLASHES: &str = "the game's paths have `/` between their parts";
const BACKSLASH: &str = "write `/` between the parts of a path, or `\\\\` for a backslash";

/// The letter of the escape that `text` starts with, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let number = |range: Range<usize>| {
        let digits =
            text.get(range).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let letter = match text.strip_prefix('\\')?.as_bytes() {
        [b'x', ..] => return Some((char::from(number(2..4)? as u8), 4)),
        [b'u', ..] => {
            let second = number(8..12).filter(|_| text.get(6..8) == Some("\\u"));
            let letter = char::decode_utf16([number(2..6)?].into_iter().chain(second)).next()?.ok()?;
            return Some((letter, 6 * letter.len_utf16()));
        }
        // A file gives the same bin whatever its line ends.
        [b'\r', b'\n', ..] => return Some(('\n', 3)),
        [b'n' | b'\n', ..] => '\n',
        [b'a', ..] => '\x07',
        [b'b', ..] => '\x08',
        [b'f', ..] => '\x0c',
        [b'r', ..] => '\r',
        [b't', ..] => '\t',
        [same @ (b'\\' | b'\'' | b'"'), ..] => char::from(*same),
        _ => return None,
    };
    Some((letter, 2))
}

/// Whether the inside of a string starts in one of the game's folders, or ends as a file's name does.
fn is_like_path(written: &str) -> bool {
    let first = written.split(['/', '\\']).next().unwrap_or_default();
    let has_root = ["assets", "data", "maps", "shaders", "characters"]
        .iter()
        .any(|root| root.eq_ignore_ascii_case(first));
    let has_ending = written.rsplit_once('.').is_some_and(|(_, ending)| {
        (3..=13).contains(&ending.len())
            && ending.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
    });
    (has_root || has_ending) && !written.contains("\\\"")
}

fn with_slashes(written: &str) -> String {
    written.replace("\\\\", "/").replace('\\', "/")
}
