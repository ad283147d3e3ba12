use std::collections::HashSet;

use crate::sandbox::Sandbox;

#[test]
fn every_code_is_explained_once_for_its_topic() {
    let mut seen = HashSet::new();
    for (topic, code) in mapwright::codes() {
        assert!(seen.insert((topic, code.name)), "{} is declared twice", code.name);
        assert!(
            code.name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')),
            "{}",
            code.name
        );
        assert!(
            [code.what, code.why, code.bad, code.good].iter().all(|text| !text.is_empty()),
            "{}",
            code.name
        );
    }
    let sandbox = Sandbox::new();
    sandbox
        .run("explain file-missing")
        .exits(0)
        .prints("Coilbox maps")
        .prints("Ironlark maps")
        .prints("good:");
    sandbox.run("explain").exits(0).prints("specks-never-settle");
}

#[test]
fn each_manifest_has_its_own_schema() {
    for (manifest, key) in [("map.json", "provinces"), ("map.toml", "environment"), ("mod.toml", "needs")] {
        assert!(
            Sandbox::new().run(&format!("schema {manifest}")).exits(0).json()["properties"][key].is_object()
        );
    }
}

#[test]
fn every_command_shows_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").exits(0).out;
    let lines =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        lines.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"check"));
    for command in commands {
        sandbox.run(&format!("{command} --help")).exits(0).prints(&format!("\n  mapwright {command} "));
    }
}

#[test]
fn dump_names_what_it_knows_and_what_it_is_told() {
    let sandbox = Sandbox::new().with_sample("league", ".");
    sandbox.run("dump millrace.materials.bin").exits(0).prints("MapContainer");
    assert_eq!(sandbox.run("dump millrace.mapgeo --summary").exits(0).json()["version"], 18);
    sandbox.write("one.bin", b"PROP\x03\0\0\0\0\0\0\0\x01\0\0\0\x78\x56\x34\x12\x06\0\0\0\x01\0\0\0\0\0");
    sandbox.write("names.txt", "12345678 Lantern\r\n");
    sandbox.run("dump one.bin --hashes names.txt").exits(0).prints("Lantern");
    sandbox.write("cut.bin", b"PROP\x03\0\0\0\0\0");
    sandbox.run("dump cut.bin").exits(1).complains("byte");
}

#[test]
fn a_schema_is_saved_without_the_shell_and_never_as_a_manifest() {
    let sandbox = Sandbox::new();
    sandbox.run("schema map.toml -o map.schema.json").exits(0);
    assert_eq!(sandbox.read("map.schema.json"), sandbox.run("schema map.toml").out);
    sandbox.run("schema map.json -o isle/Map.json").exits(2).complains("the name of a manifest");
}
