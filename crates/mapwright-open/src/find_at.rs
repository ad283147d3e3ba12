//! Paths into a source, which mean what they would on disk.

use std::path::{Component, Path};
use std::sync::Arc;

use mapwright_core::Slashed;
use mapwright_source::{Source, Subfolder};

use crate::named::{self, FileSystem};
use crate::tree::{SourceTree, Tree};
use crate::{Error, Package, Search};

/// What [`find`](crate::find) gives for `path` in a working folder that holds the files of `source`.
///
/// `path` has `/` between its steps, and `.` is the whole source.
pub fn find_at(source: impl Source + 'static, path: &str) -> Result<Search, Error> {
    let (files, path) = (InSource(Arc::new(source)), Path::new(path));
    let packages = match name_of(path) {
        Some(name) if files.0.contains(&name) => named::packages(&files, path)?,
        Some(_) if files.exists(path) => files.search(path)?,
        _ => return Err(mapwright_source::Error::not_found(path.slashed()).into()),
    };
    Ok(Search::new(path, packages))
}

/// Nothing for a path that leads out of the source.
fn name_of(path: &Path) -> Option<String> {
    let steps = path.components().filter(|step| *step != Component::CurDir);
    let names = steps.map(|step| if let Component::Normal(name) = step { name.to_str() } else { None });
    Some(names.collect::<Option<Vec<_>>>()?.join("/"))
}

struct InSource(Arc<dyn Source>);

impl InSource {
    fn tree(&self, top: &Path) -> SourceTree {
        let folder = name_of(top).unwrap_or_default();
        let above = folder.split_terminator('/').map(String::from).collect();
        SourceTree::new(Arc::new(Subfolder::new(self.0.clone(), &folder)), top, above)
    }
}

impl FileSystem for InSource {
    fn folder(&self, top: &Path, is_deep: bool) -> Arc<dyn Tree> {
        Arc::new(if is_deep { self.tree(top) } else { self.tree(top).shallow() })
    }

    fn file(&self, path: &Path) -> (Arc<dyn Tree>, String) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (self.folder(path.parent().unwrap_or(path), false), name.into_owned())
    }

    fn exists(&self, path: &Path) -> bool {
        name_of(path).is_some_and(|own| {
            own.is_empty() || self.0.names().iter().any(|name| Path::new(name).starts_with(&own))
        })
    }

    fn search(&self, top: &Path) -> Result<Vec<Package>, Error> {
        Ok(self.tree(top).packages())
    }
}
