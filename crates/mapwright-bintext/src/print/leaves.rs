//! Numbers and strings.

use std::fmt::Write;

/// What `nan` stands for.
pub(crate) const QUIET_NAN: u32 = 0x7fc0_0000;

#[inline]
pub(super) fn unsigned(out: &mut String, number: u64) {
    if number >= 10 {
        unsigned(out, number / 10);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// The shortest text that gives the same bits.
#[inline]
pub(super) fn float(out: &mut String, number: f32) {
    if number.is_sign_negative() {
        out.push('-');
    }
    let size = number.abs();
    // Most floats of a map are whole. Writing to a string cannot fail.
    _ = match size.to_bits() {
        _ if size < 16_777_216.0 && size as u32 as f32 == size => return unsigned(out, size as u64),
        _ if (1e-5..1e16).contains(&size) || size.is_infinite() => write!(out, "{size}"),
        QUIET_NAN => out.write_str("nan"),
        bits if size.is_nan() => write!(out, "nan({:#x})", bits & 0x7f_ffff),
        _ => write!(out, "{size:e}"),
    };
}

pub(super) fn hex(out: &mut String, number: u64, digits: u32) {
    out.push_str("0x");
    let digit = |place: u32| char::from(b"0123456789abcdef"[(number >> (4 * place)) as usize & 15]);
    out.extend((0..digits).rev().map(digit));
}

pub(super) fn string(out: &mut String, text: &str) {
    out.push('"');
    // Without an early exit this is checked many bytes at a time.
    if text
        .bytes()
        .fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~') & (byte != b'\\') & (byte != b'"'))
    {
        out.push_str(text);
    } else {
        text.chars().for_each(|letter| escaped(out, letter));
    }
    out.push('"');
}

fn escaped(out: &mut String, letter: char) {
    _ = match letter {
        '\t' => out.write_str("\\t"),
        '\n' => out.write_str("\\n"),
        '\r' => out.write_str("\\r"),
        '\x08' => out.write_str("\\b"),
        '\x0c' => out.write_str("\\f"),
        '\\' | '"' => write!(out, "\\{letter}"),
        ..' ' | '\x7f' => write!(out, "\\x{:02x}", u32::from(letter)),
        // Terminals obey the first, and the others hide, break or reorder a line.
        '\u{80}'..='\u{9f}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{feff}' => {
            write!(out, "\\u{:04x}", u32::from(letter))
        }
        _ => out.write_char(letter),
    };
}
