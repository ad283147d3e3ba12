use mapwright_coilbox::game::{Game, GameModel, find_models};
use mapwright_coilbox::{Limits, read};
use mapwright_diagnostic::Checked;
use mapwright_source::Memory;
use serde_json::{Value, json};

use crate::build::{archive, codes_of, game, map};

fn holding(archive: Memory, files: &[&str]) -> Game {
    game(files.iter().fold(archive, |archive, name| archive.with(*name, "")))
}

fn described(keys: &str, files: &[&str]) -> Game {
    holding(Memory::new().with("modinfo.lua", format!("return {{ {keys} }}")), files)
}

pub(crate) fn find(wanted: Value, names: &[&str], games: &[Game]) -> Checked<Vec<GameModel>> {
    let models: Vec<_> = names.iter().map(|name| json!({"model": {"game": name}, "pos": [1, 1]})).collect();
    let reading = read(&map("isle", json!({"game": wanted, "models": models})), &Limits::default()).unwrap();
    find_models(&reading.map.unwrap(), games)
}

#[test]
fn a_whole_path_beats_objects3d_which_beats_a_search() {
    let files = [
        "a.s3o",
        "Objects3d/A.s3o",
        "Objects3d/sub/a.3do",
        "Objects3d/x/b.obj",
        "Objects3d/y/b.s3o",
        "c.s3o",
    ];
    let games = [holding(archive("1", &[]), &files)];
    let checked =
        find(json!({"shortname": "QW"}), &["A.S3O", " a ", "sub\\a", "other/b", "b.obj", "c"], &games);
    let found: Vec<_> = checked.value.unwrap().into_iter().map(|model| model.file).collect();
    assert_eq!(found, [files[0], files[1], files[2], files[4], files[3]]);
    assert_eq!(codes_of(&checked.findings), ["game-model-not-found"]);
}

#[test]
fn the_last_dependency_is_searched_first_and_the_base_content_last() {
    let files =
        ["objects3d/0.s3o", "objects3d/1.s3o", "objects3d/2.s3o", "objects3d/3.s3o", "objects3d/4.s3o"];
    let games = [
        described("name = 'Spring content', version = 'v1', modtype = 4", &files),
        described("name = 'A', modtype = 0", &files[..4]),
        described("name = 'C', modtype = 0, depend = { 'G', 'B' }", &files[..3]),
        described("name = 'B', modtype = 0, depend = { 'C', 'Absent' }", &files[..2]),
        described("name = 'G', shortname = 'QW', modtype = 1, depend = { 'A', 'B' }", &files[..1]),
    ];
    let checked = find(json!({"shortname": "QW"}), &["0", "1", "2", "3", "4", "5"], &games);
    let archives: Vec<_> = checked.value.unwrap().into_iter().map(|model| model.archive).collect();
    assert_eq!(archives, ["G", "B", "C", "A", "Spring content v1"]);
    assert!(checked.findings[0].help.ends_with("\"Absent\""));
}

#[test]
fn the_pinned_version_is_preferred_to_the_newest() {
    let games = ["1.9", "1.10", "1.2"].map(|version| holding(archive(version, &[]), &["objects3d/a.s3o"]));
    let used = |wanted| find(wanted, &["a"], &games).value.unwrap().remove(0).archive;
    assert_eq!(used(json!({"shortname": "qw"})), "Quarry Wars 1.10");
    assert_eq!(used(json!({"shortname": "QW", "pinnedName": "Quarry Wars 1.2"})), "Quarry Wars 1.2");
    assert_eq!(used(json!({"shortname": "QW", "pinnedName": "Quarry Wars 0.1"})), "Quarry Wars 1.10");
    let other = find(json!({"shortname": "QW", "pinnedName": "Quiet Woods 1"}), &["a"], &games);
    assert_eq!(codes_of(&other.findings), ["game-not-given"]);
}

#[test]
fn each_missing_name_is_one_warning_with_help() {
    let games = [holding(archive("1", &[]), &["objects3d/Tower.s3o", "objects3d/hut.glb"])];
    let findings = find(json!({"shortname": "QW"}), &["towr", "hut.glb", "towr"], &games).findings;
    assert_eq!((findings.len(), findings[0].related.len()), (2, 1));
    assert_eq!(findings[0].help, "did you mean \"Tower\"?");
    assert!(findings[1].help.contains("glTF"));
}

#[test]
fn the_engines_default_trees_need_no_file() {
    let names = ["treetype0", "TreeType15", "treetype16"];
    let findings = find(json!({"shortname": "QW"}), &names, &[holding(archive("1", &[]), &[])]).findings;
    let missing: Vec<_> = findings.iter().filter_map(|finding| finding.get("name")?.as_str()).collect();
    assert_eq!(missing, ["treetype16"]);
}
