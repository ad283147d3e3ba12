//! The commands of the manual, run as they are written.

use std::fs;

use mapwright_testkit::league::install::Install;

use crate::sandbox::{DOCS, Sandbox};
use crate::watch::Watching;

/// Each `mapwright` line of a page's `sh` blocks, with the exit code that its comment gives, or 0.
fn commands(page: &str) -> Vec<(String, i32)> {
    let text = fs::read_to_string(format!("{DOCS}/{page}")).unwrap();
    let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("mapwright "));
    // What watches never ends, and has a test of its own.
    let once = lines.map(|line| line.replace(" --watch", ""));
    once.map(|line| (line.clone(), i32::from(line.contains("# exits with 1")))).collect()
}

fn follow(page: &str) -> Sandbox {
    let sandbox = Sandbox::new().with_sample("", "docs/samples");
    let commands = commands(page);
    assert!(!commands.is_empty(), "{page} has no command");
    for (arguments, code) in commands {
        if arguments.starts_with("edit ") {
            let editing = Watching::start(&sandbox, &format!("{arguments} --no-open"));
            assert!(editing.prints("http://127.0.0.1:"), "{page}: mapwright {arguments}");
            continue;
        }
        let run = sandbox.run(&arguments);
        assert_eq!(run.code, Some(code), "{page}: mapwright {arguments}\n{}{}", run.out, run.err);
    }
    sandbox
}

#[test]
fn the_pages_on_the_formats_can_be_followed() {
    for page in ["coilbox.md", "ironlark.md", "league.md", "league-text.md"] {
        follow(page);
    }
}

#[test]
fn the_pages_on_the_commands_can_be_followed() {
    for page in ["authoring.md", "cli.md", "convert.md", "editor.md", "new.md", "shipping.md", "tracing.md"] {
        follow(page);
    }
}

#[test]
fn the_page_on_changing_a_map_can_be_followed() {
    assert!(follow("changing.md").read("marsh/map.json").contains(r#""name": "Lower Saxony""#));
}

#[test]
fn the_page_on_previews_can_be_followed() {
    follow("preview.md");
}

#[test]
fn the_tutorial_ends_with_the_second_version_installed() {
    let sandbox = follow("tutorial.md");
    sandbox.run("check coilbox-data/conquest/maps/isle --deny-warnings").exits(0);
    sandbox.write("isle/provinces.png", fs::read(format!("{DOCS}/samples/art/isle-2.png")).unwrap());
    sandbox.run("sync isle --from isle/provinces.png").exits(2).complains("would be written over");
    let [first, second] = ["isle.zip", "coilbox-data/conquest/maps/isle"].map(|map| {
        let listed = sandbox.run(&format!("inspect {map} --neighbors")).out;
        assert!(listed.contains("Gull Point") && listed.contains("Côte Sauvage"), "{listed}");
        listed
    });
    assert!(first.matches("border: ").count() == 15 && !first.contains("crossing: "), "{first}");
    assert!(
        second.matches("border: ").count() == 15 && second.matches("crossing: ").count() == 2,
        "{second}"
    );
}

#[test]
fn the_ironlark_tutorial_ends_with_a_packed_mod() {
    let sandbox = follow("ironlark-tutorial.md");
    sandbox.run("check keep.zip --deny-warnings").exits(0).prints("me:keep");
}

#[test]
fn the_league_tutorial_ends_with_a_mod_that_holds_only_the_edit() {
    let sandbox = Sandbox::new().with_install(&Install::small());
    let page = fs::read_to_string(format!("{DOCS}/league-tutorial.md")).unwrap();
    let (_, edit) = page.split_once("```diff\n").unwrap();
    let [old, new] =
        ['-', '+'].map(|mark| edit.lines().find_map(|line| line.strip_prefix(mark)).unwrap().trim());
    for (arguments, code) in commands("league-tutorial.md") {
        let run = sandbox.run(&arguments).exits(code);
        if let Some(text) = run.out.lines().find_map(|line| line.strip_prefix("edit: dusk")) {
            sandbox.edit(&format!("dusk{text}"), old, new);
        }
    }
    let bin = "WAD/Map11.wad.client/data/maps/mapgeometry/map11/base_srx.materials.bin";
    assert_eq!(Vec::from_iter(sandbox.unzipped("dusk.fantome").into_keys()), ["META/info.json", bin]);
}
