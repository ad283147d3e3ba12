//! The crates that go to crates.io, and what it expects of each.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Result;
use crate::shell::{cargo, output, root};

/// Each package holds copies of these. A link would be a file with only a path in it in a checkout on Windows.
pub(crate) const LICENSES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// What `cargo metadata` says of each published crate.
pub(crate) fn crates() -> Result<Vec<Value>> {
    let metadata: Value =
        serde_json::from_str(&output(&mut cargo("metadata --no-deps --format-version 1"))?)?;
    Ok(members(&metadata["packages"]).filter(|package| package["publish"].is_null()).cloned().collect())
}

pub(crate) fn name(package: &Value) -> &str {
    package["name"].as_str().unwrap_or_default()
}

pub(crate) fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn beside(package: &Value, file: &str) -> PathBuf {
    Path::new(package["manifest_path"].as_str().unwrap_or_default()).with_file_name(file)
}

pub(crate) fn copy_licenses() -> Result {
    for package in crates()? {
        for license in LICENSES {
            fs::copy(root().join(license), beside(&package, license))?;
        }
    }
    Ok(())
}

pub(crate) fn check(crates: &[Value]) -> Result {
    let mut problems = Vec::new();
    for package in crates {
        problems.extend(missing_metadata(package).map(|what| format!("{} needs {what}", name(package))));
        for license in LICENSES {
            if fs::read(beside(package, license)).ok() != Some(fs::read(root().join(license))?) {
                problems
                    .push(format!("{} needs a copy of {license}; run `cargo xtask licenses`", name(package)));
            }
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n").into()) }
}

fn missing_metadata(package: &Value) -> impl Iterator<Item = &'static str> {
    let has_text = |key: &str| package[key].as_str().is_some_and(|text| !text.is_empty());
    let has_list = |key: &str| (1..=5).contains(&members(&package[key]).count());
    let is_keyword = |word: &str| {
        word.len() <= 20
            && word.starts_with(|first: char| first.is_ascii_alphanumeric())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-+".contains(&byte))
    };
    let has_keywords = has_list("keywords")
        && members(&package["keywords"]).all(|word| word.as_str().is_some_and(is_keyword));
    let is_library = members(&package["targets"]).any(|target| target["kind"][0] == "lib");
    let has_features = package["features"].as_object().is_some_and(|features| !features.is_empty());
    let shows_features = package["metadata"]["docs"]["rs"]["all-features"] == true;
    let needs = [
        (has_text("description"), "a description"),
        (has_text("license"), "a license"),
        (has_text("readme"), "a README.md"),
        (has_text("rust_version"), "a rust-version"),
        (has_keywords, "one to five keywords, each a word of up to 20 characters"),
        (has_list("categories"), "one to five categories"),
        (
            shows_features || !is_library || !has_features,
            "`all-features = true` in [package.metadata.docs.rs]",
        ),
    ];
    needs.into_iter().filter(|(is_met, _)| !is_met).map(|(_, what)| what)
}

#[test]
fn each_missing_part_is_named() {
    let mut package = serde_json::json!({
        "name": "bare", "manifest_path": "no such folder/Cargo.toml", "keywords": ["two words"],
        "targets": [{"kind": ["lib"]}], "features": {"serde": []},
    });
    assert_eq!(missing_metadata(&package).count(), 7);
    package["features"] = serde_json::json!({});
    assert_eq!(missing_metadata(&package).count(), 6);
    assert!(check(&[package]).unwrap_err().to_string().contains("bare needs a copy of LICENSE-MIT"));
}
