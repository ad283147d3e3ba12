//! Changes to a `toml_edit` document that keep the spacing and the comments around them.

use std::mem;

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, Key, RawString, Table, Value};

/// Where a value is. Unlike a path, it holds a key of any spelling.
#[derive(Clone, Debug)]
pub(crate) enum Address {
    Key { table: String, name: String },
    Member { list: String, index: usize },
}

impl Address {
    pub(crate) fn of(path: &str) -> Self {
        match split_index(path) {
            (list, Some(index)) => Self::Member { list: list.to_owned(), index },
            (_, None) => {
                let (table, name) = split_name(path);
                Self::Key { table: table.to_owned(), name: name.to_owned() }
            }
        }
    }
}

fn split_name(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

fn split_index(path: &str) -> (&str, Option<usize>) {
    let parts = path.strip_suffix(']').and_then(|path| path.rsplit_once('['));
    parts.map_or((path, None), |(list, index)| (list, index.parse().ok()))
}

pub(super) fn find<'d>(document: &'d mut DocumentMut, path: &str) -> Option<&'d mut Item> {
    path.split_terminator('.').try_fold(document.as_item_mut(), |item, step| {
        let (name, index) = split_index(step);
        let item = item.as_table_like_mut()?.get_mut(name.trim_matches('"'))?;
        match index {
            Some(index) => item.get_mut(index),
            None => Some(item),
        }
    })
}

pub(super) fn get<'d>(root: &'d Item, path: &str) -> Option<&'d Item> {
    path.split_terminator('.').try_fold(root, |item, step| {
        let (name, index) = split_index(step);
        let item = item.get(name.trim_matches('"'))?;
        index.map_or(Some(item), |index| item.get(index))
    })
}

/// Whether two numbers, flags or lists of them mean the same.
pub(super) fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(old, new))
        }
        (Value::Integer(old), Value::Float(new)) => *old.value() as f64 == *new.value(),
        (Value::Float(old), Value::Float(new)) => old.value() == new.value(),
        (Value::Boolean(old), Value::Boolean(new)) => old.value() == new.value(),
        _ => false,
    }
}

/// Gives `path` that value, and adds its key if there is none.
pub(super) fn set(document: &mut DocumentMut, path: &str, value: &Value) -> Option<()> {
    let Some(old) = find(document, path) else { return add(document, path, value.clone().into(), "") };
    overwrite(old.as_value_mut()?, value);
    Some(())
}

/// Keeps the gaps around the value, and those within a list that keeps its length.
pub(super) fn overwrite(old: &mut Value, new: &Value) {
    match (old, new) {
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter_mut().zip(new).for_each(|(old, new)| overwrite(old, new));
        }
        (old, new) => {
            let decor = old.decor().clone();
            *old = new.clone();
            *old.decor_mut() = decor;
        }
    }
}

pub(super) fn rename(document: &mut DocumentMut, address: &Address, to: &str) -> Option<()> {
    let Address::Key { table, name } = address else { return None };
    let table = find(document, table)?.as_table_like_mut().filter(|table| !table.contains_key(to))?;
    // A key cannot be changed where it is, so all go in again in their order.
    let entries: Vec<(Key, Item)> =
        table.iter().filter_map(|(name, item)| Some((table.key(name)?.clone(), item.clone()))).collect();
    table.clear();
    for (old, item) in entries {
        let key = if old.get() == name { Key::new(to) } else { old.clone() };
        table.entry_format(&key).or_insert(item);
        let mut key = table.key_mut(key.get())?;
        *key.leaf_decor_mut() = old.leaf_decor().clone();
        *key.dotted_decor_mut() = old.dotted_decor().clone();
    }
    Some(())
}

/// Copies a key's value to `to`, with the comments right above it. One with headers of its own is moved instead, since
/// only they change.
pub(super) fn copy(document: &mut DocumentMut, from: &Address, to: &str) -> Option<()> {
    let Address::Key { table, name } = from else { return None };
    let can_hold_headers = find(document, split_name(to).0).is_none_or(|home| home.is_table());
    let is_first = table.is_empty() && document.iter().next().is_some_and(|(first, _)| first == name);
    let table = find(document, table)?;
    let has_lines = table.is_table();
    let table = table.as_table_like_mut()?;
    let (key, item) = table.get_key_value(name)?;
    if has_headers(item) && can_hold_headers {
        let item = table.remove(name)?;
        return add(document, to, item, "");
    }
    let above = prefix(key.leaf_decor());
    let comments = match above.rsplit_once("\n\n") {
        _ if !has_lines => "",
        Some((_, comments)) => comments,
        // These may be about the whole file.
        None if is_first => "",
        None => above.trim_start_matches('\n'),
    };
    let (comments, mut item) = (comments.trim_end_matches([' ', '\t']).to_owned(), item.clone());
    if !has_lines && let Some(value) = item.as_value_mut() {
        value.decor_mut().clear();
    }
    add(document, to, item, &comments)
}

fn has_headers(item: &Item) -> bool {
    item.is_array_of_tables() || item.as_table().is_some_and(|table| !table.is_dotted())
}

/// Adds a key that is free, below those `comments`.
fn add(document: &mut DocumentMut, path: &str, item: Item, comments: &str) -> Option<()> {
    let (table, name) = split_name(path);
    if !table.is_empty() && !table.contains(['.', '[']) && !document.contains_key(table) {
        let mut new = Table::new();
        new.set_implicit(true);
        new.set_position(Some(isize::MAX));
        document.insert(table, new.into());
    }
    match find(document, table)? {
        Item::Table(table) if !table.contains_key(name) => {
            let mut key = Key::new(name);
            if item.is_value() {
                let values = table.get_values();
                let sibling = values.last().and_then(|(path, _)| path.last());
                let indent = sibling.map_or("", |key| last_line(prefix(key.leaf_decor())));
                key.leaf_decor_mut().set_prefix([comments, indent].concat());
            }
            table.insert_formatted(&key, item);
        }
        Item::Value(Value::InlineTable(table)) if !table.contains_key(name) => {
            add_inline(table, name, item.into_value().ok()?);
        }
        _ => return None,
    }
    Some(())
}

fn add_inline(table: &mut InlineTable, name: &str, mut value: Value) {
    let mut end = text(Some(table.trailing())).to_owned();
    let mut sibling = String::new();
    if let Some((key, last)) = table.iter_mut().last() {
        sibling = prefix(key.leaf_decor()).to_owned();
        end.insert_str(0, &take_suffix(last));
    }
    let (before, end) =
        gaps_around_new(&sibling, if table.is_empty() && end.is_empty() { " " } else { &end });
    value.decor_mut().clear();
    value.decor_mut().set_suffix("");
    table.insert_formatted(&Key::new(name).with_leaf_decor(Decor::new(before, " ")), value);
    table.set_trailing(end);
}

pub(super) fn push(document: &mut DocumentMut, path: &str, value: Value) -> Option<()> {
    let list = find(document, path)?.as_array_mut()?;
    let mut end = text(Some(list.trailing())).to_owned();
    let Some(last) = list.iter_mut().last() else {
        list.push(value);
        return Some(());
    };
    end.insert_str(0, &take_suffix(last));
    let (before, end) = gaps_around_new(prefix(last.decor()), &end);
    list.push_formatted(value.decorated(before, ""));
    list.set_trailing(end);
    Some(())
}

/// What goes before and after a new last member in brackets, from what stood before and after the old one.
fn gaps_around_new(before: &str, after: &str) -> (String, String) {
    match after.rfind('\n') {
        // A comment stays beside the old member.
        Some(at) if before.contains('\n') => {
            (format!("{}\n{}", &after[..at], last_line(before)), after[at..].into())
        }
        None if before.contains('\n') => (format!("\n{}", last_line(before)), after.to_owned()),
        _ => (" ".to_owned(), after.to_owned()),
    }
}

pub(super) fn remove(document: &mut DocumentMut, address: &Address) -> Option<Item> {
    match address {
        Address::Key { table, name } => match find(document, table)? {
            Item::Table(table) => table.remove(name),
            other => remove_inline(other.as_inline_table_mut()?, name).map(Item::Value),
        },
        Address::Member { list, index } => match find(document, list)? {
            Item::ArrayOfTables(tables) => (*index < tables.len()).then(|| tables.remove(*index).into()),
            other => remove_member(other.as_array_mut()?, *index).map(Item::Value),
        },
    }
}

fn remove_inline(table: &mut InlineTable, name: &str) -> Option<Value> {
    let next = table.iter().map(|(key, _)| key).skip_while(|key| *key != name).nth(1).map(String::from);
    let (key, mut value) = table.remove_entry(name)?;
    let before = prefix(key.leaf_decor());
    match next {
        Some(next) => close_gap(before, table.key_mut(&next)?.leaf_decor_mut()),
        None => table.set_trailing(end_without(before, &mut value, table.trailing())),
    }
    Some(value)
}

fn remove_member(list: &mut Array, index: usize) -> Option<Value> {
    let mut value = (index < list.len()).then(|| list.remove(index))?;
    let before = prefix(value.decor()).to_owned();
    match list.get_mut(index) {
        Some(next) => close_gap(&before, next.decor_mut()),
        None => list.set_trailing(end_without(&before, &mut value, list.trailing())),
    }
    Some(value)
}

fn close_gap(before: &str, next: &mut Decor) {
    next.set_prefix(joined(before, prefix(next)));
}

/// What stands before the closing bracket once the last member has gone.
fn end_without(before: &str, last: &mut Value, trailing: &RawString) -> String {
    let end = take_suffix(last) + text(Some(trailing));
    if before.contains('#') { joined(before, &end) } else { end }
}

/// The gaps before and after a member as one, with the comments of both.
fn joined(before: &str, after: &str) -> String {
    match after.contains('\n') {
        true => [before.rsplit_once('\n').map_or("", |(lines, _)| lines), after].concat(),
        false => before.to_owned(),
    }
}

fn take_suffix(value: &mut Value) -> String {
    let decor = mem::take(value.decor_mut());
    *value.decor_mut() = Decor::new(decor.prefix().cloned().unwrap_or(" ".into()), "");
    suffix(&decor).to_owned()
}

pub(super) fn last_line(gap: &str) -> &str {
    gap.rsplit('\n').next().unwrap_or(gap)
}

pub(super) fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or("")
}

pub(super) fn prefix(decor: &Decor) -> &str {
    text(decor.prefix())
}

pub(super) fn suffix(decor: &Decor) -> &str {
    text(decor.suffix())
}
