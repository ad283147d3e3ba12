//! Runs each page's `mapwright` commands in order, in a folder of its own that holds `docs/samples`.

use std::io::Write;
use std::{fs, thread};

use mapwright_testkit::league::install::Install;

use super::commands::{self, Command};
use super::page::{self, Page};
use crate::sandbox::{DOCS, Sandbox};
use crate::watch::Watching;

type Walkthrough = fn(&Page, Sandbox);

/// The pages that stand in for files of the reader's own, or whose result is looked at. Any other is just followed.
const SPECIAL: [(&str, Walkthrough); 8] = [
    ("docs/authoring.md", with_a_map),
    ("docs/changing.md", renames_a_province),
    ("docs/codes.md", with_an_installed_map),
    ("docs/ironlark-tutorial.md", ends_with_a_packed_mod),
    ("docs/league-tutorial.md", ends_with_a_mod_that_holds_only_the_edit),
    ("docs/shipping.md", with_game_archives),
    ("docs/tracing.md", with_a_bitmap_and_its_table),
    ("docs/tutorial.md", ends_with_the_second_version_installed),
];

#[test]
fn every_page_can_be_followed() {
    let mut pages = page::all();
    pages.retain(|page| commands::of(page).iter().any(|command| command.arguments().is_some()));
    for (name, _) in SPECIAL {
        assert!(pages.iter().any(|page| page.name == name), "{name} is gone, or has no command");
    }
    thread::scope(|scope| {
        for page in &pages {
            let walk = move || {
                let sandbox = Sandbox::new().with_sample("", "docs/samples");
                match SPECIAL.iter().find(|(name, _)| *name == page.name) {
                    Some((_, walkthrough)) => walkthrough(page, sandbox),
                    None => follow(page, &sandbox),
                }
            };
            // A failure then names its page.
            thread::Builder::new().name(page.name.clone()).spawn_scoped(scope, walk).unwrap();
        }
    });
}

fn follow(page: &Page, sandbox: &Sandbox) {
    for command in commands::of(page) {
        run(&command, sandbox);
    }
}

/// What it printed, unless it is another program's or one that never ends.
fn run(command: &Command, sandbox: &Sandbox) -> Option<String> {
    let arguments = command.arguments()?;
    let (more, sign_of_success) = match arguments.split(' ').next() {
        Some("edit") => (" --no-open", "http://127.0.0.1:"),
        Some("check") if arguments.contains("--watch") => ("", "ok: "),
        Some("preview") if arguments.contains("--watch") => ("", "wrote: "),
        _ => {
            let run = sandbox.run(arguments);
            assert_eq!(run.code, Some(command.exit_code), "{}\n{}{}", command.line, run.out, run.err);
            return Some(run.out);
        }
    };
    let running = Watching::start(sandbox, &format!("{arguments}{more}"));
    assert!(running.prints(sign_of_success), "{}", command.line);
    None
}

fn with_a_map(page: &Page, sandbox: Sandbox) {
    follow(page, &sandbox.with_sample("coilbox", "my-map"));
}

fn with_an_installed_map(page: &Page, sandbox: Sandbox) {
    let sandbox = sandbox.with_sample("coilbox", "isle");
    sandbox.run("pack isle -o isle.zip").exits(0);
    sandbox.run("import isle.zip").exits(0);
    follow(page, &sandbox);
}

fn with_game_archives(page: &Page, sandbox: Sandbox) {
    for (archive, modinfo) in [
        ("my-game.sdz", "return { name = 'Tides', shortname = 'TIDES', modtype = 1, depend = { 'Props' } }"),
        ("props.sdz", "return { name = 'Props', modtype = 0 }"),
    ] {
        let mut zip = zip::ZipWriter::new(fs::File::create(sandbox.path(archive)).unwrap());
        zip.start_file("modinfo.lua", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(modinfo.as_bytes()).unwrap();
        zip.finish().unwrap();
    }
    with_a_map(page, sandbox);
}

fn with_a_bitmap_and_its_table(page: &Page, sandbox: Sandbox) {
    // 4 by 2 pixels of 24 bits: a red row and a blue one.
    let header = [78, 0, 54, 40, 4, 2, 24 << 16 | 1, 0, 24, 0, 0, 0, 0].map(u32::to_le_bytes).concat();
    sandbox.write(
        "provinces.bmp",
        [b"BM".to_vec(), header, [0, 0, 255].repeat(4), [255, 0, 0].repeat(4)].concat(),
    );
    sandbox.write("definition.csv", "province;red;green;blue;x;x\n1;255;0;0;Kent;x\n2;0;0;255;Essex;x\n");
    follow(page, &sandbox);
}

fn renames_a_province(page: &Page, sandbox: Sandbox) {
    follow(page, &sandbox);
    assert!(sandbox.read("marsh/map.json").contains(r#""name": "Lower Saxony""#));
}

fn ends_with_the_second_version_installed(page: &Page, sandbox: Sandbox) {
    follow(page, &sandbox);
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

fn ends_with_a_packed_mod(page: &Page, sandbox: Sandbox) {
    follow(page, &sandbox);
    sandbox.run("check keep.zip --deny-warnings").exits(0).prints("me:keep");
}

fn ends_with_a_mod_that_holds_only_the_edit(page: &Page, sandbox: Sandbox) {
    let sandbox = sandbox.with_install(&Install::small());
    let edit = &page.blocks.iter().find(|block| block.info == "diff").unwrap().text;
    let [old, new] =
        ['-', '+'].map(|mark| edit.lines().find_map(|line| line.strip_prefix(mark)).unwrap().trim());
    for command in commands::of(page) {
        let printed = run(&command, &sandbox).unwrap_or_default();
        if let Some(text) = printed.lines().find_map(|line| line.strip_prefix("edit: dusk")) {
            sandbox.edit(&format!("dusk{text}"), old, new);
        }
    }
    let bin = "WAD/Map11.wad.client/data/maps/mapgeometry/map11/base_srx.materials.bin";
    assert_eq!(Vec::from_iter(sandbox.unzipped("dusk.fantome").into_keys()), ["META/info.json", bin]);
}
