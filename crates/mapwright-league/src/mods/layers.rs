//! Sorts the files of one mod into layers and parts.

use std::collections::BTreeMap;

use mapwright_container::ModName;

use super::find::Found;
use super::ignore::Rules;
use super::{Layer, Mod, ModFile, ModForm, Part, Spare};

/// Fills in the layers, the strays and the ignored files.
pub(super) fn sort_out(own: &mut Mod, found: &Found<'_>, rules: &Rules) {
    let new = |name: &str, priority| {
        (Layer { name: name.to_owned(), priority, parts: Vec::new() }, BTreeMap::new())
    };
    // By their names in lower case, as Windows and mod managers match them.
    let mut layers = BTreeMap::from([(ModName::BASE.to_owned(), new(ModName::BASE, 0))]);
    for (name, priority) in own.description.iter().flat_map(|description| description.layers()) {
        layers.entry(name.to_ascii_lowercase()).or_insert_with(|| new(name, priority));
    }
    let takes_any_layer = own.form == ModForm::Fantome || own.description.is_none();
    for &name in &found.names {
        let below = found.own(name);
        if rules.exclude(below) {
            own.ignored.push(name.to_owned());
            continue;
        }
        let at = match own.form {
            ModForm::Fantome => ModName::in_fantome(below),
            ModForm::Project => ModName::in_project(below),
        };
        let Some(at) = at.filter(|at| takes_any_layer || layers.contains_key(&at.layer.to_ascii_lowercase()))
        else {
            let is_meta = below.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("META"));
            own.strays.extend((!is_meta).then(|| name.to_owned()));
            continue;
        };
        let (_, parts) = layers.entry(at.layer.to_ascii_lowercase()).or_insert_with(|| new(at.layer, 0));
        // Folders that differ by case are one part, but each packed archive is its own.
        let key = (at.archive.map(str::to_ascii_lowercase), at.path.is_none().then_some(name));
        let part: &mut Part = parts.entry(key).or_insert_with(|| Part {
            name: name[..found.top.len() + at.part.len()].to_owned(),
            archive: at.archive.map(str::to_owned),
            files: Vec::new(),
            spare: Vec::new(),
        });
        let Some(path) = at.path else { continue };
        let file =
            ModFile { name: name.to_owned(), path: path.replace('\\', "/"), hash: ModName::hash(path) };
        match Spare::of_path(&file.path) {
            Some(spare) => part.spare.push((file, spare)),
            None => part.files.push(file),
        }
    }
    own.layers = layers
        .into_values()
        .map(|(layer, parts)| Layer { parts: parts.into_values().collect(), ..layer })
        .collect();
    own.layers.sort_by_cached_key(|layer| (!layer.is_base(), layer.priority, layer.name.clone()));
}
