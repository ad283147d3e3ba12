//! The files that belong to a map, however early its reader stopped.

use std::collections::HashSet;

use mapwright_gltf::{may_be_side_file, read_json};
use mapwright_source::Source;

use super::Reading;
use super::model_file::ModelFile;
use super::uris::{decode, each_resource, resolve};
use crate::{Layout, Limits, MANIFEST};

/// What can stand around a name, in JSON and in what people type for it.
const QUOTES: [[char; 5]; 2] = [['"', '“', '”', '\n', '\r'], ['\'', '‘', '’', '\n', '\r']];

impl Reading {
    /// The files of `source`, from which the map was read, that no output should take the place of.
    ///
    /// Those are the [needed files](Layout::needed_files), and any other that the manifest's text names in quotes,
    /// however it is spelt. The side files of the models so named count too.
    pub fn own_files<'a>(&self, source: &'a dyn Source, limits: &Limits) -> Vec<&'a str> {
        let manifest = source.read(MANIFEST, limits.manifest.max_bytes as u64).unwrap_or_default();
        let manifest = String::from_utf8_lossy(&manifest).to_lowercase();
        let manifest = manifest.replace(r"\\", "/").replace(r"\/", "/").replace('\\', "/");
        let mut unnamed: HashSet<String> = source.names().iter().map(|name| name.to_lowercase()).collect();
        for text in QUOTES.into_iter().flat_map(|quotes| manifest.split(quotes)) {
            unnamed.remove(text.trim().trim_start_matches("./").trim_start_matches('/'));
        }

        // Of a map that Coilbox accepts, only a .glb can have misspelt a side file.
        let is_model = |name: &str| {
            (name.ends_with(".glb") || name.ends_with(".gltf") && self.map.is_none())
                && !unnamed.contains(name)
        };
        let models = Vec::from_iter(source.names().iter().filter(|name| is_model(&name.to_lowercase())));
        let (mut bytes_left, mut are_all_known) = (limits.max_total_bytes, true);
        for model in models {
            let json = read_json(source, model, limits.max_file_bytes.min(bytes_left))
                .ok()
                .and_then(|read| read.value);
            bytes_left = bytes_left.saturating_sub(json.as_ref().map_or(0, |json| json.bytes.len() as u64));
            let file = json.as_ref().and_then(|json| ModelFile::new(model, json, limits).ok());
            let parsed = file.as_ref().map(ModelFile::parse).unwrap_or_default();
            are_all_known &= self.map.is_some() || parsed.names_side_files;
            let Ok(()) = each_resource::<std::convert::Infallible>(parsed.lists, |resource| {
                let file = resource.path().and_then(|uri| resolve(model, &decode(&uri)));
                unnamed.remove(&file.unwrap_or_default().to_lowercase());
                Ok(())
            });
        }
        unnamed.retain(|name| are_all_known || !may_be_side_file(name));

        let needed = self.layout().map_or(&[][..], Layout::needed_files);
        let is_own = |name: &&String| {
            *name == MANIFEST || needed.binary_search(name).is_ok() || !unnamed.contains(&name.to_lowercase())
        };
        source.names().iter().filter(is_own).map(String::as_str).collect()
    }
}
