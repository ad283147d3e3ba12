//! Text inside XML and HTML.

use std::fmt::{self, Display, Write};

/// `text` as the content of an element or of a quoted attribute. What XML cannot hold becomes U+FFFD.
pub(crate) fn escape(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        text.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            // As numbers, white space survives in an attribute too.
            '"' | '\'' | '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(character)),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => out.write_char('\u{fffd}'),
            _ => out.write_char(character),
        })
    })
}
