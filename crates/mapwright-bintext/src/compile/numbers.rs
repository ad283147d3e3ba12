//! Integers and floats, and the ways in which people write them otherwise.

use mapwright_container::prop::Kind;

use super::fault::{Fault, Trust, shown};
use super::parser::{Parser, Step};
use super::strings::closing_quote;
use crate::codes::{TEXT_AMBIGUOUS, TEXT_VALUE};
use crate::print::QUIET_NAN;

const FLOAT_FORM: &str = "write a number such as `1`, `-0.5` or `1.5e-3`";

impl<'t> Parser<'t> {
    /// The word of a bool or a number, or a string that stands in its place.
    #[inline(always)]
    pub(super) fn scalar(&mut self, wanted: &str, help: &str) -> Step<&'t str> {
        let start = self.at;
        if self.word().is_empty() && matches!(self.peek(), Some(b'"' | b'\'')) {
            self.at += closing_quote(self.rest()).map_or(0, |end| end + 1);
        }
        // A word before a colon starts a field, so a brace is missing rather than the number wrong.
        if self.at == start || self.peek() == Some(b':') {
            self.at = start;
            return Err(self.expected(wanted, help));
        }
        Ok(&self.text[start..self.at])
    }

    #[inline(always)]
    pub(super) fn float(&mut self, is_alone: bool) -> Step<f32> {
        let word = self.scalar("a number", FLOAT_FORM)?;
        if is_alone && self.peek() == Some(b',') && self.comma_in_number(word, Kind::F32) {
            return Ok(0.0);
        }
        Ok(parse_float(word).unwrap_or_else(|| {
            self.tell(self.not_a_float(word));
            0.0
        }))
    }

    #[cold]
    fn not_a_float(&self, word: &str) -> Fault {
        let fault = |problem: &str, help: &str| {
            Fault::new(&TEXT_VALUE, self.behind(word), format!("{} {problem}", shown(word)), help)
        };
        let plain = plain(word);
        match (parse_float(&plain), plain.parse::<f32>()) {
            (Some(_), _) => fault("is not written as an f32", FLOAT_FORM).meant(Trust::Certain, &plain),
            (None, Ok(0.0)) => fault("is too small for an f32, and would be 0", "the least above 0 is 1e-45")
                .meant(Trust::Guess, "0"),
            (None, Ok(_)) => {
                fault("is too large for an f32", "the greatest is 3.4028235e38; infinity is `inf`")
            }
            (None, Err(_)) => fault("is not a number", FLOAT_FORM),
        }
    }

    /// A number within the range of `kind`.
    #[inline]
    pub(super) fn integer(&mut self, kind: Kind, is_alone: bool) -> Step<i128> {
        let word = self.scalar("a whole number", "write it in digits")?;
        if is_alone && self.peek() == Some(b',') && self.comma_in_number(word, kind) {
            return Ok(0);
        }
        let value = word.parse().ok().filter(|_| !word.starts_with('+'));
        Ok(value.filter(|value| kind.range().is_some_and(|range| range.contains(value))).unwrap_or_else(
            || {
                self.tell(self.not_an_integer(word, kind));
                0
            },
        ))
    }

    #[cold]
    fn not_an_integer(&self, word: &str, kind: Kind) -> Fault {
        let (name, range) = (kind.name(), kind.range().unwrap_or(0..=0));
        let help = format!("the type {name} holds whole numbers from {} to {}", range.start(), range.end());
        let fault = |problem: &str| {
            Fault::new(&TEXT_VALUE, self.behind(word), format!("{} {problem}", shown(word)), &help)
        };
        let plain = plain(word);
        let whole = plain.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
        let value = match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
            Some(digits) => u64::from_str_radix(digits, 16).map(i128::from),
            None => whole.map_or(plain.as_str(), |(whole, _)| whole).parse(),
        };
        match (value, plain.parse::<f64>()) {
            (Ok(value), _) if range.contains(&value) => {
                fault("is not written in plain digits").meant(Trust::Certain, &value.to_string())
            }
            (Err(_), Ok(number)) if number.fract() != 0.0 => {
                fault(&format!("is not a whole number, as {name} needs"))
            }
            (Err(_), Ok(number)) if range.contains(&(number as i128)) => {
                fault("is not written in plain digits")
            }
            (Ok(_), _) | (_, Ok(_)) => fault(&format!("does not fit in the type {name}")),
            (Err(_), Err(_)) => fault("is not a number"),
        }
    }

    /// Tells of `1,5` or `1,000` where only one number can stand, and reads all of it. `word` is its first part.
    #[cold]
    fn comma_in_number(&mut self, word: &str, kind: Kind) -> bool {
        let (start, comma) = (self.at - word.len(), self.at);
        self.at += 1;
        let digits = self.word();
        // In a map, the next key may follow a comma.
        let is_key = self.rest().trim_start_matches([' ', '\t']).starts_with('=');
        if !is_digits(word.trim_start_matches('-')) || !is_digits(digits) || is_key {
            self.at = comma;
            return false;
        }
        let message = format!("{} has a comma in it", shown(&self.text[start..self.at]));
        let fault = |help| Fault::new(&TEXT_VALUE, start..self.at, message, help);
        // Three digits may be thousands.
        let is_thousands = digits.len() == 3 && word.trim_start_matches('-') != "0";
        self.tell(match (kind, is_thousands) {
            (Kind::F32, _) => {
                let trust = if is_thousands { Trust::Guess } else { Trust::Certain };
                fault("decimals follow a point").meant(trust, &format!("{word}.{digits}"))
            }
            (_, true) => fault("write only the digits").meant(Trust::Guess, &format!("{word}{digits}")),
            (_, false) => fault("this type holds only whole numbers"),
        });
        true
    }

    /// Warns of a line such as `0,5` in a list of floats, where it is two items. The first, at `start`, is read.
    #[inline]
    pub(super) fn doubt_comma(&mut self, start: usize) {
        if self.peek() != Some(b',') || !self.text[..start].trim_end_matches([' ', '\t']).ends_with('\n') {
            return;
        }
        let (whole, digits) = (&self.text[start..self.at], &self.rest_of_line()[1..]);
        if is_digits(whole.trim_start_matches('-')) && is_digits(digits) {
            let at = start..self.at + 1 + digits.len();
            let message = format!("{} is two items of the list", shown(&self.text[at.clone()]));
            let help = "decimals follow a point; for two items, put a space after the comma";
            self.tell(
                Fault::new(&TEXT_AMBIGUOUS, at, message, help)
                    .meant(Trust::Guess, &format!("{whole}.{digits}")),
            );
        }
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The word without what other languages and word processors add to a number.
fn plain(word: &str) -> String {
    let bare = word.trim_matches(['"', '\'']).replace(['\u{2212}', '\u{2013}'], "-").replace('_', "");
    let bare = bare.strip_prefix('+').unwrap_or(&bare);
    let unsuffixed = bare.strip_suffix(['f', 'F', 'd', 'u', 'U']);
    unsuffixed
        .filter(|rest| rest.ends_with(|last: char| last.is_ascii_digit() || last == '.'))
        .unwrap_or(bare)
        .to_owned()
}

/// The float, unless the word is none or storing it would make it infinite or zero.
#[inline(always)]
fn parse_float(word: &str) -> Option<f32> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let sign = u32::from(digits.len() < word.len()) << 31;
    let size = match digits.as_bytes() {
        [digit @ b'0'..=b'9'] => f32::from(digit - b'0'),
        [b'0'..=b'9' | b'.', ..] => digits.parse().ok().filter(|size: &f32| {
            let is_zero = || digits.bytes().take_while(|byte| byte | 0x20 != b'e').all(|byte| byte <= b'0');
            size.is_finite() && (*size != 0.0 || is_zero())
        })?,
        _ => return not_finite(digits).map(|bits| f32::from_bits(sign | bits)),
    };
    Some(f32::from_bits(sign | size.to_bits()))
}

/// The bits of `inf`, `nan`, or `nan(0x1)` with its payload. `nan(ind)` is how ritobin prints one on Windows.
#[cold]
fn not_finite(word: &str) -> Option<u32> {
    const INFINITY: u32 = f32::INFINITY.to_bits();
    match word.to_ascii_lowercase().as_str() {
        "inf" | "infinity" => Some(INFINITY),
        "nan" | "nan(ind)" => Some(QUIET_NAN),
        other => {
            let payload = u32::from_str_radix(other.strip_prefix("nan(0x")?.strip_suffix(')')?, 16).ok()?;
            (1..1 << 23).contains(&payload).then_some(INFINITY | payload)
        }
    }
}
