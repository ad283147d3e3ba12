//! The fixes that take more than one file to find, applied and checked again.

use mapwright_diagnostic::{Finding, Fix, apply_edits};
use mapwright_gltf::Matrix;
use mapwright_ironlark::{Install, Limits};
use mapwright_source::Memory;

use crate::build::{Level, MOD, Shape, check, content_root, quay, unpacked};

fn fixes(findings: Vec<Finding>) -> Vec<Fix> {
    findings.into_iter().flat_map(|finding| finding.fixes).collect()
}

fn applied(files: &Memory, fix: &Fix) -> Memory {
    fix.edits.iter().fold(files.clone(), |edited, edit| {
        let file = edit.file.trim_start_matches("../");
        let own = fix.edits.iter().filter(|other| other.file == edit.file);
        edited.with(file, apply_edits(files.get(file).unwrap_or_default(), own).unwrap())
    })
}

fn changed(files: Memory, file: &str, from: &str, to: &str) -> Memory {
    let text = String::from_utf8_lossy(files.get(file).unwrap()).replace(from, to);
    files.with(file, text)
}

fn without(mut files: Memory, file: &str) -> Memory {
    files.remove(file);
    files
}

fn with_version(version: &str) -> Memory {
    changed(quay(), "map.toml", "[map]\n", &format!("[map]\nversion = '{version}'\n"))
}

#[test]
fn each_fix_leaves_nothing_to_report() {
    let naming = |name| changed(quay(), "map.toml", "quay.glb", name);
    let about = |rest: &str| quay().with("mod.toml", [MOD, rest].concat());
    let buffer = |uri: &str| unpacked(quay(), |json| json["buffers"][0]["uri"] = uri.into());
    let marked = changed(buffer("Quay.BIN"), "quay.gltf", "{\"accessors", "\u{feff}{\"accessors");
    let far = Level::default().with_both(
        "ground",
        &Shape::grid(2.0, 1),
        Matrix::from_translation([0.0, 0.0, -30.0]),
    );
    for (files, is_certain, title) in [
        (naming("./Quay.GLB"), true, r#"change "Quay.GLB" to "quay.glb""#),
        (naming("qauy.glb"), false, r#"change "qauy.glb" to "quay.glb""#),
        (naming("quay"), false, r#"change "quay" to "quay.glb""#),
        (naming("level.glb"), false, r#"change "level.glb" to "quay.glb""#),
        (
            naming("QUAY.glb").with("quay.GLB", quay().remove("quay.glb").unwrap()),
            false,
            r#"change "QUAY.glb" to "quay.GLB""#,
        ),
        (about("[declares]\nsounds = ['gull']").with("gulls.wav", ""), false, r#"change "gull" to "gulls""#),
        (about("kind = 'pack'"), false, "remove `mod.kind`"),
        (without(quay(), "mod.toml"), false, r#"add mod.toml with the version "1.0.0""#),
        (with_version("soon"), true, r#"remove `map.version = "soon"`"#),
        (far.into_mod(&[[0.0, 30.0, 2.0]]), false, "change the position to [0.0, 2.0, -30.0]"),
        (buffer("qauy.bin"), false, r#"change "qauy.bin" to "quay.bin""#),
        (marked, false, "change the letter case of 1 URI"),
    ] {
        let [fix] = &fixes(check(&files).report.findings)[..] else { panic!("{title}") };
        assert_eq!((fix.certain, &*fix.title), (is_certain, title));
        let mut left = check(&applied(&files, fix)).report.findings;
        left.retain(|finding| !finding.message.contains("byte order mark"));
        assert_eq!(left, [], "{title}");
    }
}

#[test]
fn a_version_is_moved_and_never_lost() {
    let certain = |files: &Memory| fixes(check(files).report.findings).into_iter().find(|fix| fix.certain);
    for (files, about) in [
        (without(with_version("1.2.3"), "mod.toml"), "[mod]\nversion = \"1.2.3\"\n"),
        (
            with_version("1.2.3").with("mod.toml", "[mod] # mine\r\n"),
            "[mod] # mine\r\nversion = \"1.2.3\"\r\n",
        ),
    ] {
        assert_eq!(applied(&files, &certain(&files).unwrap()), quay().with("mod.toml", about));
    }
    for files in [
        with_version("1.2.3").with("mod.toml", "[mod"),
        with_version("1.2.3").with("mod.toml", "[Mod]\nversion = '2.0.0'"),
        without(with_version("1.2.3"), "mod.toml").with("mod.toml.txt", MOD),
        without(with_version("soon"), "mod.toml"),
    ] {
        assert_eq!(certain(&files), None);
    }
}

#[test]
fn a_fix_of_the_configuration_starts_the_session() {
    let root = content_root(&[("ironlark/badgrass", quay()), ("acme/quay", quay())]);
    let game: Memory = root.iter().map(|(name, bytes)| (format!("assets/{name}"), bytes)).collect();
    let findings =
        |game: &Memory| Install::read(game, &Limits::default()).unwrap().session(None).report.findings;
    for session in [
        "map = 'acme:qauy'",
        "map = 'core:badgrass'",
        "mods = ['ironlark:badgrass', 'acme:qauy']",
        "map = 'acme:quay'\nmods = []",
    ] {
        let game = game.clone().with("config/server.toml", format!("[session]\n{session}"));
        let [fix] = &fixes(findings(&game))[..] else { panic!("{session}") };
        assert_eq!(findings(&applied(&game, fix)), [], "{session}");
    }
    let misnamed = findings(&game.with("config/Server.toml.txt", ""));
    assert_eq!(
        (misnamed[0].code, &*misnamed[0].place.file),
        ("config-misnamed", "../config/Server.toml.txt")
    );
}
