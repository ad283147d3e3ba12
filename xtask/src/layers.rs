//! Which crate may depend on which, and how much a building block may bring along.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Result;
use crate::shell::{cargo, output};

/// Other crates that a building block may bring with its default features off.
const MOST_DEPENDENCIES: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Layer {
    Core,
    Base,
    Block,
    Format,
    Tool,
    Facade,
    Program,
}

/// Every published crate. Each may depend on lower layers only.
const LAYERS: &[(&str, Layer)] = &[
    ("mapwright-core", Layer::Core),
    ("mapwright-diagnostic", Layer::Base),
    ("mapwright-source", Layer::Base),
    ("mapwright-manifest", Layer::Block),
    ("mapwright-trace", Layer::Block),
    ("mapwright-graph", Layer::Block),
    ("mapwright-fingerprint", Layer::Block),
    ("mapwright-zip", Layer::Block),
    ("mapwright-container", Layer::Block),
    ("mapwright-gltf", Layer::Block),
    ("mapwright-coilbox", Layer::Format),
    ("mapwright-ironlark", Layer::Format),
    ("mapwright-league", Layer::Format),
    ("mapwright-render", Layer::Tool),
    ("mapwright-author", Layer::Tool),
    ("mapwright-testkit", Layer::Tool),
    ("mapwright", Layer::Facade),
    ("mapwright-cli", Layer::Program),
];

/// The published crates, lowest layer first.
pub(crate) fn published() -> impl Iterator<Item = &'static str> {
    LAYERS.iter().map(|&(name, _)| name)
}

pub(crate) fn check() -> Result {
    let metadata: Value =
        serde_json::from_str(&output(&mut cargo("metadata --no-deps --format-version 1"))?)?;
    let mut faults = layering_faults(&metadata);
    for &(name, _) in LAYERS.iter().filter(|&&(_, layer)| layer <= Layer::Block) {
        let tree = output(&mut cargo(&format!(
            "tree -p {name} --no-default-features -e normal,no-proc-macro --prefix none --no-dedupe"
        )))?;
        let brought = tree.lines().skip(1).collect::<BTreeSet<_>>().len();
        eprintln!("{name} brings {brought} other crates");
        if brought > MOST_DEPENDENCIES {
            faults.push(format!("{name} brings {brought} crates, and may bring {MOST_DEPENDENCIES}"));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn layering_faults(metadata: &Value) -> Vec<String> {
    let layer = |name: &str| LAYERS.iter().find(|&&(known, _)| known == name).map(|&(_, layer)| layer);
    let mut faults = Vec::new();
    for package in members(&metadata["packages"]).filter(|package| package["publish"].is_null()) {
        let name = package["name"].as_str().unwrap_or_default();
        let Some(own) = layer(name) else {
            faults.push(format!("{name} has no layer; give it one in {}", file!()));
            continue;
        };
        let ours =
            members(&package["dependencies"]).filter(|on| on["path"].is_string() && on["kind"] != "dev");
        for dependency in ours.filter_map(|on| on["name"].as_str()) {
            if layer(dependency).is_none_or(|other| other >= own) {
                faults.push(format!("{name} depends on {dependency}, which is not in a lower layer"));
            }
        }
    }
    faults
}

fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[test]
fn a_dependency_on_a_sibling_is_a_fault() {
    let on = |name: &str| serde_json::json!({"name": name, "path": "..", "kind": null});
    let dependencies = [on("mapwright-source"), on("mapwright-graph")];
    let metadata =
        serde_json::json!({"packages": [{"name": "mapwright-trace", "dependencies": dependencies}]});
    assert_eq!(
        layering_faults(&metadata),
        ["mapwright-trace depends on mapwright-graph, which is not in a lower layer"]
    );
}
