use mapwright_manifest::coilbox::{Limits, Settings};

fn read(text: &str) -> (bool, Vec<&'static str>) {
    let checked = Settings::parse("index.json", text.as_bytes(), &Limits::default()).unwrap();
    assert!(checked.is_ok());
    (checked.value.unwrap().only_own_maps, checked.findings.iter().map(|finding| finding.code).collect())
}

#[test]
fn only_true_turns_the_switch_on() {
    let mut on = Settings::default();
    on.only_own_maps = true;
    assert_eq!(read(&on.to_json()), (true, vec![]));
    assert_eq!(read("\u{feff}{\"onlyOwnMaps\": true, \"title\": 1}"), (true, vec![]));
    assert_eq!(read("{}"), (false, vec![]));
    assert_eq!(read(r#"{"onlyownmaps": true}"#), (false, vec!["mistyped-key"]));
    for text in ["", "[]", r#"{"onlyOwnMaps": null}"#, r#"{"onlyOwnMaps": "true"}"#, "{\0}\0"] {
        assert_eq!(read(text), (false, vec!["settings-ignored"]), "{text}");
    }
}
