//! The JSON walker.

use std::ops::ControlFlow;

use mapwright_core::json::{Raw, string};

#[test]
fn the_last_of_a_repeated_key_counts_however_it_is_spelt() {
    let root = Raw::parse(r#" {"id": 1, "\udc00": 2, "\u0069\u0064": 3} "#).unwrap();
    assert_eq!(root.object().get("id").number(), Some(3.0));
    assert_eq!(root.pick(["x", "id"]).map(Raw::as_str), ["", "3"]);
    assert!(root.object().get("x").object().get("y").is_absent());
}

#[test]
fn what_javascript_takes_is_valid() {
    let text = format!(r#"[1e999, "a\ud800", {}{}]"#, "[".repeat(50_000), "]".repeat(50_000));
    let [number, half, deep] = Raw::parse(&text).unwrap().items()[..] else { panic!() };
    assert_eq!(number.number(), Some(f64::INFINITY));
    assert_eq!((half.text(), half.span_in(&text)), (None, 8..17));
    assert!(half.text_lossy().unwrap().starts_with("a\u{fffd}"));
    assert_eq!(deep.items().len(), 1);
}

#[test]
fn text_that_is_not_json_has_no_members() {
    for text in [r#"{"a": 1,}"#, r#"{"a": 1} x"#, "\u{feff}{\"a\": 1}", "[1, 2", "[1] x", "\"", ""] {
        let raw = Raw::unchecked(text);
        assert!(Raw::parse(text).is_err() && raw.items().is_empty() && raw.text().is_none(), "{text}");
        assert!(raw.object().get("a").is_absent() && raw.pick(["a"])[0].is_absent(), "{text}");
    }
    let error = Raw::parse("[\"é\",\n é]").unwrap_err();
    assert_eq!((error.offset, error.is_eof, &*error.reason), (8, false, "expected value"));
}

#[test]
fn a_walk_can_stop_early() {
    let mut seen = 0;
    let is_whole = Raw::unchecked("[1, 2, 3]").each_item(|_| {
        seen += 1;
        ControlFlow::Break(())
    });
    assert_eq!((is_whole, seen), (false, 1));
}

#[test]
fn a_written_string_reads_back() {
    let text = "a\"\\\n\u{1}é";
    assert!(Raw::parse(&string(text)).unwrap().is(text));
}
