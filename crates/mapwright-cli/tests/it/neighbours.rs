use serde_json::json;

use crate::sandbox::{Run, Sandbox};

/// What the list says of one place.
fn row<'a>(run: &'a Run, name: &str) -> &'a str {
    let mut rows = run.out.lines().filter_map(|line| line.strip_prefix(&format!("  {name}  ")));
    rows.next().unwrap_or_else(|| panic!("no {name} in:\n{}", run.out)).trim()
}

#[test]
fn a_map_lists_each_kind_of_link_by_name() {
    let run = Sandbox::isle().run("inspect isle --neighbors").exits(0);
    assert_eq!(row(&run, "Greyfell"), "border: Aldermere, Windrest; blocked: Thornvale");
    assert_eq!(row(&run, "Gull Isle"), "crossing: Saltings, Pinewatch");
    assert_eq!(row(&run, "Millbridge"), "road: Harrowmouth, Thornvale");
}

#[test]
fn a_map_with_errors_still_lists_its_neighbours() {
    let sandbox = Sandbox::isle();
    sandbox.edit("isle/map.json", r#", ["saltings", "gull-isle"], ["gull-isle", "pinewatch"]"#, "");
    assert_eq!(row(&sandbox.run("inspect isle --neighbours").exits(1), "Gull Isle"), "(none)");
    sandbox.write("isle/map.json", "{");
    let refused = sandbox.run("inspect isle --neighbours --format json").exits(1).json();
    assert_eq!(refused.get("neighbours"), Some(&json!(null)));
}

#[test]
fn other_formats_have_no_neighbours() {
    Sandbox::new().with_sample("league", "l").run("inspect l --neighbors").exits(2).complains("Coilbox");
}

#[test]
fn a_trace_goes_by_names_then_ids_then_colours() {
    let sandbox = Sandbox::isle();
    let trace = |rest: &str| sandbox.run(&format!("trace isle/provinces.png --neighbours {rest}")).exits(0);
    assert_eq!(row(&trace("--colors isle/map.json"), "Greyfell"), "Aldermere, Thornvale, Windrest");

    let traced = trace("--colors isle/map.json --format json").json();
    let [first, second, third] = [0, 1, 2].map(|index| traced["colors"][index].as_str().unwrap());
    assert!(row(&trace(""), first).contains(second));
    let rgb =
        |color: &str| [1, 3, 5].map(|at| u8::from_str_radix(&color[at..at + 2], 16).unwrap().to_string());
    let [first, second, third] = [first, second, third].map(|color| rgb(color).join(";"));
    sandbox.write("table.csv", format!("1;{first};Fen;x\n2;{second};Fen;x\n3;{third};;x\n"));
    assert_eq!(row(&trace("--colors table.csv"), "Fen (1)"), "Fen (2), 3");
}

#[test]
fn json_gains_one_key() {
    let sandbox = Sandbox::isle();
    for call in ["inspect isle", "trace isle/provinces.png --colors isle/map.json"] {
        let mut listed = sandbox.run(&format!("{call} --format json --neighbors")).exits(0).json();
        let rows = listed.as_object_mut().unwrap().remove("neighbours").unwrap();
        assert_eq!(listed, sandbox.run(&format!("{call} --format json")).json());
        let greyfell = rows.as_array().unwrap().iter().find(|row| row["id"] == "greyfell").unwrap();
        let links = greyfell["neighbours"].as_array().unwrap();
        let link = links.iter().find(|link| link["name"] == "Thornvale").unwrap();
        assert_eq!(link["kind"], if call.starts_with("inspect") { "blocked" } else { "border" });
        assert_eq!(rows[link["index"].as_u64().unwrap() as usize]["id"], "thornvale");
    }
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let sandbox = Sandbox::isle();
    sandbox.edit("isle/map.json", r#""name": "Gull Isle""#, r#""id": "gull-isle", "name": "Gull\u001b[2J""#);
    assert!(!sandbox.run("inspect isle --neighbors").prints("crossing: Gull").out.contains('\u{1b}'));
}
