//! Rebuilds a document from the keys that the tables know, as Coilbox does.

use std::cell::OnceCell;
use std::collections::HashSet;

use mapwright_diagnostic::quote;

use super::blueprints;
use super::references::{References, warn_of_unknown_step};
use super::schema::{Field, Otherwise, Steps, Target, Type};
use super::steps::PROTO;
use super::tables::{DOCUMENT, PREFABS, ROLE, STEP, VARIABLE};
use super::wrong::{Wrong, warn_replaced};
use crate::coilbox::json::{Node, Object, Patch, Path};
use crate::coilbox::{Json, is_inherited_name, trim};

/// How deep Coilbox follows lists and objects in the parameters of a step it does not know.
const MAX_PARAMETER_DEPTH: usize = 8;

pub(super) type Members = Vec<(String, Json)>;

/// The rebuilt document, with its `id` and `name` still in it.
pub(super) fn document(object: &Object<'_>, path: &Path<'_>) -> Result<Members, Wrong> {
    let mut builder = Builder::default();
    let mut members = builder.fields(object, path, DOCUMENT)?;
    if object.get("blueprints").is_none() && object.get("bases").is_none() {
        let prefabs = builder.field(object, path, &PREFABS, &[])?;
        blueprints::adopt_prefabs(&mut members, prefabs);
    }
    blueprints::name_the_nameless(&mut members);
    builder.references.check(&members)?;
    Ok(members)
}

/// Recursion follows the tables, so its depth does not depend on the file.
#[derive(Default)]
struct Builder<'a> {
    references: References<'a>,
    /// The trigger being read, and its lists of conditions and of actions once a fix has needed them.
    trigger: Option<(Node<'a>, OnceCell<[Option<Node<'a>>; 2]>)>,
}

impl<'a> Builder<'a> {
    fn fields(
        &mut self,
        object: &Object<'a>,
        path: &Path<'_>,
        fields: &'static [Field],
    ) -> Result<Members, Wrong> {
        object.warn_of_mistyped_keys(path, fields, |field| field.key, |_, _| None);
        if let [Field { holds: Type::Defines(Target::Trigger), .. }, ..] = fields {
            self.trigger = Some((object.node, OnceCell::new()));
        }
        let mut kept = Vec::new();
        for field in fields {
            if let Some(value) = self.field(object, path, field, &kept)? {
                // Defaults can outnumber what the file holds, so what is kept counts too.
                object.node.input.admit_value();
                kept.push((field.key.into(), value));
            }
        }
        Ok(kept)
    }

    fn field(
        &mut self,
        object: &Object<'a>,
        parent: &Path<'_>,
        field: &Field,
        kept: &[(String, Json)],
    ) -> Result<Option<Json>, Wrong> {
        let is_required = matches!(field.otherwise, Otherwise::Refuse);
        let Some(node) = object.get(field.key).filter(|node| is_required || !node.is_null()) else {
            if is_required {
                return Err(Wrong::missing(object, parent, field.key, &field.holds.wanted()));
            }
            return Ok(field.default(kept));
        };
        let path = parent.key(field.key);
        match self.value(node, &path, field.holds) {
            Ok(value) => Ok(value.or_else(|| field.default(kept))),
            Err(wrong)
                if wrong.is_fatal || is_required || matches!(field.otherwise, Otherwise::EmptyOrRefuse) =>
            {
                Err(wrong)
            }
            Err(wrong) => {
                let default = field.default(kept);
                // An empty box in a form is not a mistake.
                if node.text().is_none_or(|text| !text.is_empty()) {
                    warn_replaced(node, &path, default.as_ref(), wrong);
                }
                Ok(default)
            }
        }
    }

    /// The value as it is kept, or `None` for one that is right but left out.
    fn value(&mut self, node: Node<'a>, path: &Path<'_>, holds: Type) -> Result<Option<Json>, Wrong> {
        let mismatch = || {
            let unquoted =
                node.unquote().filter(|(inside, _)| holds.takes_literal(inside.boolean().is_none()));
            Wrong::mismatch(node, path, &holds.wanted()).with_patch(unquoted.map(|(_, patch)| patch))
        };
        let list = || node.list().ok_or_else(mismatch);
        let object = || node.object().ok_or_else(mismatch);
        let name = || node.name().ok_or_else(mismatch);
        let number =
            |is_right: fn(f64) -> bool| node.number().filter(|&number| is_right(number)).ok_or_else(mismatch);
        let adjusted = |written: f64, used: f64| {
            if written != used {
                let wrong = mismatch().with_patch(Some(node.replace_with(&used.to_string())));
                warn_replaced(node, path, Some(&Json::Number(used)), wrong);
            }
            Json::Number(used)
        };
        Ok(Some(match holds {
            Type::Ignored => return Ok(None),
            Type::Text => Json::Text(node.text().ok_or_else(mismatch)?.into()),
            Type::Name => Json::Text(name()?.into()),
            Type::Trimmed => match trim(&node.text().ok_or_else(mismatch)?) {
                "" => return Ok(None),
                text => Json::Text(text.into()),
            },
            Type::OneOf(words) => match node.text().filter(|word| words.contains(&&**word)) {
                Some(word) => Json::Text(word.into()),
                None => return Err(Wrong::unknown_word(node, path, words.iter().copied())),
            },
            Type::Refers(target) => Json::Text(self.references.refer(target, name()?, node)),
            Type::Defines(target) => Json::Text(self.references.define(target, &name()?)),
            Type::Number => Json::Number(number(|_| true)?),
            Type::Positive => Json::Number(number(|number| number > 0.0)?),
            Type::Count => number(|count| count >= 1.0).map(|count| adjusted(count, count.trunc()))?,
            Type::Facing => {
                number(|_| true).map(|turns| adjusted(turns, turns.trunc().rem_euclid(4.0).abs()))?
            }
            Type::Amount => match node.number() {
                Some(number) => Json::Number(number),
                None => Json::Object(self.fields(&object()?, path, VARIABLE)?),
            },
            Type::Boolean => Json::Bool(node.boolean().ok_or_else(mismatch)?),
            Type::Mark => return Ok(node.boolean().ok_or_else(mismatch)?.then_some(Json::Bool(true))),
            Type::Strings => Json::List(
                list()?
                    .enumerate()
                    .filter_map(|(index, member)| self.sift(member, &path.index(index), Type::Text))
                    .collect(),
            ),
            Type::List(member) => Json::List(self.list(list()?, path, *member)?),
            Type::Register(entry) => Json::List(self.register(list()?.collect(), path, *entry)?),
            Type::Roles => self.roles(list()?, path),
            Type::Participants => Json::List(list()?.map(Node::to_json).collect()),
            Type::Object(fields) => Json::Object(self.fields(&object()?, path, fields)?),
            Type::Sparse(fields) => match self.fields(&object()?, path, fields)? {
                members if members.is_empty() => return Ok(None),
                members => Json::Object(members),
            },
            Type::Tagged(tag, variants) => Json::Object(self.tagged(&object()?, path, tag, variants)?),
            Type::Table(value) => Json::Object(self.table(&object()?, path, *value)?),
            Type::Sieve(value) => Json::Object(self.sieve(&object()?, path, *value)),
            Type::Step(known) => {
                let step = object().and_then(|step| self.step(&step, path, known));
                Json::Object(step.map_err(|wrong| Wrong { is_fatal: true, ..wrong })?)
            }
        }))
    }

    /// A value that is dropped, with a warning, if it is wrong.
    fn sift(&mut self, node: Node<'a>, path: &Path<'_>, holds: Type) -> Option<Json> {
        self.value(node, path, holds).unwrap_or_else(|wrong| {
            warn_replaced(node, path, None, wrong);
            None
        })
    }

    fn list(
        &mut self,
        members: impl Iterator<Item = Node<'a>>,
        path: &Path<'_>,
        holds: Type,
    ) -> Result<Vec<Json>, Wrong> {
        members
            .enumerate()
            .filter_map(|(index, member)| self.value(member, &path.index(index), holds).transpose())
            .collect()
    }

    fn register(&mut self, nodes: Vec<Node<'a>>, path: &Path<'_>, holds: Type) -> Result<Vec<Json>, Wrong> {
        let entries = self.list(nodes.iter().copied(), path, holds)?;
        let mut seen = HashSet::new();
        for (index, (entry, node)) in entries.iter().zip(nodes).enumerate() {
            let id = entry.get("id").and_then(Json::as_str).unwrap_or_default();
            if !seen.insert(id) {
                let problem =
                    format!("{} has the id {}, which an earlier entry has too", path.index(index), quote(id));
                return Err(Wrong::new(node, problem, "give each entry of the list an id of its own"));
            }
        }
        Ok(entries)
    }

    fn roles(&mut self, members: impl Iterator<Item = Node<'a>>, path: &Path<'_>) -> Json {
        blueprints::roles(members.enumerate().map(|(index, member)| {
            let role = (!member.is_null()).then(|| self.sift(member, &path.index(index), Type::Object(ROLE)));
            role.flatten().unwrap_or(Json::Object(Vec::new()))
        }))
    }

    fn tagged(
        &mut self,
        object: &Object<'a>,
        path: &Path<'_>,
        tag: &'static str,
        variants: Steps,
    ) -> Result<Members, Wrong> {
        let words = variants.iter().map(|&(word, _)| word);
        let Some(node) = object.get(tag) else {
            return Err(Wrong::missing(
                object,
                path,
                tag,
                &format!("one of {}", words.collect::<Vec<_>>().join(", ")),
            ));
        };
        let written = node.text();
        match variants.iter().find(|(word, _)| written.as_deref() == Some(word)) {
            Some((_, fields)) => self.fields(object, path, fields),
            None => Err(Wrong::unknown_word(node, &path.key(tag), words)),
        }
    }

    fn table(&mut self, object: &Object<'a>, path: &Path<'_>, holds: Type) -> Result<Members, Wrong> {
        let mut kept = Vec::new();
        for (key, node) in object.entries() {
            let value = self.value(node, &path.key(&key), holds)?;
            kept.extend(value.filter(|_| key != PROTO).map(|value| (key.into(), value)));
        }
        Ok(kept)
    }

    fn sieve(&mut self, object: &Object<'a>, path: &Path<'_>, holds: Type) -> Members {
        let usable = object.entries().filter(|(key, _)| !key.is_empty() && key != PROTO);
        usable
            .filter_map(|(key, node)| Some((key.to_string(), self.sift(node, &path.key(&key), holds)?)))
            .collect()
    }

    fn step(&mut self, step: &Object<'a>, path: &Path<'_>, known: Steps) -> Result<Members, Wrong> {
        let mut members = self.fields(step, path, STEP)?;
        let kind = step.at("type").text().unwrap_or_default();
        let path = path.key("params");
        let written = step.get("params").filter(|node| !node.is_null()).and_then(|node| {
            node.object().or_else(|| {
                warn_replaced(node, &path, None, Wrong::mismatch(node, &path, "an object"));
                None
            })
        });
        let written = written.unwrap_or_else(|| Object::empty(step.node));
        let params = match known.iter().find(|(name, _)| *name == kind) {
            Some((_, fields)) => self.fields(&written, &path, fields)?,
            None if is_inherited_name(&kind) => Vec::new(),
            None => {
                warn_of_unknown_step(step.at("type"), &kind, known, |list| self.move_step(step.node, list));
                free_members(&written, 1)
            }
        };
        members.push(("params".into(), Json::Object(params)));
        Ok(members)
    }

    /// Moves a step to its trigger's `conditions` or `actions`.
    fn move_step(&self, step: Node<'a>, list: &str) -> Option<Patch> {
        let (trigger, lists) = self.trigger.as_ref()?;
        let at = |object: Node<'a>, key: &str| object.member(key).map(|member| member.value);
        let [conditions, actions] = *lists.get_or_init(|| {
            [at(*trigger, "conditions").and_then(|when| at(when, "conditions")), at(*trigger, "actions")]
        });
        let target = if list == "actions" { actions } else { conditions };
        step.move_to_list(target?, format!("move the step to `{list}`"))
    }
}

fn free_members(object: &Object<'_>, depth: usize) -> Members {
    let usable = object.entries().filter(|(key, _)| key != PROTO);
    usable.filter_map(|(key, node)| Some((key.into(), free_value(node, depth)?))).collect()
}

/// A parameter of an unknown step, less `null`, infinity and what is nested too deep.
fn free_value(node: Node<'_>, depth: usize) -> Option<Json> {
    if !node.is_container() {
        Some(node.to_json())
            .filter(|value| !matches!(value, Json::Null | Json::Number(_)) || value.as_f64().is_some())
    } else if depth > MAX_PARAMETER_DEPTH {
        None
    } else if let Some(members) = node.list() {
        Some(Json::List(members.filter_map(|member| free_value(member, depth + 1)).collect()))
    } else {
        Some(Json::Object(free_members(&node.object()?, depth + 1)))
    }
}
