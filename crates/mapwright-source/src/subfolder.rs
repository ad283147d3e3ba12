use std::borrow::Cow;

use crate::{Error, File, Source};

/// One folder of a larger package, seen as a package of its own.
#[derive(Clone, Debug)]
pub struct Subfolder<S> {
    whole: S,
    prefix: String,
    names: Vec<String>,
}

impl<S: Source> Subfolder<S> {
    /// The files below `folder`, which is `""` for the whole package.
    pub fn new(whole: S, folder: &str) -> Self {
        let prefix = match folder.trim_end_matches('/') {
            "" => String::new(),
            folder => format!("{folder}/"),
        };
        let names =
            whole.names().iter().filter_map(|name| name.strip_prefix(&prefix)).map(String::from).collect();
        Self { whole, prefix, names }
    }

    fn full_name(&self, name: &str) -> String {
        [&self.prefix, name].concat()
    }
}

impl<S: Source> Source for Subfolder<S> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.whole.contains(&self.full_name(name))
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.whole.open(&self.full_name(name))
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        self.whole.len_of(&self.full_name(name))
    }

    fn is_link(&self, name: &str) -> bool {
        self.whole.is_link(&self.full_name(name))
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        self.whole.read(&self.full_name(name), limit)
    }
}
