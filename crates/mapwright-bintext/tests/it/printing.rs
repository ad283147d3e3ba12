//! The layout, the names, and what text cannot carry.

use mapwright_bintext::{Error, Limits, Names};

use crate::{HEAD, bin_of, print, with_fields};

#[test]
fn text_in_ritobins_layout_is_printed_as_it_was() {
    let text = r#"#PROP_text
type: string = "PTCH"
version: u32 = 3
linked: list[string] = {}
entries: map[hash,embed] = {
    "Sun/A" = Sun {
        color: vec4 = { 0.1, -0, 1e-7, 1e30 }
        0x00000001: mtx44 = {
            1, 0, 0, 0
            0, 1, 0, 0
            0, 0, 1, 0
            nan, -nan(0x1), inf, 1
        }
        0x00000002: map[string,pointer] = {
            "\t\"é\x1b\u009b\u202e" = null
            "" = Sun {}
        }
        0x00000003: option[file] = {
            0x0000000000000004
        }
    }
}
patches: map[hash,embed] = {
    "Sun/A" = patch {
        path: string = "color"
        value: hash = 0x0000000000000005
    }
}
deleted: list[hash] = {
    0x00000006
}
"#;
    let mut names = Names::new();
    ["Sun/A", "Sun", "color"].into_iter().for_each(|name| names.add_name(name));
    assert_eq!(mapwright_bintext::print(&bin_of(text), &names, &Limits::default()).unwrap().text, text);
}

#[test]
fn a_name_is_printed_only_where_it_compiles_back() {
    let mut names = Names::new();
    names.add_list("00000001 wrong\n0000000000000002 wrong.tex").unwrap();
    ["null", "a b", "1a"].into_iter().for_each(|name| names.add_name(name));
    let hash = |name| format!("0x{}", mapwright_bintext::container::NameHash::of(name));
    let fields = format!(
        "0x1: file = 0x2\n{}: pointer = {} {{}}\n{}: link = 0x1",
        hash("a b"),
        hash("null"),
        hash("1a")
    );
    let bin = bin_of(with_fields(&fields));
    assert_eq!(mapwright_bintext::print(&bin, &names, &Limits::default()).unwrap(), print(&bin));
}

#[test]
fn bytes_that_text_cannot_keep_are_told_of() {
    let changed = |fields, from_end: usize, byte| {
        let mut bin = bin_of(with_fields(fields));
        *bin.iter_mut().nth_back(from_end).unwrap() = byte;
        (bin, bin_of(with_fields(fields)))
    };
    let patch = bin_of(HEAD.replace("PROP", "PTCH").replace("= 3", "= 2"));
    let cases = [
        (changed("a: bool = true", 0, 7), "other than 1"),
        (changed("a: option[u8] = { 1 }", 1, 7), "other than 1"),
        (changed("a: link = 0x1", 4, 21), "before patch 10.8"),
        (([&bin_of(HEAD)[..], &[0; 3]].concat(), bin_of(HEAD)), "3 bytes after"),
        (([&patch[..], &[0; 4]].concat(), patch), "empty table"),
    ];
    for ((bin, equivalent), says) in cases {
        let printed = print(&bin);
        assert!(printed.notes.len() == 1 && printed.notes[0].contains(says), "{:?}", printed.notes);
        assert!(printed.text.contains(&printed.notes[0]));
        assert_eq!(bin_of(printed.text), equivalent);
    }
    let (ansi, _) = changed("a: string = 'cafe'", 0, 0xe9);
    assert!(matches!(
        mapwright_bintext::print(&ansi, &Names::new(), &Limits::default()),
        Err(Error::NotUtf8 { .. })
    ));
}
