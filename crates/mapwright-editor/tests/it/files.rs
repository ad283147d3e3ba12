use std::fs;

use serde_json::json;

use crate::served::{Served, assert_refused, difficulty};

const GREYFELL: &str = r##""#9a9cb8", "difficulty": "##;

#[test]
fn a_change_is_a_small_edit_that_undo_and_redo_take_back_and_forth() {
    let served = Served::sample("coilbox", |map| {
        let text = fs::read_to_string(map.join("map.json")).unwrap();
        fs::write(map.join("map.json"), text.replace('\n', "\r\n").replace("  ", "\t")).unwrap();
        map.to_owned()
    });
    let mut texts = vec![served.read("map.json")];
    let mut state = served.state();
    for value in [3, 4] {
        state = served.change(1, &state["base"], difficulty("greyfell", value));
        texts.push(served.read("map.json"));
        assert_eq!(
            texts[texts.len() - 1],
            texts[0].replace(&format!("{GREYFELL}2"), &format!("{GREYFELL}{value}"))
        );
    }
    for (way, text) in
        [("undo", 1), ("undo", 0), ("undo", 0), ("redo", 1), ("redo", 2), ("redo", 2), ("undo", 1)]
    {
        state = served.travel(1, way);
        assert_eq!(served.read("map.json"), texts[text], "{way}");
    }
    assert!(state["redo"].is_string());
    assert!(served.change(1, &state["base"], difficulty("thornvale", 5))["redo"].is_null());
}

#[test]
fn what_another_program_has_just_saved_is_never_overwritten() {
    let served = Served::coilbox();
    let state = served.change(1, &served.state()["base"], difficulty("greyfell", 3));
    served.replace("map.json", &format!("{GREYFELL}3"), &format!("{GREYFELL}5"));
    let theirs = served.read("map.json");
    assert_refused(&served.travel(1, "undo"), "is not overwritten");
    let refused = served.change(1, &state["base"], difficulty("greyfell", 4));
    assert_refused(&refused, "another program or tab");
    assert_eq!(served.read("map.json"), theirs);
    assert!(served.change(1, &refused["base"], difficulty("thornvale", 4))["done"].is_string());
    assert!(served.read("map.json").contains(&format!("{GREYFELL}5")));
}

#[test]
fn a_tab_neither_overwrites_nor_undoes_the_change_of_another() {
    let served = Served::coilbox();
    let start = served.state();
    let first = served.change(1, &start["base"], difficulty("greyfell", 3));
    assert_refused(&served.change(2, &start["base"], difficulty("greyfell", 4)), "another program or tab");
    assert!(served.travel(2, "undo")["done"].is_null());
    served.change(2, &first["base"], difficulty("thornvale", 4));
    let both = served.read("map.json");
    assert_refused(&served.travel(1, "undo"), "is not overwritten");
    assert_eq!(served.read("map.json"), both);
    served.travel(2, "undo");
    assert_eq!(served.travel(1, "undo")["base"], start["base"]);
}

#[test]
fn a_value_that_the_game_refuses_is_not_saved() {
    let served = Served::coilbox();
    let before = served.read("map.json");
    assert_refused(&served.change(1, &served.state()["base"], difficulty("greyfell", 9)), "difficulty");
    assert_eq!(served.read("map.json"), before);
}

#[test]
fn a_fix_is_applied_only_to_the_bytes_that_were_checked() {
    let served = Served::coilbox();
    let good = served.read("map.json");
    let fix = |revision: &_| {
        served.ask(json!({"ask": "fix", "tab": 1, "revision": revision, "finding": 0, "fix": 0}))
    };
    served.replace("map.json", r#"["greyfell", "#, r#"["greyfel", "#);
    let seen = served.await_verdict("1 error");
    served.replace("map.json", "Kestrel Sound", "Kestrel Sound II");
    let moved = served.read("map.json");
    let refused = fix(&seen["state"]["revision"]);
    assert_refused(&refused["state"], "another program or tab");
    assert_eq!(served.read("map.json"), moved);
    // The watch may announce the same bytes once more.
    assert!((0..3).any(|_| fix(&served.state()["revision"])["state"]["done"].is_string()));
    assert_eq!(served.read("map.json"), good.replace("Kestrel Sound", "Kestrel Sound II"));
}

#[test]
fn the_last_good_map_stays_while_the_manifest_is_broken_or_gone() {
    let served = Served::coilbox();
    let (text, good) = (served.read("map.json"), served.view());
    for (content, verdict) in [(Some("{"), "1 error"), (None, "Cannot be checked")] {
        content
            .map_or_else(
                || fs::remove_file(served.path("map.json")),
                |text| fs::write(served.path("map.json"), text),
            )
            .unwrap();
        let state = &served.await_verdict(verdict)["state"];
        assert_refused(
            &served.change(1, &state["base"], difficulty("greyfell", 3)),
            "until its files are fixed",
        );
        let drawing = &served.view()["data"]["drawing"];
        assert!(drawing["stale"].is_string() && drawing["layers"] == good["data"]["drawing"]["layers"]);
    }
    fs::write(served.path("map.json"), text).unwrap();
    assert!(served.await_verdict("No findings")["state"]["readOnly"].is_null());
    assert_eq!(served.view()["data"], good["data"]);
}

#[test]
fn the_view_tells_of_the_fingerprint_and_of_what_saves_lose() {
    let served = Served::coilbox();
    let change = |change| {
        served.change(1, &served.state()["base"], change);
        served.view()["about"]["players"].take()
    };
    let renamed =
        change(json!({"op": "set", "target": {"location": "greyfell"}, "keys": ["name"], "value": "Fell"}));
    assert_eq!((&renamed["fingerprint"], &renamed["losses"]), (&renamed["firstFingerprint"], &json!([])));
    let removed = change(json!({"op": "remove", "target": {"location": "millbridge"}}));
    assert_ne!(removed["fingerprint"], renamed["fingerprint"]);
    assert!(
        removed["losses"][0].as_str().unwrap().contains("millbridge")
            && removed["lastLosses"] == removed["losses"]
    );
    let later = change(difficulty("thornvale", 5));
    assert_eq!((&later["losses"], &later["lastLosses"]), (&removed["losses"], &json!([])));
}

#[test]
fn the_zip_is_sent_and_not_written_and_is_then_only_shown() {
    let served = Served::coilbox();
    let zip = served.post(br#"{"ask": "pack", "tab": 1}"#).body;
    assert_eq!(fs::read_dir(served.scratch.path()).unwrap().count(), 1);
    let packed = Served::sample("coilbox", |map| {
        fs::write(map.with_extension("zip"), &zip).unwrap();
        map.with_extension("zip")
    });
    assert_eq!(packed.view()["about"]["players"], served.view()["about"]["players"]);
    assert_refused(&packed.change(1, &packed.state()["base"], difficulty("greyfell", 3)), "is in an archive");

    served.change(1, &served.state()["base"], json!({"op": "clear", "target": "map", "keys": ["crossings"]}));
    assert_refused(&served.travel(1, "pack"), "nothing was packed: the province");
}

#[test]
fn a_read_only_manifest_is_named_and_left_alone() {
    let served = Served::coilbox();
    let mut permissions = fs::metadata(served.path("map.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(served.path("map.json"), permissions).unwrap();
    let state = served.change(1, &served.state()["base"], difficulty("greyfell", 3));
    assert_refused(&state, "map.json is read-only");
    assert!(state["undo"].is_null());
}

#[test]
fn a_copy_in_a_subfolder_never_takes_the_place_of_the_map() {
    let served = Served::coilbox();
    fs::create_dir(served.path("old")).unwrap();
    fs::rename(served.path("map.json"), served.path("old/map.json")).unwrap();
    let (copy, answer) = (served.read("old/map.json"), served.await_verdict("Cannot be checked"));
    assert!(served.view()["data"]["drawing"]["stale"].as_str().unwrap().ends_with("map.json is gone."));
    assert!(served.change(1, &answer["state"]["base"], difficulty("greyfell", 3))["done"].is_null());
    assert_eq!(served.read("old/map.json"), copy);
}
