mod bin;
mod fields;
mod meshes;
mod pairs;

use std::collections::BTreeMap;

use mapwright_diagnostic::quote;
use mapwright_league::{Assets, Change, FileKind, Reading, bintext, codes};

use super::changes::{Changes, verb};
use super::{Diff, Error};

pub(super) fn compare<'a>(readings: [&Reading; 2], assets: [&Assets<'a>; 2]) -> Result<Diff, Error> {
    for (side, reading) in ["old", "new"].into_iter().zip(readings) {
        let unreadable = [&codes::BIN_INVALID, &codes::MAPGEO_VERSION, &codes::MAPGEO_INVALID];
        let unreadable = || unreadable.iter().chain(bintext::codes::ALL);
        let broken = reading.report.errors().find(|error| unreadable().any(|code| error.is(code)));
        let ambiguous = reading.report.findings.iter().find(|finding| finding.is(&codes::TEXT_DIFFERS));
        if let Some(error) = broken.or(ambiguous) {
            return Err(Error::Broken { side, reason: error.to_string() });
        }
    }
    let mut found = Found::default();
    match readings.map(Reading::bin) {
        [Some(old), Some(new)] => bin::compare([&old, &new], &mut found),
        [old, new] => found.container.value("the bin", [old, new].map(|bin| presence(bin.is_some()))),
    }
    match readings.map(Reading::geometry) {
        [Some(old), Some(new)] => meshes::compare([&old, &new], &mut found),
        [old, new] => found.meshes.value("the geometry", [old, new].map(|file| presence(file.is_some()))),
    }

    let is_pair = |key: &str| match FileKind::of_name(key) {
        Some(FileKind::Geometry) => !key.contains(".lod"),
        kind => matches!(kind, Some(FileKind::Materials | FileKind::Bin)),
    };
    let files = |of_pair: bool| -> [BTreeMap<&str, &[u8]>; 2] {
        readings.map(|reading| {
            let files = reading.files().iter().filter(|file| is_pair(&file.key) == of_pair);
            files.map(|file| (file.key.as_str(), file.bytes.as_slice())).collect()
        })
    };
    let mut side_files = Changes::default();
    side_files.sets("files", &files(false), |name| quote(name));

    let [files_of_mod, layers] = around(Assets::changes([0, 1].map(|side| (assets[side], readings[side])))?);

    let Found { container, materials, objects, meshes, mut other } = found;
    if [&container, &materials, &objects, &meshes, &other].iter().all(|changes| changes.is_empty()) {
        other.sets("files with the same meaning", &files(true), |name| quote(name));
    }
    let sections = [
        container.section("Container", true),
        materials.section("Materials", true),
        meshes.section("Meshes", true),
        objects.section("Objects", true),
        side_files.section("Navigation and levels of detail", true),
        files_of_mod.section("Textures and other files", true),
        layers.section("Optional layers, which --map compares one by one", true),
        other.section("Other changes", false),
    ];
    Ok(Diff::new(sections, ""))
}

/// The changes to the files around the map, and those to its optional layers.
fn around(changes: Vec<Change>) -> [Changes; 2] {
    let [mut files, mut layers] = <[Changes; 2]>::default();
    for Change { layer, file, is_in: [old, new], .. } in changes {
        let verb = verb(old.then_some(()), new.then_some(()));
        match (layer.as_deref().map(quote), file.as_deref().map(quote)) {
            (Some(layer), Some(file)) => layers.add(&format!("layer {layer}, files {verb}"), file),
            (Some(layer), None) => layers.add(&format!("layers {verb}"), layer),
            (None, file) => files.add(&format!("files {verb}"), file.unwrap_or_default()),
        }
    }
    [files, layers]
}

#[derive(Default)]
struct Found {
    container: Changes,
    materials: Changes,
    objects: Changes,
    meshes: Changes,
    other: Changes,
}

fn presence(is_there: bool) -> &'static str {
    if is_there { "present" } else { "absent" }
}
