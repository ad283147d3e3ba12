//! Places, phrases and the serialised form.

use mapwright_diagnostic::{Suggester, Text, closest, count, list, quote};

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
    use mapwright_diagnostic::{Code, Finding, Place, Report};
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
