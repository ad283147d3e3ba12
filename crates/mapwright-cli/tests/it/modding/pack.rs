use std::fs;

use mapwright_testkit::league::install::{GROUND, Install, WALL, texture};
use mapwright_testkit::league::wad::{Storage, Wad};

use super::{BASE, GROUND_FILE, INFO, PAIR, SUN, project, text};
use crate::sandbox::Sandbox;

#[test]
fn an_error_or_an_ambiguity_packs_nothing() {
    let sandbox = project();
    sandbox.run("pack dusk -o dusk.fantome").exits(0);
    let (before, bin) = (sandbox.unzipped("dusk.fantome"), format!("{PAIR}.materials.bin"));
    sandbox.write(&format!("{BASE}/{bin}"), &before[&format!("WAD/Map11.wad.client/{bin}")]);
    sandbox.run("pack dusk -o dusk.fantome").exits(0);
    sandbox.edit(&text(), SUN[0], SUN[1]);
    sandbox.run("pack dusk -o dusk.fantome").exits(1).prints("text-differs");
    fs::remove_file(sandbox.path(&format!("{BASE}/{bin}"))).unwrap();
    sandbox.write(&format!("dusk/content/night/Map11.wad.client/{PAIR}.materials.py"), "entries: oops");
    sandbox.edit("dusk/mod.config.json", "\"layers\": [", r#""layers": [{"name": "night", "priority": 1},"#);
    sandbox.run("pack dusk -o dusk.fantome").exits(1).prints("nothing was packed");
    assert_eq!(sandbox.unzipped("dusk.fantome"), before);

    sandbox.run("pack dusk/content -o dusk.fantome").exits(2).complains("a part of one");
    sandbox.write("bare/base_srx.materials.py", sandbox.read(&text()));
    sandbox
        .run("pack bare -o bare.fantome")
        .exits(2)
        .complains("content/base/Map11.wad.client/data/maps/mapgeometry/map11/");
}

#[test]
fn a_file_that_equals_the_games_is_kept_where_it_changes_something() {
    let sandbox = Sandbox::new().with_install(&Install::small().with(
        "Map12",
        "assets/ice.tex",
        texture([0, 0, 255, 255]),
    ));
    sandbox.write(&format!("{BASE}/{GROUND_FILE}"), texture([9, 9, 9, 255]));
    sandbox.write(&format!("{BASE}/assets/ice.tex"), texture([0, 0, 255, 255]));
    sandbox.write(&format!("dusk/content/plain/Map11.wad.client/{GROUND}"), texture([80, 140, 60, 255]));
    sandbox.write(&format!("dusk/content/plain/Map11.wad.client/{WALL}"), texture([130, 130, 140, 255]));
    let packed = sandbox.run("pack dusk --game Game -o dusk.fantome --format json").exits(0).json();
    assert_eq!(
        packed["packed"]["leftOut"],
        serde_json::json!([{"name": format!("content/plain/Map11.wad.client/{WALL}"), "reason": "same-as-game"}])
    );
    assert_eq!(sandbox.unzipped("dusk.fantome").len(), 4);
    assert_eq!(sandbox.verdict("dusk.fantome"), sandbox.verdict("dusk"));
}

#[test]
fn every_file_of_a_project_is_packed_or_named() {
    let sandbox = project();
    let left_out = ["assets/maps/kitpieces/ground.png", "a.psd", "a.blend1", "Thumbs.db", "draft.tex"];
    left_out.iter().for_each(|path| sandbox.write(&format!("{BASE}/{path}"), "x"));
    for (name, content) in [
        ("readme.md", "# Dusk"),
        (".modignore", "draft.*"),
        ("old/a.mapgeo", "damaged"),
        ("content/base/game_data.yaml", "overrides: [a.ptch]"),
        ("content/base/a.ptch", "PTCH"),
    ] {
        sandbox.write(&format!("dusk/{name}"), content);
    }
    // One white pixel.
    sandbox.write(
        "dusk/thumbnail.webp",
        b"RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0",
    );
    let mut run = sandbox
        .run("pack dusk -o dusk.fantome")
        .exits(0)
        .prints("\"ground.png\" looks like an edit of \"ground.tex\"");
    for name in left_out.into_iter().chain(["old/a.mapgeo", "base_srx.materials.py"]) {
        run = run.prints(name);
    }
    let packed = sandbox.unzipped("dusk.fantome");
    let meta =
        ["README.md", "game_data/base/a.ptch", "game_data/base/game_data.yaml", "image.png", "info.json"];
    assert_eq!(Vec::from_iter(packed.keys().filter_map(|name| name.strip_prefix("META/"))), meta);
    assert!(packed["META/image.png"].starts_with(b"\x89PNG") && packed.len() == 9);
}

#[test]
fn an_unpacked_fantome_keeps_its_description_and_stores_its_archive() {
    let (sandbox, wad) = (Sandbox::new(), Wad::new().with("a.bin", vec![0; 4000], Storage::Raw).to_bytes());
    sandbox.write("old/meta/Info.json", INFO);
    sandbox.write("old/wad/Map11.wad.client", &wad);
    sandbox.run("pack old -o old.fantome").exits(0);
    assert_eq!(sandbox.unzipped("old.fantome")["META/info.json"], INFO.as_bytes());
    assert!(fs::read(sandbox.path("old.fantome")).unwrap().windows(wad.len()).any(|bytes| bytes == wad));
}
