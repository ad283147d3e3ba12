//! One of the game's maps as a project.

use std::collections::BTreeSet;

use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::Bin;
use mapwright_container::{NameHash, Names, PathHash};
use mapwright_core::base_name;
use mapwright_diagnostic::quote;
use mapwright_league::{Description, FileKind};

use super::mentions::Mentions;
use super::recover::files_of;
use super::writer::Writer;
use super::{Extracted, GameMap, Sink};
use crate::project::names::{archive_folder, ending_of};
use crate::project::{Archives, Error};

/// Gives `sink` the files of a project with that map: a description, the geometry, the bin as text, and if asked for
/// the textures. `names` spells out the hashes in the text and in the names of files. One file is held at a time.
pub fn extract_map(
    archives: &mut Archives,
    map: &GameMap,
    with_textures: bool,
    names: &Names,
    sink: Sink<'_>,
) -> Result<Extracted, Error> {
    let limits = archives.limits.clone();
    let (mut writer, mut textures) = (Writer::new(sink, names, &limits), Textures::default());
    let title = base_name(&map.path);
    let description = Description::new(title, &format!("Changes {} in {}", map.path, map.archive));
    writer.other("mod.config.json", &mut description.to_config_json().as_bytes())?;

    let files: Vec<_> = match PathHash::from_file_name(&map.path) {
        Some(hash) => vec![(hash, None)],
        None => files_of(&map.path).map(|path| (PathHash::of(&path), Some(path))).collect(),
    };
    for (number, (hash, path)) in files.into_iter().enumerate() {
        let Some(bytes) = archives.read(&map.stored_in, hash)? else {
            // Only the two halves of the pair are expected.
            let missing =
                path.filter(|_| number < 2).map(|path| format!("{} has no {}", map.archive, quote(&path)));
            writer.done.notes.extend(missing);
            continue;
        };
        writer.game_file(&folder(&map.stored_in), hash, path.as_deref(), &bytes)?;
        if with_textures && !textures.note(&bytes, archives) {
            let name = path.unwrap_or_else(|| hash.to_string());
            writer.done.notes.push(format!(
                "the textures that {} names are left out, because it cannot be read",
                quote(base_name(&name))
            ));
        }
    }
    if with_textures {
        textures.follow_links(archives, map)?;
        textures.write(archives, map, names, &mut writer)?;
    }
    Ok(Extracted { map: Some(map.clone()), ..writer.finish() })
}

fn folder(archive: &str) -> String {
    format!("content/base/{}", archive_folder(archive))
}

#[derive(Default)]
struct Textures {
    mentions: Mentions,
    /// The materials that meshes use, the objects that the map's bin has, and the bins that it links.
    materials: BTreeSet<NameHash>,
    objects: BTreeSet<NameHash>,
    linked: BTreeSet<PathHash>,
}

impl Textures {
    /// Notes what one of the map's files names, and says whether it could be read.
    fn note(&mut self, bytes: &[u8], archives: &Archives) -> bool {
        if let Ok(geometry) = MapGeo::parse(bytes, &archives.limits.container) {
            self.mentions.add_geometry(&geometry);
            self.materials.extend(
                geometry.meshes().flat_map(|mesh| mesh.submeshes()).map(|part| part.material.name_hash()),
            );
            return true;
        }
        let Ok(bin) = Bin::parse(bytes, &archives.limits.container) else { return false };
        bin.objects().for_each(|object| self.mentions.add_struct(object.body));
        self.objects.extend(bin.objects().map(|object| object.path));
        self.linked.extend(bin.linked().map(|path| PathHash::of(&path.to_str())));
        true
    }

    /// Notes the textures of the materials that lie in linked bins.
    fn follow_links(&mut self, archives: &mut Archives, map: &GameMap) -> Result<(), Error> {
        self.materials.retain(|material| !self.objects.contains(material));
        for &path in self.linked.iter().take_while(|_| !self.materials.is_empty()) {
            let holder = archives.holder(Some(&map.stored_in), path)?;
            let bytes =
                holder.map(|holder| archives.read(&holder, path)).transpose()?.flatten().unwrap_or_default();
            let Ok(bin) = Bin::parse(&bytes, &archives.limits.container) else { continue };
            let used = bin.objects().filter(|object| self.materials.contains(&object.path));
            used.for_each(|object| self.mentions.add_struct(object.body));
        }
        Ok(())
    }

    fn write(
        self,
        archives: &mut Archives,
        map: &GameMap,
        names: &Names,
        writer: &mut Writer<'_>,
    ) -> Result<(), Error> {
        let is_texture = |path: &str| FileKind::of_name(path) == Some(FileKind::Texture);
        let mut wanted = BTreeSet::new();
        for (hash, path) in self.mentions.0 {
            let path = path.or_else(|| {
                names.path(hash).filter(|path| PathHash::of(path) == hash).map(str::to_ascii_lowercase)
            });
            if path.as_deref().is_none_or(is_texture) {
                wanted.insert((path, hash));
            }
        }
        for (path, hash) in wanted {
            let holder = archives.holder(Some(&map.stored_in), hash)?;
            let bytes = holder.as_ref().map(|holder| archives.read(holder, hash)).transpose()?.flatten();
            let Some((holder, bytes)) = holder.zip(bytes) else {
                writer.done.missing.push(path.unwrap_or_else(|| hash.to_string()));
                continue;
            };
            // A `file` value may as well name a mesh or a sound.
            if path.is_some() || matches!(ending_of(&bytes), "tex" | "dds") {
                // In this map's folder, a file of another map or of a champion would count as added to this map.
                let archive = if archives.is_optional(&holder) { &holder } else { &map.stored_in };
                writer.game_file(&folder(archive), hash, path.as_deref(), &bytes)?;
            }
        }
        Ok(())
    }
}
