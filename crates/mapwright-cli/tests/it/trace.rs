use mapwright::trace::Color;
use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn colours_come_from_the_image_or_from_a_table() {
    let sandbox = Sandbox::isle();
    let colors = |rest: &str| {
        sandbox.run(&format!("trace isle/provinces.png --format json {rest}")).exits(0).json()["colors"]
            .clone()
    };
    assert_eq!(colors("")[0], "#3c8058");
    assert_eq!(colors("--colors isle/map.json --threads 1")[0], "#3f7fc4");
    sandbox.run("trace isle/provinces.png --colors isle/map.json").exits(0).prints("Harrowmouth");
    let traced = sandbox.run("trace isle/provinces.png --colors isle/map.json --format json").exits(0).json();
    assert_eq!([&traced["ids"][0], &traced["names"][0]], ["harrowmouth", "Harrowmouth"]);
    assert_eq!(traced["width"], 640);
}

/// With `map.png`, in which each letter is a colour of that red, and three pixels tall.
fn drawn(rows: &[&str], table: impl AsRef<[u8]>) -> Sandbox {
    let (sandbox, mut bytes) = (Sandbox::new(), Vec::new());
    let pixels: Vec<u8> =
        rows.iter().flat_map(|row| row.repeat(3).into_bytes()).flat_map(|red| [red, 0, 0]).collect();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, 3 * rows.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    sandbox.write("map.png", bytes);
    sandbox.write("table.csv", table);
    sandbox
}

const TRACE: &str = "trace map.png --colors table.csv";
const ABC: &str = "0;0;0;0;x;x\n1;97;0;0;Ash;x\n2;98;0;0;Birch;x\n3;99;0;0;Cedar;x\n;100;0;0;x;x\n";

#[test]
fn only_a_map_json_or_an_option_brings_in_the_rules_of_coilbox() {
    // A thin river of `c` parts `a` from `b`, and a strait that is not listed parts `b` from `c`.
    let sandbox = drawn(&["aaaacbbbbzzcccc"], ABC);
    let colors = ["#610000", "#620000", "#630000"].map(|color| json!({"color": color}));
    sandbox.write("map.json", json!({"provinces": colors}).to_string());
    let borders = |rest: &str| {
        let run = sandbox.run(&format!("trace map.png --format json --colors {rest}")).exits(0);
        assert_eq!(run.json()["notes"].as_array().unwrap().len(), run.err.lines().count());
        let traced = run.json();
        json!([traced["borders"], traced["unlistedPixels"], traced["softEdgePixels"], traced["speckPixels"]])
    };
    let (exact, coilbox) = (json!([[[0, 2], [1, 2]], 6, 0, 0]), json!([[[0, 1], [1, 2]], 0, 6, 3]));
    for rest in ["table.csv", "map.json --rules exact", "map.json --speck-size 0 --edge-softness 0"] {
        assert_eq!(borders(rest), exact, "{rest}");
    }
    for rest in
        ["map.json", "table.csv --rules coilbox", "map.json --rules exact --speck-size 8 --edge-softness 2"]
    {
        assert_eq!(borders(rest), coilbox, "{rest}");
    }
}

#[test]
fn a_speck_keeps_the_neighbour_that_it_is_painted_beside() {
    let sandbox = drawn(&["aaacccccccc", "aaaccccabbb"], ABC);
    sandbox.run(&format!("{TRACE} -o out.csv")).exits(0);
    assert!(
        sandbox.read("out.csv").starts_with("from,to,length,from_color,to_color,from_name,to_name\n1,2,3,")
    );
}

#[test]
fn what_is_left_out_is_said_on_the_terminal_and_in_the_file() {
    let sandbox = drawn(&["aaabbbcccddd"], format!("{ABC}7;97;0;0;Yew;x\n"));
    let notes = ["9 pixels of unlisted paint", "left out, as a later one has the same colour: id 1 "];
    for note in notes {
        sandbox.run(TRACE).exits(0).prints(note);
        sandbox.run(&format!("{TRACE} --format json")).exits(0).prints(note).complains(note);
        for file in ["out.geojson", "out.topojson", "out.svg", "out.csv"] {
            sandbox.run(&format!("{TRACE} -o {file}")).exits(0).complains(note);
            assert!(sandbox.read(file).contains(note), "{file}");
        }
    }
}

#[test]
fn a_table_gives_ids_that_differ_and_its_other_columns() {
    let sandbox = drawn(&["aaabbb"], "1;97;0;0;land;false;plains;1\n1;98;0;0;sea;true;ocean;0\n");
    let traced = sandbox.run(&format!("{TRACE} --format json")).exits(0).complains("id-listed-twice").json();
    assert_eq!([&traced["ids"], &traced["names"]], [&json!(["1", "#620000"]), &json!([null, null])]);
    let sea = json!({"type": "sea", "coastal": "true", "terrain": "ocean", "continent": "0"});
    assert_eq!(traced["properties"][1], sea);
}

#[test]
fn a_name_is_decoded_as_asked_and_never_garbled() {
    let sandbox = drawn(&["aaa"], b"1;97;0;0;\xcele \x8a\xe1rka;x\n");
    sandbox.run(&format!("{TRACE} --encoding windows-1252")).exits(0).prints("Île Šárka");
    sandbox.run(&format!("{TRACE} --encoding ansi")).exits(2).complains("windows-1252");
    for rest in ["", "--lint", "--format json"] {
        let run = sandbox.run(&format!("{TRACE} {rest}")).exits(0);
        let said = run.out + &run.err;
        assert!(
            said.contains("--encoding") && !said.contains('\u{fffd}') && !said.contains("save"),
            "{said}"
        );
    }
}

#[test]
fn lint_can_allow_harmless_specks_and_deny_the_strays_that_make_false_neighbours() {
    let (plain, specks) = ("aaabbbbbbbbbbbbbbbbbcccc", "aaabababababababbbbbcccc");
    let lint = |sandbox: &Sandbox, rest: &str| sandbox.run(&format!("{TRACE} --lint {rest}"));
    let harmless = drawn(&[plain, specks, plain], ABC);
    lint(&harmless, "--deny-warnings").exits(1).prints("stray-pixels").prints("warnings are denied");
    lint(&harmless, "--deny-warnings --allow stray-pixels").exits(0);
    assert_eq!(lint(&harmless, "--all").out.matches("from the rest").count(), 6);

    let broken = drawn(&[plain, specks, "aaabbbbbbbbbbbbbbbbbccac", plain], ABC);
    lint(&broken, "").exits(0).prints("neighbour of id 3 \"Cedar\" (#630000, line 4)");
    lint(&broken, "--deny-warnings --allow stray-pixels --format github")
        .exits(1)
        .prints("::warning file=map.png,title=distant-stray");
    let allowed = lint(&broken, "--deny-warnings --allow distant-stray,stray-pixels --format json").exits(0);
    assert_eq!(allowed.json()["diagnostics"], json!([]));
    broken.run(&format!("{TRACE} --deny-warnings")).exits(2).complains("--lint");
}

#[test]
fn an_export_goes_by_its_extension_and_never_replaces_the_table() {
    let sandbox = Sandbox::isle();
    sandbox.write("table.csv", "7;63;127;196;=Harbour\r\n8;98;176;138;Mere\r\n");
    let export = |file: &str| sandbox.run(&format!("trace isle/provinces.png --colors table.csv -o {file}"));
    export("out/borders.csv").exits(0);
    assert!(sandbox.read("out/borders.csv").contains("'=Harbour"));
    export("table.csv").exits(2).complains("is the colour table");
    export("borders.txt").exits(2).complains(".geojson");
}

#[test]
fn lint_and_bad_input_are_reported() {
    let sandbox = Sandbox::isle();
    sandbox.write("colors.txt", "#3f7fc4\r\n#010203\r\n");
    sandbox.run("trace isle/provinces.png --colors colors.txt --lint").prints("#010203").prints(", pixel ");
    sandbox.write("colors.txt", "#3f7fc4\n#12345\n");
    sandbox.run("trace isle/provinces.png --colors colors.txt").exits(1).prints("colors.txt:2");
    sandbox.run("trace isle/map.json").exits(1).complains("isle/map.json");
    sandbox.run("trace none.png").exits(2).complains("none.png");
}

#[test]
fn lint_offers_to_fix_a_mistyped_colour_in_any_table() {
    let sandbox = Sandbox::new();
    sandbox.run("new coilbox small").exits(0);
    let traced = sandbox.run("trace small/provinces.png --format json").exits(0).json();
    let painted =
        traced["colors"].as_array().unwrap().iter().map(|color| color.as_str().unwrap().parse().unwrap());
    let painted: Vec<Color> = painted.collect();
    let rows: [fn(Color) -> Vec<u8>; 3] = [
        |color| format!("{color} # note\r\n").into(),
        |color| {
            [
                format!("1; {0}; {1};{2};", color.rgb()[0], color.rgb()[1], color.rgb()[2]).as_bytes(),
                b"Caf\xe9\n",
            ]
            .concat()
        },
        |color| format!("\"a, b\",{color}\n").into(),
    ];
    for (header, row) in ["\u{feff}", "", "name,colour\n"].into_iter().zip(rows) {
        let table = |typo: u32| -> Vec<u8> {
            let colors = painted
                .iter()
                .enumerate()
                .map(|(index, color)| color.to_u32() ^ if index == 1 { typo } else { 0 });
            header.bytes().chain(colors.map(Color::from_u32).flat_map(row)).collect()
        };
        sandbox.write("table", table(1));
        let report = sandbox.run("trace small/provinces.png --colors table --lint --format json").json();
        let mut findings = report["diagnostics"].as_array().unwrap().iter();
        let edit =
            &findings.find(|finding| finding["code"] == "paint-not-listed").unwrap()["fixes"][0]["edits"][0];
        let ([start, end], mut fixed) =
            (["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize), table(1));
        fixed.splice(start..end, edit["text"].as_str().unwrap().bytes());
        assert_eq!(fixed, table(0));
    }
}

#[cfg(unix)]
#[test]
fn an_endless_table_is_read_only_to_its_limit() {
    Sandbox::isle().run("trace isle/provinces.png --colors /dev/zero").exits(2).complains("max_bytes");
}

#[test]
fn an_export_names_a_painted_row_that_has_no_id() {
    let sandbox = drawn(&["aabb"], "1;97;0;0;Ash\n;98;0;0;Birch\n;99;0;0;Cedar\n");
    sandbox.run(&format!("{TRACE} -o out.svg")).exits(0).complains("1 entry left out although painted");
    let svg = sandbox.read("out.svg");
    assert!(svg.contains("Birch") && svg.contains("line 2") && !svg.contains("Cedar"), "{svg}");
}

#[test]
fn an_image_without_paint_and_a_file_that_was_never_fetched_are_named_as_such() {
    let sandbox = drawn(&["aa"], ABC);
    sandbox.run("trace map.png --background=#610000").exits(0).prints("nothing is painted");
    sandbox.write("pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    sandbox.run("trace pointer").exits(1).complains("git lfs pull");
    sandbox.run("trace map.png --colors pointer").exits(1).prints("git lfs pull");
}
