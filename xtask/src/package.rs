//! Proof that the crates work away from the checkout: packaged, built and depended on.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::published::{self, LICENSES};
use crate::shell::{cargo, output, root, run, target};
use crate::{Result, VERSION, generated, samples};

/// Crates whose README example is built as a project of its own.
const PICKED_ALONE: [&str; 2] = ["mapwright-trace", "mapwright-container"];

/// Leaves the program that was built from the packages in `target/packaged/release`.
pub(crate) fn prove() -> Result {
    let scratch = tempfile::tempdir()?;
    let (scratch, target) = (scratch.path(), target().join("packaged"));
    let unpacked = |name: &str| scratch.join(format!("{name}-{VERSION}"));
    // The builds share one folder and one profile, which is just fast enough to run large maps with.
    let build = |project: &Path, arguments: &str| -> Result {
        fs::copy(root().join("Cargo.lock"), project.join("Cargo.lock"))?;
        let mut command = cargo(arguments);
        command.arg("--release").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1");
        run(command.env("CARGO_TARGET_DIR", &target).current_dir(project))
    };

    // Verifying would build each crate and its dependencies apart. The program's build covers them at once.
    run(cargo("package --workspace --allow-dirty --no-verify").env("CARGO_TARGET_DIR", &target))?;
    let mut patches = String::from("[patch.crates-io]\n");
    for name in published::crates()?.iter().map(published::name) {
        let package = target.join(format!("package/{name}-{VERSION}.crate"));
        output(Command::new("tar").arg("-xmzf").arg(package).current_dir(scratch))?;
        if let Some(license) = LICENSES.iter().find(|license| !unpacked(name).join(license).is_file()) {
            return Err(format!("the package of {name} lacks {license}").into());
        }
        patches.push_str(&format!("{name} = {{ path = \"{name}-{VERSION}\" }}\n"));
    }
    fs::create_dir(scratch.join(".cargo"))?;
    fs::write(scratch.join(".cargo/config.toml"), patches)?;

    build(&unpacked("mapwright-cli"), "build --all-features")?;
    generated::write_to(scratch, &samples::files()?)?;
    let program = target.join("release/mapwright");
    run(Command::new(program).args(["check", "--deny-warnings", "samples"]).current_dir(scratch))?;
    // The one library that the program does not use.
    build(&unpacked("mapwright-testkit"), "check --all-features")?;

    for name in PICKED_ALONE {
        let project = scratch.join(format!("uses-{name}"));
        write_project(&project, name, &fs::read_to_string(unpacked(name).join("README.md"))?)?;
        build(&project, "run --quiet")?;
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
