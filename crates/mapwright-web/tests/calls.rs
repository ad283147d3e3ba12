//! The calls without WebAssembly. `browser-test/web` holds the package against the program.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use mapwright::source::{Folder, Memory, Source};
use mapwright_web::{Code, Failure, Files, Store, run};
use serde_json::{Value, json};

/// Counts the bytes that it hands over.
struct Held(Vec<Vec<u8>>, Arc<AtomicUsize>);

impl Store for Held {
    fn read(&self, file: usize, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.fetch_add(buffer.len(), Ordering::Relaxed);
        buffer.copy_from_slice(&self.0[file][offset as usize..][..buffer.len()]);
        Ok(())
    }
}

fn counted(files: &Memory, read: Arc<AtomicUsize>) -> Result<Files, Failure> {
    let store = Held(files.iter().map(|(_, bytes)| bytes.to_vec()).collect(), read);
    Files::new(files.iter().map(|(name, bytes)| (name.to_owned(), bytes.len() as u64)), store)
}

fn call(function: &str, files: &Memory, options: Value) -> Result<Value, Failure> {
    let bytes = run(function, counted(files, Arc::default())?, &options.to_string())?;
    Ok(serde_json::from_slice(&bytes).unwrap())
}

fn sample(name: &str, prefix: &str) -> Memory {
    let folder = Folder::new(format!("{}/../../docs/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    folder
        .names()
        .iter()
        .map(|name| (format!("{prefix}{name}"), folder.read(name, u64::MAX).unwrap()))
        .collect()
}

#[test]
fn the_path_is_the_one_that_holds_all_the_files() {
    let path = |files: &Memory| call("check", files, json!({})).unwrap()["maps"][0]["path"].clone();
    assert_eq!(path(&sample("coilbox", "")), ".");
    assert_eq!(path(&sample("coilbox", "maps\\isle\\")), "maps/isle");
    assert_eq!(path(&sample("coilbox", "isle/").with("isle.txt", "")), "./isle");
    assert_eq!(path(&sample("export", "")), "keep.glb");
}

#[test]
fn an_ambiguous_path_is_refused() {
    for other in ["./map.json", "../map.json"] {
        let failure = call("check", &sample("coilbox", "").with(other, ""), json!({})).unwrap_err();
        assert_eq!(failure.code, Code::InvalidArgument, "{other}");
    }
}

#[test]
fn check_fails_only_if_no_map_gets_a_verdict() {
    let misnamed = |files: Memory| call("check", &files.with("old/map.json.txt", "{}"), json!({}));
    let failure = misnamed(Memory::new()).unwrap_err();
    assert_eq!((failure.code, &failure.result.unwrap()["ok"]), (Code::Misnamed, &json!(false)));
    let results = misnamed(sample("coilbox", "isle/")).unwrap();
    assert_eq!([&results["ok"], &results["maps"][0]["ok"]], [false, true]);
    assert_eq!(results["failures"][0]["path"], "./old/map.json.txt");
}

#[test]
fn a_file_that_no_reader_wants_is_never_copied() {
    let (files, read) = (sample("coilbox", "").with("painting.psd", vec![0; 8 << 20]), Arc::default());
    run("check", counted(&files, Arc::clone(&read)).unwrap(), "{}").unwrap();
    assert!((1..2 << 20).contains(&read.load(Ordering::Relaxed)));
}

#[test]
fn an_option_that_does_not_fit_is_named() {
    for (function, options, said) in [
        ("check", json!({"map": "isle"}), "there is no option \"map\""),
        ("check", json!({"allow": ["narow-border"]}), "there is no code \"narow-border\""),
        ("inspect", json!({"body": {"radius": 0}}), "radius"),
        ("inspect", json!({"body": {"width": 1}}), "width"),
        ("preview", json!({"format": "jpeg"}), "\"format\""),
        ("trace", json!({"specksize": 1}), "did you mean \"speckSize\"?"),
        ("trace", json!({"background": "blue"}), "\"background\""),
        ("trace", json!({"colors": 3}), "the path of a table, or a list"),
        ("trace", json!({}), "several images"),
    ] {
        let failure = call(function, &sample("coilbox", ""), options).unwrap_err();
        assert!(failure.code == Code::InvalidArgument && failure.message.contains(said), "{failure:?}");
    }
}

#[test]
fn a_trace_is_one_object_with_its_table() {
    let trace =
        |colors| call("trace", &sample("coilbox", ""), json!({"path": "provinces.png", "colors": colors}));
    let whole = trace(json!("map.json")).unwrap();
    assert_eq!((&whole["width"], &whole["names"][1]), (&json!(640), &json!("Aldermere")));
    let one = trace(json!([whole["colors"][1]])).unwrap();
    assert_eq!(one["colors"], json!([whole["colors"][1]]));
    assert_eq!(one["provinces"][0]["anchor"], whole["provinces"][1]["anchor"]);
}

#[test]
fn each_report_has_its_own_view() {
    let game = "return { name = 'Game', shortname = 'TIDES', modtype = 1 }";
    let maps =
        [sample("coilbox", "game.sdd/coilbox/maps/isle/"), sample("league", "a/"), sample("ironlark", "")];
    let files = maps.iter().flat_map(Memory::iter).collect::<Memory>().with("game.sdd/modinfo.lua", game);
    let reports = call("check", &files, json!({})).unwrap();
    let view = |report| call("view", &files, json!({"report": report})).unwrap()["drawing"].clone();
    let views = Vec::from_iter(reports["maps"].as_array().unwrap().iter().map(view));
    let shown =
        Vec::from_iter(views.iter().map(|view| (view["title"].as_str().unwrap(), view["frame"].is_object())));
    let league = "Maps/MapGeometry/Map90/Millrace";
    assert_eq!(
        shown,
        [(league, true), ("Game", false), ("Kestrel Sound", true), ("mapwright:lantern-isle", true)]
    );
}

#[test]
fn a_level_outside_any_map_is_never_passed_over() {
    let verdicts = |files: &Memory| {
        let results = call("check", files, json!({})).unwrap();
        assert_eq!(results["failures"], json!([]));
        let maps = results["maps"].as_array().unwrap().iter();
        Vec::from_iter(maps.map(|map| format!("{} {}", map["path"].as_str().unwrap(), map["ok"])))
    };
    assert_eq!(
        verdicts(&sample("coilbox", "isle/").with("bad.glb", "junk")),
        ["./isle true", "bad.glb false"]
    );
    assert_eq!(verdicts(&sample("coilbox", "").with("model.glb", "junk")), [". true"]);
    for folder in ["", "models/"] {
        let (files, path) = (sample("coilbox/models", folder), format!("{folder}lighthouse.gltf"));
        assert_eq!(verdicts(&files), [format!("{path} true")]);
        let report = call("inspect", &files, json!({})).unwrap();
        assert_eq!(report["path"], path);
        assert_eq!(
            call("view", &files, json!({"report": report})).unwrap()["drawing"]["title"],
            "lighthouse.gltf"
        );
    }
}
