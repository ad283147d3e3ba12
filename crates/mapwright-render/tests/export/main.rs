//! Tests of the exports, which are read back as another program would read them.

mod notes;

use std::io::{self, Write};

use mapwright_render::export::{self, Format, Options};
use mapwright_trace::{self as trace, Image, Layout, Limits, Trace};
use serde_json::{Value, json};

/// `a` has a hole that `b` fills, `b` has a second piece, `d` is not painted and `.` is nobody's.
const MAP: [&str; 5] = ["aaaacc.b", "abbacc.b", "aaaaccc.", "aaacccc.", "aaccccc."];

fn color(letter: u8) -> [u8; 3] {
    [letter, 0, 0]
}

fn pixels(rows: &[&str]) -> Vec<u8> {
    rows.concat().bytes().flat_map(color).collect()
}

fn traced(rows: &[&str]) -> Trace {
    let limits = Limits::default();
    let image = Image::from_pixels(&pixels(rows), rows[0].len() as u32, Layout::Rgb, &limits).unwrap();
    let mut options = trace::Options::coilbox().with_colors(b"adbc".map(color));
    (options.background, options.speck_size) = (Some(color(b'.').into()), 0);
    Trace::new(&image, &options, &limits).unwrap()
}

fn text(rows: &[&str], format: Format, options: &Options) -> String {
    let mut bytes = Vec::new();
    export::trace(&traced(rows), format, options, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn parsed(format: Format, options: &Options) -> Value {
    serde_json::from_str(&text(&MAP, format, options)).unwrap()
}

fn named(name: &str) -> Options<'_> {
    Options::default().with_labels([(Some(name), Some(name))])
}

type Shape = Vec<Vec<Vec<[f64; 2]>>>;

fn shape(feature: &Value) -> Shape {
    serde_json::from_value(feature["geometry"]["coordinates"].clone()).unwrap()
}

/// For each polygon, the signed areas of its rings, which must be closed.
fn areas(shape: &Shape) -> Vec<Vec<f64>> {
    let area = |ring: &Vec<[f64; 2]>| {
        assert_eq!(ring.first(), ring.last());
        ring.array_windows().map(|[a, b]| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
    };
    shape.iter().map(|polygon| polygon.iter().map(area).collect()).collect()
}

#[test]
fn geojson_is_upright_with_anticlockwise_outlines_and_clockwise_holes() {
    let file = parsed(Format::GeoJson, &Options::default());
    let shapes: Vec<_> = file["features"].as_array().unwrap().iter().map(shape).collect();
    let all: Vec<_> = shapes.iter().map(areas).collect();
    assert_eq!(all, [vec![vec![17.0, -2.0]], vec![vec![2.0], vec![2.0]], vec![vec![16.0]]]);
    assert!(shapes[1].iter().flatten().flatten().all(|&[_, y]| y >= 3.0), "b is at the top");
    assert!(file["description"].as_str().unwrap().contains("not longitude"));
    assert_eq!(file["bbox"], json!([0, 0, 8.0, 5.0]));
}

#[test]
fn a_province_has_its_measures_and_neighbours() {
    let labels = [(Some("7"), None), (None, None), (Some("fen"), Some("Fen \"ö\""))];
    let file = parsed(Format::GeoJson, &Options::default().with_labels(labels));
    let expected = json!({
        "id": "fen", "index": 2, "name": "Fen \"ö\"", "color": "#620000", "area": 4, "centroid": [4.75, 3.75],
        "anchor": [7.5, 4.5], "bounds": [1, 3, 8, 5], "neighbours": ["7"], "borderLengths": [6],
    });
    assert_eq!(file["features"][1]["properties"], expected);
    assert_eq!(file["features"][0]["properties"]["neighbours"], json!(["fen", "#630000"]));
    assert_eq!(parsed(Format::GeoJson, &Options::default())["features"][2]["id"], "3");
}

#[test]
fn a_tolerance_drops_corners_and_leaves_no_gap() {
    let rows = ["aaaaac", "aaaacc", "aaaccc", "aacccc", "accccc"];
    let measure = |tolerance| {
        let file = text(&rows, Format::GeoJson, &Options::default().with_tolerance(tolerance));
        let file: Value = serde_json::from_str(&file).unwrap();
        let shapes: Shape = file["features"].as_array().unwrap().iter().flat_map(shape).collect();
        (shapes.iter().flatten().flatten().count(), areas(&shapes).iter().flatten().sum::<f64>())
    };
    let ((exact, whole), (simple, covered)) = (measure(0.0), measure(1.0));
    assert!(simple < exact);
    assert_eq!([whole, covered], [30.0; 2]);
}

#[test]
fn topojson_unfolds_to_the_geojson() {
    for options in [named("x"), Options::default().with_tolerance(1.5)] {
        let (topology, collection) = (parsed(Format::TopoJson, &options), parsed(Format::GeoJson, &options));
        let arcs: Vec<Vec<[f64; 2]>> = serde_json::from_value(topology["arcs"].clone()).unwrap();
        let ring = |uses: &Vec<i64>| {
            let mut ring = Vec::new();
            for &arc in uses {
                let mut line = arcs[arc.max(!arc) as usize].clone();
                (1..line.len()).for_each(|at| line[at] = [0, 1].map(|i| line[at][i] + line[at - 1][i]));
                if arc < 0 {
                    line.reverse();
                }
                assert!(ring.pop().is_none_or(|end| end == line[0]));
                ring.extend(line);
            }
            ring
        };
        for (at, feature) in collection["features"].as_array().unwrap().iter().enumerate() {
            let geometry = &topology["objects"]["provinces"]["geometries"][at];
            let uses: Vec<Vec<Vec<i64>>> = serde_json::from_value(geometry["arcs"].clone()).unwrap();
            let unfolded: Shape = uses.iter().map(|polygon| polygon.iter().map(ring).collect()).collect();
            assert_eq!((unfolded, &geometry["properties"]), (shape(feature), &feature["properties"]));
        }
    }
}

#[test]
fn names_stay_text_in_svg() {
    let name = r#""/><script>alert('&')</script>]]>"#;
    let file = text(&MAP, Format::Svg, &named(name));
    let document = roxmltree::Document::parse(&file).unwrap();
    let first = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag));
    assert!(first("script").is_none());
    let path = first("path").unwrap();
    let texts = [first("title").unwrap().text(), first("text").unwrap().text(), path.attribute("data-id")];
    assert_eq!(texts, [Some(name); 3]);
    assert_eq!(path.attribute("d").unwrap().matches('z').count(), 2, "an outline and a hole");
}

#[test]
fn a_name_in_svg_stays_inside_a_thin_province() {
    let rows = ["aaaaaaaaa", "abbbbbbba", "abbbbbbba", "abbbbbbba", "abbbbbbba", "abbbbbbba", "aaaaaaaaa"];
    for name in ["WWWWWWWWWW", "Ur", "東京都特別区部"] {
        let file = text(&rows, Format::Svg, &named(name));
        let document = roxmltree::Document::parse(&file).unwrap();
        let text = document.descendants().find(|node| node.has_tag_name("text")).unwrap();
        let [x, y, size] =
            ["x", "y", "font-size"].map(|key| text.attribute(key).unwrap().parse::<f64>().unwrap());
        let half = 0.48 * size * name.chars().count() as f64;
        let [left, top, right, bottom] = [x - half, y - 0.9 * size, x + half, y + 0.25 * size];
        assert!(size > 0.2 && left >= 0.0 && top >= 0.0 && right <= 9.0 && bottom <= 7.0, "{file}");
        assert!(right <= 1.0 || left >= 8.0 || bottom <= 1.0 || top >= 6.0, "{file}");
    }
}

#[test]
fn a_border_in_svg_names_its_provinces() {
    let file = text(&MAP, Format::Svg, &named("<a>"));
    let document = roxmltree::Document::parse(&file).unwrap();
    let borders = document.descendants().find(|node| node.attribute("id") == Some("borders")).unwrap();
    let paths = borders.children().filter(roxmltree::Node::is_element);
    let sides = paths.map(|path| ["data-from", "data-to"].map(|key| path.attribute(key).unwrap_or_default()));
    let (a, b, c) = ("<a>", "#620000", "#630000");
    assert_eq!(Vec::from_iter(sides), [[a, ""], [a, b], [a, c], [b, ""], [c, ""]]);
}

#[test]
fn the_table_has_each_pair_once() {
    let rows = [
        "from,to,length,from_color,to_color,from_name,to_name",
        "0,2,6,#610000,#620000,,",
        "0,3,7,#610000,#630000,,",
    ];
    let file = text(&MAP, Format::Csv, &Options::default());
    let without_notes = file.lines().map(|line| Vec::from_iter(line.split(',').take(7)).join(","));
    assert_eq!(Vec::from_iter(without_notes), rows);
}

#[test]
fn no_name_becomes_a_formula() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "' @SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("a;+b", "a;'+b"),
        ("a\r\n\x1b[2J", "a   [2J"),
        ("Saint-Lô, \"West\"", "Saint-Lô, \"West\""),
        ("-1", "-1"),
        ("-0.5", "-0.5"),
        ("-inf", "'-inf"),
    ] {
        let file = text(&MAP, Format::Csv, &named(name));
        let row = csv::Reader::from_reader(file.as_bytes()).into_records().next().unwrap().unwrap();
        assert_eq!([&row[0], &row[5]], [cell; 2]);
    }
}

#[test]
fn an_unpainted_image_gives_well_formed_files() {
    let file = |format| text(&[".."], format, &Options::default());
    assert_eq!(serde_json::from_str::<Value>(&file(Format::GeoJson)).unwrap()["features"], json!([]));
    assert_eq!(serde_json::from_str::<Value>(&file(Format::TopoJson)).unwrap()["arcs"], json!([]));
    assert!(roxmltree::Document::parse(&file(Format::Svg)).is_ok());
    assert_eq!(file(Format::Csv).lines().count(), 1);
}

#[test]
fn a_full_disk_is_an_error() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    for &format in Format::ALL {
        let error = export::trace(&traced(&MAP), format, &Options::default(), Full).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}

#[test]
fn the_extension_names_the_format() {
    let found = ["a/World.GeoJSON", "b.svg", "csv", "a.png"].map(Format::of_path);
    assert_eq!(found, [Some(Format::GeoJson), Some(Format::Svg), None, None]);
}

#[cfg(feature = "coilbox")]
#[test]
fn a_coilbox_map_has_its_provinces_cities_and_links_in_map_units() {
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 4, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels(&["aabb", "aacc"])).unwrap();
    let manifest = json!({
        "formatVersion": 1, "id": "m", "title": "M", "game": {"shortname": "G"},
        "size": {"width": 400, "height": 100}, "files": {"picture": "p.png", "provinces": "p.png"},
        "factions": [{"id": "red", "name": "Reds", "color": "#ff0000"}],
        "provinces": [
            {"name": "A", "color": "#610000", "owner": "red", "capital": true, "anchor": [10, 20]},
            {"name": "B", "color": "#620000"}, {"name": "C", "color": "#630000"}, {"name": "D", "color": "#640000"},
        ],
        "locations": [{"name": "Mill", "pos": [30, 90]}],
        "roads": [["a", "mill"]], "blockedBorders": [["b", "c"]],
    });
    let files = mapwright_source::Memory::new().with("map.json", manifest.to_string()).with("p.png", image);
    let reading = mapwright_coilbox::read(&files, &Default::default()).unwrap();
    let mut bytes = Vec::new();
    export::coilbox(reading.layout().unwrap(), 0.0, &mut bytes).unwrap();

    let file: Value = serde_json::from_slice(&bytes).unwrap();
    let features = file["features"].as_array().unwrap();
    let kinds = features.iter().map(|feature| feature["properties"]["kind"].as_str().unwrap());
    assert_eq!(Vec::from_iter(kinds)[3..], ["province", "city", "border", "border", "road", "blockedBorder"]);
    let about = ["ownerName", "capital", "area", "neighbours"].map(|key| &features[0]["properties"][key]);
    assert_eq!(json!(about), json!(["Reds", true, 20_000.0, ["b", "c", "mill"]]));
    assert_eq!(areas(&shape(&features[1])), [[10_000.0]]);
    assert!(shape(&features[1])[0][0].contains(&[400.0, 100.0]));
    assert_eq!(features[3]["geometry"], Value::Null);
    assert_eq!(features[4]["geometry"], json!({"type": "Point", "coordinates": [30.0, 10.0]}));
    assert_eq!(features[7]["geometry"]["coordinates"], json!([[10.0, 80.0], [30.0, 10.0]]));
}
