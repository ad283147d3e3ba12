//! Blanks, comments, words and marks.

use std::ops::Range;

use super::fault::{Fault, Trust, shown};
use super::parser::{Failed, Parser, Step};
use crate::codes::TEXT_SYNTAX;

/// Bytes of a line that are searched for what a fault probably meant.
pub(super) const LONGEST_LINE: usize = 1024;

/// The ASCII characters that a name, a number or a hash runs on through. Most are valid in none of them, but a
/// fault is best told of the whole word.
static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = b'!';
    while byte <= b'~' {
        table[byte as usize] =
            !matches!(byte, b',' | b';' | b':' | b'=' | b'#' | b'{' | b'}' | b'[' | b']' | b'"' | b'\'');
        byte += 1;
    }
    table
};

/// What web pages and chat programs put in the place of a space, or between letters.
fn is_odd_blank(letter: char) -> bool {
    !letter.is_ascii() && letter.is_whitespace() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

impl<'t> Parser<'t> {
    #[inline(always)]
    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    /// The rest of the line, without the blanks at its end.
    pub(super) fn rest_of_line(&self) -> &'t str {
        self.rest()[..self.rest().floor_char_boundary(LONGEST_LINE)]
            .split('\n')
            .next()
            .unwrap_or_default()
            .trim_end()
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        let is_there = self.peek() == Some(mark);
        self.at += usize::from(is_there);
        is_there
    }

    /// Skips blanks within the line.
    #[inline(always)]
    pub(super) fn blanks(&mut self) {
        loop {
            match self.peek() {
                Some(b' ' | b'\t' | b'\r') => self.at += 1,
                Some(0x80..) if self.odd_blanks() => {}
                _ => return,
            }
        }
    }

    #[cold]
    fn odd_blanks(&mut self) -> bool {
        let Some(first) = self.rest().chars().next().filter(|first| is_odd_blank(*first)) else {
            return false;
        };
        let (start, rest) = (self.at, self.rest());
        let run = &rest[..rest.find(|letter| letter != ' ' && !is_odd_blank(letter)).unwrap_or(rest.len())];
        self.at += run.len();
        let message =
            format!("this is the invisible character U+{:04X}, not a plain space", u32::from(first));
        let spaces: String = run.chars().filter(|letter| letter.is_whitespace()).map(|_| ' ').collect();
        let fault =
            Fault::new(&TEXT_SYNTAX, start..self.at, message, "it comes with pasted text: type a space");
        self.tell(fault.fix(Trust::Certain, "use plain spaces", [(start..self.at, spaces)]));
        true
    }

    /// Skips blanks, line ends and comments, and tells whether a line ended.
    #[inline(always)]
    pub(super) fn line_ends(&mut self) -> bool {
        let mut has_ended = false;
        loop {
            self.blanks();
            match self.peek() {
                Some(b'\n') => {
                    self.at += 1;
                    while self.text.as_bytes().get(self.at..self.at + 4) == Some(b"    ") {
                        self.at += 4;
                    }
                }
                Some(b'#') => self.comment(),
                Some(b'/') if self.rest().starts_with("//") => {
                    let at = self.at..self.at + 2;
                    let fault =
                        Fault::new(&TEXT_SYNTAX, at, "`//` starts no comment", "a comment starts with `#`");
                    self.tell(fault.meant(Trust::Certain, "#"));
                    self.comment();
                }
                _ => return has_ended,
            }
            has_ended = true;
        }
    }

    fn comment(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    /// The next name, number or hash, which is empty if none is there.
    #[inline(always)]
    pub(super) fn word(&mut self) -> &'t str {
        let start = self.at;
        loop {
            match self.peek() {
                Some(byte) if IN_WORD[usize::from(byte)] => self.at += 1,
                Some(0x80..) if self.odd_letter() => {}
                _ => return &self.text[start..self.at],
            }
        }
    }

    #[cold]
    fn odd_letter(&mut self) -> bool {
        let letter = self.rest().chars().next().filter(|letter| !is_odd_blank(*letter));
        self.at += letter.map_or(0, char::len_utf8);
        letter.is_some()
    }

    /// Where the word is that was just read.
    #[inline(always)]
    pub(super) fn behind(&self, word: &str) -> Range<usize> {
        self.at - word.len()..self.at
    }

    /// Reads the `:` or `=` that must come next, with the blanks around it.
    #[inline(always)]
    pub(super) fn mark(&mut self, mark: u8, help: &str) -> Step {
        let before = self.at;
        self.blanks();
        if !self.eat(mark) {
            self.other_mark(char::from(mark), before, help)?;
        }
        self.blanks();
        Ok(())
    }

    #[cold]
    fn other_mark(&mut self, mark: char, before: usize, help: &str) -> Step {
        let fault = self.unexpected(&format!("`{mark}`"), help);
        let fault = match self.peek() {
            Some(b':' | b'=' | b';') => {
                self.at += 1;
                fault.meant(Trust::Certain, &mark.to_string())
            }
            // Only what is on the same line can be the rest of this item.
            Some(next) if self.at > before && !b"\n#,}".contains(&next) && mark == '=' => {
                fault.fix(Trust::Guess, "add `=`", [(before..before, " =")])
            }
            _ => return Err(self.fail(fault)),
        };
        self.tell(fault);
        Ok(())
    }

    /// The fault that `wanted` should come next, and does not.
    #[cold]
    pub(super) fn unexpected(&mut self, wanted: &str, help: &str) -> Fault {
        let start = self.at;
        let word = self.word();
        self.at = start;
        let (found, len) = match self.rest().chars().next() {
            None => ("the text ends".to_owned(), 0),
            Some('\n' | '#') => ("the line ends".to_owned(), 0),
            Some('"' | '\'') => ("this is a string".to_owned(), 1),
            Some(next) if next.is_control() => {
                (format!("this is the control character U+{:04X}", u32::from(next)), next.len_utf8())
            }
            Some(next) if word.is_empty() => (format!("this is `{next}`"), next.len_utf8()),
            Some(_) => (format!("this is {}", shown(word)), word.len()),
        };
        // The place of a line's end is behind its last word, with or without a carriage return.
        let start =
            if len == 0 { self.text[..start].trim_end_matches([' ', '\t', '\r']).len() } else { start };
        Fault::new(&TEXT_SYNTAX, start..start + len, format!("{wanted} should come here, but {found}"), help)
    }

    #[cold]
    pub(super) fn expected(&mut self, wanted: &str, help: &str) -> Failed {
        let fault = self.unexpected(wanted, help);
        self.fail(fault)
    }
}
