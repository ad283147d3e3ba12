//! Valid text gives the bytes that the format's notes describe.

use mapwright_bintext::container::NameHash;
use mapwright_bintext::container::prop::{Bin, Data};
use mapwright_bintext::{Limits, compile_with_outline};

use crate::{HEAD, bin_of, utf16, with_fields};

/// The type's number and the value, of the only field.
#[track_caller]
fn bytes_of(field: &str) -> Vec<u8> {
    bin_of(with_fields(&format!("a: {field}")))[34..].to_vec()
}

#[test]
fn each_type_has_its_bytes() {
    let cases: &[(&str, &[u8])] = &[
        ("none = null", &[0]),
        ("bool = true", &[1, 1]),
        ("flag = false", &[0x87, 0]),
        ("i8 = -128", &[2, 0x80]),
        ("u8 = 255", &[3, 255]),
        ("i16 = -2", &[4, 0xfe, 0xff]),
        ("u64 = 18446744073709551615", &[9, 255, 255, 255, 255, 255, 255, 255, 255]),
        ("f32 = -0", &[10, 0, 0, 0, 0x80]),
        ("f32 = .5", &[10, 0, 0, 0, 0x3f]),
        ("f32 = 2.", &[10, 0, 0, 0, 0x40]),
        ("f32 = 0e-99", &[10, 0, 0, 0, 0]),
        ("f32 = 1e-45", &[10, 1, 0, 0, 0]),
        // Rounding to an f64 first would give 1.
        ("f32 = 1.00000005960464477539062500001", &[10, 1, 0, 0x80, 0x3f]),
        ("f32 = -inf", &[10, 0, 0, 0x80, 0xff]),
        ("f32 = NaN", &[10, 0, 0, 0xc0, 0x7f]),
        ("f32 = -nan(ind)", &[10, 0, 0, 0xc0, 0xff]),
        ("rgba = {1,2,\n3\n4,}", &[15, 1, 2, 3, 4]),
        (r"string = '#\'\a\xe9\ud83d\ude00'", b"\x10\x09\0#'\x07\xc3\xa9\xf0\x9f\x98\x80"),
        ("hash = 'MAPPATH'", &[17, 0x8a, 0x80, 0x5e, 0xcc]),
        ("hash = 0XA", &[17, 10, 0, 0, 0]),
        ("hash = 0x0000000000000001", &[17, 1, 0, 0, 0, 0, 0, 0, 0]),
        (
            "file = \"DATA/Maps/Shipping/Map11/Map11.bin\"",
            &[18, 0x73, 0x8b, 0x79, 0x62, 0xc4, 0xe5, 0x81, 0x40],
        ),
        ("hash[u64] = 0x1", &[17, 1, 0, 0, 0, 0, 0, 0, 0]),
        ("hash[u64,xxh3] = ''", &[17, 0xc2, 0x94, 0xd3, 0x38, 0x05, 0x80, 0x06, 0x2d]),
        (
            "map[hash[u64], u8] = { 0x1 = 2 }",
            &[0x86, 17, 3, 13, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2],
        ),
        ("link = 0x0", &[0x84, 0, 0, 0, 0]),
        ("pointer = null", &[0x82, 0, 0, 0, 0]),
        ("embed = 0x1{}", &[0x83, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0]),
        ("list2[u8] = { 7 }", &[0x81, 3, 5, 0, 0, 0, 1, 0, 0, 0, 7]),
        ("option[u8] = { # none\n}", &[0x85, 3, 0]),
        ("map [ u8 , u8 ] = { 1=1,1=2 }", &[0x86, 3, 3, 8, 0, 0, 0, 2, 0, 0, 0, 1, 1, 1, 2]),
    ];
    for (field, bytes) in cases {
        assert_eq!(bytes_of(field), *bytes, "{field}");
    }
}

#[test]
fn a_file_gives_one_bin_however_it_is_saved() {
    let text = with_fields("a: string = \"é😀\\\n\" # a comment\nb: f32 = 1");
    let windows = text.replace('\n', "\r\n");
    let files = [
        format!("\u{feff}#PROP_text\n\n{text}").into_bytes(),
        text.trim_end().into(),
        windows.clone().into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ];
    assert!(files.iter().all(|file| bin_of(file) == bin_of(&text)));
}

#[test]
fn top_fields_come_in_any_order_and_two_are_optional() {
    assert_eq!(bin_of(HEAD), b"PROP\x03\0\0\0\0\0\0\0\0\0\0\0");
    let text = "linked: list[string] = { 'a' }, version: u32 = 2, type: string = 'PROP'";
    assert_eq!(bin_of(text), b"PROP\x02\0\0\0\x01\0\0\0\x01\0a\0\0\0\0");
}

#[test]
fn a_patch_keeps_its_records_and_deletions() {
    let text =
        "type: string = 'PTCH'\nversion: u32 = 3\ndeleted: list[hash] = { 0x9 }\npatches: map[hash,embed] = {
        0x1 = patch { path: string = 'a', value: u8 = 7 }
        0x1 = patch { value: rgba = { 1, 2, 3, 4 }, path: string = 'b' }
    }";
    let parts: [&[u8]; 5] = [
        b"PTCH\x01\0\0\0\x01\0\0\0\x09\0\0\0",
        b"PROP\x03\0\0\0\0\0\0\0\0\0\0\0",
        b"\x02\0\0\0",
        b"\x01\0\0\0\x05\0\0\0\x03\x01\0a\x07",
        b"\x01\0\0\0\x08\0\0\0\x0f\x01\0b\x01\x02\x03\x04",
    ];
    assert_eq!(bin_of(text), parts.concat());
}

#[test]
fn the_outline_leads_from_an_offset_to_its_words() {
    let text =
        with_fields("a: u8 = 1\nb: map[string,pointer] = {\n\"k\" = D { c: option[f32] = { 2.5 } }\n}");
    let (bytes, outline) =
        compile_with_outline("a.py", text.as_bytes(), &Limits::default()).unwrap().value.unwrap();
    let bin = Bin::parse(&bytes, &Limits::default().container).unwrap();
    let object = bin.objects().next().unwrap();
    let (key, body) = object.get(NameHash::of("b")).unwrap().as_map().unwrap().iter().next().unwrap();
    let Data::Option(Some(item)) = body.as_struct().unwrap().get(NameHash::of("c")).unwrap().decode() else {
        panic!()
    };

    let at = |offset| outline.at(offset).unwrap();
    assert_eq!(&text[at(object.offset()).name_range()], "\"O\"");
    assert_eq!([at(key.offset()).text(), at(item.offset()).text()], ["\"k\"", "2.5"]);
    assert_eq!(&text[at(body.offset()).class_range().unwrap()], "D");
    assert_eq!(&text[at(item.offset()).parent().unwrap().type_range()], "option[f32]");
    assert_eq!(at(object.offset()).children().count(), 2);
    assert!(outline.at(4).is_none());
}
