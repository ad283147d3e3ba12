//! Colour tables in every form.

use mapwright_diagnostic::{Checked, apply_edits};
use mapwright_manifest::Color;
use mapwright_manifest::colors::{ColorTable, Encoding, Error, Limits, codes};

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
}

#[test]
fn a_table_without_a_province_is_an_error() {
    for text in ["", "\n# none yet\n", "id;r;g;b;name\n", "0;0;0;0;x;x\n;1;2;3;x;x", "{\"provinces\": []}"] {
        let Checked { value, findings } = parse(text);
        assert!(
            value.is_none() && findings.len() == 1 && findings[0].is(&codes::COLOR_TABLE_EMPTY),
            "{text}"
        );
    }
}

#[test]
fn the_placeholder_and_rows_without_an_id_are_spare() {
    let text = "0;0;0;0;x;x\n1;0;0;0;Pitch;x\n;4;5;6;x;x\n;;;;x;x\n2;7;8;9;x;x";
    assert_eq!(entries(text), ["2 #000000 1 Pitch", "5 #070809 2 -"]);
    let table = parse(text).value.unwrap();
    assert_eq!(Vec::from_iter(table.spare().iter().map(|entry| entry.line)), [1, 3]);
    assert_eq!(entries("0.0,0,0,0\n12.0,1,2,3\n,4,5,6"), ["2 #010203 12 -"]);
    assert_eq!(entries("0;1;2;3;First"), ["1 #010203 0 First"]);
    assert_eq!(entries(";1;2;3;Fen\n;4;5;6;Carr"), ["1 #010203 - Fen", "2 #040506 - Carr"], "none has an id");
}

/// The last entry's other columns, as `title=value`.
fn properties(text: &str) -> Vec<String> {
    let table = parse(text).value.unwrap();
    let values = table.values(table.entries().last().unwrap());
    table.columns().iter().zip(values).map(|(title, value)| format!("{title}={value}")).collect()
}

#[test]
fn other_columns_are_kept() {
    let hoi4 = "0;0;0;0;land;false;unknown;0\n1;1;2;3;sea;true;ocean;0";
    for text in [hoi4, &format!("province;red;green;blue;x;x\n{hoi4}")] {
        assert!(entries(text)[0].ends_with("#010203 1 -"));
        assert_eq!(properties(text), ["type=sea", "coastal=true", "terrain=ocean", "continent=0"]);
    }
    assert_eq!(properties("kind;id;R;G;B;x;y\nlake;P1;1;2;3;0.5;9"), ["kind=lake", "x=0.5", "y=9"]);
    assert_eq!(properties("1;1;2;3;Fen;x;;wet;"), ["column8=wet"]);
    assert_eq!(properties("province;red;green;blue;x;x\n1;1;2;3;Fen;x"), [""; 0]);
}

#[test]
fn the_fifth_column_is_the_name_unless_it_is_something_else() {
    let name = |title: &str, values: [&str; 3]| {
        let rows = (1..).zip(values).map(|(id, value)| format!("{id};1;2;{id};{value}\n"));
        let table = parse(format!("id;r;g;b;{title}\n{}", String::from_iter(rows))).value.unwrap();
        table.entries()[0].name.clone()
    };
    for title in ["title", "Bezeichnung", "English name", "x", ""] {
        assert_eq!(name(title, ["Ash", "Birch", "Cedar"]).as_deref(), Some("Ash"), "{title}");
    }
    assert_eq!(name("terrain", ["hills", "plains", "marsh"]), None);
    assert_eq!(name("population", ["120", "7", "4.5"]), None);
    assert_eq!(name("zone", ["north"; 3]), None);
}

#[test]
fn each_repeat_of_an_id_is_a_place_of_one_warning() {
    let Checked { value, findings } = parse("2;1;1;1\n1;2;2;2\n2;3;3;3\n1;4;4;4\n2;5;5;5");
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert!(finding.is(&codes::ID_LISTED_TWICE) && value.unwrap().entries().len() == 5);
    assert_eq!((finding.place.span().unwrap().line, finding.related.len()), (3, 2));
    assert_eq!(finding.related[0].label, "the id \"1\" is listed on line 2 already");
}

#[test]
fn definitions_without_a_header_are_id_red_green_blue_name() {
    let table =
        b"1;0;0;0;x;x\r\n\r\n#2;9;9;9;Gone;x\r\n;;;;;\r\n3; 1 ;2.0;3.;K\xc3\xb6ln, a, b, c, d;x\r\n4;4;5;6";
    assert_eq!(entries(table), ["1 #000000 1 -", "5 #010203 3 Köln, a, b, c, d", "6 #040506 4 -"]);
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
    assert_eq!(entries("Nr;Rot;Grün;Blau;Name\n7;1;2;3;Fen"), ["2 #010203 7 Fen"]);
    assert_eq!(entries("province|color_b|color_g|color_r|id\nFen|3|2|1|7"), ["2 #010203 7 Fen"]);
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
    assert!(parse(b"#\0f\0").findings[0].help.contains("--encoding utf-16le"));
}

#[test]
fn text_in_another_encoding_is_left_out_with_one_warning() {
    let bytes = b"1;1;1;1;Fen;x\n2;2;2;2;K\xf6ln;x\n3;3;3;3;Carr;N\xeemes";
    let Checked { value, findings } = parse(bytes);
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert!(finding.is(&codes::COLOR_TABLE_ENCODING) && finding.message.contains("2 entries"), "{finding}");
    assert!(finding.help.contains("--encoding") && finding.fixes.is_empty());
    assert_eq!((finding.place.span().unwrap().excerpt.as_str(), finding.related.len()), ("2;2;2;2;…", 1));
    assert_eq!(entries(bytes)[1], "2 #020202 2 -");
    let table = value.unwrap();
    assert_eq!(Vec::from_iter(table.values(&table.entries()[2])), [""]);
    assert_eq!(parse(b"# C\xf4te\n2;2;2;2;K\xc3\xb6ln").findings, []);
}

fn parse_as(bytes: &[u8], label: &str) -> ColorTable {
    let checked = ColorTable::parse_as("table", bytes, label.parse().unwrap(), &Limits::default()).unwrap();
    assert_eq!(checked.findings, []);
    checked.value.unwrap()
}

#[test]
fn an_encoding_is_named_or_marked() {
    let utf16: Vec<u8> = "\u{feff}1;1;1;1;Šárka".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, label) in
        [(&b"1;1;1;1;\x8a\xe1rka"[..], "Windows-1252"), (&utf16, "utf-8"), (&utf16[2..], "utf-16le")]
    {
        assert_eq!(parse_as(bytes, label).entries()[0].name.as_deref(), Some("Šárka"));
    }
    assert!("ansi".parse::<Encoding>().unwrap_err().to_string().contains("windows-1252"));
}

#[test]
fn an_edit_counts_the_bytes_of_the_file_as_it_is_stored() {
    let rows = |last: &[u8]| {
        let earlier = (1..40).flat_map(|id| [format!("{id};1;1;{id};").as_bytes(), b"\x80\xe9\n"].concat());
        Vec::from_iter(earlier.chain(last.iter().copied()))
    };
    let bytes = rows(b"40;2;2;2;\xe9");
    let table = parse_as(&bytes, "windows-1252");
    let edit = table.recolor(&table.entries()[39], Color::new(20, 2, 3)).unwrap();
    assert_eq!(apply_edits(&bytes, &[edit]).unwrap(), rows(b"40;20;2;3;\xe9"));

    let table = parse_as(b"1;1;1;1;\x93\x8c\n2;2;2;2", "shift_jis");
    assert_eq!(table.recolor(&table.entries()[1], Color::new(3, 3, 3)), None);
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
    let cases: [(&[u8], _); 6] = [
        (b"\xef\xbb\xbf# C\xf4te\r\nff0000 # sea", "2 #ff0000 - -"),
        (b"#ffOO00", "1 #ff0000 - -"),
        (b"#f00", "1 #ff0000 - -"),
        (b"name;hex\nFen; 0xff0000 ", "2 #ff0000 - Fen"),
        (br##"{ "provinces": [{ "colour": "#ff0000" }] }"##, "1 #ff0000 - -"),
        (br#"{ "provinces": [{ "color": "ff0000" }] }"#, "1 #ff0000 - -"),
    ];
    for (bytes, entry) in cases {
        let fix = parse(bytes).findings.remove(0).fixes.remove(0);
        assert!(!fix.certain);
        assert_eq!(entries(apply_edits(bytes, &fix.edits).unwrap()), [entry]);
    }
}

#[test]
fn a_comment_is_a_header_only_where_it_changes_no_colour() {
    for comment in
        ["# Colours are red;green;blue", "# old layout: name;r;g;b;id", "# r;g;b;id", "#colour;name"]
    {
        assert_eq!(entries(format!("{comment}\n7;1;2;3;Fen")), ["2 #010203 7 Fen"], "{comment}");
        assert_eq!(
            entries(format!("{comment}\nid;b;g;r;name\n7;3;2;1;Fen")),
            ["3 #010203 7 Fen"],
            "{comment}"
        );
    }
    assert_eq!(entries("#id;r;g;b;terrain;name\n7;1;2;3;marsh;Fen"), ["2 #010203 7 Fen"]);
    assert_eq!(entries("# name;r;g;b;id\nFen;1;2;3;7"), ["2 #010203 7 Fen"]);
    assert_eq!(entries("#id;name;r;g;b\n7;Fen;1;2;3"), ["2 #010203 7 Fen"]);
    assert_eq!(entries("#;r;g;b;name\n7;1;2;3;Fen"), ["2 #010203 7 Fen"]);
}

#[test]
fn a_colour_column_wins_over_titles_that_only_mention_channels() {
    assert_eq!(entries("id,color,name,owner_r,owner_g,owner_b\n7,#010203,Fen,9,9,9"), ["2 #010203 7 Fen"]);
}

#[test]
fn other_columns_and_their_titles_are_bounded() {
    let with_columns = |count| format!("7;1;2;3;Fen{}", ";a".repeat(count));
    assert_eq!(parse(with_columns(256)).value.unwrap().columns().len(), 256);
    assert!(matches!(
        ColorTable::parse("table", with_columns(257).as_bytes(), &Limits::default()),
        Err(Error::Limit(_))
    ));
    let titled = format!("id;r;g;b;name;{}\n7;1;2;3;Fen;a", "t".repeat(129));
    assert_eq!(parse(titled).value.unwrap().columns(), ["column6"]);
}

#[test]
fn a_quoted_cell_may_hold_a_line_break_but_no_other_row() {
    assert_eq!(
        entries("1;1;2;3;\"Upper\nFen\";x\n2;4;5;6;Carr"),
        ["1 #010203 1 Upper\nFen", "3 #040506 2 Carr"]
    );
    for text in ["1;1;2;3;\"Fen\n2;4;5;6;\"Carr", "1;1;2;3;\"Fen\nmore"] {
        assert!(parse(text).findings[0].message.contains("runs on"), "{text}");
    }
    assert!(parse("1;1;2;3;Fen\n\"2;4;5;6;Carr, Upper\"").findings[0].help.contains("quotes around the row"));
}
