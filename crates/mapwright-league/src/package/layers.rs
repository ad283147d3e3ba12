//! A mod as the game may see it: its base alone, and the base with each other layer over it.

use std::collections::HashSet;
use std::sync::Arc;

use mapwright_core::LimitError;
use mapwright_diagnostic::{Finding, Group, Place, closest, quote};
use mapwright_source::Source;

use super::OpenOptions;
use super::below::Below;
use super::files::Files;
use super::layout::{is_hidden, normal};
use super::skipped::{Reason, Skipped};
use super::stored::Stored;
use super::view::View;
use crate::check::textures;
use crate::game::Reach;
use crate::kind::{map_number, strip_suffix};
use crate::limits::Budget;
use crate::store::Archive;
use crate::{Error, FileKind, Game, Layer, Mod, ModFile, Part, Spare, codes};

/// How a mod is stored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    /// As its author works on it. Text stands for the bin that packing makes of it.
    Folder,
    /// As a mod manager gets it.
    Archive,
}

/// The names of the mod's files, but for its description and what lies beside that.
pub(super) fn names(of: &Mod) -> impl Iterator<Item = &str> {
    let parts = of.layers.iter().flat_map(|layer| &layer.parts);
    parts
        .flat_map(|part| part.loose_files().map(|file| &*file.name).chain([&*part.name]))
        .chain(of.strays.iter().chain(&of.ignored).map(String::as_str))
}

/// One view for each layer, the base first.
pub(super) fn open<'a>(
    source: &Arc<dyn Source + 'a>,
    mut found: Mod,
    packing: Packing,
    options: OpenOptions<'_>,
    unpacking: &mut Budget,
) -> Result<Vec<View<'a>>, Error> {
    let limit = options.limits.max_layers;
    if found.layers.len() > limit {
        return Err(LimitError::new(limit as u64, "layers").named("max_layers").into());
    }
    let (mut views, mut report) = (Vec::<View<'a>>::new(), std::mem::take(&mut found.report));
    for layer in &found.layers {
        let base = views.first();
        let mut files =
            Files::new(Below { base: base.map(|base| base.files.clone()), ..options.below() }, true);
        (files.checks_all_textures, files.is_compressed) = (true, packing == Packing::Archive);
        report.findings.extend(add_layer(&mut files, source, layer, packing, options)?);
        if base.is_none() {
            let all = source.names().iter().filter(|_| packing == Packing::Archive);
            files.skipped.extend(misplaced(
                &found,
                all.chain(found.strays.iter().filter(|_| packing == Packing::Folder)),
            ));
        }
        let beneath: Vec<_> = base.iter().flat_map(|base| base.requests()).collect();
        let mut view = View::open(files, &beneath, options.limits, unpacking)?;
        view.layer = base.map(|_| layer.name.clone());
        view.list_if_textured();
        views.push(view);
    }
    let first = views.iter().position(|view| !view.listed.is_empty());
    if let Some(view) = views.get_mut(first.unwrap_or(0)) {
        view.tell(report, first.is_some());
    }
    Ok(views)
}

/// Gives the findings on the names of its archives and its pictures.
fn add_layer<'a>(
    files: &mut Files<'a>,
    source: &Arc<dyn Source + 'a>,
    layer: &Layer,
    packing: Packing,
    options: OpenOptions<'_>,
) -> Result<Vec<Finding>, Error> {
    let (mut findings, mut texts) = (Vec::new(), Vec::new());
    for part in &layer.parts {
        let prefix = format!("{}/", part.name);
        files.prefix.get_or_insert_with(|| prefix.clone());
        files.maps.extend(part.archive.as_deref().and_then(map_number));
        let hashes: Vec<_> = if part.is_packed() {
            let file = source.open_owned(&part.name, options.limits.max_search_bytes)?;
            let archive = Archive::open(&part.name, file, options.limits)?;
            let copies = files.below.copies_in(&archive)?;
            files.add_archive((&part.name, &prefix), &archive, copies, options.limits)?;
            archive.entries.iter().map(|(hash, _)| *hash).collect()
        } else {
            let (root, mut added) = (files.root(&normal(&prefix)), Vec::new());
            let taken: HashSet<_> = part.files.iter().map(ModFile::target).collect();
            // A mod manager loads these too. A copy of a map's file is still no map.
            let is_loaded = |(file, spare): &&(ModFile, Spare)| {
                packing == Packing::Archive
                    && *spare != Spare::Litter
                    && !taken.contains(&file.hash)
                    && matches!(FileKind::of_name(&file.path), None | Some(FileKind::Texture))
            };
            for file in part.files.iter().chain(part.spare.iter().filter(is_loaded).map(|(file, _)| file)) {
                let file = Stored {
                    root,
                    in_mod: true,
                    ..Stored::loose(source, &file.name, &normal(&file.path), true)
                };
                match (file.is_text, packing) {
                    (true, Packing::Archive) => texts.push(file),
                    _ => added.push(file),
                }
            }
            files.note_misnamed(source, part.loose_files().map(|file| &file.name));
            let hashes = added.iter().filter_map(|file| file.hash).collect();
            files.add_all(added, options.file);
            hashes
        };
        if let Some(game) = options.game {
            findings.extend(unknown_archive(part, &hashes, game)?);
            findings.extend(unconverted(part, files, game)?);
        }
    }
    // The game reads no text, so one that was packed without its bin does nothing.
    texts.retain(|text| files.at_place_of(text).is_none());
    files
        .skipped
        .extend(texts.into_iter().map(|text| Skipped { reason: Reason::PackedText, name: text.name }));
    Ok(findings)
}

/// The source art that stands in for a texture of the game.
fn unconverted(part: &Part, files: &Files<'_>, game: &Game) -> Result<Option<Finding>, Error> {
    let mut group = Group::default();
    let is_picture = |file: &ModFile| {
        [".png", ".jpg", ".jpeg", ".tga", ".bmp"]
            .iter()
            .any(|ending| strip_suffix(&file.path, ending).is_some())
    };
    for file in part.spare.iter().map(|(file, _)| file).filter(|file| is_picture(file)) {
        if game.find(file.hash, Reach::All)?.is_none() {
            let is_replaced = |hash| files.in_mod(hash).is_some();
            let finding = textures::misnamed(&file.name, &normal(&file.path), game, is_replaced)?;
            finding.into_iter().for_each(|finding| group.add(|| finding));
        }
    }
    Ok(group.finish("picture"))
}

/// Mod managers put new files into the game's archive of the same name, or else into one that shares a file.
fn unknown_archive(part: &Part, hashes: &[crate::PathHash], game: &Game) -> Result<Option<Finding>, Error> {
    // `Map11.wad` stands for `Map11.wad.client`.
    let stem = |name: &str| name.to_ascii_lowercase().rfind(".wad").unwrap_or(name.len());
    let stems = game.archive_names().map(|name| &name[..stem(name)]);
    let Some(name) = part.archive.as_deref() else { return Ok(None) };
    if hashes.is_empty() || stems.clone().any(|known| known.eq_ignore_ascii_case(&name[..stem(name)])) {
        return Ok(None);
    }
    for hash in hashes {
        if game.find(*hash, Reach::All)?.is_some() {
            return Ok(None);
        }
    }
    let help = match closest(&name[..stem(name)], stems) {
        Some(meant) => format!("did you mean {}? Rename it", quote(&format!("{meant}.wad.client"))),
        None => "give it the name of the game's archive that its files belong in".to_owned(),
    };
    let message = format!("the game has no archive {}, and none of the files in it", quote(name));
    let finding = Finding::new(&codes::ARCHIVE_UNKNOWN, Place::file(&part.name), message);
    Ok(Some(finding.with_help(help).with_data("archive", name)))
}

/// The archives among `names` that are no part of the mod.
fn misplaced<'n>(of: &Mod, names: impl Iterator<Item = &'n String>) -> Vec<Skipped> {
    let parts: HashSet<_> = of.layers.iter().flat_map(|layer| &layer.parts).map(|part| &part.name).collect();
    let skipped = names.filter(|name| !parts.contains(name) && !is_hidden(name)).filter_map(|name| {
        let reason =
            match (FileKind::of_name(name), FileKind::without_stray_ending(name).and_then(FileKind::of_name))
            {
                (Some(FileKind::Wad | FileKind::Fantome | FileKind::Modpkg), _) => Reason::MisplacedArchive,
                (_, Some(FileKind::Wad)) => Reason::Misnamed,
                _ => return None,
            };
        Some(Skipped { reason, name: name.clone() })
    });
    skipped.collect()
}
