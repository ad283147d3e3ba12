//! Finding the files that a map names, and explaining why one is not found.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use mapwright_diagnostic::{Code, Finding, Place, Suggester, quote};
use mapwright_manifest::coilbox::opens_like_url;
use mapwright_source::Source;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Limits};

/// A map's folder, which remembers the files that were asked for.
pub(crate) struct Folder<'a> {
    pub(crate) source: &'a dyn Source,
    pub(crate) limits: &'a Limits,
    needed: BTreeSet<String>,
    bytes_read: u64,
    /// Built when the first file is missed.
    lookalikes: Option<Lookalikes<'a>>,
}

/// The files by a loose spelling of their names, and by their names without folder or extension.
struct Lookalikes<'a> {
    spellings: HashMap<String, Vec<&'a str>>,
    stems: HashMap<String, &'a str>,
    suggester: Suggester,
}

/// Why a name matches no file, as far as can be told.
#[derive(Clone, Copy)]
pub(crate) enum Miss<'a> {
    Link,
    /// The only file whose name differs in nothing but spelling.
    Spelling(&'a str),
    Guess(&'a str),
    Unknown,
}

impl<'a> Folder<'a> {
    pub(crate) fn new(source: &'a dyn Source, limits: &'a Limits) -> Self {
        Self { source, limits, needed: BTreeSet::new(), bytes_read: 0, lookalikes: None }
    }

    /// Whether the file is there. If so, the map needs it.
    pub(crate) fn find(&mut self, name: &str) -> bool {
        self.needed.contains(name) || self.source.contains(name) && self.needed.insert(name.to_owned())
    }

    pub(crate) fn into_needed(self) -> Vec<String> {
        self.needed.into_iter().collect()
    }

    /// A whole file of at most `most` bytes, which is the value of the limit of that name.
    pub(crate) fn read(
        &mut self,
        name: &str,
        most: u64,
        limit: &'static str,
    ) -> Result<Cow<'a, [u8]>, Error> {
        let bytes = self.source.read(name, most).map_err(|cause| match cause {
            mapwright_source::Error::TooLarge { limit: value, .. } if value == most => {
                Error::Limit { file: name.to_owned(), limit, value }
            }
            cause => cause.into(),
        })?;
        self.bytes_read += bytes.len() as u64;
        Error::unless_within(self.bytes_read, self.limits.max_total_bytes, "max_total_bytes", name)?;
        Ok(bytes)
    }

    pub(crate) fn read_json(&mut self, name: &str) -> Result<Cow<'a, [u8]>, Error> {
        self.read(name, self.limits.manifest.max_bytes as u64, "manifest.max_bytes")
    }

    /// The finding for a name in `map.json`, at `place`, that matches no file. `what` is the file's role.
    pub(crate) fn missing(&mut self, code: &Code, place: Place, what: &str, name: &str) -> Finding {
        let miss = self.explain(name);
        let finding = Finding::new(code, place, format!("{what} {} is not in the map's folder", quote(name)))
            .with_help(miss.help(name))
            .with_data("file", name);
        match miss {
            Miss::Spelling(found) if !found.contains('\\') && !opens_like_url(found) => {
                finding.with_data("found", found)
            }
            _ => finding,
        }
    }

    pub(crate) fn explain(&mut self, name: &str) -> Miss<'a> {
        let source = self.source;
        if source.is_link(name) {
            return Miss::Link;
        }
        let index = self.lookalikes.get_or_insert_with(|| Lookalikes::new(source.names()));
        let spelling = loose(name);
        match index.spellings.get(&spelling).map(Vec::as_slice) {
            Some(&[only]) => Miss::Spelling(only),
            Some(&[first, ..]) => Miss::Guess(first),
            _ => (index.stems.get(stem(&spelling)).copied())
                .or_else(|| index.suggester.closest(name, source.names().iter().map(String::as_str)))
                .map_or(Miss::Unknown, Miss::Guess),
        }
    }
}

impl<'a> Lookalikes<'a> {
    fn new(names: &'a [String]) -> Self {
        let mut index =
            Self { spellings: HashMap::new(), stems: HashMap::new(), suggester: Suggester::default() };
        for name in names {
            let spelling = loose(name);
            index.stems.entry(stem(&spelling).to_owned()).or_insert(name);
            index.spellings.entry(spelling).or_default().push(name);
        }
        index
    }
}

impl Miss<'_> {
    /// The cure for having written `name`.
    pub(crate) fn help(self, name: &str) -> String {
        match self {
            Self::Link => "Coilbox does not follow symbolic links: put the file itself there".to_owned(),
            Self::Spelling(found) => format!("did you mean {}? {}", quote(found), difference(name, found)),
            Self::Guess(found) => format!("did you mean {}?", quote(found)),
            Self::Unknown => "put the file in the folder, or correct the name".to_owned(),
        }
    }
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
