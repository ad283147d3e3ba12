//! Ironlark's manifests.
#![cfg(feature = "ironlark")]

mod fixes;
mod map;
mod mod_manifest;
mod server;
mod text;

use mapwright_diagnostic::{Checked, Finding};
use proptest::test_runner::{Config, RngSeed};

/// What a fixture must raise: one finding of that code about that key, with those words in its help.
type Expected = (&'static str, &'static str, &'static str);

const FIELD: &str = "manifest-field";
const UNKNOWN: &str = "manifest-unknown-key";

fn parse<T>(parser: fn(&str, &[u8]) -> Checked<T>, text: &str) -> Checked<T> {
    parser("file.toml", text.as_bytes())
}

fn data<'a>(finding: &'a Finding, key: &str) -> Option<&'a str> {
    finding.get(key)?.as_str()
}

fn assert_raises<T>(parser: fn(&str, &[u8]) -> Checked<T>, text: &str, (code, key, help): Expected) {
    let checked = parse(parser, text);
    let [finding] = &checked.findings[..] else { panic!("{text}\n{:#?}", checked.findings) };
    assert_eq!((finding.code, data(finding, "key").unwrap_or("")), (code, key), "{text}");
    assert!(finding.help.contains(help), "{text}\n{}", finding.help);
    assert!(finding.place.span().is_some(), "{text}");
    assert_eq!(checked.value.is_none(), finding.is_error(), "{text}");
}

/// Says whether a JSON Schema accepts a TOML text.
fn validator(schema: &str) -> impl Fn(&str) -> bool + use<> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:schema", serde_json::from_str(schema).unwrap()).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |text| schemas.validate(&toml::from_str(text).unwrap(), index).is_ok()
}

fn seeded() -> Config {
    Config { cases: 64, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

#[test]
fn every_code_has_a_fixture_and_an_explanation() {
    let fixtures = map::FAULTS.iter().chain(mod_manifest::FAULTS).map(|(_, (code, ..))| *code);
    let raised: Vec<&str> = fixtures.chain([text::SYNTAX]).collect();
    for code in mapwright_manifest::ironlark::codes::ALL {
        assert!(raised.contains(&code.name), "{}", code.name);
        assert!(![code.what, code.why, code.bad, code.good].contains(&""), "{}", code.name);
    }
}
