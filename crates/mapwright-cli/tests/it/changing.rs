//! `rename` and `sync`.

use crate::sandbox::{IRONLARK_MAP, Sandbox};

#[test]
fn a_rename_changes_one_line_and_not_how_the_map_plays() {
    let sandbox = Sandbox::isle().with_sample("coilbox", "old");
    sandbox
        .run("rename isle/map.json 'gull isle' 'Île \"Mouette\"'")
        .exits(0)
        .prints("renamed")
        .prints("no warnings");
    let new = r#""name": "Île \"Mouette\"",
      "id": "gull-isle","#;
    assert_eq!(
        sandbox.read("isle/map.json"),
        sandbox.read("old/map.json").replace(r#""name": "Gull Isle","#, new)
    );
    sandbox.run("diff old isle").exits(0);
    let json = sandbox.run("rename isle ember Ash --format json").exits(0).json();
    assert_eq!((&json["changes"]["target"]["faction"], &json["written"]), (&"ember".into(), &true.into()));
}

#[test]
fn a_rename_that_cannot_be_made_changes_nothing() {
    let sandbox = Sandbox::isle().with_sample("ironlark", ".");
    let before = sandbox.read("isle/map.json");
    sandbox.run("rename isle greyfel X").exits(2).complains("did you mean \"greyfell\"?");
    sandbox.run("rename isle greyfell ' '").exits(2).complains("blank");
    sandbox.run("pack isle -o isle.zip").exits(0);
    sandbox.run("rename isle.zip greyfell X").exits(2).complains("archive");
    sandbox.run(&format!("rename {IRONLARK_MAP} a b")).exits(2).complains("only a Coilbox map");
    assert_eq!(sandbox.read("isle/map.json"), before);
}

#[test]
fn other_errors_stop_a_sync_but_no_rename() {
    let sandbox = Sandbox::isle();
    sandbox.edit("isle/map.json", "\"difficulty\": 2", "\"difficulty\": 9");
    sandbox.run("rename isle aldermere 'A\u{1b}[2J'").exits(1).prints("renamed").prints("has 1 error");
    assert!(!sandbox.run("rename isle aldermere B").out.contains('\u{1b}'));
    sandbox.run("sync isle").exits(1).prints("nothing was changed");
}

#[test]
fn sync_follows_a_colour_unless_the_run_is_dry() {
    let sandbox = Sandbox::isle();
    let before = sandbox.read("isle/map.json");
    sandbox.edit("isle/map.json", "#62b08a", "#101010");
    sandbox.run("sync isle --dry-run").exits(0).prints("would follow: \"Aldermere\"");
    assert!(sandbox.read("isle/map.json").contains("#101010"));
    let json = sandbox.run("sync isle --format json").exits(0).json();
    assert_eq!(
        (&json["changes"]["recolored"][0]["from"], &json["written"]),
        (&"#101010".into(), &true.into())
    );
    assert_eq!(sandbox.read("isle/map.json"), before);
    sandbox.run("sync isle").exits(0).prints("nothing to change");
}

#[test]
fn sync_asks_and_removes_only_when_told() {
    let sandbox = Sandbox::isle();
    sandbox.edit("isle/map.json", "#62b08a", "#101010");
    sandbox.edit("isle/map.json", "#e0c25a", "#202020");
    sandbox.run("sync isle").exits(1).prints("cannot tell").prints("--same aldermere=");
    sandbox.run("sync isle --same aldermer=62b08a").exits(2).complains("did you mean");
    sandbox.run("sync isle --same aldermere=3f7fc4").exits(2).complains("cannot be both");
    sandbox.run("sync isle --same aldermere=62b08a --new '#e0c25a'").exits(1).prints("gone: \"Barleywick\"");
    sandbox.run("sync isle --remove").exits(0).prints("removed: \"Barleywick\"");
}
