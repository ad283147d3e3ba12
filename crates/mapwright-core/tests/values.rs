//! The shared values, as other crates rely on them.

use std::error::Error;
use std::{fmt, io};

use mapwright_core::{Color, LimitError, with_causes};

#[test]
fn a_colour_is_a_hash_and_exactly_six_hex_digits() {
    assert_eq!(Color::from_hex("#0aFf01"), Some(Color::new(10, 255, 1)));
    for text in ["0aff01", "#0af", "#0aff011", "#+aff01", " #0aff01", "#0afé1"] {
        assert!(text.parse::<Color>().is_err(), "{text}");
    }
    assert_eq!(Color::from_u32(0xff00_0102).to_string(), "#000102");
}

#[test]
fn the_innermost_reader_names_the_file() {
    let error = LimitError::new(3, "nodes");
    assert_eq!(error.to_string(), "the input exceeds the limit of 3 nodes");
    assert_eq!(error.in_file("a.glb").in_file("mod.zip").file.as_deref(), Some("a.glb"));
}

#[test]
fn causes_follow_the_message() {
    #[derive(Debug)]
    struct Unreadable(io::Error);

    impl fmt::Display for Unreadable {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("cannot read it")
        }
    }

    impl Error for Unreadable {
        fn source(&self) -> Option<&(dyn Error + 'static)> {
            Some(&self.0)
        }
    }

    assert_eq!(with_causes(&Unreadable(io::Error::other("it is locked"))), "cannot read it: it is locked");
}

#[test]
fn utf16_is_known_by_its_mark() {
    let files: [&[u8]; 5] = [b"\xff\xfe{\0", b"\xfe\xff\0{", b"\xef\xbb\xbf{", b"{}", b""];
    assert_eq!(files.map(mapwright_core::is_utf16), [true, true, false, false, false]);
}
