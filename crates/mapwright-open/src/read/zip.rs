//! A zip is read as Coilbox's import reads it, as a League mod, or as the folder that it would unpack to.

use std::sync::Arc;

use mapwright_core::Slashed;
use mapwright_source::{Source, Zip};

use super::{Keep, Outcomes, Reader};
use crate::Error;
use crate::recognise::{Found, Kind, is_fantome, is_of_a_mod, is_pair_file, recognise};
use crate::tree::SourceTree;

/// Each level could multiply the work by a thousand.
const ARCHIVE_IN_ARCHIVE: &str = "it is an archive inside another, and has to be unpacked first";

impl Reader<'_> {
    pub(super) fn zip<T: Send>(&self, archive: &Found, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        let name = archive.name();
        let (path, file) = (self.tree.path(name), self.tree.file(name, self.options)?);
        let len = file.len();
        let zip = match Zip::from_file(path.slashed(), file, &Default::default()) {
            #[cfg(feature = "coilbox")]
            unopened @ Err(_) => return self.coilbox_zip(&path, unopened, keep),
            zip => zip?,
        };
        let mut found = recognise(zip.names());
        let has_pair = zip.names().iter().any(|name| is_pair_file(name) || is_of_a_mod(name));

        if !found.iter().any(is_for_ironlark) {
            let is_fantome = is_fantome(zip.names());
            #[cfg(feature = "coilbox")]
            if has_coilbox_manifest(&zip) || self.is_named && !is_fantome && !has_pair {
                return self.coilbox_zip(&path, Ok(zip), keep);
            }
            #[cfg(feature = "league")]
            if is_fantome {
                return self.fantome(archive, keep);
            }
        }

        #[cfg(feature = "league")]
        found.retain(|found| found.kind != Kind::LeagueTree || has_pair);
        for archive in found.iter_mut().filter(|found| Kind::of_archive(&found.file).is_some()) {
            archive.kind = Kind::Skipped(ARCHIVE_IN_ARCHIVE);
        }
        let tree = SourceTree::new(Arc::new(zip), path, Vec::new());
        let reader = self.of_archive(&tree, len);
        Ok(found.iter().flat_map(|each| reader.package(each, &|map| keep(map.one_of(found.len())))).collect())
    }
}

fn is_for_ironlark(found: &Found) -> bool {
    #[cfg(feature = "ironlark")]
    if found.kind == Kind::Ironlark || Kind::Ironlark.manifest().map(Kind::Misnamed) == Some(found.kind) {
        return true;
    }
    false
}

/// A manifest that Coilbox would overlook still shows which game the zip is meant for.
#[cfg(feature = "coilbox")]
fn has_coilbox_manifest(zip: &Zip) -> bool {
    let names = zip.names().iter().filter(|name| !name.starts_with("__MACOSX/"));
    let mut kinds = names.filter_map(|name| Kind::of_manifest(crate::recognise::split(name).1));
    kinds.any(|kind| matches!(kind, Kind::Coilbox | Kind::Misnamed(mapwright_coilbox::MANIFEST)))
}
