//! Reading one object's keys by rule, with a `manifest-field` for each that fails.

use mapwright_diagnostic::{Finding, quote};

use super::keys::Shape;
use super::rules::{self, Rule};
use crate::coilbox::json::{Input, Node, Object, Path};
use crate::coilbox::names::{file_name_fault, has_extension};
use crate::coilbox::{Point, Size, codes};

/// Raises a `manifest-field`. The message is the path followed by `problem`.
pub(super) fn reject(node: Node<'_>, path: &Path<'_>, problem: &str, help: impl Into<String>) {
    let finding = Finding::new(&codes::MANIFEST_FIELD, node.place(), format!("{path} {problem}"));
    node.input.error(finding.with_help(help).with_data("path", path.exact()));
}

/// Raises a `manifest-field` for a list's entry that is not what it should be.
pub(super) fn reject_entry(node: Node<'_>, path: &Path<'_>, wanted: &str, example: &str) {
    let problem = format!("must be {wanted}, but is {}", node.describe());
    reject(node, path, &problem, format!("write it like {example}"));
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
}

impl<'a> Fields<'a> {
    pub(super) fn new(object: Object<'a>, path: Path<'a>, shape: &Shape) -> Self {
        object.warn_of_mistyped_keys(&path, shape.keys, |key| key, |key| shape.cure_for(key));
        Self { object, path }
    }

    pub(super) fn input(&self) -> &'a Input<'a> {
        self.object.node.input
    }

    pub(super) fn reject(&self, key: &str, problem: &str, help: impl Into<String>) {
        reject(self.object.at(key), &self.path.key(key), problem, help);
    }

    /// Rejects a key that is absent or is not the kind of value `wanted`.
    pub(super) fn mismatch(&self, key: &'static str, need: Need, wanted: &str, example: &str) {
        let Some(node) = self.object.get(key) else {
            let help = match self.object.stand_in_for(key) {
                Some(typed) => format!("did you mean \"{key}\" where it says {}?", quote(typed)),
                None => format!("add \"{key}\": {example}"),
            };
            return self.reject(key, &format!("is missing, and must be {wanted}"), help);
        };
        let quoted_by_mistake = !example.starts_with(['"', '[', '{'])
            && node.text().is_some_and(|text| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok());
        let help = match need {
            _ if quoted_by_mistake => "write it without quotes".into(),
            Need::Optional if node.is_null() => {
                "remove the key: null does not count as leaving it out".into()
            }
            Need::Optional => format!("write it like \"{key}\": {example}, or remove the key"),
            Need::Required => format!("write it like \"{key}\": {example}"),
        };
        self.reject(key, &format!("must be {wanted}, but is {}", node.describe()), help);
    }

    /// The key's value as `read` makes it. An absent optional key is `None` with no error.
    pub(super) fn read<T>(
        &self,
        key: &'static str,
        need: Need,
        (wanted, example): (&str, &str),
        read: impl FnOnce(Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let node = self.object.get(key);
        let value = node.and_then(read);
        if value.is_none() && (node.is_some() || need == Need::Required) {
            self.mismatch(key, need, wanted, example);
        }
        value
    }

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
        shape: &Shape,
        example: &str,
    ) -> Option<Fields<'_>> {
        let object = self.read(key, need, ("an object", example), Node::object)?;
        Some(Fields::new(object, self.path.key(key), shape))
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
        self.reject(key, &format!("must be {}, but {} {fault}", rule.wanted, quote(&name)), help);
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
            let help = match crate::coilbox::default_id(id) {
                plain if plain.is_empty() || !id.is_ascii() => {
                    "spell it without accents or other scripts".into()
                }
                plain => format!("write it as {}", quote(&plain)),
            };
            self.reject("id", &format!("has {odd:?} in {}, but may only hold {allowed}", quote(id)), help);
        }
    }
}
