//! What `diff` says of two League bins.

use mapwright_author::diff::{self, Error, Limits, Version};
use mapwright_source::Memory;

const TEXT: &str = r#"type: string = "PROP", version: u32 = 3
entries: map[hash,embed] = {
    "Yard" = MapContainer {
        mapPath: string = "Yard"
        components: list[pointer] = { null, MapSunProperties { sunColor: vec4 = { 1, 1, 1, 1 } }, MapMinimap {} }
    }
    "Stone" = StaticMaterialDef {
        name: string = "Stone"
        samplerValues: list2[embed] = {
            StaticMaterialShaderSamplerDef { TextureName: string = "Mask", texturePath: string = "a.tex" }
            StaticMaterialShaderSamplerDef { TextureName: string = "Base", texturePath: string = "b.tex" }
        }
        shaderMacros: map[string,string] = { "A" = "1", "B" = "1" }
    }
    0x1 = MapPlaceableContainer { items: map[hash,pointer] = {
        0x7 = MapLocator { name: string = "Gate", transform: mtx44 = { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,6,7,1 } }
    } }
    0x2 = VfxSystemDefinitionData { times: list[f32] = { 0, 0.5, 0.5, 1 }, lifetime: option[f32] = { 2 } }
}"#;

pub(crate) fn compare(readings: [&mapwright_league::Reading; 2]) -> Result<diff::Diff, Error> {
    let assets = &Default::default();
    let [old, new] = readings.map(|reading| Version::League { reading, assets });
    diff::compare(old, new, &Limits::default())
}

fn changes([old, new]: [&str; 2]) -> Result<Vec<String>, Error> {
    let read = |text: &str| {
        let files = Memory::new().with("yard.materials.py", text);
        mapwright_league::read(&files, "yard.materials.py", &Default::default()).unwrap()
    };
    let diff = compare([&read(old), &read(new)])?;
    Ok(diff
        .sections
        .into_iter()
        .filter(|section| section.affects_play)
        .flat_map(|section| section.changes)
        .collect())
}

#[test]
fn a_change_is_told_by_its_field_and_both_values() {
    let mask =
        "StaticMaterialShaderSamplerDef { TextureName: string = \"Mask\", texturePath: string = \"a.tex\" }";
    let cases = [
        (
            "1, 1, 1, 1",
            "1, 0.5, 1, 1",
            "components[MapSunProperties].sunColor: { 1, 1, 1, 1 } → { 1, 0.5, 1, 1 }",
        ),
        (
            "Minimap {}",
            "Minimap { MinimapEnabled: bool = false }",
            "components[MapMinimap].MinimapEnabled: the default → false",
        ),
        (", MapMinimap {}", "", "components[MapMinimap]: MapMinimap {} → absent"),
        (
            "null, MapSunProperties { sunColor: vec4 = { 1, 1, 1, 1 } }",
            "MapSunProperties { sunColor: vec4 = { 1, 1, 1, 1 } }, null",
            "components: the items are in another order",
        ),
        ("b.tex", "c.tex", r#"material "Stone", samplerValues["Base"].texturePath: "b.tex" → "c.tex""#),
        (
            "string = \"b.tex\"",
            "file = 0x9",
            r#"material "Stone", samplerValues["Base"].texturePath: string "b.tex" → file 0x0000000000000009"#,
        ),
        (
            mask,
            "",
            r#"material "Stone", samplerValues["Mask"]: StaticMaterialShaderSamplerDef { TextureName = "Mask", texturePath = "a.tex" } → absent"#,
        ),
        ("\"B\" = \"1\"", "\"B\" = \"0\"", r#"material "Stone", shaderMacros["B"]: "1" → "0""#),
        ("5,6,7", "5,60,7", r#"placed object "Gate", transform (its position): { 5, 6, 7 } → { 5, 60, 7 }"#),
        ("0.5, 0.5", "1, 0.5", "object VfxSystemDefinitionData 0x00000002, times[1]: 0.5 → 1"),
        ("{ 0, 0.5", "{ 0, 0.25, 0.5", "object VfxSystemDefinitionData 0x00000002, times[1]: absent → 0.25"),
        ("{ 2 }", "{}", "object VfxSystemDefinitionData 0x00000002, lifetime: { 2 } → {}"),
    ];
    for (old, new, told) in cases {
        assert_eq!(changes([TEXT, &TEXT.replace(old, new)]).unwrap(), [told]);
    }
}

#[test]
fn the_order_of_fields_and_entries_is_no_change() {
    let entries = TEXT.replace(r#""A" = "1", "B" = "1""#, r#""B" = "1", "A" = "1""#);
    let fields = entries.replace(
        r#"TextureName: string = "Mask", texturePath: string = "a.tex""#,
        r#"texturePath: string = "a.tex", TextureName: string = "Mask""#,
    );
    assert_eq!(changes([TEXT, &fields]).unwrap(), [""; 0]);
}

#[test]
fn very_many_changes_are_counted() {
    let with = |number: &str| TEXT.replace("0, 0.5, 0.5, 1", &number.repeat(600));
    let told = changes([&with("1,"), &with("2,")]).unwrap();
    assert!(told.len() == 501 && told[500].ends_with("100 more changed fields"));
}

#[test]
fn a_text_with_errors_is_not_compared() {
    assert!(matches!(changes([TEXT, &TEXT.replace("vec4", "vec3")]), Err(Error::Broken { side: "new", .. })));
}
