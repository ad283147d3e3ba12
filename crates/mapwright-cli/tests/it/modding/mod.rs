//! Out of a League install and back in: `extract` and `pack`.

mod edits;
mod extract;
mod pack;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};

use mapwright::source::{Folder, Source};
use mapwright_testkit::league::install::{Install, WALL, texture};
use mapwright_testkit::league::path_hash;
use zip::write::SimpleFileOptions;

use crate::sandbox::Sandbox;

const BASE: &str = "dusk/content/base/Map11.wad.client";
const PAIR: &str = "data/maps/mapgeometry/map11/base_srx";
const GROUND_FILE: &str = "assets/maps/kitpieces/ground.tex";
const SUN: [&str; 2] = ["sunColor: vec4 = { 1, 1, 1, 1 }", "sunColor: vec4 = { 1, 0.5, 0.25, 1 }"];
const INFO: &str = r#"{"Name": "Old Dusk", "Author": "Ana", "Version": 2, "Description": "", "Layers": {"night": {"Name": "night", "Priority": 3}}}"#;

type Files = BTreeMap<String, Vec<u8>>;

impl Sandbox {
    /// With the install in `Game`.
    pub(crate) fn with_install(self, install: &Install) -> Self {
        install.to_files().into_iter().for_each(|(name, bytes)| self.write(&format!("Game/{name}"), bytes));
        self
    }

    fn files(&self, folder: &str) -> Files {
        let folder = Folder::new(self.path(folder)).unwrap();
        folder
            .names()
            .iter()
            .map(|name| (name.clone(), folder.read(name, u64::MAX).unwrap().into_owned()))
            .collect()
    }

    pub(crate) fn unzipped(&self, name: &str) -> Files {
        let mut zip = zip::ZipArchive::new(fs::File::open(self.path(name)).unwrap()).unwrap();
        let len = zip.len();
        let read = |index| {
            let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            (String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes)
        };
        (0..len).map(read).collect()
    }

    pub(crate) fn write_zip(&self, name: &str, files: &[(&str, &[u8])]) {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut zip, bytes).unwrap();
        }
        self.write(name, zip.finish().unwrap().into_inner());
    }

    /// The codes of each report.
    fn verdict(&self, path: &str) -> Vec<Vec<String>> {
        let json = self.run(&format!("check {path} --game Game --format json")).json();
        let codes = |map: &serde_json::Value| {
            let findings = map["diagnostics"].as_array().unwrap().iter();
            findings.map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
        };
        json["maps"].as_array().unwrap().iter().map(codes).collect()
    }
}

/// With the Rift and its textures in the project `dusk`.
fn project() -> Sandbox {
    let sandbox = Sandbox::new().with_install(&Install::small());
    sandbox.run("extract Game --map base_srx --textures -o dusk").exits(0);
    sandbox
}

fn text() -> String {
    format!("{BASE}/{PAIR}.materials.py")
}

#[test]
fn a_changed_sun_and_texture_go_from_the_game_to_a_checked_mod() {
    let sandbox = project();
    let game = sandbox.files("Game");
    let expected = [
        format!("{:016x}.tex", path_hash(WALL)),
        GROUND_FILE.into(),
        format!("{PAIR}.mapgeo"),
        format!("{PAIR}.materials.py"),
    ];
    assert_eq!(sandbox.files(BASE).into_keys().collect::<std::collections::BTreeSet<_>>(), expected.into());
    sandbox.run("check dusk --game Game --deny-warnings").exits(0);
    sandbox.run("pack dusk --game Game -o dusk.fantome").exits(2).complains("nothing is left to pack");

    sandbox.edit(&text(), SUN[0], SUN[1]);
    let sand = texture([220, 190, 120, 255]);
    sandbox.write(&format!("{BASE}/{GROUND_FILE}"), &sand);
    sandbox.run("pack dusk --game Game -o dusk.fantome").exits(0).prints("base_srx.mapgeo");
    let packed = sandbox.unzipped("dusk.fantome");
    let [ground, bin] =
        [GROUND_FILE, &format!("{PAIR}.materials.bin")].map(|path| format!("WAD/Map11.wad.client/{path}"));
    assert_eq!(Vec::from_iter(packed.keys()), ["META/info.json", &ground, &bin]);
    assert_eq!(packed[&ground], sand);
    let sun = [1f32, 0.5, 0.25, 1.0].map(f32::to_le_bytes).concat();
    assert!(packed[&bin].starts_with(b"PROP") && packed[&bin].windows(16).any(|bytes| bytes == sun));
    sandbox.run("check dusk.fantome --game Game --deny-warnings").exits(0);

    sandbox.write(&text(), format!("\u{feff}{}", sandbox.read(&text()).replace('\n', "\r\n")));
    sandbox.run("pack dusk/mod.config.json --game Game -o again.FANTOME").exits(0);
    assert_eq!(
        fs::read(sandbox.path("again.FANTOME")).unwrap(),
        fs::read(sandbox.path("dusk.fantome")).unwrap()
    );
    assert_eq!(sandbox.files("Game"), game);
}
