use std::sync::Arc;

use mapwright_coilbox::game::{self, Error, Limits, ModInfo, Reading, compare_versions};
use mapwright_source::Memory;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(text: impl AsRef<[u8]>, shortname: Option<&str>) -> Result<Reading, Error> {
    game::read(Arc::new(Memory::new().with("ModInfo.lua", text.as_ref())), shortname, &Limits::default())
}

fn info(keys: &str) -> ModInfo {
    read(format!("return {{ modtype = 1, name = 'Game', {keys} }}"), None).unwrap().game.unwrap().info
}

#[test]
fn a_table_is_read_however_it_is_written() {
    let text = b"\xef\xbb\xbf--[==[ name = 'no' ]] ]==]\r\nlocal t = { -- it's \"caf\xe9\"\r\n NAME = 'Qu\\97rry \\\"W\\\"';\
        ['shortName'] = [[\r\n QW ]], modtype = 0x1, version = 2.50, big = -1e+3, on = true,\
        depend = { 'A', --[[ 'X', ]] \"B\", [3] = 'C', [5] = 'past the gap' }, nested = { { {} } },\r\n};\r\nreturn t;";
    let info = read(text, None).unwrap().game.unwrap().info;
    assert_eq!([info.name, info.shortname, info.version], ["Quarry \"W\" 2.5", "QW", "2.5"]);
    assert_eq!(info.depend, ["A", "B", "C"]);
}

#[test]
fn the_variable_that_holds_the_table_need_not_be_local() {
    let reading = read("info = { name = 'Game', shortname = 'QW', modtype = 1 } return info", None).unwrap();
    assert_eq!(reading.game.unwrap().info.shortname, "QW");
}

#[test]
fn the_full_name_has_the_version_once_and_stands_in_for_a_shortname() {
    assert_eq!(info("version = ''").name, "Game");
    assert_eq!(info("name = 'Game v2', version = 'v2'").name, "Game v2");
    assert_eq!(info("version = '$VERSION', shortname = nil").shortname, "Game $VERSION");
}

#[test]
fn code_matters_only_in_a_key_that_is_needed() {
    let idle =
        "about = 'a' .. f(1, {2}), hook = function(a, b) if a == b then x = 1 end end, shortname = 'QW'";
    assert_eq!(info(idle).shortname, "QW");

    let text = "return { name = 'Game', shortname = 'QW', modtype = 1, version = v(), depend = { 'A', b } }";
    let reading = read(text, Some("unused")).unwrap();
    assert!(reading.report.unchecked[0].ends_with("version and depend"));
    assert_eq!(reading.game.unwrap().info.shortname, "QW");
}

#[test]
fn a_computed_shortname_is_asked_for() {
    for (text, column) in [
        ("return { name = 'G', modtype = 1, shortname = 'Q' .. 'W' }", 47),
        ("return { name = 'G', modtype = 1, version = v }", 45),
        ("local t = { shortname = 'X' } t.shortname = 'QW' return t", 31),
        ("return include('other.lua')", 8),
        ("return { [key] = 'QW' }", 11),
    ] {
        let Err(Error::Computed(place)) = read(text, None) else { panic!("{text}") };
        assert_eq!(place.span().unwrap().column, column, "{text}");
        let info = read(text, Some("QW")).unwrap().game.unwrap().info;
        assert!(info.shortname == "QW" && info.is_playable());
    }
}

#[test]
fn a_syntax_error_is_named() {
    for (text, words) in [
        (&b"return { name = 'G' modtype = 1 }"[..], "comma is missing"),
        (b"return { name = g modtype = 1 }", "comma is missing"),
        (b"return { name = 'G }", "closing quote"),
        (b"return { name = }", "value is missing"),
        (b"return { version = 1.0.2 }", "needs quotes"),
        (b"return { name = 'G',", "ends inside"),
        (b"--[[ return {}", "never closed"),
        (b"{ name = 'G' }", "\"return\" is missing"),
        (b"local t = {}", "without returning"),
        (b"return {} }", "nothing may follow"),
        (b"return { name = \xe2\x80\x9cG\xe2\x80\x9d }", "means nothing"),
        (b"\xff\xfer\0e\0", "UTF-16"),
        (b"r\0e\0t\0", "UTF-16"),
        (b"-\0-\0", "UTF-16"),
        (b"return { name = 'G' }", "no modtype"),
        (b"return { name = {}, modtype = 1 }", "as a name"),
    ] {
        let reading = read(text, Some("QW")).unwrap();
        assert!(reading.game.is_none());
        assert!(reading.report.errors().any(|error| error.message.contains(words)), "{words}: {reading:?}");
    }
}

#[test]
fn depth_and_length_are_bounded() {
    assert!(matches!(
        read(format!("return {}", "{".repeat(100_000)), None),
        Err(Error::Limit(limit)) if limit.value == 64
    ));
    assert!(matches!(read(format!("return {}", "{[".repeat(100_000)), None), Err(Error::Limit(_))));
    assert!(read(" ".repeat(1 << 21), None).unwrap_err().to_string().contains("limit of 1048576"));
}

#[test]
fn versions_compare_run_by_run() {
    let pairs =
        [("v1.10", "v1.9"), ("v2.41c", "v2.41"), ("1.0-rc1", "1.0"), ("v1.0", "2.0"), ("0.1", "$VERSION")];
    for (newer, older) in pairs.into_iter().chain([("0", ""), ("\u{ffff}", "😀")]) {
        assert!(compare_versions(newer, older).is_gt() && compare_versions(older, newer).is_lt(), "{newer}");
    }
    assert!(compare_versions("1.02.5", "1.2.9").is_eq());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_a_game_or_a_reason(
        text in r#"return \{(name=|modtype=1|[\[\]{}(),;='"\\\n.é-]|end|0x|1e|a){0,24}"#,
    ) {
        let reading = read(text, Some("QW")).unwrap();
        prop_assert_eq!(reading.game.is_some(), reading.report.is_ok());
    }
}
