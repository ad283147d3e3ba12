//! The whole readers, each fed a bundle of files, and the tools that take what they give.

use mapwright::author::convert::{self, Input};
use mapwright::author::diff::{self, Version};
use mapwright::author::fix;
use mapwright::diagnostic::Report;
use mapwright::gltf::{self, Detail, Glb};
use mapwright::render::{Options, Preview};
use mapwright::source::Memory;
use mapwright::{coilbox, ironlark, league};
use mapwright_testkit::league::wad::{Storage, Wad};

use crate::{bundle, visit};

/// The first file of a bundle as glTF, with the others beside it.
pub fn gltf(input: &[u8]) {
    let files = bundle::split(input);
    let Some((name, _)) = files.iter().find(|(name, _)| name.contains(".gl")) else { return };
    if let Ok(read) = gltf::read_json(&files, name, 1 << 20) {
        assert!(read.value.is_some() || !read.findings.is_empty());
    }
    for detail in [Detail::Shape, Detail::Surface] {
        let Ok(reading) = gltf::read(&files, name, detail, &Default::default()) else { continue };
        assert_explained(&reading.report, reading.scene.is_some());
        let Some(scene) = reading.scene else { continue };
        for node in scene.nodes.iter().filter(|node| scene.triangle_count(node) < 10_000) {
            assert!(scene.triangles(node).count() as u64 <= scene.triangle_count(node));
        }
        let _ = Glb::new().add_model(&scene);
    }
}

/// A Coilbox map.
pub fn coilbox(input: &[u8]) {
    let (source, limits) = (&bundle::split(input), Default::default());
    let Ok(reading) = &coilbox::read(source, &limits) else { return };
    assert_eq!(reading.map.is_some(), reading.report.is_ok());
    if let Some(map) = &reading.map {
        map.fingerprint();
        visit(map);
    }
    if tries_tools(input) {
        Preview::coilbox(reading, source, &small(), &limits).iter().for_each(draw);
        let _ = fix::coilbox(source, &limits);
        if let Some(map) = reading.layout() {
            let _ = convert::to_glb(Input::Coilbox { map, source }, &Default::default(), &Default::default());
        }
        assert_same_as_itself(|| Version::Coilbox { reading, source });
    }
}

/// An Ironlark mod.
pub fn ironlark(input: &[u8]) {
    let (source, limits) = (&bundle::split(input), Default::default());
    let Ok(reading) = &ironlark::read(source, &["workshop", "author", "isle"], &limits) else { return };
    if let Some(map) = &reading.map {
        assert!(reading.report.is_ok());
        map.spawns(None).pick(1, 2);
        visit(map);
    }
    if tries_tools(input) {
        Preview::ironlark(reading, &small()).iter().for_each(draw);
        let _ = fix::ironlark(source, &limits);
        assert_same_as_itself(|| Version::Ironlark { reading, source });
    }
}

/// League's maps, as loose files.
pub fn league(input: &[u8]) {
    let files = bundle::split(input);
    let Ok(package) = league::Package::new(&files, &Default::default()) else { return };
    for entry in package.entries() {
        let (Ok(reading), assets) = (&entry.read(), &package.assets(entry)) else { continue };
        assert_explained(&reading.report, reading.map.is_some());
        reading.map.iter().for_each(visit);
        if tries_tools(input) {
            Preview::textured_league(reading, assets, &small()).iter().for_each(draw);
            let _ = convert::to_glb(
                Input::TexturedLeague(reading, assets),
                &Default::default(),
                &Default::default(),
            );
            assert_same_as_itself(|| Version::League { reading, assets });
        }
    }
}

/// A League mod over a game, whose archive is made of the files below `game/`.
pub fn over_game(input: &[u8]) {
    let (files, limits) = (bundle::split(input), league::Limits::default());
    let shipped =
        || files.iter().filter_map(|(name, bytes)| Some((name.strip_prefix("game/")?, bytes.to_vec())));
    let archive = shipped().fold(Wad::new(), |wad, (path, bytes)| wad.with(path, bytes, Storage::Raw));
    let install = Memory::new().with("DATA/FINAL/Maps/Shipping/Map11.wad.client", archive.to_bytes());
    let game = league::Game::new(install, &limits).expect("it has an archive");
    let own: Memory = files.iter().filter(|(name, _)| !name.starts_with("game/")).collect();
    let Ok(package) = league::OpenOptions::new(&limits).over(Some(&game)).folder(&own, &[]) else { return };
    for finding in package.entries().flat_map(league::Entry::read).flat_map(|reading| reading.report.findings)
    {
        assert!(!finding.help.is_empty(), "{finding}");
        for edit in finding.fixes.iter().flat_map(|fix| &fix.edits) {
            assert!(
                own.get(&edit.file).is_some_and(|file| edit.bytes.end <= file.len()),
                "{finding}: {edit:?}"
            );
        }
    }
}

/// The tools cost many times what a reader does, so they get one input in sixteen.
fn tries_tools(input: &[u8]) -> bool {
    crc32fast::hash(input).is_multiple_of(16)
}

fn small() -> Options {
    let mut options = Options::default();
    options.size = 256;
    options
}

fn draw(preview: &Preview) {
    assert!(preview.to_svg().trim_end().ends_with("</svg>"));
    preview.to_png();
}

fn assert_explained(report: &Report, has_result: bool) {
    assert!(has_result || !report.is_ok(), "no result and no error");
}

fn assert_same_as_itself<'a>(version: impl Fn() -> Version<'a>) {
    if let Ok(diff) = diff::compare(version(), version(), &Default::default()) {
        assert!(diff.plays_the_same, "{diff:?}");
    }
}
