use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::escape::{InertJson, inert, without_commands};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Columns past which one long cell no longer widens its whole column.
const WIDEST_COLUMN: usize = 48;

/// One line on standard error, for what is not part of a command's result.
pub(crate) fn aside(style: Style, word: &str, text: impl Display) {
    Screen::stderr().status(style, word, text);
}

/// Standard output. Its methods make text inert, and colour it only where that is wanted.
///
/// After a failed write the rest is dropped, so a closed pipe changes no verdict. [`Screen::flush`] reports
/// any other failure.
pub(crate) struct Screen {
    out: BufWriter<Box<dyn Write>>,
    styled: bool,
    failure: Option<io::Error>,
}

impl Screen {
    pub(crate) fn stdout() -> Self {
        match AutoStream::choice(&io::stdout()) {
            anstream::ColorChoice::Never => Self::new(Box::new(io::stdout()), false),
            _ => Self::new(Box::new(anstream::stdout()), true),
        }
    }

    pub(crate) fn stderr() -> Self {
        Self::new(Box::new(anstream::stderr()), true)
    }

    pub(crate) fn new(out: Box<dyn Write>, styled: bool) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, out), styled, failure: None }
    }

    pub(crate) fn is_styled(&self) -> bool {
        self.styled
    }

    /// Whether nobody reads any more.
    pub(crate) fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    /// Lets `write` send bytes as they are. It answers for what they hold.
    pub(crate) fn raw(&mut self, write: impl FnOnce(&mut BufWriter<Box<dyn Write>>) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = write(&mut self.out).err();
        }
    }

    /// Lines whose text is inert already, and whose escape codes are ours.
    pub(crate) fn block(&mut self, lines: &str) {
        self.raw(|out| lines.split('\n').try_for_each(|line| writeln!(out, "{}", without_commands(line))));
    }

    pub(crate) fn blank(&mut self) {
        self.block("");
    }

    pub(crate) fn line(&mut self, text: impl Display) {
        self.block(&inert(&text.to_string()));
    }

    pub(crate) fn heading(&mut self, text: impl Display) {
        self.block(&self.paint(BOLD, &text.to_string()));
    }

    /// A line that opens with a coloured word, as in `error: …`.
    pub(crate) fn status(&mut self, style: Style, word: &str, text: impl Display) {
        self.block(format!("{}: {}", self.paint(style, word), inert(&text.to_string())).trim_end());
    }

    /// The last line of a command that checks something.
    pub(crate) fn verdict(&mut self, is_ok: bool, text: impl Display) {
        if is_ok { self.status(GOOD, "ok", text) } else { self.status(BAD, "failed", text) }
    }

    /// One line that a program will read: exact in a pipe or a file, and inert on a terminal.
    pub(crate) fn data(&mut self, text: &str) {
        if io::stdout().is_terminal() { self.line(text) } else { self.raw(|out| writeln!(out, "{text}")) }
    }

    /// Indented rows in aligned columns.
    pub(crate) fn table(&mut self, rows: impl IntoIterator<Item: AsRef<[String]>>) {
        let cells = |row: &[String]| row.iter().map(|cell| inert(cell).into_owned()).collect();
        let rows: Vec<Vec<String>> = rows.into_iter().map(|row| cells(row.as_ref())).collect();
        let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
        for row in &rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().clamp(*width, WIDEST_COLUMN);
            }
        }
        for row in &rows {
            let pad = |(cell, width): (&String, &usize)| {
                format!("  {cell}{}", " ".repeat(width.saturating_sub(cell.width())))
            };
            self.block(row.iter().zip(&widths).map(pad).collect::<String>().trim_end());
        }
    }

    /// Names beside their values. A row with an empty value is left out.
    pub(crate) fn fields(&mut self, rows: impl IntoIterator<Item = (&'static str, String)>) {
        let filled = rows.into_iter().filter(|(_, value)| !value.is_empty());
        self.table(filled.map(|(name, value)| [name.to_owned(), value]));
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) {
        self.raw(|out| {
            value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, InertJson))?;
            writeln!(out)
        });
    }

    /// One object with the keys of `extra`, and then those of the object that `write` gives, which holds no text
    /// of a user's. Neither is empty.
    pub(crate) fn json_with(
        &mut self,
        extra: &impl Serialize,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) {
        self.raw(|out| {
            let mut first = Vec::new();
            extra.serialize(&mut serde_json::Serializer::with_formatter(&mut first, InertJson))?;
            out.write_all(&first[..first.len() - 1])?;
            write(&mut Continued { out, has_begun: false })
        });
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.raw(Write::flush);
        match &self.failure {
            Some(failure) if failure.kind() != io::ErrorKind::BrokenPipe => {
                Err(io::Error::new(failure.kind(), format!("cannot write the output: {failure}")))
            }
            _ => Ok(()),
        }
    }

    fn paint(&self, style: Style, text: &str) -> String {
        let style = if self.styled { style } else { Style::new() };
        format!("{style}{}{style:#}", inert(text))
    }
}

/// Passes a JSON object on as the rest of another: with a comma for its opening brace.
struct Continued<'a> {
    out: &'a mut dyn Write,
    has_begun: bool,
}

impl Write for Continued<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_begun || bytes.is_empty() {
            return self.out.write(bytes);
        }
        self.has_begun = true;
        self.out.write_all(b",").map(|()| 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
