//! What people type, what they are told, and what the fixes make of it.

use mapwright_bintext::diagnostic::Finding;

use crate::{HEAD, bin_of, compile, fixed, utf16, with_fields};

const NESTED: &str = "a: list[embed] = {
    S {
        b: vec3 = { 1, 2, 3 }
        c: pointer = T {
            d: string = \"{\" # }
        }
        e: u8 = 1
    }
    S {
        f: list[f32] = {
            1
        }
    }
}
g: u8 = 2";

fn line_of(finding: &Finding) -> usize {
    finding.place.span().unwrap().line
}

#[track_caller]
fn only_finding(text: &str) -> Finding {
    let mut checked = compile(text);
    assert_eq!(checked.value.is_some(), checked.is_ok());
    assert_eq!(checked.findings.len(), 1, "{text}\n{:#?}", checked.findings);
    assert!(!checked.findings[0].help.is_empty());
    checked.findings.remove(0)
}

#[test]
fn a_typo_has_one_finding_whose_fix_gives_what_was_meant() {
    let cases = [
        ("a: bool = True", "a: bool = true", "text-value", true),
        ("a: flag = \"false\"", "a: flag = false", "text-value", true),
        ("a: bool = flase", "a: bool = false", "text-value", false),
        ("a: f32 = 1,5", "a: f32 = 1.5", "text-value", true),
        ("a: f32 = 1,500", "a: f32 = 1.5", "text-value", false),
        ("a: u32 = 1,500", "a: u32 = 1500", "text-value", false),
        ("a: f32 = 0.5f", "a: f32 = 0.5", "text-value", true),
        ("a: f32 = +1", "a: f32 = 1", "text-value", true),
        ("a: f32 = −1", "a: f32 = -1", "text-value", true),
        ("a: f32 = 1e-60", "a: f32 = 0", "text-value", false),
        ("a: i8 = +1", "a: i8 = 1", "text-value", true),
        ("a: u32 = 2.0", "a: u32 = 2", "text-value", true),
        ("a: u8 = 0xFF", "a: u8 = 255", "text-value", true),
        ("a: option[f32] = { 0,5 }", "a: option[f32] = { 0.5 }", "text-value", true),
        ("a: list[f32] = {\n0,5\n}", "a: list[f32] = { 0.5 }", "text-ambiguous", false),
        ("a: vec3 = { 0,5, 1, -0,25 }", "a: vec3 = { 0.5, 1, -0.25 }", "text-value", false),
        ("aColor: vec4 = { 1, 0, 0 }", "aColor: vec4 = { 1, 0, 0, 1 }", "text-value", false),
        ("a: vec2 = { 1 2 }", "a: vec2 = { 1, 2 }", "text-syntax", false),
        ("a: vec2 = (1, 2)", "a: vec2 = { 1, 2 }", "text-syntax", true),
        ("a: float = 1", "a: f32 = 1", "text-type", false),
        ("a: list[Strng] = {}", "a: list[string] = {}", "text-type", false),
        ("a: F32 = 1", "a: f32 = 1", "text-type", true),
        ("a f32 = 1", "a: f32 = 1", "text-syntax", true),
        ("a: f32: 1", "a: f32 = 1", "text-syntax", true),
        ("a: f32 1", "a: f32 = 1", "text-syntax", false),
        ("a: f32 = 1;", "a: f32 = 1", "text-syntax", true),
        ("a: f32 = 1 // one", "a: f32 = 1", "text-syntax", true),
        ("a: f32 =\u{a0}1", "a: f32 = 1", "text-syntax", true),
        ("a: pointer = None", "a: pointer = null", "text-value", true),
        ("a: embed = S\n{\n}", "a: embed = S {}", "text-syntax", true),
        ("a: string = “it's b”", "a: string = \"it's b\"", "text-syntax", true),
        ("a: link = \"b”", "a: link = 'b'", "text-syntax", true),
        ("a: string = \"b", "a: string = 'b'", "text-syntax", false),
        ("a: string = b/c.tex", "a: string = 'b/c.tex'", "text-syntax", false),
        ("a: link = Maps/B", "a: link = 'Maps/B'", "text-syntax", false),
        ("a: hash = 1a2b3c4d", "a: hash = 0x1a2b3c4d", "text-value", false),
        ("a: link = \"0x1a2b3c4d\"", "a: link = 0x1a2b3c4d", "text-ambiguous", false),
        (r#"a: string = "ASSETS\Maps\new.tex""#, "a: string = 'ASSETS/Maps/new.tex'", "text-syntax", true),
        (
            r#"a: file = "assets\textures\new.tex""#,
            "a: file = 'assets/textures/new.tex'",
            "text-ambiguous",
            false,
        ),
        (r#"a: string = "assets\""#, "a: string = 'assets/'", "text-syntax", false),
        ("a: u8 = 1\nb: u8 = 1\nA: u8 = 2", "b: u8 = 1\na: u8 = 2", "text-repeated", false),
        ("a: u8 = 1, a: u8 = 1", "a: u8 = 1", "text-repeated", true),
    ];
    for (typed, meant, code, is_certain) in cases {
        let text = with_fields(typed);
        let finding = only_finding(&text);
        assert_eq!(
            (finding.code, finding.fixes.first().map(|fix| fix.certain)),
            (code, Some(is_certain)),
            "{typed}"
        );
        assert_eq!(bin_of(fixed(text.as_bytes(), &[finding])), bin_of(with_fields(meant)), "{typed}");
    }
}

#[test]
fn a_value_that_does_not_fit_is_refused_without_a_guess() {
    let long = format!("a: string = '{}'", "é".repeat(32_768));
    let cases = [
        ("a: u32 = 1.5", "not a whole number"),
        ("a: u8 = 300", "does not fit"),
        ("a: u8 = -1", "does not fit"),
        ("a: u64 = 99999999999999999999999999999999999999999999", "does not fit"),
        ("a: rgba = { 1, 0.5, 0, 1 }", "not a whole number"),
        ("a: f32 = 1e39", "too large"),
        ("a: f32 = 1.2.3", "not a number"),
        ("a: f32 = --1", "not a number"),
        ("a: f32 = { 1 }", "a number should come"),
        ("a: vec3 = { 1, 2, 3, 4 }", "takes 3 numbers, not 4"),
        ("a: vec2 = {}", "takes 2 numbers, not 0"),
        ("a: hash = 0x123456789", "has 9 digits"),
        ("a: link = 0x1234567812345678", "has 16 digits"),
        ("0x123456789: u8 = 1", "has 9 digits"),
        ("a: list[hash] = { 0x1, 0x0000000000000001 }", "has 8 bytes"),
        ("a: map[hash,hash] = { 0x1 = 0x0000000000000001 }", "could not be read again"),
        ("a: option[u8] = { 1, 2 }", "a second"),
        ("a: hash[u64] = 'b'", "no function"),
        ("a: embed = null", "cannot be null"),
        ("a: pointer = 0x0 { b: u8 = 1 }", "class 0"),
        ("a: list[list[u8]] = {}", "cannot be an item"),
        ("a: map[link,u8] = {}", "cannot be the key"),
        ("a = 1", "has no type"),
        ("a: u8 =", "the line ends"),
        (r"a: string = '\ud800'", "surrogate"),
        (&long, "65,535"),
    ];
    for (typed, says) in cases {
        let finding = only_finding(&with_fields(typed));
        assert!(
            finding.is_error() && finding.message.contains(says) && finding.fixes.is_empty(),
            "{finding:?}"
        );
    }
}

#[test]
fn a_decimal_comma_that_happens_to_fill_a_vector_is_doubted() {
    assert_eq!(only_finding(&with_fields("a: vec4 = { 1, 0,5, 1 }")).code, "text-ambiguous");
    bin_of(with_fields("a: vec4 = { 1,0,5,1 }\nb: vec3 = { 0,1, 0 }\nc: vec2 = { 0,5 }"));
}

#[test]
fn top_fields_are_neither_dropped_nor_made_up() {
    let patch = "patches: map[hash,embed] = { 0x1 = patch { path: string = 'a', value: u8 = 1 } }";
    let with_fix = [
        "type: string = 'PROP'".to_owned(),
        HEAD.replace("PROP", "prop"),
        HEAD.replace('3', "4"),
        HEAD.replace("version", "versoin"),
        HEAD.replace("u32", "u8"),
        HEAD.replace('3', "1") + "linked: list[string] = { 'a' }",
        HEAD.to_owned() + patch,
        HEAD.replace("PROP", "PTCH").replace("u32 = 3", "u32 = 2") + patch,
    ];
    for text in with_fix.map(|text| text.replace("u42", "u32").replace("u12", "u32")) {
        let finding = only_finding(&text);
        assert_eq!(finding.code, "text-header");
        bin_of(fixed(text.as_bytes(), &[finding]));
    }
    let extra = HEAD.replace("PROP", "PTCH") + &patch.replace("value:", "more: u8 = 1\nvalue:");
    for text in
        [String::new(), format!("{HEAD}version: u32 = 3"), format!("{HEAD}author: string = 'me'"), extra]
    {
        assert_eq!(only_finding(&text).code, "text-header");
    }
}

#[test]
fn any_one_brace_that_is_missing_or_doubled_is_found_at_its_line() {
    let text = with_fields(NESTED);
    let is_code = |at: &usize| !text[..*at].ends_with("= \"") && !text[..*at].ends_with("# ");
    for at in text.match_indices(['{', '}']).map(|(at, _)| at).filter(is_code) {
        let line = 1 + text[..at].matches('\n').count();
        for typed in [[&text[..at], &text[at + 1..]].concat(), [&text[..=at], &text[at..]].concat()] {
            let finding = only_finding(&typed);
            assert!(line.abs_diff(line_of(&finding)) <= 1, "{typed}\n{finding}");
            assert_eq!(bin_of(fixed(typed.as_bytes(), &[finding])), bin_of(&text), "{typed}");
        }
    }
}

#[test]
fn a_lost_line_that_opened_a_block_is_not_made_up_for_by_joining_two() {
    let finding = only_finding(&with_fields(&NESTED.replace("    S {\n        f:", "        f:")));
    assert_eq!((line_of(&finding), finding.fixes.len()), (13, 0), "{finding}");
}

#[test]
fn faults_before_and_after_missing_braces_are_told_at_once() {
    let text = with_fields(NESTED);
    let typed = (text.replace("{ 1, 2, 3 }", "{ 1f, 2, 3 }").replace("# }\n                }", "# }"))
        .replace("1\n                }\n            }", "1\n            }")
        .replace("g: u8 = 2", "g: U8 = 2");
    let findings = compile(&typed).findings;
    let told: Vec<_> = findings.iter().map(|finding| (finding.code, line_of(finding))).collect();
    assert_eq!(told, [("text-value", 7), ("text-syntax", 9), ("text-syntax", 14), ("text-type", 17)]);
    assert_eq!(bin_of(fixed(typed.as_bytes(), &findings)), bin_of(text));
}

#[test]
fn a_text_that_is_cut_short_never_compiles_to_less() {
    let text = with_fields(NESTED);
    for end in HEAD.len() + 1..text.trim_end().len() {
        let checked = compile(&text[..end]);
        assert!(checked.value.is_none() && checked.findings.len() <= 3, "{:#?}", checked.findings);
    }
}

#[test]
fn places_and_fixes_count_in_the_file_as_it_is_saved() {
    let padding = format!("# {}\n", "é😀".repeat(400));
    let text = padding + &with_fields("a: string = 'é😀', b: bool = True").replace('\n', "\r\n");
    let saved: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for save in saved {
        let findings = compile(save(&text)).findings;
        assert_eq!(findings[0].place.to_string(), "a.py:6:37");
        assert_eq!(findings[0].place.span().unwrap().bytes, findings[0].fixes[0].edits[0].bytes);
        assert_eq!(fixed(&save(&text), &findings), save(&text.replace("True", "true")));
    }
}

#[test]
fn a_file_that_is_not_text_is_named_as_that() {
    let ansi: Vec<u8> = with_fields("a: string = 'caf?'")
        .bytes()
        .map(|byte| if byte == b'?' { 0xe9 } else { byte })
        .collect();
    let cases = [
        (ansi, "a.py:5:25: error[text-encoding]"),
        (bin_of(HEAD), "a compiled bin"),
        (utf16(HEAD, u16::to_le_bytes)[2..].to_vec(), "UTF-16"),
    ];
    for (file, says) in cases {
        assert!(compile(file).findings[0].to_string().contains(says), "{says}");
    }
}
