//! `hash[u64]` and the like, which is how `ltk_ritobin` gives the width and the function of a hash.

use mapwright_container::{NameHash, PathHash};
use xxhash_rust::xxh3::xxh3_64;

use super::parser::{Parser, Step};

const FORM: &str =
    "write `hash`, `hash[u32]`, `hash[u64]`, `hash[u32,fnv1a]`, `hash[u64,xxh64]` or `hash[u64,xxh3]`";

/// How the values of one type `hash` are made.
#[derive(Clone, Copy)]
pub(super) struct Hasher {
    /// Whether they take 8 bytes, unless their digits are to tell.
    pub(super) is_wide: Option<bool>,
    /// What hashes a string, if that is known.
    pub(super) function: Option<fn(&str) -> u64>,
}

impl Hasher {
    pub(super) const PLAIN: Self = Self { is_wide: None, function: Some(|text| NameHash::of(text).0.into()) };
}

impl Parser<'_> {
    /// Reads what follows the type's name `hash`.
    pub(super) fn hasher(&mut self) -> Step<Hasher> {
        if !self.eat(b'[') {
            return Ok(Hasher::PLAIN);
        }
        let start = self.at;
        let argument = |parser: &mut Self| {
            parser.blanks();
            let word = parser.word();
            parser.blanks();
            word
        };
        let width = argument(self);
        let name = self.eat(b',').then(|| argument(self));
        let function: Option<fn(&str) -> u64> = match (width, name, self.eat(b']')) {
            ("u32" | "u64", None, true) => None,
            ("u32", Some("fnv1a"), true) => Hasher::PLAIN.function,
            ("u64", Some("xxh64"), true) => Some(|text| PathHash::of(text).0),
            ("u64", Some("xxh3"), true) => Some(|text| xxh3_64(text.to_ascii_lowercase().as_bytes())),
            _ => {
                self.at = start;
                return Err(self.expected("the width and the function of a hash", FORM));
            }
        };
        Ok(Hasher { is_wide: Some(width == "u64"), function })
    }
}
