//! Proof that the crates work away from the checkout: packaged, installed and depended on.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::shell::{cargo, output, root, run};
use crate::{Result, layers, samples};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Crates whose README example is built as a project of its own.
const PICKED_ALONE: [&str; 2] = ["mapwright-trace", "mapwright-container"];

pub(crate) fn prove() -> Result {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    // Every build below shares the dependencies that the first one compiles.
    let target = root().join("target/elsewhere");
    let cargo = |arguments: &str| {
        let mut command = cargo(arguments);
        command.env("CARGO_TARGET_DIR", &target).env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    };

    run(&mut cargo("package --workspace --allow-dirty"))?;
    let mut patches = String::from("[patch.crates-io]\n");
    for name in layers::published() {
        let package = target.join(format!("package/{name}-{VERSION}.crate"));
        output(Command::new("tar").arg("-xmzf").arg(package).current_dir(scratch))?;
        patches.push_str(&format!("{name} = {{ path = \"{name}-{VERSION}\" }}\n"));
    }
    fs::create_dir(scratch.join(".cargo"))?;
    fs::write(scratch.join(".cargo/config.toml"), patches)?;
    crate::generated::write_to(scratch, &samples::files()?)?;

    let from_packages = format!("install --debug --root from-packages --path mapwright-cli-{VERSION}");
    run(cargo(&from_packages).current_dir(scratch))?;
    let url = format!("file://{}", root().display());
    run(cargo("install --debug --locked mapwright-cli --git")
        .arg(url)
        .arg("--root")
        .arg(scratch.join("from-git")))?;
    for install in ["from-packages", "from-git"] {
        let program = scratch.join(install).join("bin/mapwright");
        run(Command::new(program).args(["check", "--deny-warnings", "samples"]).current_dir(scratch))?;
    }

    for name in PICKED_ALONE {
        let project = scratch.join(format!("uses-{name}"));
        write_project(
            &project,
            name,
            &fs::read_to_string(scratch.join(format!("{name}-{VERSION}/README.md")))?,
        )?;
        run(cargo("run --quiet").current_dir(project))?;
    }
    Ok(())
}

/// A project that depends on one crate, and whose `main.rs` is the first example of that crate's README.
fn write_project(folder: &Path, name: &str, readme: &str) -> Result {
    let example = readme.split("```rust\n").nth(1).and_then(|rest| rest.split("```").next());
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("src/main.rs"), example.ok_or_else(|| format!("{name}'s README has no example"))?)?;
    let manifest = format!(
        "[package]\nname = \"scratch\"\nedition = \"2024\"\n\n[dependencies]\n{name} = \"{VERSION}\"\n"
    );
    Ok(fs::write(folder.join("Cargo.toml"), manifest)?)
}
