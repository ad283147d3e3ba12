use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::pick::Picker;
use crate::read::{Outcome, Reader};
use crate::recognise::{Found, Kind};
use crate::tree::Tree;
use crate::{Opened, Options, Unchecked};

/// A folder or file that holds any number of maps, or an Ironlark install's `server.toml`. Nothing of it has been
/// read yet. What a search could not look into is a package too, and fails when it is read.
#[derive(Clone)]
pub struct Package {
    path: PathBuf,
    pub(crate) tree: Arc<dyn Tree>,
    pub(crate) found: Found,
    /// Whether the caller named it. Then it gets a verdict even if it holds no map.
    is_named: bool,
}

impl Package {
    pub(crate) fn new(tree: Arc<dyn Tree>, found: Found, is_named: bool) -> Self {
        Self { path: tree.path(found.name()), tree, found, is_named }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads and checks each of its maps, and gives what `keep` makes of them, in a fixed order.
    ///
    /// Only the maps being read are held in memory. With the feature `parallel`, `keep` runs on several threads.
    /// [`Results`](crate::Results) also lists what was [`Skipped`](crate::Skipped).
    pub fn read<T: Send>(
        &self,
        options: &Options,
        keep: impl Fn(Opened) -> T + Sync,
    ) -> Vec<Result<T, Unchecked>> {
        let results = self.outcomes(options, None, &keep).into_iter().filter_map(|outcome| match outcome {
            Outcome::Read(kept) => Some(Ok(kept)),
            Outcome::Failed(unchecked) => Some(Err(unchecked)),
            Outcome::Skipped(_) => None,
        });
        results.collect()
    }

    pub(crate) fn outcomes<T: Send>(
        &self,
        options: &Options,
        picker: Option<&Picker<'_>>,
        keep: &(dyn Fn(Opened) -> T + Sync),
    ) -> Vec<Outcome<T>> {
        let mut reader = Reader::new(&*self.tree, options, self.is_named);
        reader.picker = picker;
        reader.package(&self.found, keep)
    }

    /// Whether it is an archive with no table of names, which is slow to search.
    pub(crate) fn is_wad(&self) -> bool {
        #[cfg(feature = "league")]
        if self.found.kind == Kind::Wad {
            return true;
        }
        false
    }

    /// Whether it only stands beside maps: a config, or one of a League install's many archives for other things.
    pub(crate) fn is_beside_maps(&self) -> bool {
        if self.is_wad() && !self.is_named {
            let path = self.path.to_string_lossy().to_ascii_lowercase().replace('\\', "/");
            return path.rsplit_once("data/final/").is_some_and(|(_, below)| !below.starts_with("maps/"));
        }
        #[cfg(feature = "ironlark")]
        if self.found.kind == Kind::IronlarkConfig {
            return true;
        }
        false
    }
}

impl fmt::Debug for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Package")
            .field("path", &self.path)
            .field("kind", &self.found.kind)
            .finish_non_exhaustive()
    }
}
