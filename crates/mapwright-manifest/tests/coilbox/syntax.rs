use proptest::prelude::*;

use crate::fixtures::*;

#[test]
fn a_file_that_is_not_json_has_its_true_cause_named() {
    let cases: [(&[u8], _, _); 17] = [
        (b"\xef\xbb\xbf{}", "byte order mark", (1, 1)),
        (b"{\"title\":\n \"F\xe9ns\"}", "not UTF-8", (2, 4)),
        (b" \n", "empty", (1, 1)),
        (b"{\"a\": [1,\r\n]}", "comma follows", (1, 9)),
        (b"{\"a\": 1,\n}", "comma follows", (1, 8)),
        (b"{\n  // why\n}", "comment", (2, 3)),
        (b"{\"a\": 1 /* why */}", "comment", (1, 9)),
        ("{\"é\": “b”}".as_bytes(), "curly quotes", (1, 7)),
        (b"{'a': 1}", "single quotes", (1, 2)),
        (b"{a: 1}", "key has no quotes", (1, 2)),
        (b"{\"a\": True}", "word has no quotes", (1, 7)),
        (b"{\"a\": 1\n \"b\": 2}", "comma is missing", (2, 2)),
        ("{\u{a0}}".as_bytes(), "no-break", (1, 2)),
        (b"{\"a\": \"art\\map\"}", "backslash", (1, 12)),
        (b"{\"a\": [1]\n", "ends too early", (1, 10)),
        (b"{}}", "text follows", (1, 3)),
        (b" [1]", "one JSON object", (1, 2)),
    ];
    for (bytes, cause, at) in cases {
        let findings = parse(bytes).findings;
        let [finding] = &findings[..] else { panic!("{findings:?}") };
        let span = finding.place.span().unwrap();
        assert_eq!((finding.code, (span.line, span.column)), ("manifest-json", at), "{finding}");
        assert!(finding.message.contains(cause), "{finding}");
    }
}

#[test]
fn utf16_is_named_with_or_without_its_mark() {
    for text in ["\u{feff}{}", "{}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert!(parse(bytes).findings[0].message.contains("UTF-16"));
        }
    }
}

#[test]
fn values_are_read_as_javascript_reads_them() {
    let with = |members: &str| {
        parse(format!("{},\r\n{members}}}", manifest().to_string().strip_suffix('}').unwrap()))
    };
    let manifest =
        with(r#""\u0074itle": "\ud83c\udff0", "heightScale": 0.30000000000000001e1, "formatVersion": 10e-1"#);
    let manifest = manifest.value.unwrap().into_manifest();
    assert_eq!((&*manifest.title, manifest.height_scale), ("🏰", Some(3.0)));
    assert!(with(r#""x": [1e999, "\ud800"], "\udc00": 1"#).is_ok());
    for number in ["1e999", "1e-999"] {
        assert_eq!(brief(&with(&format!("\"heightScale\": {number}")).findings[0]), "heightScale");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_is_refused_as_json_exactly_when_it_is_not_json(at: prop::sample::Index, cut in 0..4usize, patch in "[\\[\\]{},:\"\\\\0é\n-]{0,2}") {
        let mut text = manifest().to_string();
        let at = at.index(text.len() - cut);
        text.replace_range(at..at + cut, &patch);
        let checked = parse(&text);
        let is_json = serde_json::from_str::<serde_json::Value>(&text).is_ok_and(|value| value.is_object());
        prop_assert_eq!(checked.findings.iter().any(|finding| finding.code == "manifest-json"), !is_json);
        prop_assert!(checked.value.is_some() || !checked.is_ok());
    }
}
