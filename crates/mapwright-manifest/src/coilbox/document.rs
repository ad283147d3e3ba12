//! A `map.json` that was read, with the way back from its values to its text.

use std::ops::Range;

use mapwright_diagnostic::{Checked, Edit, Place, Text};

use super::json::{Input, encoding, syntax};
use super::{Error, FactionIndex, Limits, LocationIndex, Manifest, check, codes};

/// A `map.json` that was read: what it says, and where it says it.
#[derive(Clone, Debug)]
pub struct Document {
    manifest: Manifest,
    text: Text<'static>,
    spans: Spans,
    limits: Limits,
}

/// The part of a `map.json` from which [`Document::place`] starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// The top level.
    Root,
    /// A faction.
    Faction(FactionIndex),
    /// A province or point location.
    Location(LocationIndex),
    /// A place in [`Manifest::crossings`].
    Crossing(usize),
    /// A place in [`Manifest::blocked_borders`].
    BlockedBorder(usize),
    /// A place in [`Manifest::roads`].
    Road(usize),
    /// A place in [`Manifest::models`].
    Model(usize),
}

/// Where a list of a `map.json` takes a new last entry.
#[derive(Clone, Debug)]
pub struct ListEnd {
    file: String,
    bytes: Range<usize>,
    around: [String; 2],
}

impl ListEnd {
    /// The edit that adds the JSON `entry`, on a line of its own if the first entry has one.
    pub fn add(&self, entry: &str) -> Edit {
        let [before, after] = &self.around;
        Edit::replace(&self.file, self.bytes.clone(), [before, entry, after].concat())
    }
}

/// The bytes of each entry. Anything inside one is found again on demand.
#[derive(Clone, Debug)]
pub(super) struct Spans {
    pub(super) root: Range<usize>,
    pub(super) keys: Vec<(&'static str, Range<usize>)>,
    pub(super) factions: Vec<Range<usize>>,
    pub(super) locations: Vec<Range<usize>>,
    pub(super) crossings: Vec<Range<usize>>,
    pub(super) blocked_borders: Vec<Range<usize>>,
    pub(super) roads: Vec<Range<usize>>,
    pub(super) models: Vec<Range<usize>>,
}

impl Document {
    /// Reads a `map.json` and finds all that Coilbox finds wrong with it, in Coilbox's order. Warnings
    /// follow the errors. `file` is the name that places carry.
    ///
    /// There is no value when Coilbox stops at the manifest: it is not JSON, or some key has the wrong
    /// shape. There can be a value **and** errors, about capitals, pairs and Warpath ends. Coilbox then
    /// goes on to the images, and reports those errors only if the images open.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        limits.admit(file, bytes)?;
        let text = match encoding::strict(&codes::MANIFEST_JSON, file, bytes) {
            Ok(text) => Text::new(file, text.to_owned()),
            Err(finding) => return Ok(Checked::refused(*finding)),
        };
        let input = Input::new(&text, limits);
        let Checked { value, findings } = match syntax::root_object(&input) {
            Ok(root) => input.finish(check::manifest(root))?,
            Err(malformed) => Checked::refused(malformed.finding(&codes::MANIFEST_JSON, &input)),
        };
        let value = value.map(|(manifest, spans)| Self { manifest, text, spans, limits: limits.clone() });
        Ok(Checked { value, findings })
    }

    /// The map's id, if the bytes are a JSON object with a valid one, whatever else is wrong with them.
    pub fn peek_id(bytes: &[u8], limits: &Limits) -> Option<String> {
        limits.admit("", bytes).ok()?;
        let text = Text::new("", str::from_utf8(bytes).ok()?);
        let input = Input::new(&text, limits);
        let id = syntax::root_object(&input).ok()?.get("id")?.name()?;
        id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then(|| id.into())
    }

    /// What the file says.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The file as it was read. The spans of places and edits count its bytes.
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// What the file says, without its text.
    pub fn into_manifest(self) -> Manifest {
        self.manifest
    }

    /// The place of the value at `keys` below `entry`, or else of the nearest value around it.
    ///
    /// Keys are joined by dots, as in `files.picture` or `warpath.kind`, and `""` is the entry itself.
    /// Only that entry is read again, so the cost does not grow with the manifest.
    pub fn place(&self, entry: Entry, keys: &str) -> Place {
        self.text.place(self.locate(entry, keys).0)
    }

    /// Whether the file has a value at `keys` below `entry`, even one that was ignored.
    pub fn has(&self, entry: Entry, keys: &str) -> bool {
        self.locate(entry, keys).1
    }

    /// The edit that takes the entry out of its list, with one comma. `None` for the top level.
    pub fn removal(&self, entry: Entry) -> Option<Edit> {
        let (span, is_there) = self.locate(entry, "");
        (is_there && entry != Entry::Root).then(|| {
            let (bytes, text) = Input::new(&self.text, &self.limits).node_at(span).removal();
            Edit::replace(self.text.file(), bytes, text)
        })
    }

    /// Where a further province goes. `None` if the file has no such list.
    pub fn end_of_provinces(&self) -> Option<ListEnd> {
        let (span, is_there) = self.locate(Entry::Root, "provinces");
        is_there.then(|| {
            let (bytes, around) = Input::new(&self.text, &self.limits).node_at(span).end();
            ListEnd { file: self.text.file().to_owned(), bytes, around }
        })
    }

    fn locate(&self, entry: Entry, keys: &str) -> (Range<usize>, bool) {
        let spans = &self.spans;
        let mut keys = keys.split_terminator('.').peekable();
        let start = match entry {
            Entry::Root => match spans.keys.iter().find(|(key, _)| keys.next_if_eq(key).is_some()) {
                Some((_, span)) => Some(span),
                None => Some(&spans.root),
            },
            Entry::Faction(index) => spans.factions.get(index.0),
            Entry::Location(index) => spans.locations.get(index.0),
            Entry::Crossing(index) => spans.crossings.get(index),
            Entry::BlockedBorder(index) => spans.blocked_borders.get(index),
            Entry::Road(index) => spans.roads.get(index),
            Entry::Model(index) => spans.models.get(index),
        };
        match start {
            Some(start) => Input::new(&self.text, &self.limits).locate(start.clone(), keys),
            None => (spans.root.clone(), false),
        }
    }
}
