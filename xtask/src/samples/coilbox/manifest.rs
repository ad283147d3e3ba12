//! The sample's `map.json`, laid out as a person would write it.

pub(super) struct Province {
    name: &'static str,
    pub(super) color: u32,
    /// The pixel from which it grows.
    pub(super) seat: (usize, usize),
    /// Its other keys.
    keys: &'static [&'static str],
}

const fn province(
    name: &'static str,
    color: u32,
    seat: (usize, usize),
    keys: &'static [&'static str],
) -> Province {
    Province { name, color, seat, keys }
}

const TIDE: &str = r#""owner": "tide""#;
const EMBER: &str = r#""owner": "ember""#;
const CAPITAL: &str = r#""capital": true"#;

pub(super) const PROVINCES: [Province; 13] = [
    province(
        "Harrowmouth",
        0x3f7fc4,
        (86, 272),
        &[TIDE, CAPITAL, r#""blurb": "The League's deep-water harbour.""#],
    ),
    province("Aldermere", 0x62b08a, (112, 172), &[TIDE]),
    province("Barleywick", 0xe0c25a, (178, 280), &[TIDE]),
    province("Greyfell", 0x9a9cb8, (184, 78), &[r#""difficulty": 2"#, r#""warpath": { "kind": "reward" }"#]),
    province("Thornvale", 0x7c9a3c, (218, 188), &[r#""difficulty": 2"#]),
    province("Saltings", 0xd9926a, (286, 246), &[r#""difficulty": 2"#, r#""warpath": { "kind": "event" }"#]),
    province("Windrest", 0x58b8c8, (298, 130), &[r#""difficulty": 2"#, r#""warpath": { "kind": "shop" }"#]),
    province(
        "Gull Isle",
        0xe8a0b8,
        (390, 324),
        &[
            r#""difficulty": 3"#,
            r#""warpath": { "kind": "elite" }"#,
            r#""battle": { "mapName": "Skerry Flats 1.2", "enemyAiCount": 2 }"#,
        ],
    ),
    province(
        "Cinder Gate",
        0xb8603c,
        (426, 142),
        &[
            r#""difficulty": 3"#,
            r#""blurb": "The only beach on the Sound that a barge can reach.""#,
            r#""scenario": "scenarios/the-landing.json""#,
            r#""warpath": { "kind": "battle" }"#,
        ],
    ),
    province("Pinewatch", 0x3c8058, (484, 250), &[r#""difficulty": 3"#]),
    province("Ashfold", 0x8c6cb4, (500, 90), &[EMBER, r#""difficulty": 4"#]),
    province("Slagmoor", 0xa88454, (520, 172), &[EMBER, r#""difficulty": 4"#]),
    province(
        "Emberhold",
        0xc8443c,
        (584, 116),
        &[
            EMBER,
            CAPITAL,
            r#""difficulty": 5"#,
            r#""battle": { "mapName": "Caldera Rim 2.0", "handicap": 50 }"#,
        ],
    ),
];

const HEAD: &str = r##"{
  "formatVersion": 1,
  "id": "kestrel-sound",
  "title": "Kestrel Sound",
  "description": "Two powers face each other across a narrow sea, with two ways over it.",
  "game": { "shortname": "TIDES" },
  "size": { "width": 3200, "height": 2000 },
  "files": { "picture": "picture.png", "provinces": "provinces.png", "heightmap": "heightmap.png" },
  "heightScale": 220,
  "towns": true,
  "factions": [
    { "id": "tide", "name": "Tide League", "color": "#3f7fc4" },
    { "id": "ember", "name": "Ember Court", "color": "#c8443c", "aggression": 0.5 }
  ],
  "playerFaction": "tide",
  "provinces": [
"##;

const TAIL: &str = r#"
  ],
  "locations": [
    { "name": "Millbridge", "pos": [740, 1090], "owner": "tide", "blurb": "A market town at the lowest ford." }
  ],
  "crossings": [["windrest", "cinder-gate"], ["saltings", "gull-isle"], ["gull-isle", "pinewatch"]],
  "blockedBorders": [["greyfell", "thornvale"]],
  "roads": [["harrowmouth", "millbridge"], ["millbridge", "thornvale"]],
  "warpath": { "start": "harrowmouth", "goal": "emberhold" },
  "models": [
    { "model": { "file": "models/lighthouse.gltf" }, "pos": [1720, 660], "rotation": 20, "scale": 6 },
    { "model": { "file": "models/lighthouse.gltf" }, "pos": [270, 1500], "scale": 5 }
  ]
}
"#;

pub(super) fn text() -> String {
    let entries = PROVINCES.map(|Province { name, color, keys, .. }| {
        let own = [format!(r#""name": "{name}""#), format!(r##""color": "#{color:06x}""##)];
        let keys: Vec<&str> = own.iter().map(String::as_str).chain(keys.iter().copied()).collect();
        match keys.join(", ") {
            line if line.len() <= 96 => format!("    {{ {line} }}"),
            _ => format!("    {{\n      {}\n    }}", keys.join(",\n      ")),
        }
    });
    [HEAD, &entries.join(",\n"), TAIL].concat()
}
