//! Which crate may depend on which, and how much a building block may bring along.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Result;
use crate::published::{self, members};
use crate::shell::{cargo, output};

/// Other crates that a building block may bring with its default features off.
const MOST_DEPENDENCIES: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Layer {
    Core,
    Base,
    Block,
    /// A building block that builds on another.
    UpperBlock,
    Format,
    Tool,
    Dispatch,
    Facade,
    /// A front end that the program starts.
    Server,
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
    ("mapwright-walk", Layer::Block),
    ("mapwright-texture", Layer::Block),
    ("mapwright-bintext", Layer::UpperBlock),
    ("mapwright-coilbox", Layer::Format),
    ("mapwright-ironlark", Layer::Format),
    ("mapwright-league", Layer::Format),
    ("mapwright-render", Layer::Tool),
    ("mapwright-author", Layer::Tool),
    ("mapwright-testkit", Layer::Tool),
    ("mapwright-open", Layer::Dispatch),
    ("mapwright", Layer::Facade),
    ("mapwright-editor", Layer::Server),
    ("mapwright-cli", Layer::Program),
    ("mapwright-web", Layer::Program),
];

pub(crate) fn check(crates: &[Value]) -> Result {
    let mut faults = layering_faults(crates);
    for &(name, _) in LAYERS.iter().filter(|&&(_, layer)| layer <= Layer::UpperBlock) {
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

fn layering_faults(crates: &[Value]) -> Vec<String> {
    let layer = |name: &str| LAYERS.iter().find(|&&(known, _)| known == name).map(|&(_, layer)| layer);
    let mut faults = Vec::new();
    for package in crates {
        let name = published::name(package);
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

#[test]
fn a_dependency_on_a_sibling_is_a_fault() {
    let on = |name: &str| serde_json::json!({"name": name, "path": "..", "kind": null});
    let dependencies = [on("mapwright-source"), on("mapwright-graph")];
    let package = serde_json::json!({"name": "mapwright-trace", "dependencies": dependencies});
    assert_eq!(
        layering_faults(&[package]),
        ["mapwright-trace depends on mapwright-graph, which is not in a lower layer"]
    );
}
