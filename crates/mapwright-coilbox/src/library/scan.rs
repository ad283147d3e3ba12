//! Listing the map folders on disk: the bundled ones, and the imported ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use mapwright_core::Slashed;
use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_manifest::coilbox::Limits;
use mapwright_source::{Folder, FolderOptions, Memory, Overlay, Source};

use super::{Error, codes};
use crate::MANIFEST;
use crate::game::listing::{self, Listed};
use crate::game::{Summary, Unlisted};

/// A subfolder of a place where maps are kept.
pub(super) struct Subfolder {
    pub(super) name: String,
    pub(super) path: PathBuf,
    is_link: bool,
}

/// The subfolders in byte order of their names. A folder that does not exist has none.
pub(super) fn subfolders(folder: &Path) -> Result<Vec<Subfolder>, Error> {
    let mut entries: Vec<_> = match fs::read_dir(folder).and_then(Iterator::collect) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        entries => entries.map_err(|cause| mapwright_source::Error::io(folder.slashed(), cause))?,
    };
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    let subfolders = entries.iter().filter(|entry| entry.path().is_dir()).map(|entry| Subfolder {
        name: entry.file_name().to_string_lossy().into_owned(),
        path: entry.path(),
        is_link: entry.file_type().is_ok_and(|kind| kind.is_symlink()),
    });
    Ok(subfolders.collect())
}

/// Coilbox opens `map.json` by its name, so where the system ignores case it finds a `Map.json` too.
pub(super) fn with_manifest(
    files: Folder,
    limits: &Limits,
) -> Result<Arc<dyn Source>, mapwright_source::Error> {
    let is_found = !files.contains(MANIFEST) && files.path().join(MANIFEST).is_file();
    let Some(name) = files.names().iter().find(|name| is_found && name.eq_ignore_ascii_case(MANIFEST)) else {
        return Ok(Arc::new(files));
    };
    let bytes =
        files.read(name, limits.max_bytes as u64).map_err(|cause| cause.limit_named("manifest.max_bytes"))?;
    let manifest = Memory::new().with(MANIFEST, bytes.into_owned());
    Ok(Arc::new(Overlay::new(files, manifest)))
}

impl Subfolder {
    /// What Coilbox makes of the folder. An imported map's must be named after its id.
    pub(super) fn list(
        &self,
        is_imported: bool,
        limits: &Limits,
    ) -> Result<Result<Summary, Unlisted>, Error> {
        if self.is_link {
            return Ok(Err(self.passed_over("it is a symbolic link", "put the folder itself there")));
        }
        let files = with_manifest(self.files(0)?, limits)?;
        if !files.contains(MANIFEST) {
            return Ok(Err(Unlisted::without_manifest(&self.name, &self.file(""), &self.files(1)?)));
        }
        let bytes = files
            .read(MANIFEST, limits.max_bytes as u64)
            .map_err(|cause| cause.limit_named("manifest.max_bytes"))?;
        Ok(listing::parse(&self.name, &self.file(MANIFEST), &bytes, limits)?.and_then(|listed| {
            match is_imported && listed.summary.id != self.name {
                true => Err(self.misnamed(&listed)),
                false => Ok(listed.summary),
            }
        }))
    }

    pub(super) fn passed_over(&self, why: &str, help: &str) -> Unlisted {
        Unlisted::passed_over(&self.name, Place::file(self.path.slashed()), why, help)
    }

    fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.path.slashed())
    }

    fn files(&self, max_depth: usize) -> Result<Folder, Error> {
        let mut options = FolderOptions::default();
        options.max_depth = max_depth;
        Ok(Folder::with_options(&self.path, &options)?)
    }

    fn misnamed(&self, listed: &Listed) -> Unlisted {
        let id = &listed.summary.id;
        let message = format!("the map has the id {}, but is in the folder {}", quote(id), quote(&self.name));
        let finding = Finding::new(&codes::ID_NOT_FOLDER, listed.place(&["id"]), message)
            .with_help(format!("rename the folder to {}, or remove it and import the map's zip", quote(id)))
            .with_data("id", id)
            .with_data("folder", &self.name);
        Unlisted::unreadable(&self.name, Some(id.clone()), vec![finding])
    }
}
