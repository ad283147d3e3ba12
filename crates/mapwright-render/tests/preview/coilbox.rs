use mapwright_coilbox::Limits;
use mapwright_render::Preview;
use mapwright_source::Memory;
use serde_json::{Value, json};

use crate::look::{self, is_ringed, paths, pixels, texts};

const GREY: [u8; 3] = [128; 3];

fn image(color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    look::image([64, 32], color)
}

pub(crate) fn stripes(x: u32, _: u32) -> [u8; 3] {
    [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]][x as usize / 16]
}

/// Four provinces side by side. A map unit is a pixel of the preview.
pub(crate) fn map(change: impl FnOnce(&mut Value)) -> Memory {
    let mut manifest = json!({
        "formatVersion": 1, "id": "stripes", "title": "Stripes", "game": {"shortname": "S"},
        "size": {"width": 640, "height": 320},
        "files": {"picture": "art.png", "provinces": "provinces.png"},
        "factions": [{"id": "w", "name": "West", "color": "#0000ff"}, {"id": "e", "name": "East", "color": "#ff0000"}],
        "provinces": [
            {"name": "A", "color": "#ff0000", "owner": "w", "capital": true, "anchor": [80, 160]},
            {"name": "B", "color": "#00ff00", "anchor": [240, 100]},
            {"name": "C", "color": "#0000ff", "anchor": [400, 220]},
            {"name": "D", "color": "#ffff00", "owner": "e", "capital": true, "anchor": [560, 160]},
        ],
    });
    change(&mut manifest);
    let files = Memory::new().with("art.png", image(|_, _| GREY)).with("provinces.png", image(stripes));
    files.with("map.json", manifest.to_string())
}

pub(crate) fn preview(source: &Memory) -> Preview {
    let reading = mapwright_coilbox::read(source, &Limits::default()).unwrap();
    Preview::coilbox(&reading, source, &look::options(), &Limits::default()).unwrap()
}

#[test]
fn owners_tint_the_picture() {
    let pixel = pixels(&preview(&map(|_| ())));
    let [west, neutral, east] = [80.0, 240.0, 560.0].map(|x| pixel([x, 30.0]));
    assert!(west[2] > west[0] + 50 && east[0] > east[2] + 50, "{west:?} {east:?}");
    assert!(neutral.iter().all(|channel| channel.abs_diff(128) <= 1), "{neutral:?}");
}

#[test]
fn links_are_drawn_where_they_run() {
    let preview = preview(&map(|map| {
        map["blockedBorders"] = json!([["b", "c"]]);
        map["crossings"] = json!([["a", "c"]]);
        map["roads"] = json!([["b", "d"]]);
        map["warpath"] = json!({"start": "a", "goal": "d"});
    }));
    assert!(paths(&preview, "Blocked borders")[0].iter().all(|at| at[0] == 320.0));
    assert_eq!(paths(&preview, "Crossings")[0], [[80.0, 160.0], [400.0, 220.0]]);
    assert_eq!(paths(&preview, "Roads")[0], [[240.0, 100.0], [560.0, 160.0]]);
    assert_eq!(paths(&preview, "Warpath route")[0][0], [80.0, 160.0]);
}

#[test]
fn an_unlisted_patch_is_ringed_in_its_middle() {
    let stain = image(|x, y| if (20..30).contains(&x) && y >= 20 { [9, 9, 9] } else { stripes(x, y) });
    let source = map(|_| ()).with("provinces.png", stain);
    assert!(is_ringed(&preview(&source), [245.0, 255.0]));
    assert_eq!(texts(&preview(&source), "Findings")[0].text, "1");
}

#[test]
fn a_finding_about_a_pair_is_ringed_at_both_ends() {
    let preview = preview(&map(|map| map["blockedBorders"] = json!([["a", "c"]])));
    assert!(is_ringed(&preview, [80.0, 160.0]) && is_ringed(&preview, [400.0, 220.0]));
    assert!(!is_ringed(&preview, [240.0, 100.0]));
}

#[test]
fn a_pair_with_a_mistyped_id_is_ringed_at_its_other_end() {
    for list in ["crossings", "roads", "blockedBorders"] {
        let preview = preview(&map(|map| map[list] = json!([["bb", "c"]])));
        assert!(is_ringed(&preview, [400.0, 220.0]) && !is_ringed(&preview, [240.0, 100.0]), "{list}");
    }
}

#[test]
fn a_finding_inside_an_entry_is_ringed_at_that_entry() {
    let preview =
        preview(&map(|map| map["models"] = json!([{"model": {"file": "gone.glb"}, "pos": [300, 50]}])));
    assert!(is_ringed(&preview, [300.0, 50.0]));
}

#[test]
fn a_refused_manifest_still_shows_the_images() {
    let misshapen = preview(&map(|map| map["size"] = json!(3)));
    let [red, green, _] = pixels(&misshapen)([80.0, 30.0]);
    assert!(red > 180 && (50..80).contains(&green), "the paint lies over the picture");
    let not_json = preview(&map(|_| ()).with("map.json", "{"));
    assert_eq!(pixels(&not_json)([80.0, 30.0]), [255, 0, 0]);
    assert_eq!(texts(&not_json, "Legend")[1].text, "error[manifest-json]");
}

#[test]
fn the_findings_of_a_refused_manifest_are_ringed_where_their_entries_lie() {
    assert!(is_ringed(&preview(&map(|map| map["roads"] = json!([["d", 4]]))), [560.0, 160.0]));
    let preview = preview(&map(|map| {
        map["provinces"][1]["difficulty"] = json!("hard");
        map["provinces"][2] = json!({"name": "C", "color": "#0000ff", "capital": 3});
        map["locations"] = json!([{"name": 7, "pos": [100, 40]}, "no object"]);
    }));
    for at in [[240.0, 100.0], [100.0, 40.0]] {
        assert!(is_ringed(&preview, at), "{at:?}");
    }
    assert!(paths(&preview, "Findings").iter().flatten().any(|at| (350.0..450.0).contains(&at[0])));
    assert!(!is_ringed(&preview, [80.0, 160.0]));
}

#[test]
fn a_missing_picture_is_an_omission() {
    let mut source = map(|_| ());
    source.remove("art.png");
    assert!(preview(&source).omissions()[0].contains("art.png"));
}

#[test]
fn names_do_not_collide() {
    let town =
        |index: u32| json!({"name": format!("Town {index}"), "pos": [index * 53 % 640, index * 37 % 320]});
    let names = texts(&preview(&map(|map| map["locations"] = (0..150).map(town).collect())), "Names");
    assert!((10..150).contains(&names.len()), "{}", names.len());
    for (index, a) in names.iter().enumerate() {
        for b in &names[..index] {
            assert!(a.is_apart(b), "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_maps_text_stays_text() {
    let preview = preview(&map(|map| {
        map["title"] = json!("</script><i a=\"'&\u{1b}\0");
        map["provinces"][1]["name"] = json!("</script><i>");
    }));
    assert_eq!(texts(&preview, "Heading")[1].text, "</script><i a=\"'&\u{fffd}\u{fffd}");
    assert!(texts(&preview, "Names").iter().any(|name| name.text == "</script><i>"));
    let page = preview.to_html();
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<i>") && !page.contains("<i a") && !page.contains(['\0', '\u{1b}']));
}

#[test]
fn a_map_of_any_shape_gives_a_picture_of_modest_size() {
    for (width, height) in [(1e308, 320.0), (640.0, 1e308), (1e-300, 1e-300)] {
        let preview = preview(&map(|map| {
            map["size"] = json!({"width": width, "height": height});
            for province in map["provinces"].as_array_mut().unwrap() {
                province.as_object_mut().unwrap().remove("anchor");
            }
        }));
        assert!(preview.to_png().len() < 100_000);
        assert!(!preview.to_svg().contains("NaN"));
    }
}

#[test]
fn every_speck_is_ringed_and_listed() {
    let is_speck = |x, y| [20, 24, 28].contains(&x) && [4, 16, 22, 28].contains(&y);
    let paint = image(|x, y| if is_speck(x, y) { [255, 0, 0] } else { stripes(x, y) });
    let preview = preview(&map(|_| ()).with("provinces.png", paint));
    let page = preview.to_html();
    for (x, y) in (0..64).flat_map(|x| (0..32).map(move |y| (x, y))).filter(|&(x, y)| is_speck(x, y)) {
        assert!(is_ringed(&preview, [x, y].map(|part| part as f32 * 10.0 + 5.0)), "{x}, {y}");
        assert!(page.contains(&format!("provinces.png, pixel {x}, {y}")), "{x}, {y}");
    }
    assert!(texts(&preview, "Legend").iter().any(|line| line.text == "All 12 places are ringed."));
}

#[test]
fn the_patches_of_one_colour_have_one_number() {
    let paint = image(|x, y| match (x, y % 8) {
        (20..26, 1..7) => [9, 9, 9],
        (36..42, 1..7) if y < 8 => [99, 99, 99],
        _ => stripes(x, y),
    });
    let preview = preview(&map(|_| ()).with("provinces.png", paint));
    assert_eq!(texts(&preview, "Heading")[0].text, "5 errors from 2 causes");
    let numbers: Vec<_> = texts(&preview, "Findings").into_iter().map(|number| number.text).collect();
    assert_eq!(numbers, ["1", "2", "1", "1", "1"]);
}
