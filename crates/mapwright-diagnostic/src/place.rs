use std::fmt;
use std::ops::Range;

/// Where a finding is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file or archive entry, as a `/`-separated path from the top of the map's package.
    pub file: String,
    /// Where in that file.
    pub position: Position,
}

/// Where in a file a finding is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// The file as a whole.
    File,
    /// A stretch of text.
    Text(Box<Span>),
    /// A pixel, counted from 0 at the top left.
    Pixel {
        /// The column.
        x: u32,
        /// The row.
        y: u32,
    },
    /// A byte offset.
    Offset(u64),
}

/// A stretch of a text file. [`Text::place`](crate::Text::place) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// Its bytes in the file.
    pub bytes: Range<usize>,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// The character at which it starts, counted from 1.
    pub column: usize,
    /// That line, cut down to the span's surroundings where it is long.
    pub excerpt: String,
    /// The bytes of `excerpt` that belong to the span.
    pub highlight: Range<usize>,
}

impl Place {
    /// A whole file or archive entry.
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), position: Position::File }
    }

    /// One pixel of an image.
    pub fn pixel(file: impl Into<String>, x: u32, y: u32) -> Self {
        Self { file: file.into(), position: Position::Pixel { x, y } }
    }

    /// One byte of a binary file.
    pub fn offset(file: impl Into<String>, offset: u64) -> Self {
        Self { file: file.into(), position: Position::Offset(offset) }
    }

    /// The stretch of text, if that is what this place is.
    pub fn span(&self) -> Option<&Span> {
        match &self.position {
            Position::Text(span) => Some(span),
            _ => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = &self.file;
        match &self.position {
            Position::File => f.write_str(file),
            Position::Text(span) => write!(f, "{file}:{}:{}", span.line, span.column),
            Position::Pixel { x, y } => write!(f, "{file}, pixel {x}, {y}"),
            Position::Offset(offset) => write!(f, "{file}, byte {offset}"),
        }
    }
}
