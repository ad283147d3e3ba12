//! The zip of a Coilbox map, and its import.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Case;
use super::coilbox_games::game;
use super::isle::{edited, isle, with_model};
use super::quay::quay;
use crate::input::Input;

const IMPORT: &str = "import isle.zip --data-dir data";
const PACK: &str = "pack isle -o isle.zip";

pub(super) const CASES: &[Case] = &[
    ("zip-unreadable", || zipped(isle()).change("isle.zip", |zip| zip.truncate(200))),
    ("zip-too-many-entries", || zipped((0..1022).fold(isle(), |map, n| map.file(&format!(".git/{n}"), "")))),
    ("zip-link", || zipped(isle().file("cover.png -> ../art/cover.png", ""))),
    ("zip-absolute-path", || zipped(isle().rename("map.json", "/maps/isle/map.json"))),
    ("zip-bad-name", || zipped(isle().file(r"art\cover.png", ""))),
    ("zip-outside-folder", || zipped(isle().file("../cover.png", ""))),
    ("zip-no-manifest", || zipped(isle().rename("map.json", "isle/map.json"))),
    ("zip-no-manifest", || zipped(isle().rename("map.json", "Map.json"))),
    ("zip-no-manifest", || zipped(isle().without("map.json"))),
    ("zip-no-manifest", || zipped(quay()).run(IMPORT)),
    ("zip-duplicate-entry", || zipped(isle().file("Picture.png", ""))),
    ("zip-too-large", || with_model("file", "tower.glb").huge_file("tower.glb", 300).run(PACK)),
    ("zip-bad-id", || zipped(edited(r#""isle""#, r#""two shores""#))),
    ("zip-needed-file-left-out", || {
        edited("picture.png", "picture.bmp").rename("picture.png", "picture.bmp").run(PACK)
    }),
    ("zip-name-encoding", || {
        zipped(isle().file("caf??.png", "")).change("isle.zip", |zip| spell_accents(zip))
    }),
    ("windows-name", || edited(r#""isle""#, r#""con""#).run(PACK)),
    ("windows-name", || {
        let map = edited("picture.png", "aux.png").rename("picture.png", "aux.png");
        zipped(
            ["height?.png", "old./a.png", "Art/a.png", "art/b.png"]
                .iter()
                .fold(map, |map, name| map.file(name, "")),
        )
    }),
    ("windows-name", || zipped(inside("workshop/acme/nul", quay()))),
    ("windows-name", || {
        zipped(inside(
            "workshop/acme/quay",
            quay().edit("map.toml", "quay.glb", "prn.glb").rename("quay.glb", "prn.glb"),
        ))
    }),
    ("id-not-folder", || isle().at("data/conquest/maps/isle-copy").run("list --data-dir data")),
    ("id-carried", || zipped(isle()).and(game()).run(&format!("{IMPORT} --game quarry.sdd"))),
    ("id-bundled", || {
        let app = Input::new("app/.coilbox").file("profile.json", "{}");
        zipped(isle())
            .and(app)
            .and(isle().at("app/.coilbox/galaxies/isle"))
            .run("import isle.zip --app-dir app")
    }),
    ("already-installed", || zipped(isle()).and(isle().at("data/conquest/maps/isle")).run(IMPORT)),
];

fn inside(folder: &str, map: Input) -> Input {
    map.files
        .into_iter()
        .fold(Input::default(), |all, (name, bytes)| all.file(&format!("{folder}/{name}"), bytes))
}

/// The files as `isle.zip`. A name with ` -> ` is a link.
pub(super) fn zipped(map: Input) -> Input {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in map.files {
        if let Some((link, target)) = name.split_once(" -> ") {
            zip.add_symlink(link, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(&bytes).unwrap();
        }
    }
    Input::new("").file("isle.zip", zip.finish().unwrap().into_inner()).run("check isle.zip")
}

/// Puts in the accent afterwards, since the writer would mark the name as UTF-8.
fn spell_accents(zip: &mut [u8]) {
    while let Some(at) = zip.windows(5).position(|bytes| bytes == b"caf??") {
        zip[at..at + 5].copy_from_slice("café".as_bytes());
    }
}
