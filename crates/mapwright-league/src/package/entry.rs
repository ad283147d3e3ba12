//! One thing to check, and the names that pick it.

use std::fmt;

use super::layout::normal;
use super::view::Subject;
use super::{Package, read};
use crate::{Error, FileKind, Reading};

/// One thing to check in a [`Package`]: a pair, half of one, a bin with skins, or a mod that has none of these.
#[derive(Clone, Copy)]
pub struct Entry<'p> {
    package: &'p Package<'p>,
    /// Among the package's views, or without a subject among its failures.
    number: usize,
    subject: Option<Subject>,
}

impl<'p> Entry<'p> {
    pub(super) fn new(package: &'p Package<'p>, view: usize, subject: Subject) -> Self {
        Self { package, number: view, subject: Some(subject) }
    }

    pub(super) fn failed(package: &'p Package<'p>, number: usize) -> Self {
        Self { package, number, subject: None }
    }

    pub(super) fn place(self) -> Option<(usize, Subject)> {
        Some((self.number, self.subject?))
    }

    /// The name of its main file in the package: the bin, or the geometry where that is all there is. A map that
    /// a mod changes only through other files has the name that its bin would have there.
    pub fn name(self) -> &'p str {
        match self.subject {
            Some(subject) => self.package.views[self.number].name_of(subject),
            None => &self.package.failures[self.number].0,
        }
    }

    /// The optional layer of a mod that is switched on for it.
    pub fn layer(self) -> Option<&'p str> {
        self.package.views[self.place()?.0].layer.as_deref()
    }

    /// In lower case, the string by which the game loads it, or else the name of its files without their ending.
    fn map_path(self) -> Option<String> {
        let (view, Subject::Pair(pair)) = self.place()? else { return None };
        let view = &self.package.views[view];
        let pair = &view.pairs[pair];
        view.request_of(pair).map(|path| normal(path.as_str())).or_else(|| pair.stem.clone())
    }

    /// Names that [pick it](Self::is_named), the shortest first: `bloom`, then `map11/bloom` and so on. Those of
    /// a layer start with the layer's name.
    pub fn short_names(self) -> Vec<String> {
        let path = self.map_path().unwrap_or_default();
        let starts = path.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let endings = starts.map(|start| &path[start..]).filter(|ending| !ending.is_empty());
        match self.layer() {
            Some(layer) => {
                [layer.to_owned()].into_iter().chain(endings.map(|end| format!("{layer}/{end}"))).collect()
            }
            None => endings.map(String::from).collect(),
        }
    }

    /// Whether a user could mean it by `name`, in any case: the end of its `mapPath` or of the path of one of its
    /// files, its layer, or the layer and that end with a slash between them.
    pub fn is_named(self, name: &str) -> bool {
        if let Some((view, Subject::Pair(pair))) = self.place() {
            let view = &self.package.views[view];
            if view.containers_of(&view.pairs[pair]).iter().any(|stated| stated.map_path.as_str() == name) {
                return true;
            }
        }
        let name = normal(FileKind::without_pair_ending(name).unwrap_or(name));
        let path = self.map_path().map(|path| format!("/data/{path}"));
        let ends_with = |end: &str| path.as_ref().is_some_and(|path| path.ends_with(&format!("/{end}")));
        let in_layer = self.layer().and_then(|layer| name.strip_prefix(&normal(layer)));
        ends_with(&name)
            || in_layer.is_some_and(|rest| rest.is_empty() || rest.strip_prefix('/').is_some_and(ends_with))
    }

    /// Reads its files and checks them.
    pub fn read(self) -> Result<Reading, Error> {
        match self.subject {
            Some(subject) => read::subject(&self.package.views[self.number], subject, self.package.share),
            None => Err(Error::of_mod(self.name(), &self.package.failures[self.number].1)),
        }
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.name()).finish()
    }
}
