//! Small maps, games and installs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_coilbox::Limits;
use mapwright_coilbox::game::{self, Game};
use mapwright_coilbox::library::{Folders, Library};
use mapwright_diagnostic::Finding;
use mapwright_source::{Memory, Source};
use serde_json::{Value, json};

/// A map of two provinces for the game `QW`, with `keys` laid over its manifest.
pub(crate) fn map(id: &str, keys: Value) -> Memory {
    let mut manifest = json!({
        "formatVersion": 1, "id": id, "title": "Isle", "game": {"shortname": "QW"},
        "size": {"width": 64, "height": 32},
        "files": {"picture": "picture.png", "provinces": "provinces.png"},
        "factions": [{"id": "a", "name": "A", "color": "#aa0000"}, {"id": "b", "name": "B", "color": "#0000aa"}],
        "provinces": [
            {"color": "#ff0000", "name": "West", "owner": "a", "capital": true},
            {"color": "#0000ff", "name": "East", "owner": "b", "capital": true},
        ],
    });
    manifest.as_object_mut().unwrap().extend(keys.as_object().cloned().unwrap_or_default());
    Memory::new()
        .with("map.json", manifest.to_string())
        .with("picture.png", halves())
        .with("provinces.png", halves())
}

pub(crate) fn plain(id: &str) -> Memory {
    map(id, Value::Null)
}

pub(crate) fn titled(id: &str, title: &str) -> Memory {
    map(id, json!({"title": title}))
}

pub(crate) fn halves() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 64, 32);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = [[255, 0, 0].repeat(32), [0, 0, 255].repeat(32)].concat().repeat(32);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// The files of Quarry Wars, which carries `maps` in the folders named.
pub(crate) fn archive(version: &str, maps: &[(&str, Memory)]) -> Memory {
    let modinfo =
        format!("return {{ name = 'Quarry Wars', shortname = 'QW', version = '{version}', modtype = 1 }}");
    let files = maps.iter().flat_map(|(folder, map)| {
        map.iter().map(move |(name, bytes)| (format!("coilbox/maps/{folder}/{name}"), bytes))
    });
    files.collect::<Memory>().with("modinfo.lua", modinfo)
}

pub(crate) fn reading(archive: Memory) -> game::Reading {
    game::read(Arc::new(archive), None, &game::Limits::default()).unwrap()
}

pub(crate) fn game(archive: Memory) -> Game {
    reading(archive).game.unwrap()
}

pub(crate) fn codes_of(findings: &[Finding]) -> Vec<&'static str> {
    findings.iter().map(|finding| finding.code).collect()
}

pub(crate) fn write(folder: &Path, files: &Memory) {
    for (name, bytes) in files.iter() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

/// A portable install in a scratch folder.
pub(crate) struct Install(tempfile::TempDir);

impl Install {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with("", &Memory::new().with("profile.json", "{}"))
    }

    pub(crate) fn path(&self, below: &str) -> PathBuf {
        self.0.path().join(".coilbox").join(below)
    }

    pub(crate) fn with(self, below: &str, files: &Memory) -> Self {
        write(&self.path(below), files);
        self
    }

    pub(crate) fn bundling(self, folder: &str, map: &Memory) -> Self {
        self.with(&format!("galaxies/{folder}"), map)
    }

    pub(crate) fn holding(self, folder: &str, map: &Memory) -> Self {
        self.with(&format!("data/conquest/maps/{folder}"), map)
    }

    pub(crate) fn library(&self, games: &[Game]) -> Library {
        let data_dir = Some(self.path("data")).filter(|_| !self.path("profile.json").exists());
        let folders = Folders::locate(data_dir.as_deref(), Some(self.0.path())).unwrap();
        Library::open(folders, games, &Limits::default()).unwrap()
    }

    /// A zip of all the files, whatever Coilbox would say to them.
    pub(crate) fn zip(&self, files: &Memory) -> PathBuf {
        let path = self.0.path().join("map.zip");
        mapwright_zip::pack(files, files.names(), "", &path).unwrap();
        path
    }
}
