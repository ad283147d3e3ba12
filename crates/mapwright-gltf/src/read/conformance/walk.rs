//! Holds the JSON against the schema. It descends only as far as the schema does.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};
use std::ops::ControlFlow;

use mapwright_core::json::Raw;
use mapwright_diagnostic::{Group, count, quote};

use super::finding;
use super::members::{Facts, len, numbers};
use super::schema::{
    ACCESSORS, Field, List, Need, OWN_SAMPLERS, ROOT_EXTENSIONS, Rule, SECTIONS, Section, VARIANTS,
};
use crate::read::container::Container;
use crate::read::whole::whole;

/// How far from 1 the Khronos validator lets a rotation's length be.
const UNIT_SLACK: f64 = 0.00769;

enum Step<'a> {
    Key(Raw<'a>),
    Item(usize),
}

pub(super) struct Walk<'a> {
    container: &'a Container<'a>,
    facts: &'a Facts<'a>,
    /// The length of each list that an index can count in.
    lens: HashMap<&'static str, usize>,
    /// The top-level key, and the index and text of the member of its list that is being walked.
    top: (&'static str, Option<(usize, Raw<'a>)>),
    /// That member in words, once it has a fault.
    subject: Option<String>,
    path: Vec<Step<'a>>,
    faults: Group,
}

impl<'a> Walk<'a> {
    /// Adds the document's faults to `faults`.
    pub(super) fn run(container: &'a Container<'a>, facts: &'a Facts<'a>, faults: Group) -> Group {
        const OTHERS: [&str; 2] = ["extensions", "extensionsRequired"];
        let keys: [&str; SECTIONS.len() + OTHERS.len()] = std::array::from_fn(|at| {
            SECTIONS.get(at).map_or_else(|| OTHERS[at - SECTIONS.len()], |it| it.key)
        });
        let [lists @ .., extensions, required] = Raw::unchecked(container.json.as_str()).pick(keys);
        let sections = || SECTIONS.iter().zip(lists);
        let len_of = |key, list| facts.document.len_of(key).unwrap_or_else(|| len(list));
        let mut lens: HashMap<_, _> = sections().map(|(it, list)| (it.key, len_of(it.key, list))).collect();
        let [variants] = extensions.pick(["KHR_materials_variants"])[0].pick([VARIANTS.key]);
        lens.insert(VARIANTS.key, len(variants));

        let mut walk =
            Self { container, facts, lens, top: ("", None), subject: None, path: Vec::new(), faults };
        for (section, list) in sections().filter(|(_, list)| !list.is_absent()) {
            walk.enter(section.key, None);
            walk.items(list, |walk, index, member| walk.member(section, index, member));
        }
        if !extensions.is_absent() {
            walk.enter(OTHERS[0], None);
            walk.value(extensions, &ROOT_EXTENSIONS);
        }
        if !required.is_absent() {
            walk.enter(OTHERS[1], None);
            walk.items(required, |walk, _, name| walk.extension(name));
        }
        walk.faults
    }

    fn enter(&mut self, key: &'static str, member: Option<(usize, Raw<'a>)>) {
        (self.top, self.subject) = ((key, member), None);
    }

    fn member(&mut self, section: &Section, index: usize, member: Raw<'a>) {
        self.enter(section.key, Some((index, member)));
        if section.key == "animations" {
            self.lens.insert(OWN_SAMPLERS.key, len(member.pick(["samplers"])[0]));
        }
        self.object(member, section.fields, false);
        if let Some(fault) = (section.check)(self.facts, index) {
            self.fault(member, fault);
        }
    }

    fn value(&mut self, value: Raw<'a>, rule: &Rule) {
        let integer = || value.number().and_then(whole);
        match *rule {
            Rule::Any => {}
            Rule::Never(reason) => self.fault(value, reason),
            Rule::Object(fields) => self.object(value, fields, false),
            Rule::Extensions(fields) => self.object(value, fields, true),
            Rule::Each(_) if value.is_list() && value.as_str()[1..].trim_start() == "]" => {
                self.fault(value, "is empty")
            }
            Rule::Each(rule) => {
                self.items(value, |walk, index, item| walk.below(Step::Item(index), item, rule))
            }
            Rule::Index(list) => _ = self.index(value, list),
            Rule::Accessor(fault) => {
                if let Some(index) = self.index(value, ACCESSORS)
                    && let Some(fault) = fault(self.facts, &self.facts.document.accessors[index])
                {
                    self.fault(value, format_args!("refers to accessor {index}, which {fault}"));
                }
            }
            Rule::Text => self.require(value.is_text(), value, "text"),
            Rule::Number => self.require(value.number().is_some(), value, "a number"),
            Rule::Whole => self.require(integer().is_some(), value, "a whole number from 0 up"),
            Rule::Words(words) if words.iter().any(|word| value.is(word)) => {}
            Rule::Words(words) => self.fault(value, format_args!("is not one of {}", words.join(", "))),
            Rule::Codes(codes) => {
                let is_defined = integer().is_some_and(|code| codes.contains(&code));
                self.require(is_defined, value, "a value that glTF defines");
            }
            Rule::Quaternion => {
                let length = numbers::<4>(value).map(|parts| parts.iter().map(|x| x * x).sum::<f64>().sqrt());
                self.require(
                    length.is_none_or(|length| (length - 1.0).abs() <= UNIT_SLACK),
                    value,
                    "of length 1",
                );
            }
            Rule::Pointer => {
                self.require(self.leads_somewhere(value), value, "a pointer to anything in the file")
            }
        }
    }

    fn below(&mut self, step: Step<'a>, value: Raw<'a>, rule: &Rule) {
        self.path.push(step);
        self.value(value, rule);
        self.path.pop();
    }

    fn items(&mut self, list: Raw<'a>, mut visit: impl FnMut(&mut Self, usize, Raw<'a>)) {
        self.require(list.is_list(), list, "a list");
        let mut index = 0;
        list.each_item(|item| {
            visit(self, index, item);
            index += 1;
            ControlFlow::Continue(())
        });
    }

    fn object(&mut self, object: Raw<'a>, fields: &[Field], holds_extensions: bool) {
        if !object.is_object() {
            return self.fault(object, "is not an object");
        }
        let mut seen = 0u32;
        object.each_member(|key, value| {
            let name = key.text().unwrap_or_default();
            let field = fields.iter().position(|field| field.fits(&name));
            seen |= field.map_or(0, |at| 1 << at);
            let rule = match field {
                Some(at) => &fields[at].rule,
                None if name == "extensions" => &Rule::Extensions(&[]),
                None => &Rule::Any,
            };
            if holds_extensions {
                self.extension(key);
            }
            self.below(Step::Key(key), value, rule);
            ControlFlow::Continue(())
        });
        let is_seen = |at: usize| seen >> at & 1 == 1;
        let has = |key: &str| fields.iter().position(|field| field.key == key).is_some_and(is_seen);
        for (at, Field { key, need, .. }) in fields.iter().enumerate() {
            match (need, is_seen(at)) {
                (Need::Required, false) => self.fault(object, format_args!("lacks \"{key}\"")),
                (Need::ByType, false) if object.pick(["type"])[0].is(key) => {
                    self.fault(object, format_args!("is of the type \"{key}\", but lacks that key"));
                }
                (Need::With(other), true) if !has(other) => {
                    self.fault(object, format_args!("has \"{key}\" without \"{other}\""));
                }
                (Need::Without(other), true) if has(other) => {
                    self.fault(object, format_args!("has both \"{key}\" and \"{other}\""));
                }
                _ => {}
            }
        }
    }

    /// The index, if it is one into that list.
    fn index(&mut self, value: Raw<'a>, List { key, noun }: List) -> Option<usize> {
        let len = self.lens[key];
        let holder = if key == OWN_SAMPLERS.key { "animation" } else { "file" };
        match value.number().and_then(whole) {
            Some(index) if index < len as u64 => return Some(index as usize),
            Some(index) => {
                let all = fmt::from_fn(|f| f.write_str(&count(len, noun)));
                self.fault(value, format_args!("refers to {noun} {index}, but the {holder} has {all}"));
            }
            None => self.fault(value, "is not an index"),
        }
        None
    }

    fn extension(&mut self, name: Raw<'a>) {
        let text = name.text().unwrap_or_default();
        if !self.facts.document.extensions_used.contains(&*text) {
            self.fault(name, format_args!("has {}, which is not in \"extensionsUsed\"", quote(&text)));
        }
    }

    /// Only the first index is followed, since a pointer may name a value that has its default.
    fn leads_somewhere(&self, pointer: Raw) -> bool {
        let Some(pointer) = pointer.text() else { return false };
        let mut steps = pointer.split('/').skip(1);
        let len = steps.next().and_then(|key| self.lens.get(key));
        len.is_none_or(|&len| {
            steps.next().and_then(|index| index.parse().ok()).is_some_and(|at: usize| at < len)
        })
    }

    fn require(&mut self, is_so: bool, value: Raw, what: &str) {
        if !is_so {
            self.fault(value, format_args!("is not {what}"));
        }
    }

    fn fault(&mut self, value: Raw, predicate: impl Display) {
        self.faults.add(|| {
            let subject = self.subject.get_or_insert_with(|| match self.top {
                (key, None) => key.to_owned(),
                (key, Some((index, member))) => match member.pick(["name"])[0].text() {
                    Some(name) => format!("{key}[{index}] ({})", quote(&name)),
                    None => format!("{key}[{index}]"),
                },
            });
            let mut path = subject.clone();
            for step in &self.path {
                let _ = match step {
                    Step::Key(key) => write!(path, ".{:.60}", key.as_str().trim_matches('"')),
                    Step::Item(index) => write!(path, "[{index}]"),
                };
            }
            let place = self.container.place(value.span_in(self.container.json.as_str()));
            finding(place, format!("{path} {predicate}"))
        });
    }
}
