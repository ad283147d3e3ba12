//! Text to bins and back, and what is told of text with faults.

mod faults;
mod grammar;
mod limits;
mod printing;
mod round_trip;

use mapwright_bintext::diagnostic::{Checked, Finding, apply_edits};
use mapwright_bintext::{Limits, Names, Printed};

const HEAD: &str = "type: string = \"PROP\"\nversion: u32 = 3\n";

/// A text whose one object has those fields, which start on line 5.
fn with_fields(fields: &str) -> String {
    let fields = fields.replace('\n', "\n        ");
    format!("{HEAD}entries: map[hash,embed] = {{\n    \"O\" = C {{\n        {fields}\n    }}\n}}\n")
}

fn compile(file: impl AsRef<[u8]>) -> Checked<Vec<u8>> {
    mapwright_bintext::compile("a.py", file.as_ref(), &Limits::default()).unwrap()
}

/// The bin of a text without findings.
#[track_caller]
fn bin_of(file: impl AsRef<[u8]>) -> Vec<u8> {
    let Checked { value, findings } = compile(file);
    assert_eq!(findings.iter().map(Finding::to_string).collect::<Vec<_>>(), [""; 0]);
    value.unwrap()
}

fn print(bin: &[u8]) -> Printed {
    mapwright_bintext::print(bin, &Names::new(), &Limits::default()).unwrap()
}

/// The file after the first fix of each finding.
fn fixed(file: &[u8], findings: &[Finding]) -> Vec<u8> {
    apply_edits(file, findings.iter().filter_map(|finding| finding.fixes.first()).flat_map(|fix| &fix.edits))
        .unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}
