use serde_json::json;

use crate::sandbox::{Run, Sandbox};

fn with_unknown_id() -> Sandbox {
    let sandbox = Sandbox::isle();
    sandbox.edit("isle/map.json", r#"["greyfell", "thornvale"]"#, r#"["greyfel", "thornvale"]"#);
    sandbox
}

#[test]
fn the_samples_pass_without_a_warning() {
    let sandbox = Sandbox::new().with_sample("", "samples");
    assert_eq!(
        sandbox.run("check --deny-warnings samples").exits(0).out,
        "ok: 3 maps pass, with no warnings\n"
    );
}

#[test]
fn a_finding_has_its_place_excerpt_and_help() {
    with_unknown_id()
        .run("check isle")
        .exits(1)
        .prints("error[unknown-location]: ")
        .prints(
            "
  --> isle/map.json:61:23
   |
61 |   \"blockedBorders\": [[\"greyfel\", \"thornvale\"]],
   |                       ^^^^^^^^^
   |
   = help: did you mean \"greyfell\"?",
        )
        .prints("note: ")
        .prints("failed: \"kestrel-sound\" (Coilbox) has 1 error\n");
}

#[test]
fn a_long_line_keeps_its_true_column() {
    let sandbox = with_unknown_id();
    let one_line = sandbox.read("isle/map.json").replace('\n', "");
    sandbox.write("isle/map.json", &one_line);
    let column = one_line.find("\"greyfel\"").unwrap() + 1;
    sandbox.run("check isle/map.json").exits(1).prints(&format!("--> isle/map.json:1:{column}\n"));
}

#[test]
fn json_and_annotations_say_the_same() {
    let sandbox = with_unknown_id();
    let results = sandbox.run("check isle --format json").exits(1).json();
    assert_eq!([&results["schema"], &results["ok"]], [&json!(1), &json!(false)]);
    let map = &results["maps"][0];
    assert_eq!([&map["path"], &map["format"], &map["id"]], ["isle", "coilbox", "kestrel-sound"]);
    assert_eq!(map["diagnostics"][0]["place"], json!({"file": "map.json", "line": 61, "column": 23}));
    assert_eq!(map["diagnostics"][0]["data"]["id"], "greyfel");
    sandbox
        .run("check isle --format github")
        .exits(1)
        .prints("::error file=isle/map.json,line=61,col=23,title=unknown-location::");
}

#[test]
fn warnings_can_be_denied_or_allowed_and_errors_cannot() {
    let sandbox = Sandbox::isle();
    sandbox.edit("isle/map.json", "\"towns\"", "\"Towns\"");
    sandbox.run("check isle").exits(0).prints("1 warning");
    assert_eq!(sandbox.run("check isle --deny-warnings --format json").exits(1).json()["ok"], true);
    sandbox.run("check isle --deny-warnings --allow mistyped-key").exits(0).prints("no warnings");
    sandbox.run("check isle --allow mistyped-kye").exits(2).complains("did you mean mistyped-key?");
    with_unknown_id().run("check isle --allow unknown-location").exits(1);
}

#[test]
fn many_findings_of_one_code_are_held_back() {
    let sandbox = Sandbox::isle();
    let towns: String = (0..25).map(|town| format!(r#"{{"name": "Town {town}", "pos": [1, 1]}},"#)).collect();
    sandbox.edit("isle/map.json", "\"locations\": [", &format!("\"locations\": [{towns}"));
    let shown = |run: Run| run.exits(1).out.matches("error[unreachable]").count();
    assert_eq!(shown(sandbox.run("check isle").prints("15 more of unreachable")), 10);
    assert_eq!(shown(sandbox.run("check isle --all")), 25);
}

#[test]
fn inspect_gives_details_of_a_valid_map_only() {
    let sandbox = Sandbox::isle();
    let details = sandbox.run("inspect isle --format json").exits(0).json()["details"].clone();
    assert_eq!(details["warpath"]["ranks"]["emberhold"], 6);
    assert!(details["play"]["terrain"].is_object());
    let [fingerprint, digest] = ["fingerprint", "digest"].map(|key| details[key].as_str().unwrap());
    sandbox.run("inspect isle").exits(0).prints(fingerprint).prints(digest);
    assert_eq!(sandbox.run("inspect isle --fingerprint-text").exits(0).json()["game"], "TIDES");
    assert!(with_unknown_id().run("inspect isle --format json").exits(1).json()["details"].is_null());
}

#[cfg(target_os = "linux")]
#[test]
fn many_cores_do_not_use_up_a_cap_on_address_space() {
    let sandbox = Sandbox::isle().with_sample("coilbox", "other");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -v 1048576 && exec \"$0\" check", env!("CARGO_BIN_EXE_mapwright")]);
    shell.current_dir(sandbox.path(".")).env("RAYON_NUM_THREADS", "1000");
    crate::sandbox::Run::of(&mut shell).exits(0).prints("2 maps pass");
}
