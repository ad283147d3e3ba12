//! Regions as a GIS, a generator and our own exports write them.

use serde_json::{Value, json};

pub(crate) fn files() -> Vec<Vec<u8>> {
    let ring = |[left, bottom, right, top]: [f64; 4]| {
        json!([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
    };
    let block = |bounds| json!({"type": "Polygon", "coordinates": [ring(bounds)]});
    let feature = |properties: Value, geometry: Value| json!({"type": "Feature", "properties": properties, "geometry": geometry});
    let named = |name: &str, geometry| feature(json!({"NAME": name, "iso_a3": name.len()}), geometry);
    let all = |features: &[Value]| json!({"type": "FeatureCollection", "features": features});

    let enclave = [4.0, 44.0, 4.01, 44.01];
    let holed =
        json!({"type": "MultiPolygon", "coordinates": [[ring([0.0, 40.0, 9.0, 49.0]), ring(enclave)]]});
    let mixed = [json!({"type": "Point", "coordinates": [1, 2, 3]}), block([9.001, 42.0, 15.0, 47.0])];
    let region = all(&[
        named("Île", holed),
        named("Enclave", block(enclave)),
        named("Москва", json!({"type": "GeometryCollection", "geometries": mixed})),
        named("On top", block([2.0, 42.0, 3.0, 43.0])),
        named("Nothing", Value::Null),
    ]);
    let world = all(&[
        named("Cap", block([-180.0, -90.0, 180.0, -70.0])),
        named("Across", block([170.0, -20.0, -170.0, 60.0])),
        named("Old", block([-20.0, 0.0, 170.0, 60.0])),
    ]);
    let cell = |kind: &str, x: f64| {
        let properties = json!({"type": kind, "height": 1, "biome": 1, "state": 1, "province": x});
        feature(properties, block([x, 0.0, x + 1.0, 1.0]))
    };
    let export = json!({
        "type": "FeatureCollection",
        "description": "in pixels from the bottom left corner, not longitude and latitude",
        "bbox": [0, 0, 40, 30],
        "features": [feature(json!({"id": "a", "color": "#aa3311"}), block([2.0, 2.0, 30.0, 20.0]))],
    });
    let cells = all(&[cell("ocean", 0.0), cell("island", 1.0), cell("island", 2.0)]);
    let files = [region, world, cells, export, block([4e5, 5e6, 6e5, 5.1e6])];
    files.map(|file| file.to_string().into_bytes()).into()
}
