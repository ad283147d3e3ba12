//! Places, phrases, groups and the serialised form.

use mapwright_diagnostic::{
    Code, Finding, Group, Place, Report, Suggester, Tally, Text, Value, by_cause, closest, count, list,
    list_at_most, quote,
};

#[test]
fn a_place_counts_lines_and_characters() {
    let text = format!("{}é\r\nsøby = 1\r\n", "line\n".repeat(300));
    let start = text.find('1').unwrap();
    let place = Text::new("a.toml", &text).place(start..start + 1);
    assert_eq!(place.to_string(), "a.toml:302:8");
    let span = place.span().unwrap();
    assert_eq!((span.excerpt.as_str(), &span.excerpt[span.highlight.clone()]), ("søby = 1", "1"));
}

#[test]
fn a_byte_order_mark_takes_no_column() {
    let place = Text::new("a", "\u{feff}x = 1").place(7..8);
    let span = place.span().unwrap();
    assert_eq!((span.column, span.excerpt.as_str(), span.highlight.clone()), (5, "x = 1", 4..5));
}

#[test]
fn a_long_line_is_cut_around_the_span() {
    let text = format!("{0}HERE{0}", "é".repeat(5000));
    let place = Text::new("a", &text).place(10_000..10_004);
    let span = place.span().unwrap();
    assert_eq!((span.line, span.column), (1, 5001));
    assert!(span.excerpt.len() < 200 && span.excerpt.starts_with('…') && span.excerpt.ends_with('…'));
    assert_eq!(&span.excerpt[span.highlight.clone()], "HERE");
}

#[test]
fn every_range_is_clamped_to_whole_characters() {
    let text = Text::new("a", "\u{feff}é\r\n𝔊");
    for (start, end) in (0..12).flat_map(|start| (0..12).map(move |end| (start, end))) {
        let place = text.place(start..end);
        let span = place.span().unwrap();
        assert!(text.as_str().get(span.bytes.clone()).is_some());
        assert!(span.excerpt.get(span.highlight.clone()).is_some());
    }
}

#[test]
fn phrases_read_as_english() {
    assert_eq!(list(["a"]), "a");
    assert_eq!(list(["a", "b", "c"]), "a, b and c");
    assert_eq!(list(1..9), "1, 2, 3, 4, 5 and 3 more");
    assert_eq!(list_at_most(6, 1..7), "1, 2, 3, 4, 5 and 6");
    assert_eq!(list_at_most(2, 1..4), "1, 2 and 1 more");
    assert_eq!(
        [count(1, "mesh"), count(2, "mesh"), count(0, "entry"), count(2, "key")],
        ["1 mesh", "2 meshes", "0 entries", "2 keys"]
    );
    assert_eq!(quote(&"é".repeat(500)).chars().count(), 123);
}

#[test]
fn suggestions_are_near_misses_only() {
    assert_eq!(closest("colour", ["capital", "color"]), Some("color"));
    assert_eq!(closest("WEST", ["best", "west"]), Some("west"));
    assert_eq!(closest("comment", ["capital", "color"]), None);
    assert_eq!(closest("a", ["b"]), None);
}

#[test]
fn a_suggester_gives_up_when_its_work_is_spent() {
    let mut suggester = Suggester::default();
    assert_eq!(suggester.closest("wset", ["west"]), Some("west"));
    assert_eq!(suggester.closest("wset", std::iter::repeat("north")), None);
    assert_eq!(suggester.closest("wset", ["west"]), None);
}

#[cfg(feature = "serde")]
#[test]
fn a_report_serialises_with_its_verdict() {
    let finding = Finding::new(&Code::error("stray"), Place::pixel("p.png", 3, 4), "stray paint")
        .with_help("repaint it")
        .with_data("size", [2u32, 1]);
    assert_eq!(
        serde_json::to_value(Report::new(vec![finding])).unwrap(),
        serde_json::json!({"id": null, "ok": false, "unchecked": [], "diagnostics": [{
            "severity": "error", "code": "stray", "message": "stray paint", "help": "repaint it",
            "place": {"file": "p.png", "pixel": [3, 4]}, "related": [], "fixes": [], "data": {"size": [2, 1]},
        }]})
    );
}

fn hole(file: &str, x: u32) -> Finding {
    Finding::new(&Code::error("hole"), Place::pixel(file, x, 0), format!("a hole at {x}"))
        .with_help("fill it")
}

#[test]
fn a_group_holds_every_case_with_its_own_words() {
    let case = |x| {
        let finding = hole("a.png", x).with_data("x", x).with_related(Place::file("rules"), "the rule");
        if x == 2 { finding.with_help("paint it") } else { finding }
    };
    let finding = Group::of(0..20_000, case).finish("hole").unwrap();
    assert_eq!(finding.message, "a hole at 0 (and 19999 more holes like it)");
    assert_eq!((finding.related.len(), finding.omitted), (20_000, 0));
    let labels: Vec<_> = finding.related[..3].iter().map(|it| (it.is_repeat, it.label.as_str())).collect();
    assert_eq!(labels, [(false, "the rule"), (true, "a hole at 1"), (true, "a hole at 2; paint it")]);
    assert_eq!(finding.related[19_999].get("x"), Some(&Value::Whole(19_999)));
    assert_eq!(Group::default().finish("hole"), None);
}

#[test]
fn a_full_group_still_counts() {
    let name = "n".repeat(60_000);
    let finding = Group::of(0..100_000, |x| hole(&name, x)).finish("hole").unwrap();
    assert!(finding.related.len() < 100);
    assert_eq!(1 + finding.related.len() + finding.omitted, 100_000);
    assert_eq!(finding.get("count"), Some(&Value::Whole(100_000)));
}

#[test]
fn findings_with_one_cause_are_shown_as_one_and_counted_as_many() {
    let caused = |x, cause| hole("a.png", x).with_cause(cause);
    let report = Report::new(vec![
        caused(0, "moth"),
        hole("a.png", 1),
        caused(2, "rust"),
        caused(3, "moth"),
        hole("a.png", 4),
    ]);
    let shown: Vec<_> = by_cause(&report.findings).iter().map(|finding| finding.message.clone()).collect();
    assert_eq!(
        shown,
        ["a hole at 0 (and 1 more error like it)", "a hole at 1", "a hole at 2", "a hole at 4"]
    );
    assert_eq!(Tally::of([&report]).to_string(), "5 errors from 4 causes");
    assert_eq!(Tally::of([&report, &report]).to_string(), "10 errors from 8 causes");
}

#[test]
fn a_report_counts_the_places_that_it_has_no_room_for() {
    const HOLE: Code = Code::warning("hole");
    let holes =
        Group::of(0..101, |x| Finding::new(&HOLE, Place::pixel("map.png", x, 0), "a hole")).finish("hole");
    let mut report = Report::new(vec![holes.unwrap(); 2]);
    let mut kept = |quarters: usize, whole: usize| {
        report.limit_places(whole * quarters / 4);
        Vec::from_iter(report.findings.iter().map(|finding| (finding.related.len(), finding.omitted)))
    };
    let whole = 200 * (size_of::<mapwright_diagnostic::Related>() + "map.png".len() + "a hole".len());
    assert_eq!(kept(4, whole), [(100, 0), (100, 0)]);
    assert_eq!(kept(3, whole), [(100, 0), (50, 50)]);
    assert_eq!(kept(1, whole), [(50, 50), (0, 100)]);
}
