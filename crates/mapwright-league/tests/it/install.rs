//! A small install of the game, and mods to lay over it.

use mapwright_league::{Entry, Game, Limits, OpenOptions, Reading};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::navgrid::NavGrid;
use mapwright_testkit::league::path_hash;
use mapwright_testkit::league::texture::{Format, Texture};
use mapwright_testkit::league::wad::{Storage, Wad};

use crate::fixture::*;

pub(crate) const MAP_BIN: &str = "data/maps/shipping/map11/map11.bin";
pub(crate) const ARCHIVE: &str = "DATA/FINAL/Maps/Shipping/Map11.wad.client";
pub(crate) const GRASS_TEXTURE: &str = "assets/maps/grass.tex";
pub(crate) const BASE: &str = "content/base/Map11.wad.client/";

pub(crate) fn flat() -> Texture {
    Texture::flat(Format::Bc1, 8, 8, [0, 200, 0, 255])
}

pub(crate) fn file(path: &str) -> Value {
    Value::File(path_hash(path))
}

pub(crate) fn material(name: &str, slot: &str, texture: impl Into<Value>) -> Struct {
    let sampler =
        Struct::new("StaticMaterialShaderSamplerDef").with("TextureName", slot).with("texturePath", texture);
    Struct::new("StaticMaterialDef").with("name", name).with("samplerValues", Value::list([sampler]))
}

/// The map, whose grass has that texture.
pub(crate) fn textured(texture: impl Into<Value>) -> Arena {
    Arena::changed(|arena| arena.rest = Bin::new().with(GRASS, material(GRASS, "DiffuseTexture", texture)))
}

/// The map as the game ships it.
pub(crate) fn shipped() -> Arena {
    textured(file(GRASS_TEXTURE))
}

pub(crate) fn named_skins(skins: &[(&str, &str)]) -> Vec<u8> {
    skins.iter().fold(Bin::new(), |bin, (name, link)| bin.with(*name, skin(name, link))).to_bytes()
}

/// Like the game's, these have one without a link and one whose files do not ship.
pub(crate) fn shipped_skins(default: &str) -> Vec<u8> {
    named_skins(&[("Default", default), ("Odyssey", ""), ("Gone", "Maps/MapGeometry/Map11/Gone")])
}

/// The files of the game's archive for that map.
pub(crate) fn archived(arena: &Arena) -> Memory {
    (arena.added_to(Memory::new(), TREE).with(MAP_BIN, shipped_skins(PATH)))
        .with(GRID, NavGrid::new(7, 2, 2).to_bytes())
        .with(GRASS_TEXTURE, flat().to_tex())
}

pub(crate) fn wad(files: &Memory) -> Vec<u8> {
    files
        .iter()
        .fold(Wad::new(), |wad, (name, bytes)| wad.with(name, bytes.to_vec(), Storage::Zstd))
        .to_bytes()
}

pub(crate) fn game_of(files: &Memory) -> Game {
    Game::new(Memory::new().with(ARCHIVE, wad(files)), &Limits::default()).unwrap()
}

pub(crate) fn game() -> Game {
    game_of(&archived(&shipped()))
}

pub(crate) fn bin_of(arena: &Arena) -> Memory {
    Memory::new().with(format!("{TREE}{BIN}"), arena.bin())
}

pub(crate) fn geometry_of(arena: &Arena) -> Memory {
    Memory::new().with(format!("{TREE}{GEOMETRY}"), arena.geometry.to_bytes())
}

pub(crate) fn below(folder: &str, files: &Memory) -> Vec<(String, Vec<u8>)> {
    files.iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes.to_vec())).collect()
}

pub(crate) fn read_folder(files: Memory, game: Option<&Game>) -> Vec<Reading> {
    let limits = Limits::default();
    let package = OpenOptions::new(&limits).over(game).folder(files, &[]).unwrap();
    package.entries().map(Entry::read).collect::<Result<_, _>>().unwrap()
}

/// Reads the files as a project, and makes sure that they get the same verdicts as a `.fantome`, loose or packed.
#[track_caller]
pub(crate) fn as_mod(files: &Memory, game: Option<&Game>) -> Vec<Reading> {
    let (project, limits) = (read_folder(Memory::from_iter(below(BASE, files)), game), Limits::default());
    let loose = Memory::from_iter(below("WAD/Map11.wad.client/", files));
    for fantome in [loose, Memory::new().with("WAD/Map11.wad.client", wad(files))] {
        let package =
            OpenOptions::new(&limits).over(game).fantome(fantome.with("META/info.json", INFO)).unwrap();
        let verdicts: Vec<_> = package.entries().map(|entry| verdict(&entry.read().unwrap())).collect();
        assert_eq!(verdicts, Vec::from_iter(project.iter().map(verdict)));
    }
    project
}

#[track_caller]
pub(crate) fn over(game: &Game, files: &Memory) -> Reading {
    let [reading] = as_mod(files, Some(game)).try_into().expect("one map");
    reading
}
