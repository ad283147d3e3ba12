//! Running the fuzz targets, one after another.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use mapwright_source::{Folder, Source};

use crate::Result;
use crate::shell::{self, cargo, output, root};

const USAGE: &str = "usage: cargo xtask fuzz [SECONDS [TARGET...]]";
const DEFAULT_SECONDS: u32 = 300;
/// No crate here has unsafe code, and without a sanitizer stable Rust will do, at twice the speed.
const BUILD: &str = "--sanitizer none --codegen-units 16";
/// A single input that takes this much is a finding.
const BOUNDS: &str = "-timeout=20 -malloc_limit_mb=1024 -rss_limit_mb=2048 -max_len=32768";

pub(crate) fn run(arguments: &[String]) -> Result {
    let seconds = arguments.first().map_or(Ok(DEFAULT_SECONDS), |text| text.parse()).map_err(|_| USAGE)?;
    let all = output(&mut cargo("fuzz list"))
        .map_err(|cause| format!("{cause}; `cargo install cargo-fuzz --locked` installs it"))?;
    let targets: Vec<&str> = match arguments {
        [] | [_] => all.lines().collect(),
        [_, named @ ..] => named.iter().map(String::as_str).collect(),
    };

    shell::run(&mut cargo("run --package mapwright-fuzz-targets"))?;
    let dictionary = write_dictionary()?;
    let mut failed = Vec::new();
    for target in targets {
        let mut command = cargo(&format!("fuzz run {BUILD} {target} -- {BOUNDS} -max_total_time={seconds}"));
        if shell::run(command.arg(format!("-dict={}", dictionary.display()))).is_err() {
            failed.push(target);
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("these failed: {}", failed.join(", ")).into()) }
}

/// Every single word in quotes in the readers' source: the keys and names that a fuzzer could not guess.
fn write_dictionary() -> Result<PathBuf> {
    let is_word = |text: &&str| {
        (3..48).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let mut words = BTreeSet::new();
    for name in ["manifest", "gltf", "coilbox", "ironlark", "bintext", "league"] {
        let source = Folder::new(root().join(format!("crates/mapwright-{name}/src")))?;
        for file in source.names() {
            let text = fs::read_to_string(source.path().join(file))?;
            words.extend(text.split('"').filter(is_word).map(|word| format!("\"{word}\"\n")));
        }
    }
    let path = root().join("fuzz/corpus/words.dict");
    fs::write(&path, String::from_iter(words))?;
    Ok(path)
}
