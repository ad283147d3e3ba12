//! Fixes are there where they are promised, and do what they say.

use rayon::prelude::*;

use crate::cases::{self, Outcome};
use crate::finding::Finding;
use crate::input::Input;
use crate::program::Program;

/// Fails with everything that `faults` finds in any case.
#[track_caller]
fn assert_none(faults: impl Fn(&Outcome) -> Vec<String> + Sync) {
    let named = |case: &Outcome| {
        let name = format!("{} (`{}`)", case.code, case.input.command());
        faults(case).into_iter().map(move |fault| format!("{name}: {fault}"))
    };
    let faults: Vec<String> = cases::outcomes().par_iter().flat_map_iter(named).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// A case has one mistake, so its fix must raise no new code at all, be it of syntax, a repeated key or any other.
fn what_is_left(case: &Outcome, fixed: &Finding, after: &[Finding]) -> Vec<String> {
    let is_left = |finding: &&Finding| {
        (&finding.code, &finding.message) == (&fixed.code, &fixed.message)
            || case.findings.iter().all(|earlier| earlier.code != finding.code)
    };
    after
        .iter()
        .filter(is_left)
        .map(|finding| format!("leaves {}: {}", finding.code, finding.message))
        .collect()
}

fn syntax_error(input: &Input, name: &str) -> Option<String> {
    let text = String::from_utf8_lossy(&input.files[name]);
    match name.rsplit('.').next() {
        Some("json" | "gltf") => {
            serde_json::from_str::<serde_json::Value>(&text).err().map(|e| e.to_string())
        }
        Some("toml") => text.parse::<toml::Table>().err().map(|e| e.to_string()),
        _ => None,
    }
}

#[test]
fn every_fix_resolves_its_finding() {
    assert_none(|case| {
        let mut faults = Vec::new();
        for finding in &case.findings {
            for fix in &finding.fixes {
                let fixed = fix.applied_to(&case.input);
                let left = what_is_left(case, finding, &Program::on(&fixed).findings(""));
                let broken = fix.edits.iter().filter_map(|edit| syntax_error(&fixed, &edit.file));
                faults.extend(broken.chain(left).map(|fault| format!("{}: {fault}", fix.title)));
            }
        }
        faults
    });
}

#[test]
fn check_fix_applies_the_certain_fixes_and_no_others() {
    assert_none(|case| {
        let has_fixes = case.findings.iter().any(|finding| !finding.fixes.is_empty());
        if !has_fixes || !case.input.command().starts_with("check ") {
            return Vec::new();
        }
        let program = Program::on(&case.input);
        let (printed, after) = (program.findings("--fix"), program.findings(""));
        let mut faults = Vec::new();
        if printed != after {
            faults.push("--fix reports other findings than the next check".into());
        }
        let certain = case.findings.iter().filter(|finding| finding.has_certain_fix());
        let is_game = case.input.command().ends_with(".sdd") && !case.input.command().contains("--game");
        let certain: Vec<_> = certain.filter(|_| !is_game).collect();
        if case.transcript.contains("`--fix`") == certain.is_empty() {
            faults.push("--fix must be advertised exactly when it would do something".into());
        }
        if certain.is_empty() && after != case.findings {
            faults.push("--fix applied a guess, or changed a game".into());
        }
        faults.extend(certain.iter().flat_map(|finding| what_is_left(case, finding, &after)));
        faults
    });
}

#[test]
fn a_finding_that_names_a_replacement_has_a_fix() {
    assert_none(|case| {
        let lacks_fix = |finding: &&Finding| {
            finding.says("did you mean") && finding.fixes.is_empty()
                || finding.says("--fix") && !finding.has_certain_fix()
        };
        match (case.own_findings().find(lacks_fix), case.input.why_no_fix) {
            (Some(finding), None) => vec![format!("no fix for: {}", finding.help)],
            (None, Some(reason)) => vec![format!("needs no exception: {reason}")],
            _ => Vec::new(),
        }
    });
}

#[test]
fn a_code_that_advertises_fix_has_a_certain_one() {
    let is_fixed = |code: &str| {
        let cases = cases::outcomes().iter().filter(|case| case.code == code);
        cases.flat_map(Outcome::own_findings).any(Finding::has_certain_fix)
    };
    let unfixed: Vec<&str> = cases::codes().into_iter().filter(|code| !is_fixed(code)).collect();
    let broken: Vec<_> = unfixed.par_iter().filter(|code| Program::explain(code).contains("--fix")).collect();
    assert!(broken.is_empty(), "no case has a certain fix: {broken:?}");
}
