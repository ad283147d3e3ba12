//! Each code has a drawing that raises it alone.

use mapwright_diagnostic::{Code, Edit, Finding, Place, Value, apply_edits};
use mapwright_trace::{Color, Limits, Options, ProvinceId, codes, lint, lint_with_fixes};

use crate::drawing::{Drawing, listing};

/// Three rows of each row given.
fn tall(rows: &str) -> String {
    rows.split(' ').map(|row| format!("{row} ").repeat(3)).collect()
}

fn findings(drawing: &str, options: &Options) -> Vec<Finding> {
    lint(&Drawing::new(drawing).image(), "map.png", &[Some("Aldern")], options, &Limits::default()).unwrap()
}

#[test]
fn every_code_is_raised_at_its_pixel() {
    let fixtures: [(&Code, String, &str, Option<[u32; 2]>); 9] = [
        (&codes::PAINT_NOT_LISTED, tall("AAAZZZZZZ"), "A", Some([3, 0])),
        (&codes::LISTED_NOT_PAINTED, tall("AAA"), "AB", None),
        (&codes::LISTED_TWICE, tall("AAA"), "AA", Some([1, 1])),
        (&codes::BLENDED_EDGES, tall("AAAxBBB"), "AB", Some([3, 0])),
        (&codes::STRAY_PIXELS, "AAABBBB AAABBAB AAABBBB".into(), "AB", Some([5, 1])),
        (&codes::TINY_PROVINCE, tall("AAAB"), "AB", Some([3, 1])),
        (&codes::CORNER_JOINED_PIECES, tall("AAA... ...AAA"), "A", Some([3, 3])),
        (&codes::FAR_FLUNG_PIECES, tall("AAABBBBBBBAAA"), "AB", Some([10, 0])),
        (&codes::FOUR_WAY_CORNER, tall("AAABBB CCCDDD"), "ABCD", Some([3, 3])),
    ];
    assert_eq!(fixtures.iter().map(|fixture| fixture.0).collect::<Vec<_>>(), codes::ALL);
    for (code, drawing, listed, pixel) in fixtures {
        let found = findings(&drawing, &listing(listed));
        let place = pixel.map_or(Place::file("map.png"), |[x, y]| Place::pixel("map.png", x, y));
        assert_eq!(
            found.iter().map(|finding| (finding.code, &finding.place)).collect::<Vec<_>>(),
            [(code.name, &place)]
        );
        assert!(
            [&found[0].help, code.what, code.why, code.bad, code.good].iter().all(|text| !text.is_empty())
        );
    }
}

#[test]
fn a_clean_map_has_no_findings() {
    for options in [listing("ABC"), Options::coilbox()] {
        assert_eq!(findings(&tall("AAABBB. CCCCCC."), &options), []);
    }
}

#[test]
fn without_a_list_blends_are_not_taken_for_provinces() {
    let found = findings(&tall("AAAxBBB"), &Options::coilbox());
    assert_eq!(found.iter().map(|finding| finding.code).collect::<Vec<_>>(), ["blended-edges"]);
}

#[test]
fn a_near_miss_names_the_listed_colour() {
    let found = findings(&tall("aaaaaaBBB"), &listing("AB"));
    assert!(found[0].help.ends_with("#c92828 is very close to \"Aldern\" (#c82828)"), "{}", found[0].help);
    assert_eq!(found[1].message, "1 colour listed but not painted: \"Aldern\" (#c82828)");
}

#[test]
fn a_near_miss_of_an_unpainted_province_has_a_fix() {
    let check = |drawing: &str, list: &str| {
        let options = Options::coilbox().with_colors(list.lines().filter_map(Color::from_hex));
        let recolor = |id: ProvinceId, color: Color| {
            Some(Edit::replace("list.txt", 8 * id.index()..8 * id.index() + 7, color.to_string()))
        };
        let image = Drawing::new(&tall(drawing)).image();
        lint_with_fixes(&image, "map.png", &[], &options, &Limits::default(), &recolor).unwrap()
    };
    let list: String = listing("BA").colors.unwrap().iter().map(|color| format!("{color}\n")).collect();
    let fix = check("aaaaaaBBB", &list).remove(0).fixes.remove(0);
    assert_eq!((fix.title.as_str(), fix.certain), ("change #c82828 to #c92828", false));
    let fixed = String::from_utf8(apply_edits(list.as_bytes(), &fix.edits).unwrap()).unwrap();
    assert_eq!(check("aaaaaaBBB", &fixed), []);
    assert_eq!(check("aaaaaaBBBAAA", &list)[0].fixes, []);
}

#[test]
fn repeats_make_one_finding() {
    let drawing = format!("{} {} {}", "A".repeat(60), "B".repeat(60), "BA".repeat(30));
    let [finding] = &findings(&drawing, &listing("AB"))[..] else { panic!("there is one kind of mistake") };
    assert_eq!((finding.get("count"), finding.related.len()), (Some(&Value::from(30u32)), 9));
}

#[test]
fn the_seam_of_a_world_map_is_checked_like_any_other_column() {
    let codes = |drawing: &str, wrap_x| {
        let mut options = Options::coilbox();
        options.wrap_x = wrap_x;
        findings(&tall(drawing), &options).iter().map(|finding| finding.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("ABBBBBBBBBBAAA", false), ["stray-pixels"]);
    assert_eq!(codes("ABBBBBBBBBBAAA", true), [""; 0]);
    assert_eq!(codes("AAAABBB CCCDDDD", false), [""; 0]);
    assert_eq!(codes("AAAABBB CCCDDDD", true), ["four-way-corner"]);
}
