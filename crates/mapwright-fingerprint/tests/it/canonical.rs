use mapwright_fingerprint::Canonical;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn numbers_are_written_as_javascript_writes_them() {
    for (number, text) in [
        (1.0, "1"),
        (-0.0, "0"),
        (1e-6, "0.000001"),
        (1e-7, "1e-7"),
        (1.5e-10, "1.5e-10"),
        (1e20, "100000000000000000000"),
        (1e21, "1e+21"),
        (f64::INFINITY, "null"),
        (f64::NAN, "null"),
    ] {
        assert_eq!(Canonical::Number(number).to_string(), text);
    }
}

#[test]
fn keys_sort_by_utf16_units() {
    let keys = ["ｚ", "𝔊", "a", "B", "9", "10"];
    let object = Canonical::Object(keys.map(|key| (key, Canonical::Null)).to_vec());
    assert_eq!(object.to_string(), r#"{"10":null,"9":null,"B":null,"a":null,"𝔊":null,"ｚ":null}"#);
    assert_eq!(Canonical::sorted(keys).to_string(), r#"["10","9","B","a","𝔊","ｚ"]"#);
}

#[test]
fn a_field_without_a_value_is_left_out() {
    let object =
        Canonical::object([("c", Some(true.into())), ("b", None), ("a", Some(Canonical::Undefined))]);
    assert_eq!(object.to_string(), r#"{"a":undefined,"c":true}"#);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn strings_are_escaped_as_serde_json_escapes_them(text in "[\\x00-\\x7f\u{2028}é𝔊]{0,24}") {
        prop_assert_eq!(Canonical::Text(&text).to_string(), serde_json::to_string(&text).unwrap());
    }

    #[test]
    fn numbers_read_back(number in prop::num::f64::NORMAL) {
        prop_assert_eq!(Canonical::Number(number).to_string().parse::<f64>().unwrap(), number);
    }
}
