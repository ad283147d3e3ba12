//! Reading one object's keys by rule, with a `manifest-field` for each that fails.

use std::cell::RefCell;

use mapwright_diagnostic::{Finding, quote};

use super::keys::{Remedy, Shape};
use super::rules::{self, Rule};
use crate::Color;
use crate::coilbox::json::{Input, Member, Node, Object, Patch, Path};
use crate::coilbox::names::{file_name_fault, has_extension};
use crate::coilbox::{Extra, Point, Size, codes, default_id};

/// Raises a `manifest-field`. The message is the path followed by `problem`.
pub(super) fn reject(
    node: Node<'_>,
    path: &Path<'_>,
    problem: &str,
    help: impl Into<String>,
    patch: Option<Patch>,
) {
    let finding = Finding::new(&codes::MANIFEST_FIELD, node.place(), format!("{path} {problem}"));
    node.input.fixable_error(finding.with_help(help).with_data("path", path.exact()), patch);
}

/// Raises a `manifest-field` for a list's entry that is not what it should be.
pub(super) fn reject_entry(node: Node<'_>, path: &Path<'_>, wanted: &str, example: &str) {
    let problem = format!("must be {wanted}, but is {}", node.describe());
    reject(node, path, &problem, format!("write it like {example}"), None);
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Required,
    Optional,
}

/// An object of `map.json`, and the way to it.
pub(super) struct Fields<'a> {
    pub(super) object: Object<'a>,
    pub(super) path: Path<'a>,
    shape: &'a Shape,
    /// Gathers what has no field, for the top level or for one entry of a list.
    extra: &'a RefCell<Extra>,
}

impl<'a> Fields<'a> {
    /// The top level, or an entry of a list.
    pub(super) fn new(
        object: Object<'a>,
        path: Path<'a>,
        shape: &'a Shape,
        extra: &'a RefCell<Extra>,
    ) -> Self {
        Self { object, path, shape, extra }.with_unknown_keys_seen(None)
    }

    /// The object that was opened from `key`.
    pub(super) fn nested<'s>(
        &'s self,
        key: &'static str,
        object: Object<'s>,
        shape: &'s Shape,
    ) -> Fields<'s> {
        Fields { object, path: self.path.key(key), shape, extra: self.extra }
            .with_unknown_keys_seen(Some((self.object.node, key)))
    }

    /// Warns of the unknown keys that look meant, and keeps them all.
    fn with_unknown_keys_seen(self, parent: Option<(Node<'_>, &str)>) -> Self {
        let Self { object, path, shape, .. } = &self;
        let misplaced = |key: &str, member: Member<'_>| {
            let (help, remedy) = shape.stray(key)?;
            let patch = match remedy {
                Remedy::Rename(new) => object.rename(member, new),
                Remedy::MoveInto(child) => match object.get(child) {
                    Some(target) => member.move_to(target, &format!("into `{child}`")),
                    None => Some(member.wrap_in(child)),
                },
                Remedy::MoveOut => {
                    parent.and_then(|(target, own)| member.move_to(target, &format!("out of `{own}`")))
                }
                Remedy::Manual => None,
            };
            Some((help, patch))
        };
        if object.warn_of_mistyped_keys(path, shape.keys, |key| key, misplaced) {
            object.unknown(shape.keys).for_each(|(key, value)| self.keep(key, value));
        }
        self
    }

    /// Keeps a value that no field holds.
    pub(super) fn keep(&self, key: &str, value: Node<'_>) {
        self.extra.borrow_mut().keep(self.shape.within, key, value.as_json());
    }

    /// All that was kept of the entry.
    pub(super) fn take_extra(&self) -> Extra {
        self.extra.take()
    }

    pub(super) fn input(&self) -> &'a Input<'a> {
        self.object.node.input
    }

    pub(super) fn reject(&self, key: &str, problem: &str, help: impl Into<String>) {
        self.reject_with(key, problem, help, None);
    }

    pub(super) fn reject_with(
        &self,
        key: &str,
        problem: &str,
        help: impl Into<String>,
        patch: Option<Patch>,
    ) {
        reject(self.object.at(key), &self.path.key(key), problem, help, patch);
    }

    /// Rejects a key that is absent or is not the kind of value `wanted`, which are those that `passes`.
    #[cold]
    pub(super) fn mismatch(
        &self,
        key: &'static str,
        need: Need,
        (wanted, example): (&str, &str),
        passes: impl Fn(Node<'a>) -> bool,
    ) {
        let Some(node) = self.object.get(key) else {
            let (help, patch) = match self.object.typo_of(key) {
                Some((help, patch)) => (help, Some(patch)),
                // Only the version has one right value. Without it, the file may be another program's.
                None => (
                    format!("add \"{key}\": {example}"),
                    (key == "formatVersion").then(|| self.object.node.add_member(key, example)),
                ),
            };
            return self.reject_with(key, &format!("is missing, and must be {wanted}"), help, patch);
        };
        let quoted_by_mistake = !example.starts_with(['"', '[', '{'])
            && node.text().is_some_and(|text| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok());
        let guess = || Color::from_hex(example.trim_matches('"')).and_then(|_| node.change_to_color());
        let (help, patch) = match need {
            _ if quoted_by_mistake => (
                "write it without quotes".into(),
                node.unquote()
                    .map(|(inside, patch)| patch.certain_if(passes(inside) && !has_thousands_dot(inside))),
            ),
            Need::Optional if node.is_null() => (
                "remove the key: null does not count as leaving it out".into(),
                self.object.remove(key).map(Patch::certain),
            ),
            Need::Optional => (format!("write it like \"{key}\": {example}, or remove the key"), guess()),
            Need::Required => (format!("write it like \"{key}\": {example}"), guess()),
        };
        self.reject_with(key, &format!("must be {wanted}, but is {}", node.describe()), help, patch);
    }

    /// The key's value as `read` makes it. An absent optional key is `None` with no error.
    #[inline]
    pub(super) fn read<T>(
        &self,
        key: &'static str,
        need: Need,
        wanted: (&str, &str),
        read: impl Fn(Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let node = self.object.get(key);
        let value = node.and_then(&read);
        if value.is_none() && (node.is_some() || need == Need::Required) {
            self.mismatch(key, need, wanted, |node| read(node).is_some());
        }
        value
    }

    #[inline]
    pub(super) fn by_rule<T>(&self, key: &'static str, need: Need, rule: &Rule<T>) -> Option<T> {
        self.read(key, need, (rule.wanted, rule.example), rule.read)
    }

    pub(super) fn required<T>(&self, key: &'static str, rule: &Rule<T>) -> Option<T> {
        self.by_rule(key, Need::Required, rule)
    }

    pub(super) fn optional<T>(&self, key: &'static str, rule: &Rule<T>) -> Option<T> {
        self.by_rule(key, Need::Optional, rule)
    }

    /// Text for which `""` is the same as absent.
    pub(super) fn optional_text(&self, key: &'static str) -> Option<String> {
        self.optional(key, &rules::TEXT).filter(|text| !text.is_empty())
    }

    pub(super) fn child(
        &self,
        key: &'static str,
        need: Need,
        shape: &'a Shape,
        example: &str,
    ) -> Option<Fields<'_>> {
        let object = self.read(key, need, ("an object", example), Node::object)?;
        Some(self.nested(key, object, shape))
    }

    /// Calls `each` with the place and the keys of every object in a list, and rejects its other entries.
    /// Gives the number of entries, if it is a list.
    pub(super) fn each_object(
        &self,
        key: &'static str,
        need: Need,
        example: &str,
        mut each: impl FnMut(&Path<'_>, usize, Object<'a>),
    ) -> Option<usize> {
        let entries = self.read(key, need, ("a list", &format!("[{example}]")), Node::list)?;
        let path = self.path.key(key);
        let mut count = 0;
        for entry in entries {
            match entry.object() {
                Some(object) => each(&path, count, object),
                None => reject_entry(entry, &path.index(count), "an object", example),
            }
            count += 1;
        }
        Some(count)
    }

    /// A file name with one of those endings, or with any if there are none.
    pub(super) fn file(
        &self,
        key: &'static str,
        need: Need,
        rule: &Rule<String>,
        endings: &[&str],
    ) -> Option<String> {
        let name = self.by_rule(key, need, rule)?;
        let (fault, help) = match file_name_fault(&name) {
            Some((fault, help)) => (fault, help.to_owned()),
            None if endings.is_empty() || endings.iter().any(|ending| has_extension(&name, ending)) => {
                return Some(name);
            }
            None => ("has another ending", format!("use a file whose name ends in {}", endings.join(" or "))),
        };
        let patch = change_slashes(self.object.at(key), &name);
        self.reject_with(key, &format!("must be {}, but {} {fault}", rule.wanted, quote(&name)), help, patch);
        None
    }

    /// A position, which must be on the map if the map's size is known.
    pub(super) fn position(&self, key: &'static str, need: Need, size: Option<Size>) -> Option<Point> {
        let point @ Point { x, y } = self.by_rule(key, need, &rules::POSITION)?;
        match size {
            Some(Size { width, height }) if !(0.0..=width).contains(&x) || !(0.0..=height).contains(&y) => {
                let problem = format!("is [{x}, {y}], outside the map of {width} by {height}");
                let help = format!(
                    "keep x from 0 to {width} and y from 0 to {height}: these are map units, not pixels"
                );
                self.reject(key, &problem, help);
                None
            }
            _ => Some(point),
        }
    }

    /// Rejects an id with characters other than ASCII letters, digits and those of `marks`.
    pub(super) fn check_id(&self, id: &str, marks: &[char], allowed: &str) {
        if let Some(odd) = id.chars().find(|c| !c.is_ascii_alphanumeric() && !marks.contains(c)) {
            let (help, patch) = match default_id(id) {
                plain if plain.is_empty() || !id.is_ascii() => {
                    ("spell it without accents or other scripts".into(), None)
                }
                plain => (format!("write it as {}", quote(&plain)), self.object.at("id").change_to(&plain)),
            };
            self.reject_with(
                "id",
                &format!("has {odd:?} in {}, but may only hold {allowed}", quote(id)),
                help,
                patch,
            );
        }
    }
}

/// Puts one `/` between the steps of a file name, if that is all that is wrong with it.
fn change_slashes(node: Node<'_>, name: &str) -> Option<Patch> {
    let steps: Vec<_> = name.split(['/', '\\']).collect();
    let new = steps.iter().copied().filter(|step| !step.is_empty()).collect::<Vec<_>>().join("/");
    if new == name || steps[0].is_empty() || file_name_fault(&new).is_some() {
        return None;
    }
    // In "art\\maps\new.png", JSON has made a line break of the second backslash.
    let is_certain = !steps.contains(&"") && !name.contains(char::is_control);
    Some(node.change_to(&new)?.certain_if(is_certain))
}

/// Much of the world writes 3200 as `3.200`.
fn has_thousands_dot(number: Node<'_>) -> bool {
    let parts = number.input.text()[number.span()].split_once('.');
    parts.is_some_and(|(whole, decimals)| whole != "0" && decimals.len() == 3)
}
