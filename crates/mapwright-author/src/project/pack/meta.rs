//! The folder `META`: the description, and the files that go with it.

use mapwright_core::{base_name, strip_suffix};
use mapwright_diagnostic::{list, quote};
use mapwright_league::{Description, Mod, ModForm, Spare};

use super::{Fantome, Origin, thumbnail};
use crate::project::Error;
use crate::project::names::is_portable;

const INFO: &str = "META/info.json";
const IMAGE: &str = "META/image.png";
/// The files at the top of a project that mod managers show.
const SHOWN: [&str; 4] = ["README.md", "LICENSE", "LICENSE.md", "LICENSE.txt"];
const THUMBNAILS: [&str; 3] = ["thumbnail.webp", "thumbnail.png", "thumbnail.jpg"];
const MAX_EDITS_BYTES: u64 = 16 << 20;

impl Fantome<'_> {
    /// Gives the names of the files from which others were made.
    pub(super) fn add_meta(&mut self, own: &Mod, title: &str) -> Result<Vec<String>, Error> {
        let mut used = Vec::new();
        let description = own.description.clone().unwrap_or_else(|| {
            self.notes.push(format!(
                "the mod has no description, so it is named {} and has no author",
                quote(title)
            ));
            let layers = own.layers.iter();
            layers.fold(Description::new(title, ""), |new, layer| new.with_layer(&layer.name, layer.priority))
        });
        match own.form {
            ModForm::Fantome => self.copy_meta(own),
            ModForm::Project => {
                used.push(description.file.clone());
                used.extend(self.add_thumbnail(own, &description)?);
                self.add_hash_lists(own, &description)?;
                self.add_edits(own)?;
                let keys = description.keys_not_in_info();
                let keys = (!keys.is_empty()).then(|| list(keys.iter().map(|key| quote(key))));
                self.notes
                    .extend(keys.map(|keys| format!("a .fantome has no place for the description's {keys}")));
            }
        }
        self.entries
            .entry(INFO.to_owned())
            .or_insert_with(|| Origin::Made(description.to_info_json().into_bytes()));
        for shown in SHOWN {
            if let Some(name) = self.find(own, shown) {
                self.entries.entry(format!("META/{shown}")).or_insert(Origin::File(name));
            }
        }
        Ok(used)
    }

    /// The file at that path from the mod's top, in any case, as Windows would find it.
    fn find(&self, own: &Mod, path: &str) -> Option<String> {
        let wanted = format!("{}{}", own.top, path.replace('\\', "/").trim_start_matches("./"));
        let like = || self.source.names().iter().find(|name| name.eq_ignore_ascii_case(&wanted)).cloned();
        if self.source.contains(&wanted) { Some(wanted.clone()) } else { like() }
    }

    fn copy_meta(&mut self, own: &Mod) {
        for name in self.source.names() {
            let below = name.strip_prefix(&own.top).and_then(|below| below.split_once('/'));
            let Some((_, rest)) = below.filter(|(folder, _)| folder.eq_ignore_ascii_case("META")) else {
                continue;
            };
            let known = ["info.json", "image.png"]
                .into_iter()
                .chain(SHOWN)
                .find(|known| known.eq_ignore_ascii_case(rest));
            let is_wanted = matches!(Spare::of_path(rest), None | Some(Spare::Text)) && is_portable(rest);
            if let Some(rest) = known.or(is_wanted.then_some(rest)) {
                self.entries.entry(format!("META/{rest}")).or_insert_with(|| Origin::File(name.clone()));
            }
        }
    }

    fn add_thumbnail(&mut self, own: &Mod, description: &Description) -> Result<Option<String>, Error> {
        let named = description.thumbnail().filter(|path| !path.is_empty());
        let paths = named.map_or(THUMBNAILS.to_vec(), |path| vec![path]);
        let Some(name) = paths.into_iter().find_map(|path| self.find(own, path)) else {
            self.notes.extend(named.map(|path| {
                format!("the thumbnail {} is not in the project, so the mod has none", quote(path))
            }));
            return Ok(None);
        };
        self.entries.insert(IMAGE.to_owned(), Origin::Made(thumbnail::as_png(self.source, &name)?));
        Ok(Some(name))
    }

    fn add_hash_lists(&mut self, own: &Mod, description: &Description) -> Result<(), Error> {
        for path in description.hash_lists() {
            let missing = || {
                Error::Refused(format!(
                    "the description's \"hashtables\" name {}, which is not in the project",
                    quote(path)
                ))
            };
            let name = self.find(own, path).ok_or_else(missing)?;
            self.entries.insert(
                format!("META/{}", path.replace('\\', "/").trim_start_matches("./")),
                Origin::File(name),
            );
        }
        Ok(())
    }

    /// Each layer's `game_data.yaml`, which a mod manager applies to the game's bins, and the patches beside it.
    fn add_edits(&mut self, own: &Mod) -> Result<(), Error> {
        let in_layers = own.strays.iter().filter_map(|name| {
            let (layer, path) = name.get(own.top.len()..)?.split_once('/')?.1.split_once('/')?;
            Some((name, own.layers.iter().find(|own| own.name.eq_ignore_ascii_case(layer))?, path))
        });
        let in_layers: Vec<_> = in_layers.collect();
        let is_manifest =
            |path: &str| ["game_data.yaml", "game_data.yml"].iter().any(|own| own.eq_ignore_ascii_case(path));
        for &(name, layer, _) in in_layers.iter().filter(|(.., path)| is_manifest(path)) {
            let folder = format!("META/game_data/{}", layer.name);
            let bytes = self.source.read(name, MAX_EDITS_BYTES)?;
            let text = String::from_utf8_lossy(&bytes);
            let refused =
                |why: String| Err(Error::Refused(format!("{} cannot be packed: {why}", quote(name))));
            if self.entries.insert(format!("{folder}/game_data.yaml"), Origin::File(name.clone())).is_some() {
                return refused("its layer has both game_data.yaml and game_data.yml; remove one".to_owned());
            }
            let beside =
                in_layers.iter().filter(|(_, own, path)| own.name == layer.name && !is_manifest(path));
            for &(other, _, path) in beside.filter(|(.., path)| text.contains(base_name(path))) {
                if [".yaml", ".yml"].iter().any(|ending| strip_suffix(path, ending).is_some()) {
                    let advice = "move those edits into it, or pack with LeagueToolkit, which merges them";
                    return refused(format!(
                        "it takes edits from {}, and a .fantome holds one such file; {advice}",
                        quote(path)
                    ));
                }
                self.entries.insert(format!("{folder}/{path}"), Origin::File(other.clone()));
            }
        }
        Ok(())
    }
}
