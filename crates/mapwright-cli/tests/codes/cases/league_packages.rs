//! The description and the layout of a League mod.

use std::io::{Cursor, Write};

use mapwright_testkit::league::install::texture;

use super::Case;
use super::league::arena;
use crate::input::Input;

const CONFIG: &str = "mod.config.json";
const BASE: &str = "content/base/Map11.wad.client";
const INFO: (&str, &str) =
    ("META/info.json", r#"{"Name": "Dusk", "Author": "Ana", "Version": "1.0.0", "Description": ""}"#);
const DESCRIPTION: &str = r#"{
  "name": "dusk",
  "display_name": "Dusk",
  "version": "1.0.0",
  "description": "An evening on the Rift",
  "authors": ["Ana"],
  "layers": [{ "name": "autumn", "priority": 0 }]
}
"#;

pub(super) const CASES: &[Case] = &[
    ("mod-info-missing", || zipped("", &[])),
    ("mod-info-missing", || zipped("Dusk/", &[INFO])),
    ("windows-name", || zipped("", &[INFO, ("WAD/Map11.wad.client/assets/aux.skn", "")])),
    ("mod-description", || dusk().edit(CONFIG, "\"authors\"", "\"Authors\"")),
    ("mod-description", || dusk().edit(CONFIG, "}]", "}],")),
    ("mod-description", || dusk().prepend(CONFIG, "\u{feff}")),
    ("layer-hidden", || dusk().file("content/autumn/Map11.wad.client/assets/grass.tex", red())),
    ("layer-undeclared", || dusk().file("content/night/Map11.wad.client/assets/grass.tex", red())),
    ("game-path-repeated", || dusk().file("content/base/Map12.wad.client/assets/grass.tex", red())),
    ("mod-file-misplaced", || dusk().file("content/base/assets/leaves.tex", red())),
];

fn red() -> Vec<u8> {
    texture([200, 0, 0, 255])
}

/// The files of the arena, by their game paths.
fn pair() -> impl Iterator<Item = (String, Vec<u8>)> {
    arena().files.into_iter().map(|(name, bytes)| (format!("data/maps/mapgeometry/map11/{name}"), bytes))
}

fn dusk() -> Input {
    let project = Input::new("dusk").file(CONFIG, DESCRIPTION);
    let files = pair().chain([("assets/grass.tex".to_owned(), texture([0, 200, 0, 255]))]);
    files.fold(project, |project, (path, bytes)| project.file(&format!("{BASE}/{path}"), bytes))
}

fn zipped(folder: &str, more: &[(&str, &str)]) -> Input {
    let files = pair().map(|(path, bytes)| (format!("WAD/Map11.wad.client/{path}"), bytes));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files.chain(more.iter().map(|&(name, text)| (name.into(), text.into()))) {
        zip.start_file(format!("{folder}{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    Input::new("").file("dusk.fantome", zip.finish().unwrap().into_inner()).run("check dusk.fantome")
}
