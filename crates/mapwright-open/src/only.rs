use std::borrow::Cow;

use mapwright_source::{Error, File, Source};

/// Some of the files of a source.
pub(crate) struct Only<S> {
    whole: S,
    /// Sorted.
    names: Vec<String>,
}

impl<S: Source> Only<S> {
    pub(crate) fn new(whole: S, is_kept: impl Fn(&str) -> bool) -> Self {
        let mut names = Vec::from_iter(whole.names().iter().filter(|name| is_kept(name)).cloned());
        names.sort_unstable();
        Self { whole, names }
    }
}

impl<S: Source> Source for Only<S> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.names.binary_search_by(|own| own.as_str().cmp(name)).is_ok()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.whole.open(name)
    }

    fn open_owned(&self, name: &str, limit: u64) -> Result<File<'static>, Error> {
        self.whole.open_owned(name, limit)
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        self.whole.len_of(name)
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        self.whole.read(name, limit)
    }
}
