use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use mapwright_diagnostic::{Edit, Finding, Overflow, Place, Report, count, quote};

use super::container::Container;
use super::{Step, Stop};
use crate::codes::GLTF_INVALID;

/// Errors that get a finding each. A damaged file can have one for each of its parts, so the rest are grouped.
const LISTED_ERRORS: usize = 20;
const EXPORT_AGAIN: &str =
    "export the file again; if a tool rewrote it after the export, try without that tool";

/// The top-level arrays of a document.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Accessor,
    Buffer,
    Image,
    Material,
    Mesh,
    Node,
    Scene,
    Texture,
    View,
}

impl Kind {
    const COUNT: usize = Self::View as usize + 1;

    pub(super) fn at(self, index: u32) -> Item<'static> {
        Item { kind: self, index, name: None }
    }

    fn noun_and_key(self) -> (&'static str, &'static str) {
        match self {
            Self::Accessor => ("accessor", "accessors"),
            Self::Buffer => ("buffer", "buffers"),
            Self::Image => ("image", "images"),
            Self::Material => ("material", "materials"),
            Self::Mesh => ("mesh", "meshes"),
            Self::Node => ("node", "nodes"),
            Self::Scene => ("scene", "scenes"),
            Self::Texture => ("texture", "textures"),
            Self::View => ("buffer view", "bufferViews"),
        }
    }
}

/// A member of a top-level array: the subject and the place of a finding.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    kind: Kind,
    index: u32,
    name: Option<&'a str>,
}

impl Item<'_> {
    pub(super) fn named(self, name: Option<&str>) -> Item<'_> {
        Item { kind: self.kind, index: self.index, name }
    }
}

impl Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.noun_and_key().0, self.index)?;
        self.name.map_or(Ok(()), |name| write!(f, " ({})", quote(name)))
    }
}

/// The report of one reading, as it grows.
pub(super) struct Log<'a> {
    container: &'a Container<'a>,
    report: RefCell<Report>,
    overflow: RefCell<Overflow>,
    /// The hashes of the errors so far. A damaged part is met again by all that use it.
    seen: RefCell<HashSet<u64>>,
    /// Where each item is in the JSON, found only once there is something to report.
    spans: [OnceCell<Vec<Range<usize>>>; Kind::COUNT],
}

impl<'a> Log<'a> {
    pub(super) fn new(container: &'a Container<'a>) -> Self {
        Self {
            container,
            report: RefCell::default(),
            overflow: RefCell::default(),
            seen: RefCell::default(),
            spans: Default::default(),
        }
    }

    /// Whether further errors are grouped, so that costly searches for them can stop.
    pub(super) fn is_full(&self) -> bool {
        self.report.borrow().findings.len() >= LISTED_ERRORS
    }

    pub(super) fn error(&self, finding: Finding) -> Stop {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((finding.code, &finding.message));
        match self.seen.borrow_mut().insert(hash) {
            false => {}
            true if self.is_full() => self.overflow.borrow_mut().add(finding),
            true => self.add(finding),
        }
        Stop::Skip
    }

    pub(super) fn add(&self, finding: Finding) {
        self.report.borrow_mut().findings.push(finding);
    }

    /// Reports a fault that only an exporter can fix. `predicate` continues the item's name.
    pub(super) fn invalid(&self, item: Item, predicate: impl Display) -> Stop {
        self.invalid_with(item, predicate, EXPORT_AGAIN)
    }

    pub(super) fn invalid_with(&self, item: Item, predicate: impl Display, help: &str) -> Stop {
        self.error(
            Finding::new(&GLTF_INVALID, self.place(item), format!("{item} {predicate}"))
                .with_help(help)
                .with_data("pointer", format!("/{}/{}", item.kind.noun_and_key().1, item.index)),
        )
    }

    pub(super) fn invalid_file(&self, message: impl Into<String>, help: &str) -> Stop {
        self.error(
            Finding::new(&GLTF_INVALID, Place::file(self.container.json.file()), message).with_help(help),
        )
    }

    /// The member of `list` that `item` refers to.
    pub(super) fn follow<'t, T>(&self, item: Item, noun: &str, list: &'t [T], index: u32) -> Step<&'t T> {
        list.get(index as usize).ok_or_else(|| {
            self.invalid(
                item,
                format_args!("refers to {noun} {index}, but the file has {}", count(list.len(), noun)),
            )
        })
    }

    pub(super) fn unchecked(&self, sentence: impl Display) -> Stop {
        let sentence = format!("in {}, {sentence}", quote(self.container.json.file()));
        let unchecked = &mut self.report.borrow_mut().unchecked;
        if !unchecked.contains(&sentence) {
            unchecked.push(sentence);
        }
        Stop::Skip
    }

    fn span(&self, item: Item) -> Option<Range<usize>> {
        let spans =
            self.spans[item.kind as usize].get_or_init(|| self.container.spans(item.kind.noun_and_key().1));
        spans.get(item.index as usize).cloned()
    }

    pub(super) fn set_uri(&self, item: Item, uri: &str) -> Option<Edit> {
        self.container.set_uri(self.span(item)?, uri)
    }

    pub(super) fn uri_place(&self, item: Item) -> Place {
        let span = self.span(item).and_then(|object| self.container.uri_span(object));
        span.map_or_else(|| self.place(item), |span| self.container.place(span))
    }

    pub(super) fn place(&self, item: Item) -> Place {
        match self.span(item) {
            Some(span) => self.container.place(span),
            None => Place::file(self.container.json.file()),
        }
    }

    pub(super) fn into_report(self) -> Report {
        let mut report = self.report.into_inner();
        report.findings.extend(self.overflow.into_inner().finish());
        report
    }
}
