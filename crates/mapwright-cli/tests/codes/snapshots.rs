//! One snapshot for each code: what each of its cases prints, and the lines that its fixes change.

use std::collections::BTreeSet;
use std::{fs, panic};

use similar::TextDiff;

use crate::cases::{self, Outcome};
use crate::finding::Fix;
use crate::input::Input;
use crate::program::Program;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/codes/snapshots");

#[test]
fn the_cases_are_those_of_the_explained_codes() {
    let list = Program::explain("");
    let explained: BTreeSet<&str> = (list.lines())
        .filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [code, "error" | "warning", ..] => Some(code),
            _ => None,
        })
        .collect();
    let odd: Vec<&str> = explained.symmetric_difference(&cases::codes()).copied().collect();
    assert!(odd.is_empty(), "codes without a case, or cases without a code: {odd:?}");
}

#[test]
fn every_case_raises_its_code() {
    let silent = cases::outcomes().iter().filter(|case| case.own_findings().next().is_none());
    let silent: Vec<String> = silent.map(|case| format!("{}\n{}", case.code, case.transcript)).collect();
    assert!(silent.is_empty(), "not raised: {}", silent.join("\n"));
}

#[test]
fn every_snapshot_has_a_case() {
    let codes = cases::codes();
    for entry in fs::read_dir(FOLDER).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name.strip_suffix(".snap").is_none_or(|code| codes.contains(code)), "delete {name}");
    }
}

#[test]
fn every_code_reads_as_its_snapshot() {
    let differs = |code: &&str| {
        let cases = cases::outcomes().iter().filter(|case| case.code == *code);
        let text = cases.map(describe).collect::<Vec<_>>().join("\n");
        // Caught, so that one run shows every difference.
        panic::catch_unwind(|| {
            insta::with_settings!({ snapshot_path => FOLDER, prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(*code, text);
            });
        })
        .is_err()
    };
    let changed: Vec<&str> = cases::codes().into_iter().filter(differs).collect();
    assert!(changed.is_empty(), "changed: {changed:?}");
}

fn describe(case: &Outcome) -> String {
    let fixes = case.own_findings().flat_map(|finding| &finding.fixes);
    case.transcript.clone() + &fixes.map(|fix| changed_lines(fix, &case.input)).collect::<String>()
}

fn changed_lines(fix: &Fix, input: &Input) -> String {
    let mut text = format!("\n{} fix: {}\n", if fix.certain { "certain" } else { "suggested" }, fix.title);
    for (name, after) in &fix.applied_to(input).files {
        let before = input.files.get(name).map_or(&[][..], Vec::as_slice);
        if before == after {
            continue;
        }
        text += &format!("  {name}\n");
        if before.contains(&0) {
            for edit in fix.edits.iter().filter(|edit| edit.file == *name) {
                let old = before[edit.start..edit.end].escape_ascii();
                text += &format!(
                    "  - {old} (byte {})\n  + {}\n",
                    edit.start,
                    edit.text.as_bytes().escape_ascii()
                );
            }
            continue;
        }
        let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(after));
        let diff = TextDiff::from_lines(&*before, &*after);
        // A line of context shows where an added or moved line went.
        for line in diff.grouped_ops(1).concat().iter().flat_map(|run| diff.iter_changes(run)) {
            text += format!("  {} {}", line.tag(), line.value().replace('\u{feff}', "<BOM>")).trim_end();
            text += "\n";
        }
    }
    text
}
