use mapwright::trace::Color;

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
