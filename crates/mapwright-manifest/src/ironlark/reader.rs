//! Typed access to a TOML tree that notes each fault and goes on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use mapwright_diagnostic::{Code, Finding, Overflow, Place, Text, closest, count, list, quote};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_edit::Value;

use super::ParseError;
use super::codes::{MANIFEST_FIELD, MANIFEST_UNKNOWN_KEY};
use super::edit::Address;
use super::repair::{self, Repair};

/// Findings that one file gets one by one. The rest share one for each code.
const MOST_FINDINGS: usize = 1000;

/// A value with its key path.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub path: String,
    /// How much of the path leads to the table that holds the key. A member of a list has none.
    table: Option<usize>,
    /// The last key of the path, which is empty for a member of a list.
    pub name: &'a str,
    /// The key's bytes, or for a member of a list its own.
    pub key: Range<usize>,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub(super) fn address(&self) -> Address {
        match self.table {
            Some(end) => Address::Key { table: self.path[..end].to_owned(), name: self.name.to_owned() },
            None => Address::of(&self.path),
        }
    }

    /// The table, without complaint if this is none.
    pub(super) fn as_table(&self) -> Option<Table<'a>> {
        let entries = self.value.get_ref().as_table()?;
        Some(Table { path: self.path.clone(), key: Some(self.key.clone()), entries })
    }
}

/// A table with its key path.
pub(super) struct Table<'a> {
    pub path: String,
    key: Option<Range<usize>>,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub(super) fn root(entries: &'a DeTable<'a>) -> Self {
        Self { path: String::new(), key: None, entries }
    }

    pub(super) fn get(&self, name: &str) -> Option<Node<'a>> {
        self.entries.get_key_value(name).map(|(key, value)| self.node(key, value))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    /// The value at a dotted path of bare keys.
    pub(super) fn find(&self, path: &str) -> Option<Node<'a>> {
        match path.split_once('.') {
            Some((first, rest)) => self.get(first)?.as_table()?.find(rest),
            None => self.get(path),
        }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.entries.iter().map(|(key, value)| self.node(key, value))
    }

    pub(super) fn path_of(&self, name: &str) -> String {
        let dot = if self.path.is_empty() { "" } else { "." };
        let is_short = name.len() < 100;
        let name = if is_short && is_bare_key(name) { name } else { &quote(name) };
        [&self.path, dot, name].concat()
    }

    fn node(&self, key: &'a Spanned<DeString<'a>>, value: &'a Spanned<DeValue<'a>>) -> Node<'a> {
        Node {
            path: self.path_of(key.get_ref()),
            table: Some(self.path.len()),
            name: key.get_ref(),
            key: key.span(),
            value,
        }
    }
}

fn is_bare_key(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

pub(super) struct Reader<'t> {
    text: &'t Text<'t>,
    findings: Vec<Finding>,
    /// Each with the index of its finding.
    repairs: Vec<(usize, Repair)>,
    overflow: Overflow,
    spans: BTreeMap<String, Range<usize>>,
    /// The paths that stray keys stand for, whose absence is then no second fault.
    meant: BTreeSet<String>,
}

impl<'t> Reader<'t> {
    pub(super) fn new(text: &'t Text<'t>) -> Self {
        Self {
            text,
            findings: Vec::new(),
            repairs: Vec::new(),
            overflow: Overflow::default(),
            spans: BTreeMap::new(),
            meant: BTreeSet::new(),
        }
    }

    /// The findings in the order of the file, and the marked spans. Only a file that `is_toml` gets fixes.
    pub(super) fn finish(mut self, is_toml: bool) -> (Vec<Finding>, BTreeMap<String, Range<usize>>) {
        if is_toml {
            repair::attach(self.text, &self.repairs, &self.meant, &mut self.findings);
        }
        self.findings.sort_by_key(|finding| finding.place.span().map(|span| span.bytes.start));
        self.findings.extend(self.overflow.finish());
        (self.findings, self.spans)
    }

    pub(super) fn push(&mut self, finding: Finding) {
        // A finding that is a group already stays whole.
        if self.findings.len() < MOST_FINDINGS || finding.get("count").is_some() {
            self.findings.push(finding);
        } else {
            self.overflow.add(finding);
        }
    }

    /// Gives the last finding a fix.
    pub(super) fn offer(&mut self, repair: impl Into<Option<Repair>>) {
        if let (Some(repair), Some(last), true) =
            (repair.into(), self.findings.len().checked_sub(1), self.overflow.is_empty())
        {
            self.repairs.push((last, repair));
        }
    }

    /// Where several keys stand for `path`, only the author knows which value is right.
    pub(super) fn contest(&mut self, path: &str) {
        let is_for_path =
            |index: usize| self.findings[index].get("to").and_then(|to| to.as_str()) == Some(path);
        self.repairs
            .iter_mut()
            .filter(|(index, _)| is_for_path(*index))
            .for_each(|(_, repair)| repair.make_suggestion());
    }

    /// Whether a key that was refused has that name.
    pub(super) fn has_refused(&self, name: &str) -> bool {
        let keys = self.findings.iter().filter(|finding| finding.is(&MANIFEST_UNKNOWN_KEY));
        keys.filter_map(|finding| finding.get("key")?.as_str())
            .any(|key| key.rsplit('.').next() == Some(name))
    }

    /// Suggests another value for the node that was just refused.
    pub(super) fn suggest<T>(&mut self, node: &Node, meant: Option<impl Into<Value>>) -> Option<T> {
        self.offer(meant.map(|meant| Repair::change(node, meant)));
        None
    }

    /// Refuses a value that should go.
    pub(super) fn unwanted<T>(
        &mut self,
        node: &Node,
        problem: impl Display,
        help: impl Into<String>,
    ) -> Option<T> {
        self.refuse::<T>(node, problem, help);
        self.offer(Repair::remove(node));
        None
    }

    /// A value as it is written.
    pub(super) fn typed(&self, node: &Node) -> &'t str {
        self.text.as_str().get(node.value.span()).unwrap_or_default()
    }

    pub(super) fn place(&self, span: &Range<usize>) -> Place {
        self.text.place(span.clone())
    }

    /// Keeps a value's place for [`Draft::place`](super::Draft::place).
    pub(super) fn mark(&mut self, key: impl Into<String>, node: &Node) {
        self.spans.insert(key.into(), node.value.span());
    }

    /// Notes that a stray key stands for `path`, and says whether it is the first to.
    pub(super) fn claim(&mut self, path: &str) -> bool {
        self.meant.insert(path.to_owned())
    }

    /// Whether a stray key stands for `path`, or for a key below it.
    pub(super) fn is_claimed(&self, path: &str) -> bool {
        let below = format!("{path}.");
        self.meant.contains(path)
            || self.meant.range(below.clone()..).next().is_some_and(|meant| meant.starts_with(&below))
    }

    /// A finding at the value.
    pub(super) fn about(&self, code: &Code, node: &Node, message: String) -> Finding {
        Finding::new(code, self.place(&node.value.span()), message).with_data("key", &node.path)
    }

    /// A finding at the key.
    pub(super) fn about_key(&self, code: &Code, node: &Node, message: String) -> Finding {
        Finding::new(code, self.place(&node.key), message).with_data("key", &node.path)
    }

    /// Refuses a value. `problem` goes on from the key's path.
    pub(super) fn refuse<T>(
        &mut self,
        node: &Node,
        problem: impl Display,
        help: impl Into<String>,
    ) -> Option<T> {
        self.push(self.about(&MANIFEST_FIELD, node, format!("`{}` {problem}", node.path)).with_help(help));
        None
    }

    pub(super) fn mistyped<T>(&mut self, node: &Node, wanted: &str, help: impl Into<String>) -> Option<T> {
        let found = match node.value.get_ref() {
            DeValue::String(text) => format!("the text {}", quote(text)),
            DeValue::Integer(_) | DeValue::Float(_) => "a number".to_owned(),
            DeValue::Boolean(flag) => format!("`{flag}`"),
            DeValue::Datetime(_) => "a date or time".to_owned(),
            DeValue::Array(members) => format!("a list of {}", count(members.len(), "value")),
            DeValue::Table(_) => "a table".to_owned(),
        };
        self.refuse(node, format_args!("must be {wanted}, but is {found}"), help)
    }

    /// A key that must be there. `example` is what to add otherwise.
    pub(super) fn required<'a>(&mut self, table: &Table<'a>, name: &str, example: &str) -> Option<Node<'a>> {
        table.get(name).or_else(|| self.missing(table, name, format!("add {example}"), None))
    }

    pub(super) fn missing<T>(
        &mut self,
        table: &Table,
        name: &str,
        help: String,
        repair: Option<Repair>,
    ) -> Option<T> {
        let path = table.path_of(name);
        if !self.is_claimed(&path) {
            let place = self.place(table.key.as_ref().unwrap_or(&(0..0)));
            let finding = Finding::new(&MANIFEST_FIELD, place, format!("`{path}` is missing"));
            self.push(finding.with_help(help).with_data("key", path));
            self.offer(repair);
        }
        None
    }

    pub(super) fn table<'a>(&mut self, node: &Node<'a>) -> Option<Table<'a>> {
        node.as_table().or_else(|| {
            let help = match node.path.contains('[') {
                true => "write its keys in braces, as in `{ key = value }`".to_owned(),
                false => format!("write its keys below the header `[{}]`, in single brackets", node.path),
            };
            self.mistyped(node, "a table", help)
        })
    }

    /// The members of a list that `read` accepts. An absent list is empty.
    pub(super) fn each<'a, T>(
        &mut self,
        node: Option<Node<'a>>,
        mut read: impl FnMut(&mut Self, &Node<'a>) -> Option<T>,
    ) -> Vec<T> {
        let Some(node) = node else { return Vec::new() };
        let Some(members) = node.value.get_ref().as_array() else {
            let help = match node.value.get_ref() {
                DeValue::Table(_) => format!("put it in a list, or head each entry `[[{}]]`", node.path),
                _ => "put the values in square brackets, even if there is only one".to_owned(),
            };
            self.mistyped::<()>(&node, "a list", help);
            let only = node.value.get_ref().as_str().map(|text| Value::from_iter([text]));
            return self.suggest(&node, only).unwrap_or_default();
        };
        let nodes = members.iter().enumerate().map(|(index, value)| Node {
            path: format!("{}[{index}]", node.path),
            table: None,
            name: "",
            key: value.span(),
            value,
        });
        nodes.filter_map(|member| read(self, &member)).collect()
    }

    pub(super) fn string<'a>(&mut self, node: &Node<'a>) -> Option<&'a str> {
        node.value
            .get_ref()
            .as_str()
            .or_else(|| self.mistyped(node, "text", "write one value in double quotes"))
    }

    pub(super) fn boolean(&mut self, node: &Node) -> Option<bool> {
        let flag = node.value.get_ref().as_bool();
        flag.or_else(|| {
            self.mistyped::<()>(node, "a boolean", "write `true` or `false`, without quotes");
            self.suggest(
                node,
                node.value.get_ref().as_str().and_then(|text| text.to_lowercase().parse::<bool>().ok()),
            )
        })
    }

    /// An id, a version or a requirement.
    pub(super) fn parsed<T: FromStr<Err = ParseError>>(&mut self, node: &Node) -> Option<T> {
        match self.string(node)?.parse() {
            Ok(value) => Some(value),
            Err(ParseError { problem, help, meant }) => {
                self.refuse::<()>(node, format_args!("is invalid: {problem}"), help);
                self.suggest(node, meant.filter(|meant| meant.parse::<T>().is_ok()))
            }
        }
    }

    /// One of a few words.
    pub(super) fn word<T: Copy>(&mut self, node: &Node, words: &[(&str, T)]) -> Option<T> {
        let typed = self.string(node)?;
        words.iter().find(|(word, _)| *word == typed).map(|(_, value)| *value).or_else(|| {
            let meant = closest(typed, words.iter().map(|(word, _)| *word));
            let help = match meant {
                Some(word) => format!("did you mean \"{word}\"?"),
                None => format!("the game knows only {}", list(words.iter().map(|(word, _)| quote(word)))),
            };
            self.refuse::<()>(node, format_args!("cannot be {}", quote(typed)), help);
            self.suggest(node, meant)
        })
    }

    /// A number that a 32-bit float can hold.
    pub(super) fn number(&mut self, node: &Node) -> Option<f64> {
        let number = match node.value.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            other => {
                self.mistyped::<()>(node, "a number", "write it like `1.5`, without quotes or a unit");
                let quoted = other.as_str().and_then(|text| text.trim().parse::<f64>().ok());
                return self.suggest(node, quoted.filter(|number| (*number as f32).is_finite()));
            }
        };
        number.filter(|number| (*number as f32).is_finite()).or_else(|| {
            let help = "write an ordinary number: not `nan`, not `inf`, and within ±3.4e38";
            self.refuse(node, "is not a finite number in range", help)
        })
    }

    /// Three values that `read` accepts.
    pub(super) fn vector(
        &mut self,
        node: &Node,
        read: fn(&mut Self, &Node) -> Option<f64>,
    ) -> Option<[f64; 3]> {
        if node.value.get_ref().as_array().is_none_or(|members| members.len() != 3) {
            let help = "write `[x, y, z]` with y up, and a point for decimals, as in `[0.0, 1.5, -4.0]`";
            return self.mistyped(node, "a list of 3 numbers", help);
        }
        self.each(Some(node.clone()), read).try_into().ok()
    }
}
