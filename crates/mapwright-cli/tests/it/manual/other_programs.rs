//! Commands of Cargo, npm and Python need a build or other tools, so they are not run. What they name must exist.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::commands;
use super::page::{self, root};

/// Commands that name nothing of ours, and that nothing checks.
const UNCHECKED: [&str; 4] = [
    "unzip -q mapwright-linux-x86_64.zip mapwright",
    r#"echo "$PWD" >> "$GITHUB_PATH""#,
    "cargo install cargo-fuzz --locked",
    "cargo fuzz tmin --sanitizer none TARGET fuzz/artifacts/TARGET/FILE",
];

fn read(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap_or_default()
}

fn is_accounted_for(line: &str, files: &[PathBuf]) -> bool {
    let words = shlex::split(commands::without_variables(line)).unwrap_or_default();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_task = |task: &str| read("xtask/src/main.rs").contains(&format!("Some(\"{task}\")"));
    let has_script = |folder: &str, script: &str| {
        let package = serde_json::from_str::<Value>(&read(&format!("{folder}/package.json")));
        package.is_ok_and(|package| package["scripts"][script].is_string())
    };
    match words[..] {
        ["cargo", "xtask", "fuzz", _, ref targets @ ..] => {
            let is_target = |name: &&str| root().join(format!("fuzz/fuzz_targets/{name}.rs")).is_file();
            is_task("fuzz") && targets.iter().all(is_target)
        }
        ["cargo", "xtask", task, ..] => is_task(task),
        ["cargo", "install", "--path", folder] => root().join(folder).join("src/main.rs").is_file(),
        ["cargo", "bench" | "build" | "test", ref options @ ..] => cargo_knows(options, files),
        ["npm", "ci", "--prefix", folder] => root().join(folder).join("package-lock.json").is_file(),
        ["npm", "run", script, "--prefix", folder, ..] | ["npm", script @ "test", "--prefix", folder, ..] => {
            has_script(folder, script)
        }
        ["pip", "install", package] => read(".ci/run")
            .lines()
            .any(|line| line.contains("pip\" install") && line.split(' ').any(|word| word == package)),
        ["node" | "python", file, ..] => root().join(file).is_file(),
        ["gh", "release", "download", tag, ..] => tag == concat!("v", env!("CARGO_PKG_VERSION")),
        ["cd", folder] => root().join(folder).is_dir(),
        _ => UNCHECKED.contains(&line),
    }
}

fn cargo_knows(options: &[&str], files: &[PathBuf]) -> bool {
    let has_target = |folder: &str, name: &str| {
        let places = [format!("{folder}/{name}.rs"), format!("{folder}/{name}/main.rs")];
        files.iter().any(|file| places.iter().any(|place| file.ends_with(place)))
    };
    let has_package = |name: &str| {
        let mut manifests = files.iter().filter(|file| file.ends_with("Cargo.toml"));
        manifests.any(|file| fs::read_to_string(file).unwrap().contains(&format!("\nname = \"{name}\"")))
    };
    match options {
        [] => true,
        ["--locked" | "--release" | "--workspace", rest @ ..] => cargo_knows(rest, files),
        ["-p" | "--package", name, rest @ ..] => has_package(name) && cargo_knows(rest, files),
        ["--bench", name, rest @ ..] => has_target("benches", name) && cargo_knows(rest, files),
        ["--test", name, rest @ ..] => has_target("tests", name) && cargo_knows(rest, files),
        _ => false,
    }
}

#[test]
fn every_command_that_is_not_run_names_what_exists() {
    let files = page::files();
    let mut unknown = Vec::new();
    for page in page::all() {
        let quoted = page.spans.iter().filter(|span| commands::looks_like_command(span)).cloned();
        let lines = commands::of(&page).into_iter().map(|command| command.line).chain(quoted);
        let left =
            lines.filter(|line| commands::arguments(line).is_none() && !is_accounted_for(line, &files));
        unknown.extend(left.map(|line| format!("{}: {line}", page.name)));
    }
    assert!(unknown.is_empty(), "correct these, or teach {} to check them: {unknown:#?}", file!());
}

#[test]
fn a_missing_task_target_script_or_program_is_noticed() {
    let files = page::files();
    for line in [
        "cargo xtask gone",
        "cargo xtask fuzz 60 gone",
        "cargo bench -p gone",
        "cargo test --test gone",
        "npm run gone --prefix browser-test",
        "pip install gone",
        "python gone.py",
        "gh release download v0.0.1",
        "make all",
    ] {
        assert!(!is_accounted_for(line, &files), "{line}");
    }
}
