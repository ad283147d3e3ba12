//! From the lines that differ between two printings of a document to edits of the file as it is stored.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use mapwright_diagnostic::Edit;

/// An edit whose text has `\n` for each line ending. Over no bytes and with such an end, it adds whole lines.
pub(super) struct Splice {
    bytes: Range<usize>,
    pub text: String,
}

pub(super) fn has_data(line: &str) -> bool {
    line.trim_start().starts_with(|first| first != '#')
}

fn key_of(line: &str) -> Option<&str> {
    line.split_once('=').map(|(key, _)| key)
}

/// A file's lines, and which of them each line of its printed document is.
#[derive(Debug)]
pub(super) struct Lines<'t> {
    stored: &'t str,
    /// Where the first line starts: after a byte order mark.
    start: usize,
    printed: String,
    /// The stored bytes of each printed line, with its ending.
    origins: Vec<Range<usize>>,
}

impl<'t> Lines<'t> {
    pub(super) fn new(stored: &'t str, printed: String) -> Self {
        let body = stored.strip_prefix('\u{feff}').unwrap_or(stored);
        let start = stored.len() - body.len();
        let own = body.split_inclusive('\n').scan(start, |end, line| {
            *end += line.len();
            Some(*end - line.len()..*end)
        });
        // Printing can reorder lines, and spells a repeated key as it was first spelt.
        let essence = |line: &str| line.replace([' ', '\t', '\r', '\n', '"', '\''], "");
        let mut alike: HashMap<String, VecDeque<Range<usize>>> = HashMap::new();
        own.clone().for_each(|line| alike.entry(essence(&stored[line.clone()])).or_default().push_back(line));
        let origins: Option<_> =
            printed.lines().map(|line| alike.get_mut(&essence(line))?.pop_front()).collect();
        match origins {
            Some(origins) => Self { stored, start, printed, origins },
            None => Self { stored, start, printed: body.to_owned(), origins: own.collect() },
        }
    }

    /// What turns the file into the document printed as `changed`, in one pass. `stays` tells what is left of a
    /// line that goes.
    pub(super) fn splices(&self, changed: &str, mut stays: impl FnMut(&str) -> Option<&str>) -> Vec<Splice> {
        // How many more times each line is still to come in the old text than in the new.
        let mut surplus: HashMap<&str, isize> = HashMap::new();
        self.printed.lines().for_each(|line| *surplus.entry(line).or_default() += 1);
        changed.lines().for_each(|line| *surplus.entry(line).or_default() -= 1);
        let (mut old, mut new) =
            (self.printed.lines().zip(&self.origins).peekable(), changed.lines().peekable());
        // New lines follow the last one, but a new header has to follow all that were printed before it.
        let (mut splices, mut last, mut furthest) = (Vec::new(), self.start, self.start);
        loop {
            let (goes, comes) = match (old.peek(), new.peek()) {
                (None, None) => return splices,
                (Some(&(was, _)), Some(&is)) if was != is => match (surplus[was] > 0, surplus[is] < 0) {
                    (true, true) => (true, has_data(was) && has_data(is) && key_of(was) == key_of(is)),
                    (false, false) => (true, true),
                    one => one,
                },
                (was, is) => (was.is_some(), is.is_some()),
            };
            let (was, is) = (old.next_if(|_| goes), new.next_if(|_| comes));
            for (line, step) in [(was.map(|(line, _)| line), -1), (is, 1)] {
                surplus.entry(line.unwrap_or("\n")).and_modify(|count| *count += step);
            }
            match (was, is) {
                (Some((was, _)), Some(is)) if was == is => {}
                (Some((was, bytes)), is) => match is.or_else(|| stays(was)) {
                    Some(is) => splices.extend(self.rewrite(bytes, was, is)),
                    None => splices.push(Splice { bytes: bytes.clone(), text: String::new() }),
                },
                (None, is) => splices.extend(is.map(|is| {
                    if is.is_empty() || is.starts_with('[') {
                        last = furthest;
                    }
                    Splice { bytes: last..last, text: format!("{is}\n") }
                })),
            }
            last = was.map_or(last, |(_, bytes)| bytes.end);
            furthest = furthest.max(last);
        }
    }

    /// Replaces the words of a line from the first to the last that differ.
    fn rewrite(&self, line: &Range<usize>, printed: &str, new: &str) -> Option<Splice> {
        let old = self.stored[line.clone()].trim_end_matches(['\r', '\n']);
        let is_break = |c: char| !c.is_alphanumeric() && c != '_';
        // A repeated header is printed as it was first spelt, and keeps its own spaces if only a word changes.
        let words = |line| str::split_inclusive(line, is_break);
        let bare = |word| str::trim_end_matches(word, is_break);
        let renamed = words(printed).map(bare).zip(words(new).map(bare)).find(|(was, is)| was != is);
        let respelt = renamed
            .filter(|(was, is)| old != printed && printed.replacen(was, is, 1) == new)
            .map(|(was, is)| old.replacen(was, is, 1));
        let new = respelt.as_deref().unwrap_or(new);
        let same = |(old, new): (&str, &str)| (old == new).then_some(old.len());
        let head: usize =
            old.split_inclusive(is_break).zip(new.split_inclusive(is_break)).map_while(same).sum();
        let (old, new) = (&old[head..], &new[head..]);
        let tail = old.chars().rev().zip(new.chars().rev()).take_while(|(old, new)| old == new);
        let tail = &old[old.len() - tail.map(|(old, _)| old.len_utf8()).sum::<usize>()..];
        let tail = tail.trim_start_matches(|c| !is_break(c)).len();
        let bytes = line.start + head..line.start + head + old.len() - tail;
        (old != new).then(|| Splice { bytes, text: new[..new.len() - tail].to_owned() })
    }

    /// The splices in order and with the file's line endings, joined where they touch.
    pub(super) fn edits(&self, file: &str, mut splices: Vec<Splice>) -> Vec<Edit> {
        let ending = if self.stored.contains("\r\n") { "\r\n" } else { "\n" };
        splices.sort_by_key(|splice| (splice.bytes.start, splice.bytes.end));
        let mut edits: Vec<(Edit, bool)> = Vec::new();
        for Splice { bytes, text } in splices {
            let adds_lines = bytes.is_empty() && text.ends_with('\n');
            let touching = edits.pop_if(|(last, _)| last.bytes.end == bytes.start);
            let (mut edit, had_lines) =
                touching.unwrap_or_else(|| (Edit::insert(file, bytes.start, ""), false));
            let before = if edit.text.is_empty() { self.before(&edit) } else { &edit.text };
            if adds_lines && !before.is_empty() && !before.ends_with('\n') {
                edit.text += ending;
            }
            edit.text += &text.replace('\n', ending);
            edit.bytes.end = bytes.end;
            edits.push((edit, had_lines || adds_lines));
        }
        edits
            .into_iter()
            .map(|(edit, adds_lines)| if adds_lines { self.widened(edit) } else { edit })
            .collect()
    }

    fn before(&self, edit: &Edit) -> &str {
        &self.stored[self.start..edit.bytes.start]
    }

    /// Which of two fixes adds its lines first can decide the table of a key. So each takes in the line ending or the
    /// character before it: then they overlap, and are applied in turn.
    fn widened(&self, edit: Edit) -> Edit {
        let before = self.before(&edit);
        let last =
            if before.ends_with("\r\n") { 2 } else { before.chars().next_back().map_or(0, char::len_utf8) };
        let text = [&before[before.len() - last..], &edit.text].concat();
        Edit::replace(edit.file, edit.bytes.start - last..edit.bytes.end, text)
    }
}
