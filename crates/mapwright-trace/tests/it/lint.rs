//! Each code has a drawing that raises it alone.

use mapwright_diagnostic::{Code, Edit, Finding, Place, Value, apply_edits};
use mapwright_trace::{Color, Entry, Limits, Options, ProvinceId, Table, codes, lint, lint_with_table};
use proptest::prelude::*;

use crate::drawing::{Drawing, color, seeded, shapes};

/// Three rows of each row given.
fn tall(rows: &str) -> String {
    rows.split(' ').map(|row| format!("{row} ").repeat(3)).collect()
}

fn listing(letters: &str) -> Options {
    Options::default().with_colors(letters.bytes().map(color))
}

fn findings(drawing: &str, options: &Options) -> Vec<Finding> {
    lint(&Drawing::new(drawing).image(), "map.png", &[Some("Aldern")], options, &Limits::default()).unwrap()
}

fn codes_of(drawing: &str, options: &Options) -> Vec<&'static str> {
    findings(drawing, options).iter().map(|finding| finding.code).collect()
}

/// The values of one key, for each case of a finding.
fn each<'a>(finding: &'a Finding, key: &str) -> Vec<&'a Value> {
    [finding.get(key)]
        .into_iter()
        .chain(finding.related.iter().map(|other| other.get(key)))
        .flatten()
        .collect()
}

/// Province `n` has the id `n + 1` and stands on line `n + 2` of a list of eight bytes to a colour. `x` is spare.
struct Numbered;

impl Table for Numbered {
    fn entry(&self, province: ProvinceId) -> Entry<'_> {
        Entry::new(Some(["1", "2", "3", "4"][province.index()]), None, Some(province.index() + 2))
    }

    fn spare(&self) -> Vec<(Color, Entry<'_>)> {
        vec![(color(b'x'), Entry::new(None, None, Some(9)))]
    }

    fn recolor(&self, id: ProvinceId, color: Color) -> Option<Edit> {
        Some(Edit::replace("list.txt", 8 * id.index()..8 * id.index() + 7, color.to_string()))
    }
}

fn numbered(drawing: &str, options: &Options) -> Vec<Finding> {
    lint_with_table(&Drawing::new(drawing).image(), "map.png", &Numbered, options, &Limits::default())
        .unwrap()
}

#[test]
fn every_code_is_raised_at_its_pixel() {
    let far = "AAABBBBBBBBBCCC AAABBBBBBBBBCAC AAABBBBBBBBBCCC AAABBBBBBBBBCCC";
    let fixtures: [(&Code, String, &str, Option<[u32; 2]>); 10] = [
        (&codes::PAINT_NOT_LISTED, tall("AAAZZZZZZ"), "A", Some([3, 0])),
        (&codes::LISTED_NOT_PAINTED, tall("AAA"), "AB", None),
        (&codes::LISTED_TWICE, tall("AAA"), "AA", Some([1, 1])),
        (&codes::BLENDED_EDGES, tall("AAAxBBB"), "AB", Some([3, 0])),
        (&codes::DISTANT_STRAY, far.into(), "ABC", Some([13, 1])),
        (&codes::STRAY_PIXELS, "AAABBBB AAABBAB AAABBBB".into(), "AB", Some([5, 1])),
        (&codes::TINY_PROVINCE, tall("AAAB"), "AB", Some([3, 1])),
        (&codes::CORNER_JOINED_PIECES, tall("AAA... ...AAA"), "A", Some([3, 3])),
        (&codes::FAR_FLUNG_PIECES, tall("AAABBBBBBBAAA"), "AB", Some([10, 0])),
        (&codes::FOUR_WAY_CORNER, tall("AAABBB CCCDDD"), "ABCD", Some([3, 3])),
    ];
    assert_eq!(fixtures.iter().map(|fixture| fixture.0).collect::<Vec<_>>(), codes::ALL);
    for (code, drawing, listed, pixel) in fixtures {
        for rules in [Options::default(), Options::coilbox()] {
            let found = findings(&drawing, &rules.with_colors(listed.bytes().map(color)));
            let place = pixel.map_or(Place::file("map.png"), |[x, y]| Place::pixel("map.png", x, y));
            assert_eq!(
                found.iter().map(|finding| (finding.code, &finding.place)).collect::<Vec<_>>(),
                [(code.name, &place)]
            );
            assert!(
                [&found[0].help, code.what, code.why, code.bad, code.good]
                    .iter()
                    .all(|text| !text.is_empty())
            );
        }
    }
}

#[test]
fn a_clean_map_has_no_findings() {
    for options in [listing("ABC"), Options::default()] {
        assert_eq!(findings(&tall("AAABBB. CCCCCC."), &options), []);
    }
}

#[test]
fn without_a_list_every_colour_is_a_province_as_in_a_trace() {
    assert_eq!(codes_of(&tall("AAAAAAA AAAZAAA AAAAAAA"), &Options::default()), ["tiny-province"]);
    assert_eq!(codes_of(&tall("AAAZBBB AAAZBBB AAAZBBB"), &Options::default()), [""; 0]);
    let found = findings(&tall("AAAxBBB AAAxBBB AAAxBBB"), &Options::default());
    assert!(found.len() == 1 && found[0].message.ends_with("traced as a province"), "{found:?}");
}

#[test]
fn the_steps_of_a_ramp_are_blends_and_a_dot_beside_them_is_not() {
    let found = findings("AAAAAxZBBB AYAAAxZBBB AAAAAxZBBB", &listing("AB"));
    assert_eq!(
        (found[0].code, each(&found[0], "color")),
        ("paint-not-listed", vec![&color(b'Y').to_string().into()])
    );
    assert!(found[1].message.ends_with("blends cover 6 pixels in 2 colours"), "{}", found[1]);
}

#[test]
fn every_patch_of_unlisted_paint_is_a_place() {
    let found = findings(&tall("ZZZZAAAZZZAAAYAAA"), &listing("A"));
    assert_eq!(found[0].get("pixels"), Some(&[[0u32, 0], [13, 0], [7, 0]].into()));
    assert!(found[0].message.ends_with("(and 2 more patches like it); 2 colours in all"), "{}", found[0]);
}

#[test]
fn a_spare_colour_is_a_finding_only_when_painted() {
    assert_eq!(numbered(&tall("AAABBB"), &listing("AB")), []);
    let [finding] = &numbered(&tall("AAAxBBB"), &listing("AB"))[..] else { panic!("it is no blend") };
    assert!(
        finding.is(&codes::PAINT_NOT_LISTED) && finding.message.ends_with("on line 9 has no id"),
        "{finding}"
    );
}

#[test]
fn a_near_miss_names_the_listed_colour() {
    let found = findings(&tall("aaaaaaBBB"), &listing("AB"));
    assert!(found[0].help.ends_with("#c92828 is very close to \"Aldern\" (#c82828)"), "{}", found[0].help);
    assert_eq!(found[1].message, "\"Aldern\" (#c82828) is listed but not painted");
}

#[test]
fn a_near_miss_of_an_unpainted_province_has_a_fix() {
    let check = |drawing: &str, list: &str| {
        numbered(&tall(drawing), &Options::default().with_colors(list.lines().filter_map(Color::from_hex)))
    };
    let list: String = listing("BA").colors.unwrap().iter().map(|color| format!("{color}\n")).collect();
    let fix = check("aaaaaaBBB", &list).remove(0).fixes.remove(0);
    assert_eq!((fix.title.as_str(), fix.certain), ("change #c82828 to #c92828", false));
    let fixed = String::from_utf8(apply_edits(list.as_bytes(), &fix.edits).unwrap()).unwrap();
    assert_eq!(check("aaaaaaBBB", &fixed), []);
    assert_eq!(check("aaaaaaBBBAAA", &list)[0].fixes, []);
}

#[test]
fn one_finding_holds_every_repeat() {
    let drawing = format!("{} {} {}", "A".repeat(60), "B".repeat(60), "BA".repeat(30));
    let [finding] = &findings(&drawing, &listing("AB"))[..] else { panic!("there is one kind of mistake") };
    assert_eq!((finding.get("count"), finding.related.len()), (Some(&Value::from(30u32)), 29));
    assert_eq!(finding.get("pixels").and_then(Value::as_list).map(<[_]>::len), Some(30));
    assert_eq!(finding.related[28].label, "1 pixel of \"Aldern\" (#c82828) lies 1 pixel from the rest");
}

#[test]
fn distant_strays_come_first_and_farthest_first_with_their_false_neighbours() {
    let plain = "AAABBBBBBBBBBBBBBBCCCCCCDDDD";
    let spots = "AAABABBBBBBBBBABBBCACCCCDDAD";
    let found = numbered(&format!("{plain} {spots} {plain}"), &listing("ABCD"));
    let [distant, near] = &found[..] else { panic!("{found:?}") };
    let message =
        "1 pixel of id 1 (#c82828, line 2) lies 23 pixels from the rest, making it a neighbour of id 4 (";
    assert!(distant.is(&codes::DISTANT_STRAY) && distant.message.starts_with(message), "{distant}");
    assert_eq!(each(distant, "neighbours"), [&["4"].into(), &["3"].into()]);
    assert_eq!(each(distant, "distance"), [&23u32.into(), &16u32.into()]);
    assert_eq!(each(distant, "line"), [&2u32.into(); 2]);
    // B borders A anyway.
    assert_eq!((near.code, each(near, "distance")), ("stray-pixels", vec![&11u32.into(), &1u32.into()]));
}

#[test]
fn a_colour_used_twice_is_found_however_wide_the_image() {
    for sea in [0, 5000] {
        let codes = |land: &str| codes_of(&tall(&format!("{land}{}", ".".repeat(sea))), &listing("ABC"));
        assert_eq!(codes("AAABBBCCCAAA"), ["far-flung-pieces"]);
        assert_eq!(codes("AAABBBBBBAAACCC"), [""; 0], "two islands in one sea");
        assert_eq!(codes(&format!("AAA{}AAACCC", "B".repeat(101))), ["far-flung-pieces"]);
    }
}

#[test]
fn a_dab_too_large_for_a_speck_is_found_far_from_a_large_province() {
    let drawing = ["A", "B", "C"].map(|letter| letter.repeat(60)).concat() + "AAA";
    assert_eq!(codes_of(&tall(&drawing), &listing("ABC")), ["far-flung-pieces"]);
}

#[test]
fn the_seam_of_a_world_map_is_checked_like_any_other_column() {
    let mut wrapped = Options::default();
    wrapped.wrap_x = true;
    assert_eq!(codes_of(&tall("ABBBBBBBBBBAAA"), &Options::default()), ["stray-pixels"]);
    assert_eq!(codes_of(&tall("ABBBBBBBBBBAAA"), &wrapped), [""; 0]);
    assert_eq!(codes_of(&tall("AAAABBB CCCDDDD"), &Options::default()), [""; 0]);
    assert_eq!(codes_of(&tall("AAAABBB CCCDDDD"), &wrapped), ["four-way-corner"]);
    let cut = tall("ACCCCCCBBBBBBAAA");
    assert!(findings(&cut, &Options::default())[0].help.ends_with("`--wrap-x`"));
    let beyond = tall("DDDACCCCBBBBBBAAA");
    assert_eq!(codes_of(&beyond, &listing("ABCD")), ["distant-stray"]);
    wrapped.colors = listing("ABCD").colors;
    assert_eq!(codes_of(&beyond, &wrapped), ["stray-pixels"]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_stray_has_the_distance_that_a_search_of_all_pixels_gives(
        mut drawing in shapes(64),
        dots in prop::collection::vec(0..4096usize, 12),
    ) {
        let (width, len) = (drawing.width as usize, drawing.letters.len());
        dots.into_iter().for_each(|dot| drawing.letters[dot % len] = b'A');
        let mut options = listing("A");
        options.speck_size = 1;
        let found = lint(&drawing.image(), "map.png", &[], &options, &Limits::default()).unwrap();

        let painted = (0..len).filter(|&at| drawing.letters[at] == b'A').map(|at| [at % width, at / width]);
        let painted: Vec<[usize; 2]> = painted.collect();
        let is_joined = |a: &&[usize; 2]| painted.iter().any(|b| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1);
        let body: Vec<_> = painted.iter().filter(is_joined).collect();
        let distance = |a: &[usize; 2]| {
            let gaps = body.iter().map(|b| (0..2).map(|i| a[i].abs_diff(b[i]).saturating_sub(1).pow(2)).sum::<usize>());
            gaps.min().map(usize::isqrt)
        };
        let mut expected: Vec<usize> = painted.iter().filter(|a| !is_joined(a)).filter_map(distance).collect();
        expected.sort_unstable_by(|a, b| b.cmp(a));
        if let (Some(strays), false) = (found.iter().find(|finding| finding.is(&codes::STRAY_PIXELS)), body.is_empty()) {
            let distances: Vec<Value> = each(strays, "distance").into_iter().cloned().collect();
            prop_assert_eq!(Value::from(distances), Value::from(expected));
        } else {
            prop_assert!(expected.is_empty());
        }
    }
}

#[test]
fn a_dab_of_the_brush_two_provinces_away_names_its_false_neighbour() {
    let row =
        |dab: &str| ["A".repeat(30), "B".repeat(20), "C".repeat(10), dab.to_owned(), "C".repeat(10)].concat();
    let rows = Vec::from_iter((0..30).map(|y| row(if (9..12).contains(&y) { "AAA" } else { "CCC" })));
    let found =
        lint(&Drawing::new(&rows.join(" ")).image(), "map.png", &[], &Options::default(), &Limits::default());
    let [finding] = &found.unwrap()[..] else { panic!("there must be one finding") };
    assert_eq!(finding.code, "far-flung-pieces");
    assert!(finding.message.ends_with(&format!("making it a neighbour of {}", color(b'C'))), "{finding}");
}
