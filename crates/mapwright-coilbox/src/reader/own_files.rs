//! The files that belong to a map, however early its reader stopped.

use std::collections::HashSet;

use mapwright_source::Source;

use super::uris::each_uri;
use super::{Reading, models};
use crate::{Layout, Limits, MANIFEST};

/// What can stand around a name, in JSON and in what people type for it.
const QUOTES: [[char; 5]; 2] = [['"', '“', '”', '\n', '\r'], ['\'', '‘', '’', '\n', '\r']];

impl Reading {
    /// The files of `source`, from which the map was read, that no output should take the place of.
    ///
    /// Those are the [needed files](Layout::needed_files), and any other that the manifest's text names in quotes,
    /// however it is spelt. Of a refused map, the side files of the `.gltf` files so named count too.
    pub fn own_files<'a>(&self, source: &'a dyn Source, limits: &Limits) -> Vec<&'a str> {
        let manifest = source.read(MANIFEST, limits.manifest.max_bytes as u64).unwrap_or_default();
        let manifest = String::from_utf8_lossy(&manifest).to_lowercase();
        let manifest = manifest.replace(r"\\", "/").replace(r"\/", "/").replace('\\', "/");
        let mut unnamed: HashSet<String> = source.names().iter().map(|name| name.to_lowercase()).collect();
        for text in QUOTES.into_iter().flat_map(|quotes| manifest.split(quotes)) {
            unnamed.remove(text.trim().trim_start_matches("./").trim_start_matches('/'));
        }

        let is_model = |name: &str| name.ends_with(".gltf") && !unnamed.contains(name);
        let unread =
            source.names().iter().filter(|name| self.map.is_none() && is_model(&name.to_lowercase()));
        let mut bytes_left = limits.max_total_bytes;
        for model in Vec::from_iter(unread) {
            let bytes = source.read(model, limits.max_file_bytes.min(bytes_left)).unwrap_or_default();
            bytes_left = bytes_left.saturating_sub(bytes.len() as u64);
            let Ok(text) = models::text(model, &bytes, limits) else { continue };
            let Ok(()) = each_uri::<std::convert::Infallible>(text.as_str(), |uri| {
                let file = uri.unless_url().and_then(|uri| models::resolve(model, &models::decode(&uri)));
                unnamed.remove(&file.unwrap_or_default().to_lowercase());
                Ok(())
            });
        }

        let needed = self.layout().map_or(&[][..], Layout::needed_files);
        let is_own = |name: &&String| {
            *name == MANIFEST || needed.binary_search(name).is_ok() || !unnamed.contains(&name.to_lowercase())
        };
        source.names().iter().filter(is_own).map(String::as_str).collect()
    }
}
