//! The checks that every change passes.

use crate::shell::{cargo, root, run};
use crate::{Result, generated, layers, published};

/// The main workspace and those that need a C or C++ compiler, each with the features to lint it with.
const WORKSPACES: [(&str, &str); 3] =
    [(".", "--all-features"), ("benches", "--all-features"), ("fuzz", "--no-default-features")];

pub(crate) fn all() -> Result {
    run(&mut cargo("test --workspace"))?;
    lint()
}

/// Everything but the tests, the quickest first.
pub(crate) fn lint() -> Result {
    for (workspace, _) in WORKSPACES {
        run(cargo("fmt --all --check").current_dir(root().join(workspace)))?;
    }
    let crates = published::crates()?;
    layers::check(&crates)?;
    published::check(&crates)?;
    generated::verify()?;
    for (workspace, features) in WORKSPACES {
        let clippy = format!("clippy --workspace --all-targets {features} -- -D warnings");
        run(cargo(&clippy).current_dir(root().join(workspace)))?;
    }
    // As a project that picks only that crate would. With its tests, their dependencies would switch features on.
    for name in crates.iter().map(published::name) {
        run(&mut cargo(&format!("clippy --package {name} --no-default-features -- -D warnings")))?;
    }
    run(cargo("doc --workspace --exclude xtask --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings"))
}

/// Type-checks the program, and so every library, for the other systems. That links nothing.
pub(crate) fn targets() -> Result {
    let targets = "--target x86_64-pc-windows-msvc --target aarch64-apple-darwin";
    run(&mut cargo(&format!("clippy --package mapwright-cli {targets} -- -D warnings")))
}
