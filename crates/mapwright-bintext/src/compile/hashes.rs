//! Names, and hashes in digits or as the strings that they are of.

use std::borrow::Cow;

use mapwright_container::prop::Data;
use mapwright_container::{NameHash, PathHash};

use super::fault::{Fault, Trust, shown};
use super::hashers::Hasher;
use super::parser::{Parser, Step};
use super::strings::CURLY;
use crate::codes::{TEXT_AMBIGUOUS, TEXT_SYNTAX, TEXT_VALUE};

const HASH_FORM: &str = "write a name in quotes, or a hash such as `0x1a2b3c4d`";

/// Whether a field or a class can be written so.
#[inline(always)]
pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether it is `0x` and hexadecimal digits.
#[inline(always)]
pub(crate) fn is_hex(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0', b'x' | b'X', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit))
}

enum Written<'t> {
    Text(Cow<'t, str>),
    Hex(&'t str),
}

impl<'t> Parser<'t> {
    /// The name of a field or a class.
    #[inline(always)]
    pub(super) fn id(&mut self, wanted: &str, help: &str) -> Step<NameHash> {
        match self.word() {
            word if is_name(word) => Ok(NameHash::of(word)),
            word if is_hex(word) => Ok(NameHash(self.hex(word, 8, wanted) as u32)),
            word => {
                self.at -= word.len();
                Err(self.expected(wanted, help))
            }
        }
    }

    pub(super) fn name_hash(&mut self, wanted: &str) -> Step<NameHash> {
        Ok(match self.written_hash(wanted)? {
            Written::Text(text) => NameHash::of(&text),
            Written::Hex(word) => NameHash(self.hex(word, 8, wanted) as u32),
        })
    }

    pub(super) fn path_hash(&mut self) -> Step<PathHash> {
        Ok(match self.written_hash("a file")? {
            Written::Text(text) => PathHash::of(&text),
            Written::Hex(word) => PathHash(self.hex(word, 16, "a file")),
        })
    }

    /// A value of the type `hash`. Unless its type says how wide it is, it takes 8 bytes if it has 16 digits.
    pub(super) fn hash(&mut self) -> Step<Data<'static>> {
        let (start, Hasher { is_wide, function }) = (self.at, self.hashers[1]);
        let written = self.written_hash("a hash")?;
        let is_wide = is_wide.unwrap_or(matches!(written, Written::Hex(word) if word.len() == 18));
        let hash = match (written, function) {
            (Written::Hex(word), _) => self.hex(word, if is_wide { 16 } else { 8 }, "a hash"),
            (Written::Text(text), Some(function)) => function(&text),
            (Written::Text(_), None) => {
                let message = "the type of this hash names no function to hash a string with";
                return Err(self.fail(Fault::new(&TEXT_VALUE, start..self.at, message, "write its digits")));
            }
        };
        Ok(if is_wide { Data::WideHash(hash) } else { Data::Hash(NameHash(hash as u32)) })
    }

    /// The value of a word that is `0x` and digits, of which at most `most` may count.
    fn hex(&mut self, word: &str, most: usize, what: &str) -> u64 {
        let digits = word[2..].trim_start_matches('0');
        if digits.len() > most {
            let message = format!("{} has {} digits, and {what} has {most}", shown(word), word.len() - 2);
            self.tell(Fault::new(
                &TEXT_VALUE,
                self.behind(word),
                message,
                "copy the hash again: cutting it would make it another",
            ));
        }
        u64::from_str_radix(digits, 16).unwrap_or(0)
    }

    fn written_hash(&mut self, wanted: &str) -> Step<Written<'t>> {
        let start = self.at;
        if matches!(self.peek(), Some(b'"' | b'\'')) || self.rest().starts_with(CURLY) {
            let text = self.string()?;
            if is_hex(&text) && matches!(text.len(), 10 | 18) {
                let message = format!("{} is in quotes, so it is hashed again as a name", shown(&text));
                let fault =
                    Fault::new(&TEXT_AMBIGUOUS, start..self.at, message, "a hash stands without quotes");
                self.tell(fault.meant(Trust::Guess, &text));
            }
            return Ok(Written::Text(text));
        }
        match self.word() {
            word if is_hex(word) => Ok(Written::Hex(word)),
            word => self.not_a_hash(word, wanted).map(|()| Written::Hex("0x0")),
        }
    }

    #[cold]
    fn not_a_hash(&mut self, word: &str, wanted: &str) -> Step {
        let after = self.rest().trim_start_matches([' ', '\t']);
        if word.is_empty() || after.starts_with([':', '{', '"', '\'']) {
            self.at -= word.len();
            return Err(self.expected(wanted, HASH_FORM));
        }
        let fault = |code, problem| {
            Fault::new(code, self.behind(word), format!("{} {problem}", shown(word)), HASH_FORM)
        };
        let prefixed = format!("0x{word}");
        self.tell(if word.starts_with("0x") || word.starts_with("0X") {
            fault(&TEXT_VALUE, "is not a hash, whose digits are 0 to 9 and a to f")
        } else if matches!(word, "0" | "null") {
            fault(&TEXT_VALUE, "is not a hash").meant(Trust::Certain, "0x0")
        } else if is_hex(&prefixed) && matches!(word.len(), 8 | 16) {
            fault(&TEXT_VALUE, "lacks the `0x` of a hash").meant(Trust::Guess, &prefixed)
        } else {
            fault(&TEXT_SYNTAX, "is not in quotes")
                .meant(Trust::Guess, &format!("\"{}\"", word.replace('\\', "/")))
        });
        Ok(())
    }
}
