use super::*;
use crate::new::{image, noted};

/// Squares side by side, with these properties.
fn row(properties: &[Value]) -> String {
    let square = |(x, own): (u8, &Value)| {
        feature(own.clone(), json!([ring([f64::from(x), 0.0, f64::from(x + 1), 1.0])]))
    };
    collection(&(0..).zip(properties).map(square).collect::<Vec<_>>())
}

fn named(properties: &[Value], set: impl FnOnce(&mut Options)) -> Painted {
    Painted::of(make(&row(properties), set).unwrap())
}

#[test]
fn every_kind_of_geometry_is_painted_or_passed_over_with_a_note() {
    let shaped =
        |name, geometry| json!({"type": "Feature", "properties": {"name": name}, "geometry": geometry});
    let point = json!({"type": "Point", "coordinates": [50, 50]});
    let clockwise = json!({"type": "Polygon", "coordinates": [[[0, 0, 9], [0, 1, 9], [1, 1, 9], [1, 0, 9]]]});
    let two = json!([[ring([1.0, 0.0, 2.0, 1.0])], [ring([3.0, 0.0, 4.0, 1.0])], []]);
    let text = collection(&[
        shaped("mixed", json!({"type": "GeometryCollection", "geometries": [point, clockwise]})),
        shaped("town", point),
        shaped("nothing", Value::Null),
        shaped("two", json!({"type": "MultiPolygon", "coordinates": two})),
    ]);
    let map = Painted::of(make(&format!("\u{feff}\r\n{text}"), |_| ()).unwrap());
    assert_eq!((map.neighbours(), map.get("two").pieces.len()), (vec!["mixed-two".to_owned()], 2));
    noted(&map.scaffold, "1 feature with only points or lines");
    noted(&map.scaffold, "1 feature without geometry");
    assert_eq!(Painted::of(make(&clockwise.to_string(), |_| ()).unwrap()).names.len(), 1);
}

#[test]
fn names_and_ids_are_guessed_or_chosen() {
    let countries = [
        json!({"featurecla": "Country", "ADMIN": "France", "NAME_DE": "Frankreich", "ISO_A3": "-99", "ADM0_A3": "FRA"}),
        json!({"featurecla": "Country", "ADMIN": "Spain", "NAME_DE": "Spanien", "ISO_A3": "ESP", "ADM0_A3": "ESP"}),
    ];
    let map = named(&countries, |_| ());
    assert_eq!([map.names, map.ids], [["France", "Spain"], ["FRA", "ESP"]]);
    assert_eq!(
        named(&countries, |it| it.name_property = Some("name_de".into())).names,
        ["Frankreich", "Spanien"]
    );
    let refusal =
        make(&row(&countries), |it| it.name_property = Some("ADMN".into())).unwrap_err().to_string();
    assert!(refusal.contains("did you mean \"ADMIN\"") && refusal.contains("\"featurecla\""), "{refusal}");

    let odd =
        [json!({"LAD": "Fife", "fill": "#aabbcc"}), json!({"LAD": "Angus", "fill": "#ddeeff"}), Value::Null];
    assert_eq!(named(&odd, |_| ()).ids, ["fife", "angus", "aldermere"]);
}

#[test]
fn features_with_one_name_are_one_province_unless_an_id_parts_them() {
    let counties = [
        json!({"name": "Lake", "id": 1}),
        json!({"name": "Hill", "id": 2}),
        json!({"name": "Lake", "id": 3.0}),
    ];
    let map = named(&counties, |_| ());
    assert_eq!((map.get("Lake").pieces.len(), map.ids), (2, vec!["lake".to_owned(), "hill".to_owned()]));
    assert_eq!(named(&counties, |it| it.id_property = Some("id".into())).ids, ["1", "2", "3"]);
}

#[test]
fn a_generators_cells_are_joined_and_its_sea_is_left_out() {
    let cell = |kind, state, province| json!({"height": 1, "biome": 1, "type": kind, "state": state, "province": province});
    let cells = [
        cell("ocean", 0, 0),
        cell("island", 1, 4),
        cell("island", 1, 4),
        cell("island", 1, 0),
        cell("island", 0, 0),
    ];
    let map = named(&cells, |_| ());
    assert_eq!(map.names, ["Province 4", "State 1", "Neutral Lands"]);
    assert_eq!((map.get("Province 4").bounds.x, map.get("Province 4").pixels), (60, 120 * 60));
    assert_eq!(
        named(&cells, |it| it.name_property = Some("state".into())).names,
        ["State 1", "Neutral Lands"]
    );
}

#[test]
fn a_picture_gives_the_size() {
    let map = named(&[json!({})], |options| options.picture = Some(image(&["xyz", "xyz"], 20)));
    assert_eq!((map.trace.width(), map.trace.height(), map.water(0)), (60, 40, 20 * 40));
}

#[test]
fn what_is_not_geojson_is_refused_with_its_line() {
    let nested = format!("{}{}", "[".repeat(50), "]".repeat(50));
    for (text, message) in [
        ("{\n\"type\": }", "line 2 is not valid GeoJSON"),
        (
            "{\"type\": \"Polygon\", \"coordinates\":\n\n[[[0, \"1\"]]]}",
            "line 3 is not valid GeoJSON: a position",
        ),
        (r#"{"type": "Polygon", "coordinates": [[[0, 1e999]]]}"#, "a position"),
        (r#"{"type": "Polygon"}"#, "a list of rings"),
        (r#"{"type": "Topology"}"#, "TopoJSON"),
        (r#"{"provinces": []}"#, "needs a \"type\""),
        (r#"{"type": "Point", "coordinates": [0, 0]}"#, "no Polygon"),
        (&nested, "collections inside one another"),
    ] {
        let refusal = make(text, |_| ()).unwrap_err().to_string();
        assert!(refusal.contains(message), "{text}: {refusal}");
    }
    let square = row(&[json!({})]);
    assert!(matches!(make(&square, |it| it.size = Some(20_000)), Err(Error::Limit(_))));
    assert!(matches!(make(&square, |it| it.art.lines = Some(Vec::new())), Err(Error::WrongInput(_))));
}

#[test]
fn an_endless_outline_is_refused_before_it_is_painted() {
    let scribble: Vec<[u32; 2]> = (0..10_000).map(|step| [step, step % 2 * 10_000]).collect();
    let refusal = make(&polygon("a", json!([scribble])).to_string(), |it| it.size = Some(8000)).unwrap_err();
    assert!(refusal.to_string().contains("pixels of outline"), "{refusal}");
}
