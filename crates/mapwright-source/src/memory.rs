use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;

use crate::source::locate;
use crate::{Error, File, Source};

/// A package held in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    names: Vec<String>,
    contents: Vec<Vec<u8>>,
}

impl Memory {
    /// An empty package.
    pub fn new() -> Self {
        Self::default()
    }

    /// The package with one file added or replaced.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.insert(name, bytes);
        self
    }

    /// Adds or replaces one file.
    pub fn insert(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        let name = name.into();
        match locate(&self.names, &name) {
            Ok(at) => self.contents[at] = bytes.into(),
            Err(at) => {
                self.names.insert(at, name);
                self.contents.insert(at, bytes.into());
            }
        }
    }

    /// Takes one file out.
    pub fn remove(&mut self, name: &str) -> Option<Vec<u8>> {
        let at = locate(&self.names, name).ok()?;
        self.names.remove(at);
        Some(self.contents.remove(at))
    }

    /// The bytes of one file.
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        locate(&self.names, name).ok().map(|at| self.contents[at].as_slice())
    }

    /// Every file's name and bytes, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.names.iter().zip(&self.contents).map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }
}

/// Of two files with one name, the later is kept.
impl<N: Into<String>, B: Into<Vec<u8>>> FromIterator<(N, B)> for Memory {
    fn from_iter<I: IntoIterator<Item = (N, B)>>(files: I) -> Self {
        let sorted: BTreeMap<String, Vec<u8>> =
            files.into_iter().map(|(name, bytes)| (name.into(), bytes.into())).collect();
        let (names, contents) = sorted.into_iter().unzip();
        Self { names, contents }
    }
}

impl Source for Memory {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        let bytes = self.get(name).ok_or_else(|| Error::not_found(name))?;
        Ok(File::new(Cursor::new(bytes), bytes.len() as u64))
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        let bytes = self.get(name).ok_or_else(|| Error::not_found(name))?;
        if bytes.len() as u64 > limit {
            return Err(Error::too_large(name, limit));
        }
        Ok(Cow::Borrowed(bytes))
    }
}
