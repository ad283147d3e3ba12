//! A packed mod as a project.

use std::collections::HashSet;

use mapwright_container::{Archive, ModName, Names, PathHash};
use mapwright_core::base_name;
use mapwright_diagnostic::quote;
use mapwright_league::{Description, Layer, Limits, Mod, ModFile, ModForm, Part, Spare};
use mapwright_source::Source;

use super::writer::Writer;
use super::{Extracted, Sink, recover};
use crate::project::Error;
use crate::project::names::{archive_folder, is_portable};

const THUMBNAIL: &str = "thumbnail.png";

/// Gives `sink` the files of a project with all that a mod holds. Its archives are unpacked, and the bins of its maps
/// become text. `title` names a mod that has no description.
pub fn extract_mod(
    source: &dyn Source,
    own: &Mod,
    title: &str,
    names: &Names,
    limits: &Limits,
    sink: Sink<'_>,
) -> Result<Extracted, Error> {
    if let Some(layer) =
        own.layers.iter().find(|layer| !ModName::is_layer(&layer.name) || !is_portable(&layer.name))
    {
        return Err(Error::Refused(format!(
            "the mod has the layer {}, which cannot be the name of a folder",
            quote(&layer.name)
        )));
    }
    let parts = own.layers.iter().flat_map(|layer| &layer.parts);
    let loose = parts.clone().flat_map(Part::loose_files);
    let placed: HashSet<_> = (loose.map(|file| &file.name).chain(parts.map(|part| &part.name)))
        .chain(own.description.iter().map(|description| &description.file))
        .collect();
    let others = source.names().iter().filter(|name| !placed.contains(name) && !name.starts_with("__MACOSX"));
    let others: Vec<_> = others.map(|name| (name, place_of(name, own))).collect();
    let at = |start: &str| -> Vec<_> {
        let is_there = |place: &Option<String>| place.as_ref().is_some_and(|place| place.starts_with(start));
        others.iter().filter(|(_, place)| is_there(place)).map(|(name, _)| *name).collect()
    };

    let found = recover::paths(source, own, &at("hashes/"), limits)?;
    let listed = |hash| names.path(hash).filter(|path| PathHash::of(path) == hash);
    let path_of = |hash| found.get(&hash).map(String::as_str).or(listed(hash));
    let mut writer = Writer::new(sink, names, limits);
    for layer in &own.layers {
        for part in &layer.parts {
            write_part(source, (layer, part), &path_of, limits, &mut writer)?;
        }
    }

    let known = own.description.clone().unwrap_or_else(|| {
        let note = "the mod has no description that can be read, so the project gets a new one";
        writer.done.notes.push(note.to_owned());
        Description::new(title, "")
    });
    let declare = |known: Description, layer: &Layer| known.with_layer(&layer.name, layer.priority);
    let mut description = own.layers.iter().fold(known.or_titled(title), declare);
    if !at(THUMBNAIL).is_empty() {
        description = description.with_thumbnail(THUMBNAIL);
    }
    if description.version() != description.project_version() {
        let (old, new) = (quote(description.version()), quote(&description.project_version()));
        writer
            .done
            .notes
            .push(format!("the version {old} became {new}, since a project's has three numbers"));
    }
    writer.other("mod.config.json", &mut description.to_config_json().as_bytes())?;
    for (name, place) in others {
        match place {
            Some(place) => writer.other(&place, &mut source.open(name)?)?,
            None => writer.extra(name, &mut source.open(name)?)?,
        }
    }
    Ok(writer.finish())
}

fn write_part<'p>(
    source: &dyn Source,
    (layer, part): (&Layer, &'p Part),
    path_of: &dyn Fn(PathHash) -> Option<&'p str>,
    limits: &Limits,
    writer: &mut Writer<'_>,
) -> Result<(), Error> {
    let archive = part.archive.as_deref().map_or("raw".to_owned(), archive_folder);
    let folder = format!("content/{}/{archive}", layer.name);
    if let Some(mut wad) = recover::packed(source, part, limits)? {
        for hash in wad.paths() {
            let Some(bytes) = wad.read(hash).map_err(Error::archive(&part.name))? else {
                let note =
                    format!("{hash} in {} is left out: it only redirects to the game", quote(&part.name));
                writer.done.notes.push(note);
                continue;
            };
            writer.game_file(&folder, hash, path_of(hash), &bytes)?;
        }
    }
    // A tool names an entry after its content, so a lone `<hash>.png` is a file of the game.
    let claimed: HashSet<_> = part.files.iter().map(ModFile::target).collect();
    let is_entry = |(file, spare): &&(ModFile, Spare)| {
        *spare != Spare::Backup
            && PathHash::from_file_name(&file.path).is_some_and(|hash| !claimed.contains(&hash))
    };
    let (entries, spare): (Vec<_>, Vec<_>) = part.spare.iter().partition(is_entry);
    let (texts, files): (Vec<_>, Vec<_>) = part.files.iter().partition(|file| file.compiled_path().is_some());
    // A text that is there already keeps its name, and its bin then stays a bin.
    for file in texts.into_iter().chain(spare.into_iter().map(|(file, _)| file)) {
        writer.beside(&folder, &file.path, &mut source.open(&file.name)?)?;
    }
    for file in files.into_iter().chain(entries.into_iter().map(|(file, _)| file)) {
        let path = path_of(file.hash).filter(|_| PathHash::of(&file.path) != file.hash).unwrap_or(&file.path);
        let bytes = source.read(&file.name, limits.container.max_entry_bytes)?;
        writer.game_file(&folder, file.hash, Some(path), &bytes)?;
    }
    Ok(())
}

/// Where a project has a file that is in no part of the mod.
fn place_of(name: &str, own: &Mod) -> Option<String> {
    let below = name.replace('\\', "/").strip_prefix(&own.top)?.to_owned();
    let rest = |folder: &str| {
        below
            .split_at_checked(folder.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(folder))
            .map(|(_, rest)| rest)
    };
    let place = match (own.form, &*below.to_ascii_lowercase()) {
        (ModForm::Project, _) => below.clone(),
        (_, "meta/image.png") => THUMBNAIL.to_owned(),
        (_, "meta/readme.md" | "readme.md") => "README.md".to_owned(),
        (_, "meta/license" | "meta/license.md" | "meta/license.txt") => {
            format!("LICENSE{}", &base_name(&below)[7..])
        }
        _ => match rest("META/game_data/") {
            Some(edits) => format!("content/{edits}"),
            None => format!("hashes/{}", rest("META/hashes/")?),
        },
    };
    // Nothing may come to lie among the game files, or in a folder that a tool runs things from.
    (ModName::in_project(&place).is_none() && !place.split('/').any(|step| step.starts_with('.')))
        .then_some(place)
}
