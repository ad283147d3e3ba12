//! `--format github`, of which GitHub keeps ten annotations of each level.

use crate::sandbox::{Run, Sandbox};

#[test]
fn errors_go_first_and_each_finding_of_the_run_has_one_before_any_has_two() {
    let sandbox = ["a", "b", "c"].iter().fold(Sandbox::new(), |all, name| all.with_sample("coilbox", name));
    sandbox.edit("a/map.json", "\"towns\"", "\"Towns\"");
    for map in ["b/map.json", "c/map.json"] {
        sandbox.edit(map, "picture.png", "gone.png");
        sandbox.edit(map, "provinces.png", "gone.png");
    }
    sandbox.write("d/map.json.txt", "");
    let out = sandbox.run("check . --format github").exits(2).out;
    let starts = out.lines().filter_map(|line| line.strip_prefix("::")?.split([',', ':']).next());
    let [b, c] = ["error file=b/map.json", "error file=c/map.json"];
    assert_eq!(Vec::from_iter(starts), ["error file=d/map.json.txt", b, c, b, c, "warning file=a/map.json"]);
    for line in out.lines().filter(|line| line.starts_with("::error file=c/")) {
        let parts = Vec::from_iter(line.split([',', '=']));
        assert!(line.contains(&format!("::c/map.json:{}:{}: the p", parts[3], parts[5])), "{line}");
    }
}

#[test]
fn a_file_is_named_from_the_top_of_the_repository() {
    let sandbox = Sandbox::new().with_sample("coilbox", "maps/isle, old");
    sandbox.edit("maps/isle, old/map.json", "\"towns\"", "\"Towns\"");
    // The working folder is known without links, and on macOS the temporary one has some.
    let top = if cfg!(windows) { sandbox.path("") } else { sandbox.path("").canonicalize().unwrap() };
    for path in [top.join("maps"), "isle, old".into(), "../maps/.".into()] {
        let mut command = sandbox.command("check --format github");
        command.arg(path).current_dir(top.join("maps")).env("GITHUB_WORKSPACE", &top);
        Run::of(&mut command).prints("::warning file=maps/isle%2C old/map.json,line=");
    }
}
