use std::borrow::Cow;

use crate::{Error, File, Source};

/// One package laid over another: unsaved edits over a folder, or a mod over a game.
///
/// A file of the upper package hides the lower one's file or link of that name. Overlays nest, for more layers.
///
/// ```
/// use mapwright_source::{Memory, Overlay, Source};
///
/// let saved = Memory::new().with("map.json", "old").with("picture.png", "…");
/// let edited = Overlay::new(&saved, Memory::new().with("map.json", "new"));
/// assert_eq!(edited.names(), ["map.json", "picture.png"]);
/// assert_eq!(&*edited.read("map.json", 16)?, b"new");
/// # Ok::<(), mapwright_source::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlay<L, U> {
    lower: L,
    upper: U,
    names: Vec<String>,
}

impl<L: Source, U: Source> Overlay<L, U> {
    /// The files of both, sorted by name.
    pub fn new(lower: L, upper: U) -> Self {
        let mut names = [lower.names(), upper.names()].concat();
        names.sort();
        names.dedup();
        Self { lower, upper, names }
    }

    fn layer(&self, name: &str) -> &dyn Source {
        if self.upper.contains(name) { &self.upper } else { &self.lower }
    }
}

impl<L: Source, U: Source> Source for Overlay<L, U> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.upper.contains(name) || self.lower.contains(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.layer(name).open(name)
    }

    fn open_owned(&self, name: &str, limit: u64) -> Result<File<'static>, Error> {
        self.layer(name).open_owned(name, limit)
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        self.layer(name).len_of(name)
    }

    fn is_link(&self, name: &str) -> bool {
        !self.contains(name) && (self.upper.is_link(name) || self.lower.is_link(name))
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        self.layer(name).read(name, limit)
    }
}
