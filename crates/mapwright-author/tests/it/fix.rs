use mapwright_author::{fix, new};
use mapwright_diagnostic::{Code, Edit, Finding, Fix, Place, Report};
use mapwright_source::{Memory, Source};

fn text<'a>(files: &'a Memory, name: &str) -> Option<&'a str> {
    files.get(name).map(|bytes| str::from_utf8(bytes).unwrap())
}

#[test]
fn every_stage_of_a_coilbox_map_is_fixed_in_one_go() {
    let files = new::coilbox(&new::Options::new("isle")).unwrap().files;
    let valid = text(&files, "map.json")
        .unwrap()
        .replace("\"picture\":", "\"heightmap\": \"hills.png\",\t\"picture\":");
    let valid = valid.replace('\n', "\r\n");
    let typed = format!(
        "\u{feff}{}",
        valid.replace("hills.png", "Hills.PNG").replace("provinces.png", "./provinces.png")
    );
    let files = files.clone().with("hills.png", files.get("picture.png").unwrap()).with("map.json", typed);

    let fixed = fix::coilbox(&files, &Default::default()).unwrap();
    assert_eq!((fixed.fixes.len(), text(&fixed.files, "map.json")), (3, Some(&*valid)));
    assert_eq!(
        fix::coilbox(&files.clone().with("map.json", valid), &Default::default()).unwrap().files,
        Memory::new()
    );

    let ambiguous = fix::coilbox(&files.with("HILLS.png", ""), &Default::default()).unwrap();
    assert!(text(&ambiguous.files, "map.json").unwrap().contains("Hills.PNG"));
}

fn fix_mod(map: &str, about: Option<&str>) -> Memory {
    let files = [("a.glb", ""), ("map.toml", map)].into_iter().chain(about.map(|about| ("mod.toml", about)));
    fix::ironlark(&files.collect::<Memory>(), &Default::default()).unwrap().files
}

#[test]
fn map_toml_keeps_its_layout_in_every_spelling() {
    let cases = [
        (
            "\u{feff}version = '1.0.0'\r\n[map]\r\n# which\r\nid = 'x' # old\r\ngltf = './A.glb' # level\r\nspawns  = []\r\n",
            "\u{feff}[map]\r\n# which\r\n# old\r\ngltf = \"a.glb\" # level\r\nspawn_points  = []\r\n",
        ),
        (
            "map.gltf = 'a.glb'\nmap.id = 'x'\n[[map.spawns]] # spawns\nposition = [0,1,0]\n[[ map.spawns ]]\nposition = [0,2,0]",
            "map.gltf = 'a.glb'\n[[map.spawn_points]] # spawns\nposition = [0,1,0]\nyaw = 0.0\n[[ map.spawn_points ]]\nposition = [0,2,0]\nyaw = 0.0\n",
        ),
        ("map = { id = 'x', gltf = 'a.glb', version = '2.0.0' }", "map = { gltf = 'a.glb' }"),
    ];
    for (typed, fixed) in cases {
        let files = fix_mod(typed, Some("[mod]\nversion = '1.0.0'"));
        assert_eq!((text(&files, "map.toml"), text(&files, "mod.toml")), (Some(fixed), None));
    }
}

#[test]
fn a_version_is_moved_and_never_lost() {
    let map = "[map]\ngltf = 'a.glb'\nversion = '1.2.3'\n";
    assert_eq!(text(&fix_mod(map, None), "mod.toml"), Some("[mod]\nversion = \"1.2.3\"\n"));
    let files = fix_mod(map, Some("[mod] # mine\r\ndescription = 'd'\r\n"));
    assert_eq!(
        text(&files, "mod.toml"),
        Some("[mod] # mine\r\ndescription = 'd'\r\nversion = \"1.2.3\"\r\n")
    );
    assert_eq!(text(&files, "map.toml"), Some("[map]\ngltf = 'a.glb'\n"));
    assert_eq!(fix_mod(map, Some("[mod")), Memory::new());
    assert_eq!(fix_mod(&map.replace("1.2.3", "soon"), None), Memory::new());
}

#[test]
fn what_is_uncertain_is_left_alone() {
    for map in [
        "[map]\ngltf = 'a.glb'\nspawns = []\nspawn_points = []",
        "[map]\nid = 'x'\ngltf = ",
        "[map]\ngltf = 'b.glb'",
        "id = 'x'\nversion = '1.0.0'\nname = 'keys'",
        "version = '3.0.0'\n[map]\ngltf = 'a.glb'\nversion = '2.0.0'",
        "shadows = true\n[map]\ngltf = 'a.glb'\nshadows = false",
        "[map]\ngltf = 'a.glb'\nspawns = []\n[environment]\nspawn_points = []",
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 2, 0] }]\nyaw = 90.0",
        "[map]\ngltf = 'a.glb'\n[map.id] # mine\nauthor = 'me'",
    ] {
        assert_eq!(fix_mod(map, None), Memory::new(), "{map}");
    }
}

#[test]
fn another_programs_map_json_and_an_ambiguous_number_are_left_alone() {
    let files = new::coilbox(&new::Options::new("isle")).unwrap().files;
    let european = text(&files, "map.json").unwrap().replace("1920", "\"1.920\"");
    for manifest in [r#"{"type": "map", "description": null}"#, r#"{"size": {"width": "3"},}"#, &european] {
        let fixed = fix::coilbox(&files.clone().with("map.json", manifest), &Default::default()).unwrap();
        assert_eq!(fixed.fixes, [], "{manifest}");
    }
}

#[test]
fn a_key_typed_at_the_end_of_mod_toml_moves_up() {
    for table in ["needs", "declares"] {
        let files = fix_mod(
            "[map]\ngltf = 'a.glb'",
            Some(&format!("[mod]\nversion = '1.0.0'\n[{table}]\ndescription = 'd'\n")),
        );
        assert_eq!(
            text(&files, "mod.toml").unwrap(),
            format!("[mod]\nversion = '1.0.0'\ndescription = 'd'\n[{table}]\n")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_written_fix_keeps_permissions_and_leaves_no_other_file() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.toml");
    fs::write(&path, "[map]\ngltf = 'a.glb'\nid = 'x'\n").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let source = mapwright_source::Folder::new(folder.path()).unwrap();
    fix::ironlark(&source, &Default::default()).unwrap().write(folder.path()).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "[map]\ngltf = 'a.glb'\n");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

const TYPO: Code = Code::warning("typo");

fn report(fixes: impl IntoIterator<Item = Fix>) -> Report {
    Report::new(
        fixes.into_iter().map(|fix| Finding::new(&TYPO, Place::file("a"), "").with_fix(fix)).collect(),
    )
}

#[test]
fn chosen_fixes_are_applied_together_or_not_at_all() {
    let files = Memory::new().with("a", "one two");
    let first = Fix::suggested("change one", [Edit::replace("a", 0..3, "1"), Edit::insert("b", 0, "new")]);
    let fixed =
        fix::apply(&files, [&first, &Fix::suggested("add more", [Edit::insert("a", 7, "!")])]).unwrap();
    assert_eq!(fixed.files, Memory::new().with("a", "1 two!").with("b", "new"));
    let changes: Vec<String> = fixed.fixes.iter().map(ToString::to_string).collect();
    assert_eq!(changes, ["a: changed one", "b: changed one", "a: added more"]);
    for bytes in [2..5, 6..8] {
        let clash = Fix::certain("remove it", [Edit::delete("a", bytes)]);
        assert!(
            matches!(fix::apply(&files, [&first, &clash]), Err(fix::Error::Conflict(file)) if file == "a")
        );
    }
}

#[test]
fn fixes_that_touch_take_turns_and_a_stale_offset_is_never_used() {
    let check = |source: &dyn Source| -> Result<Report, mapwright_source::Error> {
        let bytes = source.read("a", 99)?;
        let doubled = bytes.windows(2).enumerate().filter(|(_, pair)| pair[0] == pair[1]);
        Ok(report(doubled.map(|(at, _)| Fix::certain("remove one", [Edit::delete("a", at..at + 1)]))))
    };
    let stale = check(&Memory::new().with("a", "xx")).unwrap();
    let fixed = fix::certain(&Memory::new().with("a", "abbbbbcc"), &stale, check).unwrap();
    assert_eq!((text(&fixed.files, "a"), fixed.fixes.len()), (Some("abc"), 5));
}
