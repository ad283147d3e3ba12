//! Colour tables in every form.

use mapwright_diagnostic::{Checked, apply_edits};
use mapwright_manifest::Color;
use mapwright_manifest::colors::{ColorTable, Error, Limits, codes};

fn parse(bytes: impl AsRef<[u8]>) -> Checked<ColorTable> {
    ColorTable::parse("table", bytes.as_ref(), &Limits::default()).unwrap()
}

/// Each entry as `line colour id name`.
fn entries(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let checked = parse(bytes);
    let table = checked.value.unwrap_or_else(|| panic!("{:?}", checked.findings));
    let entries = table.entries().iter().map(|entry| {
        assert_eq!(table.place(entry).span().unwrap().line, entry.line);
        let [id, name] = [&entry.id, &entry.name].map(|text| text.as_deref().unwrap_or("-"));
        format!("{} {} {id} {name}", entry.line, entry.color)
    });
    entries.collect()
}

#[test]
fn a_list_keeps_its_order_and_repeats() {
    let list = "\u{feff}# coast, then hills\r\n#FF0000\r\n\r\n  #0000ff # sea; deep\r\n#hills\r\n#ff0000";
    assert_eq!(entries(list), ["2 #ff0000 - -", "4 #0000ff - -", "6 #ff0000 - -"]);
    assert!(entries("").is_empty() && entries("\n# none yet\n").is_empty());
}

#[test]
fn definitions_without_a_header_are_id_red_green_blue_name() {
    let table =
        b"0;0;0;0;x;x\r\n\r\n#2;9;9;9;Gone;x\r\n;;;;;\r\n3; 1 ;2.0;3.;K\xf6ln, a, b, c, d;x\r\n;4;5;6";
    assert_eq!(entries(table), ["1 #000000 0 x", "5 #010203 3 K\u{fffd}ln, a, b, c, d", "6 #040506 - -"]);
    assert_eq!(entries("7,1,2,3,\"Fen, Upper\"\n"), ["1 #010203 7 Fen, Upper"]);
    assert_eq!(entries("sep=;\n#N/A;1;2;3;Fen"), ["2 #010203 #N/A Fen"]);
    assert_eq!(entries("7\t1\t2\t3\tFen\n"), ["1 #010203 7 Fen"]);
}

#[test]
fn a_header_names_the_columns() {
    assert_eq!(entries("id;kind;R;G;B;x;y\nP1;lake;1;2;3;0.5;9"), ["2 #010203 P1 -"]);
    assert_eq!(entries("id;r;g;b;x;y\nP1;1;2;3;0.5;9"), ["2 #010203 P1 -"]);
    assert_eq!(entries("province;red;green;blue;x;x\n1;1;2;3;Fen;x"), ["2 #010203 1 Fen"]);
    assert_eq!(entries("My provinces\n\nName,Blue,Green,Red,Province ID\nFen,3,2,1,7"), ["4 #010203 7 Fen"]);
    assert_eq!(entries("colour,name\n# hills\n#010203,Fen"), ["3 #010203 - Fen"]);
}

#[test]
fn a_manifest_need_not_be_finished() {
    let manifest = r##"{ "background": "#ffffff", "provinces": [
        { "color": "#010203", "name": "Alder Fen", "owner": 3 },
        { "color": "#010203", "id": "b" } ] }"##;
    assert_eq!(entries(manifest), ["2 #010203 alder-fen Alder Fen", "3 #010203 b -"]);
    assert_eq!(parse(manifest).value.unwrap().background(), Some(Color::new(255, 255, 255)));
}

#[test]
fn nothing_unreadable_is_passed_over() {
    let cases = [
        ("#ff0000\n#ff000", 2, "not a colour"),
        ("#ffOO00", 1, "not a colour"),
        ("ff0000", 1, "not a colour"),
        ("#ff0000,#00ff00", 1, "not a colour"),
        ("1;2;3;256;Fen\n2;1;1;1;Carr", 1, "blue in field 4"),
        ("1;2;3;4\n2;3;4", 2, "ends before its blue"),
        ("1;2;3;4;\"Fen\n2;3;4;5;Carr", 1, "quote"),
        ("{ \"provinces\": [{}] }", 1, "no \"color\""),
        ("{ \"provinces\": [{ \"color\": \"red\" }] }", 1, "provinces[0].color"),
        ("[\"#ff0000\"]", 1, "JSON object"),
        ("{}", 1, "no list"),
    ];
    for (text, line, cause) in cases {
        let checked = parse(text);
        let [finding] = &checked.findings[..] else { panic!("{text}: {:?}", checked.findings) };
        assert_eq!((finding.place.span().unwrap().line, checked.value.is_none()), (line, true), "{text}");
        assert!(finding.message.contains(cause) && !finding.help.is_empty(), "{finding}");
        assert!(finding.is(&codes::COLOR_TABLE), "{finding}");
    }
    assert!(parse(b"\xff\xfe#\0").findings[0].message.contains("UTF-16"));
}

#[test]
fn names_in_another_encoding_are_one_warning() {
    let findings = parse(b"1;1;1;1;Fen\n2;2;2;2;K\xf6ln\n3;3;3;3;N\xeemes").findings;
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert!(finding.is(&codes::COLOR_TABLE_ENCODING) && finding.message.contains("2 names"), "{finding}");
    assert_eq!(finding.place.span().unwrap().line, 2);
    assert_eq!(parse(b"# C\xf4te\n2;2;2;2;K\xc3\xb6ln").findings, []);
}

#[test]
fn too_many_entries_are_past_a_limit() {
    let mut limits = Limits::default();
    limits.max_values = 2;
    for line in ["#ff0000\n", "1;2;3;4\n"] {
        let result = ColorTable::parse("table", line.repeat(3).as_bytes(), &limits);
        assert!(matches!(result, Err(Error::Limit(limit)) if limit.name == Some("max_values")));
    }
}

#[test]
fn a_colour_that_is_nearly_right_has_a_suggested_fix() {
    let cases: [(&[u8], _); 7] = [
        (b"\xef\xbb\xbf# C\xf4te\r\nff0000 # sea", "2 #ff0000 - -"),
        (b"#ffOO00", "1 #ff0000 - -"),
        (b"#f00", "1 #ff0000 - -"),
        (b"name;hex\nFen; 0xff0000 ", "2 #ff0000 - Fen"),
        (br##"{ "provinces": [{ "colour": "#ff0000" }] }"##, "1 #ff0000 - -"),
        (br#"{ "provinces": [{ "color": "ff0000" }] }"#, "1 #ff0000 - -"),
        (b"\xef\xbb\xbf1;255;0;0;K\xf6ln", "1 #ff0000 1 K\u{f6}ln"),
    ];
    for (bytes, entry) in cases {
        let fix = parse(bytes).findings.remove(0).fixes.remove(0);
        assert!(!fix.certain);
        assert_eq!(entries(apply_edits(bytes, &fix.edits).unwrap()), [entry]);
    }
}
