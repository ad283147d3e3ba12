//! The rules for all of a zip's paths together.

use std::collections::BTreeMap;

use mapwright_diagnostic::{Finding, Place, quote};

use crate::manifest::MANIFEST;
use crate::names::REPACK;
use crate::{LeftOut, codes};

/// The help for a zip that holds nothing like a manifest, which no packing would make a map of.
pub(crate) const NOT_A_MAP: &str =
    "this is not a Coilbox map: check that it is the right file, or zip the folder that holds map.json";

/// What is stripped from each kept path: nothing, or the one top folder and its slash.
pub(crate) fn root<'a>(kept: &[&'a str]) -> Option<&'a str> {
    if kept.contains(&MANIFEST) {
        return Some("");
    }
    let folder = kept.first()?.split_inclusive('/').next()?;
    let all_inside = folder.ends_with('/') && kept.iter().all(|path| path.starts_with(folder));
    (all_inside && kept.iter().any(|path| path.strip_prefix(folder) == Some(MANIFEST))).then_some(folder)
}

/// Why there is no [`root`].
pub(crate) fn no_manifest(zip: &str, kept: &[&str], left_out: &[LeftOut]) -> Finding {
    let (place, message, help) = near_miss(kept, left_out).unwrap_or_else(|| {
        let message = "no file in the zip is called map.json".to_owned();
        (zip, message, NOT_A_MAP.to_owned())
    });
    Finding::new(&codes::ZIP_NO_MANIFEST, Place::file(place), message).with_help(help)
}

/// The place, message and help for a zip that does hold something like a map.
fn near_miss<'a>(kept: &[&'a str], left_out: &'a [LeftOut]) -> Option<(&'a str, String, String)> {
    let manifests = kept.iter().filter(|path| last_step(path) == MANIFEST);
    if let Some(manifest) = manifests.min_by_key(|path| path.matches('/').count()) {
        return Some(misplaced(manifest, kept));
    }
    if let Some(path) = kept.iter().find(|path| last_step(path).eq_ignore_ascii_case(MANIFEST)) {
        let message = format!("the zip has {}, and Coilbox looks only for \"map.json\"", quote(path));
        return Some((path, message, "rename it to map.json, in lower case".into()));
    }
    left_out.iter().find_map(|LeftOut { name, reason }| {
        let help = match last_step(name) {
            MANIFEST => reason.help(),
            "map.json.txt" => "rename it to map.json; Windows may be hiding the .txt",
            _ if name.ends_with(".zip") => "if the map is in that zip, import that one",
            _ => return None,
        };
        let message = format!("the zip has no map.json, and {} is left out because {reason}", quote(name));
        Some((name.as_str(), message, help.to_owned()))
    })
}

fn misplaced<'a>(manifest: &'a str, kept: &[&'a str]) -> (&'a str, String, String) {
    let folder = &manifest[..manifest.len() - MANIFEST.len()];
    let shown = quote(folder);
    match kept.iter().find(|path| !path.starts_with(folder)) {
        Some(stray) if folder.matches('/').count() == 1 => (
            stray,
            format!(
                "{} lies beside the map's folder {shown}, so Coilbox finds no map in the zip",
                quote(stray)
            ),
            format!("a zip holds one map and nothing beside it; move or remove the file, or {REPACK}"),
        ),
        _ => (
            manifest,
            format!("map.json is in {shown}, and Coilbox looks only one folder deep"),
            format!("zip the folder that holds map.json, not one above it, or {REPACK}"),
        ),
    }
}

fn last_step(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The paths unpacked so far, as a file system that ignores case sees them.
#[derive(Default)]
pub(crate) struct Taken<'a>(BTreeMap<String, &'a str>);

impl<'a> Taken<'a> {
    /// Takes `path` for the entry called `name`, unless it clashes with an earlier one.
    pub(crate) fn take(&mut self, path: &str, name: &'a str) -> Result<(), Box<Finding>> {
        // With the lowest character ending each step, a file sorts right before all that lies below it.
        let key = path.to_lowercase().replace('/', "\0") + "\0";
        let before =
            self.0.range::<String, _>(..&key).next_back().filter(|(other, _)| key.starts_with(*other));
        let after = self.0.range::<String, _>(&key..).next().filter(|(other, _)| other.starts_with(&key));
        if let Some((other, earlier)) = before.or(after) {
            return Err(Box::new(duplicate(earlier, name, *other == key)));
        }
        self.0.insert(key, name);
        Ok(())
    }
}

fn duplicate(earlier: &str, name: &str, same_path: bool) -> Finding {
    let both = format!("{} and {}", quote(earlier), quote(name));
    let (message, help) = if earlier == name {
        (format!("two entries are called {}", quote(name)), format!("delete the zip and {REPACK}"))
    } else if !same_path {
        (format!("{both} use one name for a file and for a folder"), "rename one of them".to_owned())
    } else if earlier.to_lowercase() == name.to_lowercase() {
        let message = format!("{both} differ only in case, so they are one file on Windows and macOS");
        (message, "rename or remove one of them".to_owned())
    } else {
        (format!("{both} unpack to one file"), format!("delete the zip and {REPACK}"))
    };
    Finding::new(&codes::ZIP_DUPLICATE_ENTRY, Place::file(name), message)
        .with_help(help)
        .with_related(Place::file(earlier), "the earlier entry")
        .with_data("entry", name)
}
