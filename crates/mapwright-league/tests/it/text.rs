//! A map whose bin is text: each finding has a line, and each fix edits the text.

use mapwright_diagnostic::{Finding, apply_edits};
use mapwright_league::{Limits, Names, compile_text, print_text};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Struct, Value};

use crate::fixture::*;

const TEXT: &str = "arena.materials.py";

fn text_of(arena: &Arena) -> String {
    print_text(BIN, &arena.bin(), Names::new(), &Limits::default()).unwrap()
}

fn findings(arena: &Arena, text: &str) -> Vec<Finding> {
    only(&Memory::new().with(TEXT, text).with(GEOMETRY, arena.geometry.to_bytes())).report.findings
}

/// The only finding, the words that it points at, and the text after its first fix if that edits the text.
#[track_caller]
fn told(arena: &Arena, text: &str) -> (Finding, String, Option<String>) {
    let [finding] = findings(arena, text).try_into().unwrap();
    assert_eq!(finding.place.file, TEXT);
    let words = text[finding.place.span().unwrap().bytes.clone()].to_owned();
    let fix = finding.fixes.first().filter(|fix| fix.edits[0].file == TEXT);
    let fixed = fix.map(|fix| String::from_utf8(apply_edits(text.as_bytes(), &fix.edits).unwrap()).unwrap());
    fixed.iter().for_each(|fixed| assert_eq!(findings(arena, fixed), [], "{fixed}"));
    (finding, words, fixed)
}

#[test]
fn a_fault_of_the_bin_is_told_at_its_words() {
    let light = || placed("MapDynamicPointLight", "Torch", [0.0; 3]).with("type", 0_u8).pointed();
    let cases = [
        (Arena::changed(|arena| arena.geometry.meshes[0].region = 9), "region-unresolved", "chunks", false),
        (
            Arena::changed(|arena| arena.geometry.meshes[0].controller = 9),
            "controller-unresolved",
            "entries",
            false,
        ),
        (Arena::changed(|arena| _ = arena.add_mesh("Other/Lava")), "material-missing", "entries", false),
        (
            Arena::changed(|arena| arena.items.push((8, light()))),
            "light-unassigned",
            "MapDynamicPointLight",
            true,
        ),
        (Arena::changed(|arena| arena.components.truncate(2)), "navgrid-absent", "components", false),
        (
            Arena::changed(|arena| arena.components.push(Struct::new("MapNavGrid").pointed())),
            "component-shadowed",
            "MapNavGrid",
            false,
        ),
        (Arena::changed(|arena| arena.map_path = "Maps/Base"), "map-path-mismatch", "\"Maps/Base\"", true),
    ];
    for (arena, code, at, has_fix) in cases {
        let (finding, words, fixed) = told(&arena, &text_of(&arena));
        assert_eq!((finding.code, words.as_str(), fixed.is_some()), (code, at, has_fix));
        assert_eq!(
            finding.get("mesh").is_some(),
            finding.related.iter().any(|other| other.place.file == GEOMETRY)
        );
    }
}

#[test]
fn a_fault_of_the_whole_file_has_a_line_too() {
    let arena = Arena::new();
    let (finding, words, _) = told(&arena, &text_of(&arena).replace("MapContainer", "0x1"));
    assert_eq!((finding.code, words.as_str()), ("container-count", "entries"));
    let [alone] = only(&Memory::new().with(TEXT, text_of(&arena))).report.findings.try_into().unwrap();
    assert!(alone.code == "pair-missing" && alone.place.span().unwrap().excerpt.contains("mapPath"));
}

#[test]
fn a_missing_map_path_is_added() {
    let (arena, text) = (Arena::new(), text_of(&Arena::new()));
    let (.., fixed) = told(&arena, &text.replace(&format!("        mapPath: string = \"{PATH}\"\n"), ""));
    assert_eq!(fixed, Some(text));
}

#[test]
fn a_material_is_renamed_only_if_no_mesh_uses_it() {
    let (arena, text) = (Arena::new(), text_of(&Arena::new()));
    for typed in [text.replace("Grass", "Gras"), text.replacen("Grass", "Lawn", 1)] {
        assert_eq!(told(&arena, &typed).2.as_ref(), Some(&text));
    }
    let shared = Arena::changed(|arena| _ = arena.add_mesh("Maps/Materials/Gras_MAT"));
    let (_, words, fixed) = told(&shared, &text);
    assert_eq!((words, fixed), (format!("\"{GRASS}\""), None));
}

#[test]
fn a_value_is_retyped_only_if_nothing_is_lost() {
    let arena = Arena::new();
    let cases = [
        ("skyLightScale: u32 = 2", Some("skyLightScale: f32 = 2")),
        ("skyLightScale: string = \"0.5\"", Some("skyLightScale: f32 = 0.5")),
        ("skyLightScale: u32 = 16777217", None),
        ("fogEnabled: u8 = 0", Some("fogEnabled: bool = false")),
        ("fogEnabled: u8 = 2", None),
        ("sunColor: rgba = { 255, 0, 51, 255 }", Some("sunColor: vec4 = { 1, 0, 0.2, 1 }")),
        ("sunDirection: vec4 = { 0, 1, 0, 0 }", Some("sunDirection: vec3 = { 0, 1, 0 }")),
        ("sunDirection: vec4 = { 0, 1, 0, 1 }", None),
        ("sunDirection: list[f32] = { 0, 1, 0 }", None),
    ];
    let with =
        |field| text_of(&arena).replace("MapSunProperties {}", &format!("MapSunProperties {{ {field} }}"));
    for (typed, meant) in cases {
        let (finding, _, fixed) = told(&arena, &with(typed));
        assert_eq!((finding.code, fixed), ("field-mistyped", meant.map(with)), "{typed}");
    }
    let text = text_of(&arena);
    assert_eq!(told(&arena, &text.replace("map[hash,link]", "map[hash,hash]")).2, Some(text));
}

#[test]
fn an_old_sampler_gets_todays_fields() {
    let sampler = Struct::new("StaticMaterialShaderSamplerDef")
        .with("samplerName", "DiffuseTexture")
        .with("TextureName", "ASSETS/a.dds");
    let arena = Arena::changed(|arena| {
        arena.add_object(
            "Old",
            Struct::new("StaticMaterialDef").with("samplerValues", Value::list([sampler.clone(), sampler])),
        );
    });
    let fixed = told(&arena, &text_of(&arena)).2.unwrap();
    assert_eq!(fixed.matches("texturePath: string = \"ASSETS/a.dds\"").count(), 2);
}

#[test]
fn only_a_name_that_is_nearly_one_of_its_class_is_doubted() {
    let doubts = |object: &str| {
        let text = format!(
            "type: string = 'PROP', version: u32 = 3, entries: map[hash,embed] = {{ 0x1 = {object} }}"
        );
        let checked = compile_text(TEXT, text.as_bytes(), &Limits::default()).unwrap();
        assert!(checked.value.is_some());
        checked.findings.into_iter().map(|finding| finding.help).collect::<String>()
    };
    assert_eq!(doubts("MapSunProperties { fog_enabled: bool = true }"), "did you mean `fogEnabled`?");
    assert_eq!(doubts("MapParticle { tranform: u8 = 0 }"), "did you mean `transform`?");
    assert_eq!(doubts("StaticMaterialDeff { name: string = '' }"), "did you mean `StaticMaterialDef`?");
    let unknown_but_likely = [
        "MapSunProperties { SUNCOLOR: u8 = 0, fogColor2: u8 = 0, moonColor: u8 = 0 }",
        "MapSunProperties { fogColor: u8 = 0, fogColors: u8 = 0 }",
        "VfxEmitterDefinitionData { sunColour: u8 = 0 }",
        "MapLightingV3 {}",
        "MapSkins { other: u8 = 0 }",
    ];
    assert_eq!(unknown_but_likely.map(doubts), [""; 5]);
}
