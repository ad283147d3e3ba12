use mapwright_manifest::coilbox::SCHEMA;
use serde_json::{Value, json};

use crate::fixtures::*;

#[test]
fn the_schema_and_the_checks_agree() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:map", serde_json::from_str(SCHEMA).unwrap()).unwrap();
    let schema = compiler.compile("urn:map", &mut schemas).unwrap();
    let others = [
        json!({ "factions/0/playable": false }),
        json!({ "factions/1/id": "neutral" }),
        json!({ "provinces": [], "locations": [] }),
        json!({ "provinces/1/scenario": "a.json" }),
        json!({ "provinces/1/warpath/kind": "Shop" }),
    ];
    for edits in wrong_values().into_iter().map(|(edits, _)| edits).chain(others).chain(harmless_edits()) {
        let passes = schemas.validate(&edited(manifest(), &edits), schema).is_ok();
        assert_eq!(passes, parse_edited(edits.clone()).is_ok(), "{edits}");
    }
}

#[test]
fn every_key_has_a_description() {
    fn keys<'a>(value: &'a Value, found: &mut Vec<(&'a str, &'a Value)>) {
        value.as_array().into_iter().flatten().for_each(|member| keys(member, found));
        for (key, member) in value.as_object().into_iter().flatten() {
            found.push((key, member));
            keys(member, found);
        }
    }
    let (schema, manifest): (Value, _) = (serde_json::from_str(SCHEMA).unwrap(), manifest());
    let (mut described, mut used) = (Vec::new(), Vec::new());
    keys(&schema, &mut described);
    keys(&manifest, &mut used);
    described.retain(|(_, value)| value["description"].is_string());
    used.retain(|(key, _)| described.iter().all(|(name, _)| name != key));
    assert_eq!(used, [("tech", &json!("2"))]);
}
