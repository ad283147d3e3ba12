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
    ///
    /// This looks at every name. To take many folders of one package, use [`Subfolders`].
    pub fn new(whole: S, folder: &str) -> Self {
        let prefix = prefix_of(folder);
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

    fn open_owned(&self, name: &str, limit: u64) -> Result<File<'static>, Error> {
        self.whole.open_owned(&self.full_name(name), limit)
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

/// A package with its names sorted, from which each [`Subfolder`] is taken without a look at the others.
#[derive(Clone, Debug)]
pub struct Subfolders<S> {
    whole: S,
    /// Positions in the package's names, in the byte order of those names.
    sorted: Vec<usize>,
}

impl<S: Source + Clone> Subfolders<S> {
    /// Sorts the names of `whole`, which is best a reference or an `Arc`: each subfolder gets a clone.
    pub fn new(whole: S) -> Self {
        let names = whole.names();
        let mut sorted: Vec<usize> = (0..names.len()).collect();
        sorted.sort_by_key(|&at| &names[at]);
        Self { whole, sorted }
    }

    /// The same as [`Subfolder::new`] gives.
    pub fn get(&self, folder: &str) -> Subfolder<S> {
        let (all, prefix) = (self.whole.names(), prefix_of(folder));
        let rest = &self.sorted[self.sorted.partition_point(|&at| all[at] < prefix)..];
        let mut inside = rest[..rest.partition_point(|&at| all[at].starts_with(&prefix))].to_vec();
        inside.sort_unstable();
        let names = inside.into_iter().map(|at| all[at][prefix.len()..].to_owned()).collect();
        Subfolder { whole: self.whole.clone(), prefix, names }
    }
}

fn prefix_of(folder: &str) -> String {
    match folder.trim_end_matches('/') {
        "" => String::new(),
        folder => format!("{folder}/"),
    }
}
