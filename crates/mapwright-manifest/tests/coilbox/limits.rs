use mapwright_manifest::coilbox::{Document, Error, Limits, Scenario, share_code};
use serde_json::json;

use crate::fixtures::*;

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

fn limit<T>(result: Result<T, Error>) -> &'static str {
    match result {
        Err(Error::Limit(limit)) => limit.name.unwrap(),
        _ => "none",
    }
}

#[test]
fn a_limit_is_an_error_that_names_it_and_never_a_finding() {
    let text = edited(manifest(), &json!({ "models": [1, 2, 3] })).to_string();
    let within = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        limit(Document::parse("map.json", text.as_bytes(), &limits))
    };
    assert_eq!(within(|limits| limits.max_bytes = 100), "max_bytes");
    assert_eq!(within(|limits| limits.max_values = 30), "max_values");
    assert_eq!(within(|limits| limits.max_locations = 1), "max_locations");
    assert_eq!(within(|limits| limits.max_errors = 2), "max_errors");
    assert_eq!(within(|limits| limits.max_errors = 3), "none");

    let long = edited(manifest(), &json!({ "provinces/1/name": "n".repeat(2000), "provinces/1/blurb": 1 }));
    let mut limits = Limits::default();
    limits.max_errors = 3;
    assert_eq!(limit(Document::parse("map.json", long.to_string().as_bytes(), &limits)), "max_errors");
}

#[test]
fn nesting_that_nothing_looks_into_is_harmless() {
    let deep = nested(200_000);
    assert!(
        parse(edited(manifest(), &json!({ "x": "DEEP" })).to_string().replace("\"DEEP\"", &deep)).is_ok()
    );
    let edits =
        json!({ "triggers": [{ "id": "t", "actions": [{ "type": "own", "params": { "p": "DEEP" } }] }] });
    assert!(
        parse_scenario(edited(scenario(), &edits).to_string().replace("\"DEEP\"", &nested(20_000))).is_ok()
    );
}

#[test]
fn nesting_that_would_be_kept_has_a_limit() {
    let text = edited(scenario(), &json!({ "setup/participants": "DEEP" }))
        .to_string()
        .replace("\"DEEP\"", &nested(20_000));
    assert_eq!(limit(Scenario::parse("raid.json", text.as_bytes(), &Limits::default())), "max_depth");
    assert_eq!(limit(share_code::decode(&nested(20_000), &Limits::default())), "max_depth");
}

#[test]
fn half_a_surrogate_pair_in_a_value_that_counts_cannot_be_checked() {
    let text = manifest().to_string().replace("Wet.", r"\ud83d");
    let result = Document::parse("map.json", text.as_bytes(), &Limits::default());
    assert!(matches!(result, Err(Error::LoneSurrogate(place)) if underlined(&place) == r#""\ud83d""#));
}

#[test]
fn the_defaults_of_a_scenario_count_as_values() {
    let objectives: Vec<_> = (0..100).map(|id| json!({ "id": id.to_string() })).collect();
    let text = edited(scenario(), &json!({ "objectives": objectives })).to_string();
    let mut limits = Limits::default();
    limits.max_values = 400;
    assert_eq!(limit(Scenario::parse("raid.json", text.as_bytes(), &limits)), "max_values");
}
