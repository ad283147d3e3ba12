//! JSON laid out as people write it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// One line for each key of the top level and for each entry of its lists, and a final newline.
pub(crate) fn tidy(value: &impl Serialize) -> String {
    write(value, 0) + "\n"
}

/// On one line, as an entry of those lists is.
pub(crate) fn inline(value: &impl Serialize) -> String {
    write(value, 2)
}

fn write(value: &impl Serialize, depth: usize) -> String {
    let mut bytes = Vec::new();
    value
        .serialize(&mut Serializer::with_formatter(&mut bytes, Tidy { depth, filled: false }))
        .expect("plain data with text for keys can always be written to memory");
    String::from_utf8(bytes).expect("serde_json writes UTF-8")
}

struct Tidy {
    depth: usize,
    /// Whether the list or object about to be closed has a member.
    filled: bool,
}

impl Tidy {
    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.filled = false;
        out.write_all(bracket)
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, gap: &str, bracket: char) -> io::Result<()> {
        let gap = if self.filled { gap } else { "" };
        self.depth -= 1;
        write!(out, "{gap}{bracket}")
    }
}

impl Formatter for Tidy {
    /// Whole numbers go without `.0`.
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        if value.fract() == 0.0 && value.abs() < 1e21 {
            write!(out, "{value}")
        } else {
            write!(out, "{value:?}")
        }
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(match (self.depth, first) {
            (2, true) => b"\n    ",
            (2, false) => b",\n    ",
            (_, true) => b"",
            (_, false) => b", ",
        })
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.filled = true;
        Ok(())
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, if self.depth == 2 { "\n  " } else { "" }, ']')
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        write!(out, "{}{}", if first { "" } else { "," }, if self.depth == 1 { "\n  " } else { " " })
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.filled = true;
        Ok(())
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, if self.depth == 1 { "\n" } else { " " }, '}')
    }
}
