//! Edits of TOML text that touch nothing else.
//!
//! TOML has many spellings of one value. Each edit is made on the text and then held against the same edit
//! made on the data, and gives `None` unless the two agree.

use std::ops::Range;

use toml::de::DeTable;
use toml::{Table, Value};

/// A key, in a table at the top or at the top itself.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub(super) table: Option<&'a str>,
    pub(super) name: &'a str,
}

impl<'a> Key<'a> {
    pub(super) fn of(path: &'a str) -> Self {
        path.split_once('.')
            .map_or(Self { table: None, name: path }, |(table, name)| Self { table: Some(table), name })
    }

    /// The bytes of the key and of its value.
    fn spans(self, text: &str) -> Option<[Range<usize>; 2]> {
        let top = DeTable::parse(text).ok()?;
        let table = match self.table {
            Some(name) => top.get_ref().get(name)?.get_ref().as_table()?,
            None => top.get_ref(),
        };
        table.get_key_value(self.name).map(|(key, value)| [key.span(), value.span()])
    }

    pub(super) fn value(self, text: &str) -> Option<Value> {
        self.home(&mut text.parse().ok()?)?.remove(self.name)
    }

    fn home(self, top: &mut Table) -> Option<&mut Table> {
        let Some(name) = self.table else { return Some(top) };
        top.entry(name).or_insert_with(|| Table::new().into()).as_table_mut()
    }

    /// `edited`, if it holds the data of `text` after `edit`.
    fn confirm(
        self,
        text: &str,
        edited: String,
        edit: impl FnOnce(&mut Table) -> Option<()>,
    ) -> Option<String> {
        let mut expected: Table = text.parse().ok()?;
        edit(self.home(&mut expected)?)?;
        (edited.parse::<Table>().ok()? == expected).then_some(edited)
    }
}

/// Deletes a key and its value. A comment after them stays.
pub(super) fn remove(text: &str, key: Key<'_>) -> Option<String> {
    let [name, value] = key.spans(text)?;
    let (before, after) = (&text[..name.start], text.get(value.end..)?.trim_start_matches([' ', '\t']));
    let line_start = before.rfind(['\n', '\u{feff}']).map_or(0, |at| before.ceil_char_boundary(at + 1));
    let edited = if let Some(rest) = after.strip_prefix(',') {
        [before, rest.trim_start_matches(' ')].concat()
    } else if after.starts_with('}') {
        [before.trim_end().trim_end_matches(','), " ", after].concat()
    } else {
        [&before[..line_start], after.strip_prefix("\r\n").or(after.strip_prefix('\n')).unwrap_or(after)]
            .concat()
    };
    key.confirm(text, edited, |table| table.remove(key.name).map(drop))
}

/// Gives a key another name, also in the header of each of its entries.
pub(super) fn rename(text: &str, key: Key<'_>, to: &str) -> Option<String> {
    let [name, _] = key.spans(text)?;
    let first = [&text[..name.start], to, &text[name.end..]].concat();
    let header = format!("[[{}.{}]]", key.table?, key.name);
    let lines = first.split_inclusive('\n').map(|line| {
        let bare: String = line.chars().filter(|c| !matches!(c, ' ' | '\t' | '"' | '\'')).collect();
        if bare.starts_with(&header) { line.replacen(key.name, to, 1) } else { line.to_owned() }
    });
    key.confirm(text, lines.collect(), |table| {
        let value = table.remove(key.name)?;
        table.insert(to.to_owned(), value).is_none().then_some(())
    })
}

/// Gives a key of a table this text. A new key goes right below the table's header, or in a new table at the end.
pub(super) fn set(text: &str, key: Key<'_>, value: &str) -> Option<String> {
    let (value, table) = (Value::from(value), key.table?);
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let pair = format!("{} = {value}", key.name);
    let edited = match (key.spans(text), Key::of(table).spans(text)) {
        (Some([_, old]), _) => format!("{}{value}{}", &text[..old.start], &text[old.end..]),
        (None, Some([header, _])) => {
            let end = text[header.end..].find(['\r', '\n']).map_or(text.len(), |at| header.end + at);
            format!("{}{newline}{pair}{}", &text[..end], &text[end..])
        }
        (None, None) if text.is_empty() => format!("[{table}]\n{pair}\n"),
        (None, None) => format!("{text}{newline}[{table}]{newline}{pair}{newline}"),
    };
    key.confirm(text, edited, |table| {
        table.insert(key.name.to_owned(), value);
        Some(())
    })
}
