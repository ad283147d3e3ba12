//! Adds and removes the tables of a list, whether they are inline or have a header each.

use std::ops::Range;

use mapwright_diagnostic::Edit;
use toml_edit::{Array, ArrayOfTables, Decor, Document, InlineTable, Item, Key, Table, TableLike, Value};

use super::tree::{self, last_line, prefix};
use super::{Address, Editor};
use crate::ironlark::SpawnPoint;

const SPAWN_POINTS: &str = "map.spawn_points";

type Entries = [(&'static str, Value)];

impl Editor<'_> {
    /// Adds a point to the end of `map.spawn_points`, laid out like the one before it. A missing list is added.
    pub fn push_spawn_point(&self, point: &SpawnPoint) -> Option<Vec<Edit>> {
        let entries = [("position", Value::from_iter(point.position)), ("yaw", point.yaw.into())];
        self.change(&[], |document| {
            if tree::find(document, SPAWN_POINTS).is_none() {
                tree::set(document, SPAWN_POINTS, &Array::new().into())?;
            }
            let has_lines = document.get("map")?.is_table();
            let list = match tree::find(document, SPAWN_POINTS)? {
                Item::ArrayOfTables(tables) => return push_with_header(tables, &entries),
                other => other.as_array_mut()?,
            };
            let new = inline_like(list.iter().last().and_then(Value::as_inline_table), &entries);
            if list.is_empty() && has_lines {
                start_tall(list, new);
                return Some(());
            }
            tree::push(document, SPAWN_POINTS, new)
        })
    }

    /// Removes a point of `map.spawn_points`. Lines that hold nothing else go whole, since a comment on them is about
    /// that point. Other comments stay.
    pub fn remove_spawn_point(&self, index: usize) -> Option<Vec<Edit>> {
        let (text, address) = (self.text.as_str(), Address::Member { list: SPAWN_POINTS.to_owned(), index });
        let mut expected = self.parsed()?.0.clone();
        tree::remove(&mut expected, &address)?;
        let spanned = Document::parse(text).ok()?;
        let gone = match tree::get(spanned.as_item(), SPAWN_POINTS)? {
            Item::ArrayOfTables(tables) => lines_of_table(text, tables.get(index)?).map(|lines| vec![lines]),
            other => lines_of_member(text, other.as_array()?, index),
        };
        let edits = gone.into_iter().flatten().map(|bytes| Edit::replace(self.text.file(), bytes, ""));
        self.verified(edits.collect(), &expected).or_else(|| self.remove_at(&address))
    }
}

/// Gives an empty list its first member, on a line of its own and below any comments.
fn start_tall(list: &mut Array, member: Value) {
    let (comments, indent) = tree::text(Some(list.trailing())).rsplit_once('\n').unwrap_or_default();
    let (before, end) = (format!("{comments}\n{indent}    "), format!("\n{indent}"));
    list.push_formatted(member.decorated(before, ""));
    list.set_trailing_comma(true);
    list.set_trailing(end);
}

fn inline_like(model: Option<&InlineTable>, entries: &Entries) -> Value {
    let has_keys = |model: &InlineTable| {
        model.len() == entries.len() && entries.iter().all(|(name, _)| model.get(name).is_some())
    };
    let mut model = model.filter(|model| has_keys(model)).cloned();
    model.iter_mut().for_each(|model| model.decor_mut().clear());
    let Some(mut table) = model.filter(|model| !model.to_string().contains('#')) else {
        return InlineTable::from_iter(entries.iter().cloned()).into();
    };
    for (name, new) in entries {
        table.get_mut(name).into_iter().for_each(|old| tree::overwrite(old, new));
    }
    table.into()
}

fn push_with_header(tables: &mut ArrayOfTables, entries: &Entries) -> Option<()> {
    let (model, mut table) = (tables.iter().last()?, Table::new());
    let above = prefix(model.decor());
    let is_spaced =
        tables.len() == 1 || above.split_inclusive('\n').any(|line| line.trim_matches([' ', '\t']) == "\n");
    table.decor_mut().set_prefix([if is_spaced { "\n" } else { "" }, last_line(above)].concat());
    let first = model.iter().next().and_then(|(name, _)| model.key(name));
    for (name, new) in entries {
        let gaps = model.key(name).or(first).map(Key::leaf_decor);
        let gaps = gaps.map(|gaps| Decor::new(last_line(prefix(gaps)), tree::suffix(gaps)));
        table.insert_formatted(
            &Key::new(*name).with_leaf_decor(gaps.unwrap_or_default()),
            value_like(model, name, new),
        );
    }
    tables.push(table);
    Some(())
}

/// The `new` value with the gaps of the model's, and without its comments.
fn value_like(model: &dyn TableLike, name: &str, new: &Value) -> Item {
    let mut old = model.get(name).and_then(Item::as_value).cloned();
    old.iter_mut().for_each(|old| old.decor_mut().set_suffix(""));
    let mut value = old.filter(|old| !old.to_string().contains('#')).unwrap_or_else(|| new.clone());
    tree::overwrite(&mut value, new);
    value.into()
}

/// The lines from a table's header to its last value, and the blank ones that set it apart.
fn lines_of_table(text: &str, table: &Table) -> Option<Range<usize>> {
    let header = table.span()?;
    let end =
        table.iter().filter_map(|(_, item)| item.span()).fold(header.end, |end, span| end.max(span.end));
    let lines = whole_lines(text, header.start..end);
    let blank = |lines: &mut dyn Iterator<Item = &str>| -> usize {
        lines.take_while(|line| line.trim().is_empty()).map(str::len).sum()
    };
    let above = blank(&mut text[..lines.start].split_inclusive('\n').rev());
    let is_spaced_below = lines.end == text.len() || blank(&mut text[lines.end..].split_inclusive('\n')) > 0;
    Some(lines.start - if is_spaced_below { above } else { 0 }..lines.end)
}

/// The lines of a member that has them to itself. If it ends the list without a comma, the comma before it too.
fn lines_of_member(text: &str, list: &Array, index: usize) -> Option<Vec<Range<usize>>> {
    let span = list.get(index)?.span()?;
    let lines = whole_lines(text, span.clone());
    let (before, after) =
        (&text[lines.start..span.start], text[span.end..lines.end].split('#').next()?.trim());
    if !before.trim().is_empty() || !["", ","].contains(&after) {
        return None;
    }
    let previous = index.checked_sub(1).and_then(|index| list.get(index)?.span());
    let comma = previous.filter(|previous| after.is_empty() && text[previous.end..].starts_with(','));
    Some(comma.map(|previous| previous.end..previous.end + 1).into_iter().chain([lines]).collect())
}

fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let start = text[..span.start].rfind('\n').map_or(first, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1)
}
