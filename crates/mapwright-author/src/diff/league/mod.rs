mod bin;
mod fields;
mod meshes;
mod pairs;

use std::collections::BTreeMap;

use mapwright_diagnostic::quote;
use mapwright_league::{FileKind, Reading, bintext, codes};

use super::changes::Changes;
use super::{Diff, Error};

pub(super) fn compare(readings: [&Reading; 2]) -> Result<Diff, Error> {
    for (side, reading) in ["old", "new"].into_iter().zip(readings) {
        let unreadable = [&codes::BIN_INVALID, &codes::MAPGEO_VERSION, &codes::MAPGEO_INVALID];
        let unreadable = || unreadable.iter().chain(bintext::codes::ALL);
        if let Some(error) = reading.report.errors().find(|error| unreadable().any(|code| error.is(code))) {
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
        other.section("Other changes", false),
    ];
    Ok(Diff::new(sections, ""))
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
