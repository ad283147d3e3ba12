//! Maps and workshops built in code, and what is said about them.

mod build;
mod colliders;
mod files;
mod fixes;
mod ground;
mod reading;
mod sessions;
mod spawns;
mod workshop;

use mapwright_diagnostic::{Code, Finding};

/// A code, a fixture that raises it and nothing else, and words of its message or help.
type Case = (&'static Code, fn() -> Vec<Finding>, &'static str);

fn cases() -> impl Iterator<Item = &'static Case> {
    [files::CASES, colliders::CASES, spawns::CASES, ground::CASES, sessions::CASES, workshop::CASES]
        .into_iter()
        .flatten()
}

#[test]
fn each_fixture_raises_its_code_alone() {
    for (code, fixture, words) in cases() {
        let findings = fixture();
        let [finding] = &findings[..] else { panic!("{}, {words}: {findings:?}", code.name) };
        assert!(finding.is(code) && !finding.help.is_empty(), "{}: {finding}", code.name);
        assert!(
            format!("{finding} | {}", finding.help).contains(words),
            "{words}: {finding} | {}",
            finding.help
        );
    }
}

#[test]
fn every_code_has_a_fixture_and_an_explanation() {
    for code in mapwright_ironlark::codes::ALL {
        assert!(cases().any(|(raised, ..)| raised == code), "{}", code.name);
        assert!(![code.what, code.why, code.bad, code.good].contains(&""), "{}", code.name);
    }
}
