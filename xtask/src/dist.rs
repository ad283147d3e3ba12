//! The download for people who have no Rust: the program, with the manual and its samples beside it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use mapwright_source::{Folder, Source};
use zip::write::SimpleFileOptions;
use zip::{System, ZipArchive, ZipWriter};

use crate::published::LICENSES;
use crate::shell::{cargo, empty_folder, output, root, run, target};
use crate::{Result, VERSION, notices};

/// Writes `target/downloads/mapwright-OS-ARCH.zip`. The name has no version, so a link to the latest one stays good.
pub(crate) fn build(tag: Option<&str>) -> Result {
    if let Some(tag) = tag.filter(|tag| tag.strip_prefix('v') != Some(VERSION)) {
        return Err(format!("the tag is {tag}, and the version in Cargo.toml asks for v{VERSION}").into());
    }
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let host = host.trim();
    // A new Windows lacks the C runtime's DLL, and an old Linux a recent glibc.
    let linking = r#"target.'cfg(not(target_os="macos"))'.rustflags=["-Ctarget-feature=+crt-static"]"#;
    let build =
        format!("build --locked --package mapwright-cli --profile dist --target {host} --config {linking}");
    run(&mut cargo(&build))?;

    let program = format!("mapwright{EXE_SUFFIX}");
    let path = empty_folder(target().join("downloads"))?.join(format!("mapwright-{OS}-{ARCH}.zip"));
    let built = fs::read(target().join(host).join("dist").join(&program))?;
    write(&path, (&program, &built), &notices::of("mapwright-cli", host)?)?;

    let unpacked = tempfile::tempdir()?;
    ZipArchive::new(fs::File::open(&path)?)?.extract(&unpacked)?;
    let mut check = Command::new(unpacked.path().join(program));
    run(check.args(["check", "--deny-warnings", "docs/samples"]).current_dir(&unpacked))?;
    eprintln!("wrote {}", path.display());
    Ok(())
}

fn write(path: &Path, (name, program): (&str, &[u8]), notices: &str) -> Result {
    let mut zip = ZipWriter::new(fs::File::create(path)?);
    let mut add = |name: &str, mode: u32, bytes: &[u8]| -> Result {
        zip.start_file(name, SimpleFileOptions::default().system(System::Unix).unix_permissions(mode))?;
        Ok(zip.write_all(bytes)?)
    };
    add(name, 0o755, program)?;
    add(notices::FILE, 0o644, notices.as_bytes())?;
    let beside = ["README.md", "CHANGELOG.md"].into_iter().chain(LICENSES).map(String::from);
    for name in
        beside.chain(Folder::new(root().join("docs"))?.names().iter().map(|name| format!("docs/{name}")))
    {
        add(&name, 0o644, &fs::read(root().join(&name))?)?;
    }
    zip.finish()?;
    Ok(())
}

#[test]
fn a_tag_of_another_version_is_refused() {
    for tag in ["v0.0.1", VERSION] {
        assert!(build(Some(tag)).unwrap_err().to_string().contains(&format!("asks for v{VERSION}")));
    }
}

#[test]
fn the_download_holds_the_program_the_manual_and_the_samples() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("download.zip");
    write(&path, ("mapwright", b"program"), "notices").unwrap();
    let mut zip = ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    assert_eq!(zip.by_name("mapwright").unwrap().unix_mode().unwrap() & 0o777, 0o755);
    for name in ["docs/tutorial.md", "docs/samples/coilbox/map.json", "LICENSE-MIT", notices::FILE] {
        assert!(zip.by_name(name).is_ok(), "{name}");
    }
}
