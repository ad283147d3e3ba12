//! The gate that every change passes.

use crate::shell::{cargo, root, run};
use crate::{Result, generated, layers};

/// The main workspace, and those that need a C or C++ compiler.
const WORKSPACES: [&str; 3] = [".", "benches", "fuzz"];

pub(crate) fn gate() -> Result {
    for workspace in WORKSPACES {
        run(cargo("fmt --all --check").current_dir(root().join(workspace)))?;
    }
    layers::check()?;
    generated::verify()?;
    run(&mut cargo("test --workspace"))?;
    run(&mut cargo("test --package mapwright-gltf --all-features"))?;
    for workspace in WORKSPACES {
        let clippy = "clippy --workspace --all-targets --all-features -- -D warnings";
        run(cargo(clippy).current_dir(root().join(workspace)))?;
    }
    run(cargo("doc --workspace --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings"))?;
    each_crate_alone()
}

/// Builds and tests each crate as a project that picks only that one would.
fn each_crate_alone() -> Result {
    for name in layers::published() {
        run(&mut cargo(&format!(
            "clippy --package {name} --no-default-features --all-targets -- -D warnings"
        )))?;
        run(&mut cargo(&format!("test --quiet --package {name} --no-default-features")))?;
    }
    Ok(())
}
