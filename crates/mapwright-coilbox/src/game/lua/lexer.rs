//! Lua 5.1's tokens. The text is bytes, since Lua knows no encoding.

use std::ops::Range;

use super::Fault;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A name or a keyword.
    Word(&'a [u8]),
    Text(String),
    Number(f64),
    /// Punctuation, or the first character of an operator. `==` is `~`, to keep it apart from `=`.
    Sign(u8),
    End,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(bytes: &'a [u8], start: usize) -> Self {
        Self { bytes, at: start }
    }

    pub(super) fn next(&mut self) -> Result<(Token<'a>, Range<usize>), Fault> {
        self.skip_blanks()?;
        let start = self.at;
        let token = match *self.rest() {
            [] => Token::End,
            [quote @ (b'"' | b'\''), ..] => Token::Text(self.quoted(quote)?),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Token::Number(self.number()?),
            [first, ..] if is_word(first) => Token::Word(self.take_while(is_word)),
            [b'=' | b'~' | b'<' | b'>', b'=', ..] => self.sign(b'~', 2),
            [b'.', b'.', ..] => self.sign(b'.', 2),
            [first, ..] => match self.long_bracket()? {
                Some(text) => Token::Text(String::from_utf8_lossy(text).into_owned()),
                None if b"+-*/%^#<>=(){}[];:,.".contains(&first) => self.sign(first, 1),
                None => return Err(Fault::Syntax(start..start + 1, "this character means nothing in Lua")),
            },
        };
        Ok((token, start..self.at))
    }

    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    fn sign(&mut self, sign: u8, len: usize) -> Token<'a> {
        self.at += len;
        Token::Sign(sign)
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let len = rest.iter().take_while(|&&byte| belongs(byte)).count();
        self.at += len;
        &rest[..len]
    }

    fn skip_blanks(&mut self) -> Result<(), Fault> {
        loop {
            self.take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
            if !self.rest().starts_with(b"--") {
                return Ok(());
            }
            self.at += 2;
            if self.long_bracket()?.is_none() {
                self.take_while(|byte| !matches!(byte, b'\n' | b'\r'));
            }
        }
    }

    /// What stands between `[==[` and `]==]`, if such a bracket opens here.
    fn long_bracket(&mut self) -> Result<Option<&'a [u8]>, Fault> {
        let level_of = |bytes: &[u8], bracket: u8| {
            let signs = bytes.strip_prefix(&[bracket])?;
            let level = signs.iter().take_while(|&&byte| byte == b'=').count();
            (signs.get(level) == Some(&bracket)).then_some(level)
        };
        let Some(level) = level_of(self.rest(), b'[') else { return Ok(None) };
        let (width, body) = (level + 2, &self.rest()[level + 2..]);
        let end = (0..body.len()).find(|&at| level_of(&body[at..], b']') == Some(level));
        let end = end.ok_or(Fault::Syntax(self.at..self.at + width, "this bracket is never closed"))?;
        self.at += end + 2 * width;
        let text = &body[..end];
        Ok(Some(text.strip_prefix(b"\r\n").or(text.strip_prefix(b"\n")).unwrap_or(text)))
    }

    fn number(&mut self) -> Result<f64, Fault> {
        let start = self.at;
        let digits = self.take_while(|byte| is_word(byte) || byte == b'.');
        let is_hex = matches!(digits, [b'0', b'x' | b'X', ..]);
        if !is_hex && matches!((digits, self.rest()), ([.., b'e' | b'E'], [b'+' | b'-', ..])) {
            self.at += 1;
            self.take_while(is_word);
        }
        let text = String::from_utf8_lossy(&self.bytes[start..self.at]);
        let number = match is_hex {
            true => u64::from_str_radix(&text[2..], 16).ok().map(|whole| whole as f64),
            false => text.parse().ok(),
        };
        number.ok_or(Fault::Syntax(start..self.at, "this is not a number, and text needs quotes"))
    }

    fn quoted(&mut self, quote: u8) -> Result<String, Fault> {
        let (start, mut text) = (self.at, Vec::new());
        self.at += 1;
        loop {
            text.extend(self.take_while(|byte| ![quote, b'\\', b'\n', b'\r'].contains(&byte)));
            match self.rest() {
                [b'\\', _, ..] => text.push(self.escape()?),
                [end, ..] if *end == quote => break,
                _ => return Err(Fault::Syntax(start..self.at, "this text has no closing quote on its line")),
            }
        }
        self.at += 1;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// Reads a backslash and at least the one byte after it.
    fn escape(&mut self) -> Result<u8, Fault> {
        let (start, after) = (self.at, &self.rest()[1..]);
        let digits = after.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
        let (code, len) = match *after {
            [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => (10, 2),
            [b'\r', ..] => (10, 1),
            _ if digits > 0 => {
                (after[..digits].iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0')), digits)
            }
            // These letters stand for the characters 7 to 13.
            _ => (
                b"abtnvfr".iter().position(|&letter| letter == after[0]).map_or(after[0].into(), |at| at + 7),
                1,
            ),
        };
        self.at += 1 + len;
        u8::try_from(code).map_err(|_| Fault::Syntax(start..self.at, "this escape is above 255"))
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
