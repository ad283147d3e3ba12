//! The files under `coilbox/maps/`, folder by folder.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_manifest::coilbox::codes::SETTINGS_IGNORED;
use mapwright_source::{Error, File, Source};

use super::codes;

const MAPS: &str = "coilbox/maps/";
const INDEX: &str = "coilbox/maps/index.json";

/// The rest of a name that starts with `prefix` in any case.
pub(super) fn below<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    name.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// The name of `index.json`, as the archive spells it.
pub(super) fn index_name(archive: &dyn Source) -> Option<&String> {
    archive.names().iter().find(|name| below(name, INDEX) == Some(""))
}

/// The warning for an `index.json` that was saved under a longer name, such as `index.json.txt`.
pub(super) fn misnamed_index(archive: &dyn Source) -> Option<Finding> {
    let is_misnamed = |name: &&String| {
        below(name, INDEX)
            .is_some_and(|rest| [".txt", ".json"].iter().any(|end| rest.eq_ignore_ascii_case(end)))
    };
    let name = archive.names().iter().find(is_misnamed)?;
    let message = format!("{name} is not named index.json, so onlyOwnMaps is off");
    let finding = Finding::new(&SETTINGS_IGNORED, Place::file(name), message);
    Some(finding.with_help("remove its last extension, which Windows hides"))
}

/// One map folder of a game archive, without the files that are too large for Coilbox.
pub(crate) struct MapFiles {
    archive: Arc<dyn Source>,
    /// The folder's name.
    pub(super) folder: String,
    /// The folder's path in the archive, with a slash at its end.
    pub(super) path: String,
    names: Vec<String>,
    /// Files may spell `coilbox/maps/` differently and still share a folder.
    full_names: HashMap<String, String>,
    too_large: HashSet<String>,
    limit: u64,
}

impl MapFiles {
    /// Every folder that has a file in it, in the archive's order.
    pub(super) fn all(archive: &Arc<dyn Source>, limit: u64) -> Result<Vec<Self>, Error> {
        let (mut folders, mut numbers) = (Vec::new(), HashMap::new());
        for full_name in archive.names() {
            let Some((folder, name)) = below(full_name, MAPS).and_then(|rest| rest.split_once('/')) else {
                continue;
            };
            let number = *numbers.entry(folder).or_insert_with(|| {
                let (names, full_names, too_large) = Default::default();
                let (folder, path) =
                    (folder.to_owned(), full_name[..full_name.len() - name.len()].to_owned());
                folders.push(Self {
                    archive: archive.clone(),
                    folder,
                    path,
                    names,
                    full_names,
                    too_large,
                    limit,
                });
                folders.len() - 1
            });
            let files = &mut folders[number];
            if archive.len_of(full_name)? > limit {
                files.too_large.insert(name.to_owned());
            } else if files.full_names.insert(name.to_owned(), full_name.clone()).is_none() {
                files.names.push(name.to_owned());
            }
        }
        Ok(folders)
    }

    /// The finding for a file that is absent here only because of its size.
    pub(super) fn too_large(&self, name: &str, place: Place) -> Option<Finding> {
        self.too_large.contains(name).then(|| {
            let limit = self.limit;
            let shown = match limit % (1 << 20) {
                0 => format!("{} MiB", limit >> 20),
                _ => format!("{limit} bytes"),
            };
            let message =
                format!("{} is larger than the {shown} that Coilbox reads from a game", quote(name));
            Finding::new(&codes::CARRIED_FILE_TOO_LARGE, place, message)
                .with_help("shrink the file")
                .with_data("file", name)
                .with_data("limit", limit)
        })
    }

    fn full_name(&self, name: &str) -> Result<&str, Error> {
        self.full_names.get(name).map(String::as_str).ok_or_else(|| Error::not_found(name))
    }
}

impl Source for MapFiles {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.full_names.contains_key(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.archive.open(self.full_name(name)?)
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        self.archive.len_of(self.full_name(name)?)
    }

    fn is_link(&self, name: &str) -> bool {
        self.archive.is_link(&[&self.path, name].concat())
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        self.archive.read(self.full_name(name)?, limit)
    }
}

impl fmt::Debug for MapFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapFiles")
            .field("path", &self.path)
            .field("names", &self.names)
            .finish_non_exhaustive()
    }
}
