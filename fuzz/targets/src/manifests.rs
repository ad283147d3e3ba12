//! The parsers of text.

use std::sync::Arc;

use mapwright::coilbox::challenge::Challenge;
use mapwright::coilbox::game;
use mapwright::diagnostic::{Checked, Report};
use mapwright::manifest::coilbox::{Document, Scenario, Settings};
use mapwright::manifest::colors::ColorTable;
use mapwright::manifest::ironlark::{MapManifest, ModManifest, ServerConfig};
use mapwright::source::Memory;

use crate::visit;

/// `map.json`, which must read the same once written again, and the files that share its parser.
pub fn map_json(input: &[u8]) {
    let limits = Default::default();
    let parse = |bytes: &[u8]| Document::parse("map.json", bytes, &limits).ok().and_then(accepted);
    if let Some(document) = parse(input) {
        let written = document.manifest().to_json();
        let again = parse(written.as_bytes()).expect("what was written is accepted");
        assert_eq!(again.manifest().to_json(), written);
    }
    Settings::parse("index.json", input, &limits).ok().and_then(accepted);
    for label in ["utf-8", "windows-1252", "shift_jis"] {
        let encoding = label.parse().expect("it is an encoding");
        let Some(table) = ColorTable::parse_as("table", input, encoding, &limits).ok().and_then(accepted)
        else {
            continue;
        };
        for entry in table.entries() {
            assert!(table.values(entry).count() <= table.columns().len());
            let edit = table.recolor(entry, entry.color);
            assert!(edit.is_none_or(|edit| edit.bytes.end <= input.len()), "{}", table.place(entry));
        }
    }
}

/// A scenario in any of its forms.
pub fn scenario(input: &[u8]) {
    if let Some(scenario) = Scenario::parse("s.json", input, &Default::default()).ok().and_then(accepted) {
        scenario.depends_on_difficulty();
        visit(scenario.content());
    }
}

/// `map.toml`, `mod.toml` and `server.toml`. The first two must read the same once written again.
pub fn toml_manifests(input: &[u8]) {
    accepted(ServerConfig::parse("server.toml", input));
    let rewrite = |bytes: &[u8]| accepted(MapManifest::parse("map.toml", bytes)).map(|map| map.to_toml());
    if let Some(written) = rewrite(input) {
        assert_eq!(rewrite(written.as_bytes()), Some(written));
    }
    let parse = |bytes: &[u8]| accepted(ModManifest::parse("mod.toml", bytes));
    if let Some(manifest) = parse(input) {
        assert_eq!(parse(manifest.to_toml().as_bytes()), Some(manifest));
    }
}

/// A game's `modinfo.lua`.
pub fn modinfo(input: &[u8]) {
    let archive = Arc::new(Memory::new().with("modinfo.lua", input));
    if let Ok(game::Reading { game: Some(game), .. }) = game::read(archive, None, &Default::default()) {
        let (version, name) = (&game.info.version, &game.info.name);
        assert_eq!(game::compare_versions(version, name), game::compare_versions(name, version).reverse());
    }
}

/// A challenge as a code, a link or JSON. Its own code must decode to the same challenge.
pub fn challenge(input: &[u8]) {
    let decode = |text: &str| Challenge::decode(text, None, &Default::default()).ok()?.ok();
    if let Some(challenge) = decode(&String::from_utf8_lossy(input)) {
        challenge.judge(None);
        let code = challenge.to_code();
        assert_eq!(decode(&code).map(|again| again.to_code()), Some(code));
    }
}

/// The value of a file without errors. A refusal must give its reason.
fn accepted<T>(checked: Checked<T>) -> Option<T> {
    let is_ok = Report::new(checked.findings).is_ok();
    assert!(checked.value.is_some() || !is_ok, "refused without an error");
    checked.value.filter(|_| is_ok)
}
