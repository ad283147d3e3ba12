//! A League pair whose bin is text.

use super::Case;
use super::league::triangle;
use crate::input::Input;

const TEXT: &str = r#"#PROP_text
type: string = "PROP"
version: u32 = 3
entries: map[hash,embed] = {
    "Maps/Arena/Grass_MAT" = StaticMaterialDef {
        name: string = "Maps/Arena/Grass_MAT"
    }
    "Maps/MapGeometry/Map11/Arena" = MapContainer {
        mapPath: string = "Maps/MapGeometry/Map11/Arena"
        components: list[pointer] = {
            MapSunProperties {
                sunColor: vec4 = { 1, 0.8, 0.6, 1 }
                fogEnabled: bool = true
            }
            MapNavGrid {
                NavGridPath: string = "assets/tiles.aimesh_ngrid"
            }
        }
        chunks: map[hash,link] = {
            "Props" = "Chunks/Props"
        }
    }
    "Chunks/Props" = MapPlaceableContainer {}
}
"#;

pub(super) const CASES: &[Case] = &[
    ("text-encoding", || typed("", "").change(NAME, |bytes| bytes.extend(b"# caf\xe9\n"))),
    ("text-syntax", || typed("true\n            }", "true")),
    ("text-syntax", || typed("\"Props\"", "“Props”")),
    ("text-type", || typed("vec4", "vector4")),
    ("text-value", || typed("true", "True")),
    ("text-value", || typed("0.6, 1", "0.6")),
    ("text-header", || typed("version", "versoin")),
    ("text-repeated", || typed("= true", "= true\n                fogEnabled: bool = false")),
    ("text-ambiguous", || typed("assets/", "assets\\")),
    ("name-misspelt", || typed("sunColor", "sunColour")),
    ("name-misspelt", || typed("MapSunProperties", "MapSunPropertes")),
    ("material-missing", || typed("Grass_MAT", "Gras_MAT")),
    ("chunk-unresolved", || typed("= \"Chunks/Props\"", "= \"Chunks/Prop\"")),
    ("field-mistyped", || typed("vec4 = { 1, 0.8, 0.6, 1 }", "vec3 = { 1, 0.8, 0.6 }")),
];

const NAME: &str = "arena.materials.py";

fn typed(meant: &str, typo: &str) -> Input {
    Input::new("arena").file(NAME, TEXT.replace(meant, typo)).file("arena.mapgeo", triangle().to_bytes())
}
