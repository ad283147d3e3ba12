//! Why a name matches no file, and which file was meant.

use std::collections::HashMap;

use mapwright_diagnostic::{Finding, Suggester, quote};
use mapwright_manifest::coilbox::opens_like_url;
use unicode_normalization::UnicodeNormalization;

use crate::{MANIFEST, edits};

/// The bytes of a name that no file system takes, so that nothing can look like it.
const TOO_LONG: usize = 4096;
/// The bytes of the longest name that is guessed from its stem, since every finding's fix holds a copy.
const LONGEST_GUESS: usize = 512;

/// Why a name matches no file, as far as can be told.
#[derive(Clone, Copy)]
pub(crate) enum Miss<'a> {
    Link,
    /// The only file whose name differs in nothing but spelling.
    Spelling(&'a str),
    Guess(&'a str),
    /// A file that may be meant, but whose name cannot be written in its place.
    Rename(&'a str),
    Unknown,
}

/// A folder's files, by the ways in which one is taken for another.
pub(super) struct Lookalikes<'a> {
    spellings: HashMap<String, Vec<&'a str>>,
    stems: HashMap<(String, Kind), &'a str>,
    kinds: HashMap<Kind, Vec<&'a str>>,
    suggester: Suggester,
}

/// What a file is for, going by its extension. A model is never suggested for a missing texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Image,
    Model,
    Buffer,
    Json,
    Other,
}

impl<'a> Lookalikes<'a> {
    pub(super) fn new(names: &'a [String]) -> Self {
        let (mut spellings, mut stems, mut kinds) = (HashMap::new(), HashMap::new(), HashMap::new());
        // The manifest is JSON, but never the scenario that was meant.
        for name in names.iter().map(String::as_str).filter(|name| *name != MANIFEST) {
            let spelling = loose(name);
            let kind = Kind::of(&spelling);
            for kind in [kind, Kind::Other].into_iter().filter(|_| name.len() <= LONGEST_GUESS) {
                stems.entry((stem(&spelling).to_owned(), kind)).or_insert(name);
            }
            kinds.entry(kind).or_insert_with(Vec::new).push(name);
            spellings.entry(spelling).or_insert_with(Vec::new).push(name);
        }
        Self { spellings, stems, kinds, suggester: Suggester::default() }
    }

    pub(super) fn explain(&mut self, name: &str) -> Miss<'a> {
        if name.len() > TOO_LONG {
            return Miss::Unknown;
        }
        let spelling = loose(name);
        let kind = Kind::of(&spelling);
        let miss = match self.spellings.get(&spelling).map(Vec::as_slice) {
            Some(&[only]) => Miss::Spelling(only),
            Some(&[first, ..]) => Miss::Guess(first),
            _ => (self.stems.get(&(stem(&spelling).to_owned(), kind)).copied())
                .or_else(|| self.suggester.closest(name, self.kinds.get(&kind)?.iter().copied()))
                .map_or(Miss::Unknown, Miss::Guess),
        };
        match miss {
            Miss::Spelling(found) | Miss::Guess(found) if !can_replace(name, found) => Miss::Rename(found),
            miss => miss,
        }
    }
}

impl Kind {
    fn of(spelling: &str) -> Self {
        match spelling.rsplit('.').next() {
            Some("png" | "jpg" | "jpeg" | "webp" | "gif" | "bmp") => Self::Image,
            Some("gltf" | "glb") => Self::Model,
            Some("bin") => Self::Buffer,
            // Notepad adds .txt to a name that it does not know.
            Some("json" | "txt") => Self::Json,
            _ => Self::Other,
        }
    }
}

impl<'a> Miss<'a> {
    /// The name to write instead.
    pub(crate) fn replacement(self) -> Option<&'a str> {
        match self {
            Self::Spelling(found) | Self::Guess(found) => Some(found),
            Self::Link | Self::Rename(_) | Self::Unknown => None,
        }
    }

    /// Gives the help and a suggested fix to a finding whose place is the JSON string `name`.
    pub(crate) fn advise(self, name: &str, finding: Finding) -> Finding {
        let fix = self.replacement().and_then(|found| edits::suggest(&finding.place, name, found));
        finding.with_help(self.help(name)).with_fixes(fix)
    }

    /// What to do about having written `name`.
    pub(crate) fn help(self, name: &str) -> String {
        match self {
            Self::Link => "Coilbox does not follow symbolic links: put the file itself there".to_owned(),
            Self::Spelling(found) => format!("did you mean {}? {}", quote(found), difference(name, found)),
            Self::Guess(found) => format!("did you mean {}?", quote(found)),
            Self::Rename(found) => format!("if {} is that file, rename it to {}", quote(found), quote(name)),
            Self::Unknown => "put the file in the folder, or correct the name".to_owned(),
        }
    }
}

/// Whether a manifest that takes `name` would take `found`. Scenarios and models must keep their endings.
fn can_replace(name: &str, found: &str) -> bool {
    let ends_in = |name: &str, endings: &[&str]| {
        name.rsplit_once('.')
            .is_some_and(|(_, end)| endings.iter().any(|known| known.eq_ignore_ascii_case(end)))
    };
    let keeps_ending = |endings: &[&str]| ends_in(found, endings) || !ends_in(name, endings);
    !found.contains('\\')
        && !opens_like_url(found)
        && keeps_ending(&["json"])
        && keeps_ending(&["gltf", "glb"])
}

fn difference(name: &str, found: &str) -> &'static str {
    if name.split('/').any(|step| step == ".") {
        "Coilbox takes \"./\" for part of the name"
    } else if name.contains('\\') != found.contains('\\') {
        "Only \"/\" separates folders"
    } else if name.nfc().eq(found.nfc()) {
        "The two look alike but store their accents in different Unicode forms"
    } else if name.trim() != name || found.trim() != found {
        "A space at either end is part of the name"
    } else {
        "Letter case matters on every platform"
    }
}

/// A name as a person reads it.
fn loose(name: &str) -> String {
    let steps: Vec<&str> = name.trim().split(['/', '\\']).filter(|step| *step != ".").collect();
    steps.join("/").to_lowercase().nfc().collect()
}

/// The last step of a name with no extension, so that `Relief.jpg` leads to `art/relief.png`.
fn stem(name: &str) -> &str {
    let step = name.rsplit('/').next().unwrap_or(name);
    step.split_once('.').map_or(step, |(stem, _)| stem)
}
