//! The fixes that the rules ask for, worked out once the whole file has been read.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use mapwright_diagnostic::{Edit, Finding, Fix, Text, list, quote};
use toml_edit::{Key, Value};

use super::edit::{Address, Editor};
use super::reader::{Node, Table};

/// A fix that has no edits yet. It is a suggestion unless it is made [`certain`](Self::certain).
pub(super) struct Repair {
    title: String,
    is_certain: bool,
    change: Change,
}

enum Change {
    /// Each range gets that TOML.
    Overwrite(Vec<(Range<usize>, String)>),
    Rename {
        from: Address,
        key: Range<usize>,
        to: String,
    },
    Remove(Address),
    /// The title is only the key's part of one, as the moves into a table make one fix.
    Move {
        from: Address,
        to: String,
    },
    Add {
        paths: Vec<String>,
        value: Value,
    },
}

impl Repair {
    fn new(title: String, change: Change) -> Self {
        Self { title, is_certain: false, change }
    }

    pub(super) fn certain(self) -> Self {
        self.certain_if(true)
    }

    pub(super) fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain, ..self }
    }

    pub(super) fn make_suggestion(&mut self) {
        self.is_certain = false;
    }

    /// Writes another value over the node's.
    pub(super) fn change(node: &Node, value: impl Into<Value>) -> Self {
        let value = value.into();
        let title = match (node.value.get_ref().as_str(), value.as_str()) {
            (Some(old), Some(new)) => format!("change {} to {}", quote(old), quote(new)),
            _ => format!("change `{}` to {value}", node.path),
        };
        Self::overwrite(title, [(node.value.span(), value)])
    }

    pub(super) fn overwrite(title: String, values: impl IntoIterator<Item = (Range<usize>, Value)>) -> Self {
        Self::new(
            title,
            Change::Overwrite(values.into_iter().map(|(at, new)| (at, new.to_string())).collect()),
        )
    }

    /// Gives a key of `table` another name, unless that is taken.
    pub(super) fn rename(table: &Table, node: &Node, to: &str) -> Option<Self> {
        let change = Change::Rename { from: node.address(), key: node.key.clone(), to: to.to_owned() };
        (!table.has(to)).then(|| Self::new(format!("rename `{}` to `{to}`", node.name), change))
    }

    pub(super) fn remove(node: &Node) -> Self {
        let value =
            node.value.get_ref().as_str().map(|text| format!(" = {}", quote(text))).unwrap_or_default();
        Self::new(format!("remove `{}{value}`", node.path), Change::Remove(node.address()))
    }

    /// Gives a key's value the path `to`, unless that is taken.
    pub(super) fn relocate(root: &Table, node: &Node, to: &str) -> Option<Self> {
        let (table, name) = to.rsplit_once('.').unwrap_or(("", to));
        let from = node.address();
        let title = match &from {
            _ if root.find(to).is_some() => return None,
            Address::Key { table: own, .. } if own == table => {
                return Self::rename(&root.find(table)?.as_table()?, node, name);
            }
            _ if table.is_empty() => format!("`{}`", node.path),
            _ if name == node.name => format!("`{name}`"),
            _ => format!("`{}` as `{name}`", node.name),
        };
        Some(Self::new(title, Change::Move { from, to: to.to_owned() }))
    }

    /// Adds the keys at those paths.
    pub(super) fn add(title: String, paths: Vec<String>, value: impl Into<Value>) -> Self {
        Self::new(title, Change::Add { paths, value: value.into() })
    }

    fn destination(&self) -> Option<(&Address, &str)> {
        match &self.change {
            Change::Move { from, to } => Some((from, to)),
            _ => None,
        }
    }

    fn edits(&self, text: &Text, editor: &Editor) -> Option<Vec<Edit>> {
        let edit = |bytes: &Range<usize>, new: &str| Edit::replace(text.file(), bytes.clone(), new);
        let is_before_value = |key: &Range<usize>| text.as_str()[key.end..].trim_start().starts_with('=');
        match &self.change {
            Change::Overwrite(values) => Some(values.iter().map(|(bytes, new)| edit(bytes, new)).collect()),
            // Only a key in a header or before a dot can be written more than once.
            Change::Rename { key, to, .. } if is_before_value(key) => {
                Some(vec![edit(key, &Key::new(to).display_repr())])
            }
            Change::Rename { from, to, .. } => editor.rename(from, to),
            Change::Remove(address) => editor.remove_at(address),
            Change::Move { from, to } => editor.relocate(&[(from, to)]),
            Change::Add { paths, value } => editor.set(paths, value),
        }
    }

    fn fix(&self, title: &str, edits: Vec<Edit>) -> Fix {
        if self.is_certain { Fix::certain(title, edits) } else { Fix::suggested(title, edits) }
    }
}

/// Gives each repair to the finding of that index. `meant` holds the paths that stray keys stand for.
pub(super) fn attach(
    text: &Text,
    repairs: &[(usize, Repair)],
    meant: &BTreeSet<String>,
    findings: &mut [Finding],
) {
    let editor = Editor::new(text);
    // The editor makes only so many changes, so the certain ones go first.
    for is_certain in [true, false] {
        let repairs = repairs.iter().filter(|(_, repair)| repair.is_certain == is_certain);
        let mut moves: BTreeMap<&str, Vec<&(usize, Repair)>> = BTreeMap::new();
        let mut others = Vec::new();
        for entry in repairs {
            match entry.1.destination() {
                Some((_, to)) => moves.entry(to.split_once('.').map_or(to, |(table, _)| table)).or_default(),
                None => &mut others,
            }
            .push(entry);
        }
        for (table, mut group) in moves {
            // A stray key that stands for the table itself has to become it first.
            if meant.contains(table) {
                group.retain(|(_, repair)| repair.destination().is_some_and(|(_, to)| to == table));
            }
            // Apart, each of these might add the table's header.
            let paths: Vec<_> = group.iter().filter_map(|(_, repair)| repair.destination()).collect();
            let Some(edits) = editor.relocate(&paths) else { continue };
            let title =
                format!("move {} to `[{table}]`", list(group.iter().map(|(_, repair)| &repair.title)));
            group
                .iter()
                .for_each(|(index, repair)| findings[*index].fixes.push(repair.fix(&title, edits.clone())));
        }
        for (index, repair) in others {
            findings[*index]
                .fixes
                .extend(repair.edits(text, &editor).map(|edits| repair.fix(&repair.title, edits)));
        }
    }
}
