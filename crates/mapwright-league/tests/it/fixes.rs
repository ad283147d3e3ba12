//! The fixes that findings carry, applied and checked again.

use mapwright_diagnostic::{Fix, apply_edits};
use mapwright_league::codes::*;
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Struct, Value};

use crate::fixture::*;

fn applied(files: &Memory, fix: &Fix) -> Memory {
    assert!(!fix.certain);
    let edited = |(name, bytes)| {
        (name, apply_edits(bytes, fix.edits.iter().filter(|edit| edit.file == name)).unwrap())
    };
    files.iter().map(edited).collect()
}

fn with_materials(defined: &str, named: &[&str]) -> Memory {
    let mut arena = Arena::new();
    arena.add_object(defined, Struct::new("StaticMaterialDef").with("name", defined));
    for material in named {
        arena.add_mesh(material);
    }
    arena.files()
}

#[test]
fn a_mistyped_material_is_changed_in_every_submesh() {
    const STONE: &str = "Maps/Materials/Stone_MAT";
    for typo in ["Maps/Materials/Stne_MAT", "Maps/Materials/Stonne_MAT", "Stone_MAT"] {
        let files = with_materials(STONE, &[typo; 20]);
        let fix = sole(&only(&files), &MATERIAL_MISSING).fixes.remove(0);
        assert_eq!(fix.title, format!("change \"{typo}\" to \"{STONE}\""));
        assert_eq!(applied(&files, &fix).get(GEOMETRY), with_materials(STONE, &[STONE; 20]).get(GEOMETRY));
    }
}

#[test]
fn a_length_that_is_not_text_is_never_written() {
    let long = |name: &str| format!("{}/{name}", "a".repeat(140));
    let finding = |typo| sole(&only(&with_materials(&long("Stone_MAT"), &[&long(typo)])), &MATERIAL_MISSING);
    let shorter = finding("Stne_MAT");
    assert!(shorter.help.contains("did you mean") && shorter.fixes.is_empty());
    assert_eq!(finding("Stane_MAT").fixes[0].edits.len(), 1);
}

#[test]
fn a_material_that_is_filed_under_another_path_is_not_suggested() {
    let arena = Arena::changed(|arena| {
        arena.add_object("Elsewhere", Struct::new("StaticMaterialDef").with("name", "Cobblestone"));
        arena.add_mesh("Cobblestne");
    });
    let finding = sole(&arena.read(), &MATERIAL_MISSING);
    assert!(!finding.help.contains("did you mean") && finding.fixes.is_empty());
}

#[test]
fn a_map_path_takes_the_skins_link_and_the_object_its_new_size() {
    let mut fixed = 0;
    // The padding takes the object's size through each value of its low byte.
    for padding in 0..256 {
        let arena = Arena::changed(|arena| {
            arena.map_path = "Maps/MapGeometry/Map11/Base";
            arena.container = arena.container.clone().with("padding", Value::from(&*" ".repeat(padding)));
        });
        let files = arena.files().with("map11.bin", skins(&[PATH]));
        let reading = only(&files);
        assert_eq!(verdict(&reading), ["error[map-path-mismatch]", "error[skin-unresolved]"]);
        for fix in reading.report.findings.iter().flat_map(|finding| &finding.fixes) {
            assert_eq!(verdict(&only(&applied(&files, fix))), CLEAN);
            fixed += 1;
        }
    }
    assert_eq!(fixed, 2 * 128);
}

#[test]
fn every_link_takes_the_case_of_the_map_path() {
    let (lower, upper) = (PATH.to_lowercase(), PATH.to_uppercase());
    let files = Arena::new().files().with("map11.bin", skins(&[&lower, PATH, &upper]));
    let fix = sole(&only(&files), &SKIN_UNRESOLVED).fixes.remove(0);
    assert_eq!(applied(&files, &fix).get("map11.bin").unwrap(), skins(&[PATH; 3]));
}

#[test]
fn only_padding_is_cut_off() {
    let ending_in = |spare: &[u8]| Arena::new().files().with(BIN, [&Arena::new().bin(), spare].concat());
    let files = ending_in(b"\0\0\r\n");
    let fix = sole(&only(&files), &TRAILING_BYTES).fixes.remove(0);
    assert_eq!(verdict(&only(&applied(&files, &fix))), CLEAN);
    assert!(sole(&only(&ending_in(b"\0\x01")), &TRAILING_BYTES).fixes.is_empty());
}
