//! One version of a map after another, as an editor or a watched page shows them.

use std::collections::BTreeSet;

use mapwright_coilbox::{Cache, Limits};
use mapwright_render::Preview;
use mapwright_source::Memory;
use serde_json::{Value, json};

use crate::coilbox::{map, preview, stripes};
use crate::look::{self, data, is_ringed};

fn after(previous: Option<&Preview>, source: &Memory, cache: &Cache) -> Preview {
    let (limits, mut options) = (Limits::default(), look::options());
    options.previous = previous.cloned();
    let reading = mapwright_coilbox::read_cached(source, &limits, cache).unwrap();
    Preview::coilbox(&reading, source, &options, &limits).unwrap()
}

fn parts(preview: &Preview, known: &BTreeSet<String>) -> serde_json::Map<String, Value> {
    let mut all: Value = serde_json::from_str(&preview.to_json(|key| known.contains(key))).unwrap();
    std::mem::take(all["parts"].as_object_mut().unwrap())
}

#[test]
fn what_is_taken_from_the_version_before_changes_nothing() {
    let stained = look::image([64, 32], |x, y| if x / 8 == 3 && y > 20 { [9; 3] } else { stripes(x, y) });
    let slope = |step: u32| look::image([8, 8], |x, _| [(x * step) as u8; 3]);
    let hilly = |scale: u32| {
        map(|map| (map["files"]["heightmap"], map["heightScale"]) = (json!("hills.png"), json!(scale)))
    };
    let versions = [
        map(|_| ()),
        map(|map| map["provinces"][1]["owner"] = json!("e")),
        map(|_| ()).with("art.png", look::image([64, 32], |_, _| [1, 2, 3])),
        map(|_| ()).with("provinces.png", stained.clone()),
        map(|map| map["size"]["height"] = json!(640)).with("provinces.png", stained),
        map(|map| map["provinces"][1]["color"] = json!("#00ff01")),
        map(|map| map["provinces"][1]["difficulty"] = json!(9)),
        hilly(10).with("hills.png", slope(10)),
        hilly(90).with("hills.png", slope(10)),
        hilly(90).with("hills.png", slope(30)),
    ];
    let (mut previous, cache) = (None, Cache::default());
    for (index, source) in versions.iter().enumerate() {
        let next = previous.insert(after(previous.as_ref(), source, &cache));
        assert!(next.to_html() == preview(source).to_html(), "version {index}");
    }
}

#[test]
fn a_new_owner_sends_no_image_and_no_outline_again() {
    let (first, second) =
        (preview(&map(|_| ())), preview(&map(|map| map["provinces"][1]["owner"] = json!("e"))));
    let known = parts(&first, &BTreeSet::new()).into_iter().map(|(key, _)| key).collect();
    let sent = parts(&second, &known);
    let kinds = BTreeSet::from_iter(sent.values().map(|part| part["kind"].as_str().unwrap_or("shapes")));
    assert_eq!(kinds, ["areas", "lines"].into());
}

#[test]
fn a_province_of_another_colour_and_its_paint_are_both_ringed_inside_that_paint() {
    let preview = preview(&map(|map| {
        map["provinces"][1] = json!({"name": "B", "color": "#123456"});
    }));
    let notes = &data(&preview)["notes"];
    assert_eq!(
        [&notes[0]["heading"], &notes[1]["heading"]],
        ["error[color-not-listed]", "error[province-not-painted]"]
    );
    assert_eq!(notes[0]["spots"], notes[1]["spots"]);
    assert!(
        look::paths(&preview, "Findings")[0]
            .iter()
            .all(|[x, y]| (x - 240.0).abs() < 25.0 && (y - 160.0).abs() < 25.0)
    );
    // The game takes the first two columns for a soft edge.
    assert_eq!(notes[0]["stops"][0]["pixel"], json!({"at": [18, 0], "size": [64, 32], "square": [0, 0]}));
}

#[test]
fn a_broken_version_keeps_the_last_good_map_with_its_own_findings() {
    let good = preview(&map(|_| ()));
    let shown = good.with_findings_of(&preview(&map(|map| map["provinces"][1]["difficulty"] = json!(9))));
    assert!(is_ringed(&shown, [240.0, 100.0]));
    assert_eq!(
        [&data(&shown)["layers"], &data(&shown)["frame"]],
        [&data(&good)["layers"], &data(&good)["frame"]]
    );
    assert_eq!(data(&shown)["verdict"][0], "1 error");
    assert!(data(&shown)["stale"].is_string() && data(&good)["stale"].is_null());

    let gone = data(&good.without_verdict("it is gone"));
    assert_eq!(gone["verdict"][0], "Cannot be checked");
    assert!(gone["stale"].as_str().unwrap().ends_with("it is gone."));
}

#[test]
fn unlisted_colours_that_touch_are_each_outlined() {
    let preview = preview(&map(|map| drop(map["provinces"].as_array_mut().unwrap().drain(1..3))));
    let parts = parts(&preview, &BTreeSet::new());
    let areas = parts.values().filter_map(|part| part["areas"].as_array()).flatten();
    let paint = areas.filter(|area| area["subject"]["kind"] == "paint").map(|area| &area["subject"]["id"]);
    assert_eq!(Vec::from_iter(paint), ["#00ff00", "#0000ff"]);
}
