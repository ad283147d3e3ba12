//! Discovery, in a source and on disk.

use std::fs;
use std::path::Path;

use mapwright_diagnostic::Finding;
use mapwright_ironlark::codes::CONFIG_MISNAMED;
use mapwright_ironlark::{Announcement, DecidedBy, Error, Install, InstallOptions, Limits, Workshop, open};
use mapwright_source::Memory;

use crate::Case;
use crate::build::{content_root, plain_mod, quay};

pub(crate) const CASES: &[Case] = &[
    (&CONFIG_MISNAMED, || configured_in("config/server.toml.txt"), "server.toml.txt\" is not read"),
    (&CONFIG_MISNAMED, || configured_in("Config/Server.toml"), "\"Config/Server.toml\" is not read on Linux"),
];

fn configured_in(file: &str) -> Vec<Finding> {
    let game = tempfile::tempdir().unwrap();
    write(game.path(), &content_root(&[("ironlark/badgrass", quay())]).with(file, "session.map = 'a:b'"));
    let install = Install::open(game.path(), &InstallOptions::default(), &Limits::default()).unwrap();
    install.session(None).report.findings
}

fn mixed() -> Memory {
    content_root(&[
        ("acme/quay", quay().with("backup/map.toml", "")),
        ("acme/stray", quay().with("map.toml", "[map]\ngltf = 'quay.glb'\nversion = '1.0.0'")),
        ("acme/tides", plain_mod("2.0.0", "")),
        ("acme/broken", plain_mod("2", "")),
        ("acme/de_dust", quay()),
        ("acme/port/maps/old", quay()),
        ("acme/notes", Memory::new().with("todo.txt", "")),
        ("shallow", quay()),
    ])
}

fn write(root: &Path, files: &Memory) {
    for (name, bytes) in files.iter() {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), bytes).unwrap();
    }
}

fn map_ids(workshop: &Workshop) -> Vec<String> {
    workshop.maps.iter().map(|map| map.id.to_string()).collect()
}

#[test]
fn a_refused_map_drops_out_with_its_reason() {
    let workshop = Workshop::read(&mixed(), &Limits::default());
    assert_eq!(map_ids(&workshop), ["acme:quay"]);
    assert_eq!(
        workshop.mods.iter().map(|found| found.id.name()).collect::<Vec<_>>(),
        ["quay", "stray", "tides"]
    );
    let refused: Vec<_> =
        workshop.refused.iter().map(|refused| (&*refused.folder, refused.reasons[0].code)).collect();
    let expected = [
        ("workshop/acme/broken", "manifest-field"),
        ("workshop/acme/de_dust", "mod-id"),
        ("workshop/acme/port/maps/old", "older-layout"),
        ("workshop/acme/stray", "manifest-unknown-key"),
        ("workshop/shallow", "outside-workshop"),
    ];
    assert_eq!(refused, expected);
}

#[test]
fn a_folder_gives_what_its_source_gives() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &mixed());
    let on_disk = Workshop::open(root.path(), &Limits::default()).unwrap();
    let in_memory = Workshop::read(&mixed(), &Limits::default());
    assert_eq!(serde_json::to_value(on_disk).unwrap(), serde_json::to_value(in_memory).unwrap());
    let reading = open(root.path().join("workshop/acme/quay/backup/.."), &Limits::default()).unwrap();
    assert_eq!(reading.report.id.as_deref(), Some("acme:quay"));
}

#[test]
fn a_map_past_a_limit_is_unchecked_and_not_refused() {
    let mut limits = Limits::default();
    limits.geometry.max_triangles = 1;
    let workshop = Workshop::read(&content_root(&[("ironlark/badgrass", quay())]), &limits);
    assert!(workshop.refused.is_empty() && workshop.unchecked[0].reason.contains("max_triangles"));
    let report = Install::new(workshop, None).session(None).report;
    assert_eq!((report.findings.len(), report.unchecked.len()), (0, 1));
}

#[test]
fn an_install_is_found_from_any_of_its_folders() {
    let game = tempfile::tempdir().unwrap();
    write(&game.path().join("assets"), &content_root(&[("acme/quay", quay())]));
    write(&game.path().join("mine"), &content_root(&[("acme/isle", quay())]));
    let files = Memory::new().with("config/server.toml", "session.map = 'acme:quay'");
    write(game.path(), &files.with("other.toml", "content.root = 'mine'"));
    let open =
        |path, options: &InstallOptions| Install::open(game.path().join(path), options, &Limits::default());
    let mut options = InstallOptions::default();
    for path in ["", "assets", "assets/workshop"] {
        let session = open(path, &options).unwrap().session(None);
        assert_eq!((session.decided_by, session.report.is_ok()), (DecidedBy::Config, true), "{path}");
    }
    assert!(matches!(open("config", &options), Err(Error::NoWorkshop { .. })));
    options.config = Some(game.path().join("other.toml"));
    assert_eq!(map_ids(&open("", &options).unwrap().workshop), ["acme:isle"]);
    options.content = Some(game.path().join("assets"));
    assert_eq!(map_ids(&open("", &options).unwrap().workshop), ["acme:quay"]);
}

#[cfg(unix)]
#[test]
fn a_linked_mod_is_found_and_loops_and_pipes_are_passed_over() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &content_root(&[("acme/quay", quay()), ("acme/piped", plain_mod("1.0.0", ""))]));
    write(&root.path().join("project"), &quay());
    let acme = root.path().join("workshop/acme");
    for (target, link) in
        [("../../project", "linked"), ("..", "up"), ("itself", "itself"), (".", "quay/again")]
    {
        std::os::unix::fs::symlink(target, acme.join(link)).unwrap();
    }
    assert!(
        std::process::Command::new("mkfifo").arg(acme.join("piped/map.toml")).status().unwrap().success()
    );
    let workshop = Workshop::open(root.path(), &Limits::default()).unwrap();
    assert_eq!(map_ids(&workshop), ["acme:linked", "acme:quay"]);
    assert!(workshop.refused.is_empty());
}

#[test]
fn every_place_leads_from_the_content_root_to_something_on_disk() {
    let game = tempfile::tempdir().unwrap();
    write(&game.path().join("assets"), &mixed());
    write(game.path(), &Memory::new().with("config/server.toml", "session.mods = ['a:gone']\nstray = 1"));
    let install = Install::open(game.path(), &InstallOptions::default(), &Limits::default()).unwrap();
    let session = install.session(Some(&"a:isle".parse().unwrap()));
    let host = Announcement::new("acme:stray".parse().unwrap(), vec!["a:gone@1.0.0".parse().unwrap()]);
    let joining = install.workshop.join(&host);
    let reasons = install.workshop.refused.iter().flat_map(|refused| &refused.reasons);
    let findings: Vec<_> = reasons.chain(&session.report.findings).chain(&joining.report.findings).collect();
    assert_eq!(findings.len(), 10);
    for finding in findings {
        assert!(install.content_root.as_ref().unwrap().join(&finding.place.file).exists(), "{finding}");
    }
}
