//! The reader: the game's checks, in the game's order.

mod cache;
mod folder;
mod heightmap;
mod images;
mod links;
mod lookalikes;
mod model_data;
mod model_file;
mod models;
mod own_files;
mod paint;
mod profile;
mod scenarios;
mod sizes;
mod stages;
mod surround;
mod unlisted;
mod uris;

use mapwright_diagnostic::{Place, Report, quote};
use mapwright_manifest::coilbox::Document;
use mapwright_source::Source;

use crate::{Error, Layout, Limits, Map, advice, codes};
pub use cache::Cache;
use folder::Folder;
pub(crate) use heightmap::Heightmap;
use lookalikes::Miss;

/// The name of the manifest, at the top of a map's folder.
pub const MANIFEST: &str = "map.json";

/// What came of reading a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The verdict: the game's errors in the game's order, then our warnings.
    pub report: Report,
    /// The map, if the game accepts it.
    pub map: Option<Map>,
    refused: Option<Layout>,
}

impl Reading {
    /// As much of the map as could be worked out, whether or not the game accepts it.
    ///
    /// `None` only where the game stops at the manifest.
    pub fn layout(&self) -> Option<&Layout> {
        self.map.as_deref().or(self.refused.as_ref())
    }
}

/// Checks the map whose `map.json` is at the top of `source`.
///
/// The game reads in stages and stops after the first that has an error: the manifest, then whether the
/// province image and the picture are there, then whether the images open, then everything else.
/// So does this, and [`Report::unchecked`] says what was not reached.
pub fn read(source: &dyn Source, limits: &Limits) -> Result<Reading, Error> {
    read_folder(Folder::new(source, limits, None))
}

/// As [`read`], with the same result, for a map that is read again and again.
///
/// Each image is still opened and hashed, but it is decoded only if its bytes or the limits have changed, and its
/// file is then held in memory meanwhile. The province image is traced again only then, or if the provinces' colours,
/// their order or the background have changed.
pub fn read_cached(source: &dyn Source, limits: &Limits, cache: &Cache) -> Result<Reading, Error> {
    read_folder(Folder::new(source, limits, Some(cache)))
}

fn read_folder(mut folder: Folder<'_>) -> Result<Reading, Error> {
    let mut report = Report::default();
    let layout = match manifest(&mut folder, &mut report)? {
        Some(document) => Some(stages::run(document, folder, &mut report)?),
        None => {
            report.unchecked.push(format!(
                "files, paint and links were not checked: Coilbox goes no further until {MANIFEST} is fixed"
            ));
            None
        }
    };
    report.findings.extend(layout.iter().flat_map(advice::on_names));
    report.findings.sort_by_key(|finding| !finding.is_error());
    Ok(match report.is_ok() {
        true => Reading { report, map: layout.map(Map::new), refused: None },
        false => Reading { report, map: None, refused: layout },
    })
}

fn manifest(folder: &mut Folder<'_>, report: &mut Report) -> Result<Option<Document>, Error> {
    if !folder.find(MANIFEST) {
        // A manifest that the game overlooks is the map's fault. None at all means that this is not a map.
        let place = match folder.explain(MANIFEST) {
            Miss::Link => Place::file(MANIFEST),
            Miss::Spelling(found) => Place::file(found),
            _ => return Err(mapwright_source::Error::not_found(MANIFEST).into()),
        };
        let mut finding = folder.missing(&codes::FILE_MISSING, place, "the manifest", MANIFEST);
        if finding.place.file != MANIFEST {
            finding.data.retain(|(key, _)| *key != "found");
            finding.help = format!("rename {} to exactly \"{MANIFEST}\"", quote(&finding.place.file));
            if finding.place.file.eq_ignore_ascii_case(MANIFEST) {
                finding.help += ": Coilbox finds another letter case only in a folder on Windows or macOS";
            }
        }
        report.findings.push(finding);
        return Ok(None);
    }
    let bytes = folder.read_json(MANIFEST)?;
    let document =
        Document::parse(MANIFEST, &bytes, &folder.limits.manifest)?.drain_into(&mut report.findings);
    if document.is_none() && !is_meant_for_coilbox(&bytes) {
        report.findings.iter_mut().flat_map(|finding| &mut finding.fixes).for_each(|fix| fix.certain = false);
    }
    report.id = match &document {
        Some(document) => Some(document.manifest().id.clone()),
        None => Document::peek_id(&bytes, &folder.limits.manifest),
    };
    folder.manifest = bytes;
    Ok(document)
}

/// Other programs have a `map.json` too, and no fix of theirs is certain. The text need not be JSON, or even UTF-8.
fn is_meant_for_coilbox(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    ["formatVersion", "shortname", "factions", "provinces"].iter().filter(|key| text.contains(*key)).count()
        > 1
}
