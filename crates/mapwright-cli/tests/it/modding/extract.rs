use std::fs;

use mapwright_testkit::league::bin::Value;
use mapwright_testkit::league::install::{Install, WALL, texture};
use mapwright_testkit::league::modpkg::Modpkg;
use mapwright_testkit::league::path_hash;
use mapwright_testkit::league::wad::{Storage, Wad};

use super::{BASE, GROUND_FILE, INFO, PAIR, SUN, project, text};
use crate::sandbox::Sandbox;

#[test]
fn every_listed_name_picks_its_map() {
    let twin = "Maps/MapGeometry/Map12/Base";
    let sandbox = Sandbox::new().with_install(&Install::small().with_map("Map22", twin, &[]).with_map(
        "Map22",
        "Maps/Far/Away",
        &[],
    ));
    let listing = sandbox.run("extract Game --format json").exits(0).json();
    let maps = listing["maps"].as_array().unwrap();
    let names: Vec<_> = maps.iter().map(|map| map["name"].as_str().unwrap()).collect();
    assert_eq!((&names[..3], names[4], names.len()), (&["base_srx", "bloom", "sr/base"][..], "away", 6));
    assert_eq!(maps[1]["skins"], serde_json::json!(["Bloom", "Spring"]));
    for (number, name) in names.iter().enumerate() {
        let picked = sandbox
            .run(&format!("extract Game --map {} -o p{number} --format json", name.to_uppercase()))
            .exits(0)
            .json();
        assert_eq!(
            [&picked["map"]["path"], &picked["map"]["archive"]],
            [&maps[number]["path"], &maps[number]["archive"]]
        );
    }
    sandbox.run("extract Game --map base -o x").exits(2).complains("sr/base");
    sandbox.run("extract Game --map blom -o x").exits(2).complains("did you mean \"bloom\"?");
    sandbox.run("extract Game --map spring -o x").exits(2).complains("did you mean \"bloom\"?");
    sandbox.run("extract Game -o x").exits(2).complains("--map");
    assert!(!sandbox.path("x").exists());
    sandbox
        .run(r"extract Game/DATA/FINAL/Maps/Shipping/Map11.wad.client --map 'SR\Base.mapgeo' --textures -o x")
        .exits(0)
        .prints("5 files");
}

#[test]
fn no_name_leads_outside_and_each_packs_to_its_entry() {
    let paths = ["../../../../out.tex", "C:/out.tex", "a/nul.tex", "a.tex", "a.tex/b.tex", "é.tex"];
    let install = Install::small().with_map("Map30", "Maps/Odd", &paths.map(Value::from));
    let install = paths.iter().fold(install, |install, path| {
        install.with("Map30", path, texture([path.len() as u8 * 8, 0, 0, 255]))
    });
    let sandbox = Sandbox::new().with_install(&install);
    sandbox.run("extract Game --map odd --textures -o a/b/odd").exits(0).prints("named by its hash");
    assert!(sandbox.files("").keys().all(|name| name.starts_with("Game/") || name.starts_with("a/b/odd/")));
    sandbox.run("pack a/b/odd -o odd.fantome").exits(0);
    let packed = sandbox.unzipped("odd.fantome");
    for path in paths {
        let name = if path == "a.tex" { path.to_owned() } else { format!("{:016x}.tex", path_hash(path)) };
        assert_eq!(
            packed[&format!("WAD/Map30.wad.client/{name}")],
            texture([path.len() as u8 * 8, 0, 0, 255])
        );
    }
}

#[test]
fn nothing_is_overwritten_or_written_into_the_game() {
    let sandbox = project();
    sandbox.edit(&text(), SUN[0], SUN[1]);
    fs::remove_file(sandbox.path("dusk/mod.config.json")).unwrap();
    let before = sandbox.files("");
    sandbox.run("extract Game --map base_srx -o dusk").exits(2).complains("exists already");
    sandbox
        .run("extract Game --map bloom -o dusk/../Game/new/mod")
        .exits(2)
        .complains("inside the game's folder");
    sandbox.run("pack dusk -o Game/dusk.fantome").exits(2).complains("inside the game's folder");
    assert_eq!(sandbox.files(""), before);
    #[cfg(unix)]
    {
        sandbox.write("linked/note", "");
        std::os::unix::fs::symlink("../Game", sandbox.path("linked/content")).unwrap();
        sandbox.run("extract Game --map bloom -o linked").exits(2).complains("link");
        assert!(!sandbox.path("Game/base").exists() && !sandbox.path("linked/mod.config.json").exists());
    }
}

#[test]
fn a_hash_list_names_textures_and_a_second_map_joins_the_project() {
    let sandbox = project();
    sandbox.edit("dusk/mod.config.json", "\"Base_SRX\"", "\"Dusk\"");
    sandbox.write("hashes.txt", format!("{:016x} {}\r\n", path_hash(WALL), WALL.to_lowercase()));
    sandbox.run("extract Game --map bloom --textures --hashes hashes.txt -o dusk").exits(0);
    assert!(sandbox.files(BASE).contains_key("assets/maps/shared/wall.tex"));
    assert!(sandbox.read("dusk/mod.config.json").contains("\"Dusk\""));
}

#[test]
fn a_packed_mod_becomes_a_project_with_the_same_files_and_verdict() {
    let sandbox = project();
    sandbox.edit(&text(), SUN[0], SUN[1]);
    sandbox.run("pack dusk -o dusk.fantome").exits(0);
    let original = sandbox.unzipped("dusk.fantome");
    let of_mod = |path: &str| original[&format!("WAD/Map11.wad.client/{path}")].clone();
    let paths = [format!("{PAIR}.materials.bin"), format!("{PAIR}.mapgeo"), GROUND_FILE.to_owned()];
    let wad =
        paths.iter().fold(Wad::new(), |wad, path| wad.with(path, of_mod(path), Storage::Zstd)).to_bytes();
    let night = texture([0, 0, 40, 255]);
    let night_name = format!("WAD_night\\Map11.wad.client\\{}", GROUND_FILE.replace('/', "\\"));
    sandbox.write_zip(
        "old.fantome",
        &[
            ("META/info.json", INFO.as_bytes()),
            ("WAD/Map11.wad.client", &wad),
            (&night_name, &night),
            ("credits.txt", b"Ana"),
            ("WAD/../../out.txt", b""),
        ],
    );
    let package = paths.iter().fold(Modpkg::new().with_layer("night", 3), |package, path| {
        package.with("base", "Map11.wad.client", path, of_mod(path))
    });
    sandbox.write(
        "old.modpkg",
        package.with("night", "Map11.wad.client", GROUND_FILE, night.clone()).to_bytes(),
    );

    for kind in ["fantome", "modpkg"] {
        sandbox.run(&format!("extract old.{kind} -o {kind}")).exits(0);
        assert_eq!(sandbox.read(&text().replace("dusk", kind)), sandbox.read(&text()));
        sandbox.run(&format!("pack {kind} -o new.fantome")).exits(0);
        let packed = sandbox.unzipped("new.fantome");
        assert!(paths.iter().all(|path| packed[&format!("WAD/Map11.wad.client/{path}")] == of_mod(path)));
        assert_eq!(packed[&night_name.replace('\\', "/")], night);
        assert!(String::from_utf8_lossy(&packed["META/info.json"]).contains("\"Priority\": 3"));
        let verdict = sandbox.verdict("old.fantome");
        assert!([kind, "old.modpkg", "new.fantome"].iter().all(|path| sandbox.verdict(path) == verdict));
    }
    assert_eq!(sandbox.read("fantome/extras/1-credits.txt"), "Ana");
    sandbox.run("extract old.fantome -o fantome").exits(0).prints("left out: \"WAD/../../out.txt\"");
}

#[test]
fn a_bin_that_text_cannot_hold_stays_a_bin() {
    let sandbox = project();
    sandbox.run("pack dusk -o dusk.fantome").exits(0);
    let name = format!("WAD/Map11.wad.client/{PAIR}.materials.bin");
    let longer = [&sandbox.unzipped("dusk.fantome")[&name][..], b"more"].concat();
    sandbox
        .write_zip("old.fantome", &[(&name, &longer), ("WAD/Map11.wad.client/00000000000000ff.png", b"png")]);
    sandbox.run("extract old.fantome -o old").exits(0).prints("stays a bin");
    sandbox.run("pack old -o new.fantome").exits(0);
    let packed = sandbox.unzipped("new.fantome");
    assert_eq!(
        [&packed[&name], &packed["WAD/Map11.wad.client/00000000000000ff.dat"]],
        [&longer, &b"png".to_vec()]
    );
}

#[test]
fn a_damaged_file_of_a_modpkg_fails_the_check_and_extracts_nothing() {
    let sandbox = project();
    let path = format!("{PAIR}.mapgeo");
    let geometry = fs::read(sandbox.path(&format!("{BASE}/{path}"))).unwrap();
    let mut bytes = Modpkg::new().with("base", "Map11.wad.client", &path, geometry).to_bytes();
    *bytes.last_mut().unwrap() ^= 1;
    sandbox.write("old.modpkg", bytes);
    sandbox.run("check old.modpkg --game Game").exits(1).prints("does not match its checksum");
    sandbox.run("extract old.modpkg -o old").exits(2).complains("does not match its checksum");
    assert!(!sandbox.path("old").exists());
}
