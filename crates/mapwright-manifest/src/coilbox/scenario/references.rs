//! Names in a scenario that stand for something else in it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use mapwright_diagnostic::quote;

use super::schema::{Steps, Target};
use super::steps::{ACTIONS, CONDITIONS};
use super::wrong::Wrong;
use crate::coilbox::json::{Node, Note, Patch};
use crate::coilbox::{Json, codes};

#[derive(Default)]
pub(super) struct References<'a> {
    defined: BTreeMap<Target, BTreeSet<String>>,
    used: Vec<(Target, Node<'a>)>,
}

impl<'a> References<'a> {
    /// Records a definition, and gives the name back.
    pub(super) fn define(&mut self, target: Target, name: &str) -> String {
        if matches!(target, Target::Actor | Target::Group) {
            self.define(Target::ActorOrGroup, name);
        }
        self.defined.entry(target).or_default().insert(name.into());
        name.into()
    }

    /// Records a use, and gives the name back.
    pub(super) fn refer(&mut self, target: Target, name: Cow<'_, str>, node: Node<'a>) -> String {
        self.used.push((target, node));
        name.into()
    }

    /// Warns of each name that stands for nothing. Only a base's blueprint makes the scenario invalid.
    pub(super) fn check(mut self, document: &[(String, Json)]) -> Result<(), Wrong> {
        let get = |key| document.iter().find(|(name, _)| name == key).map(|(_, value)| value);
        let participants =
            get("setup").and_then(|setup| setup.get("participants")?.as_list()).unwrap_or_default();
        for id in participants.iter().filter_map(|participant| participant.get("id")?.as_str()) {
            self.define(Target::Team, id);
        }
        for (key, target) in [("teams", Target::Team), ("vars", Target::Variable)] {
            for (name, _) in get(key).and_then(Json::as_object).unwrap_or_default() {
                self.define(target, name);
            }
        }
        // A script can set variables, and with no participants the teams are not known yet.
        let is_open = |target| match target {
            Target::Variable => get("script").is_some(),
            Target::Team => participants.is_empty(),
            _ => false,
        };
        let none = BTreeSet::new();
        // A typo that is used many times is compared once.
        let mut guesses = BTreeMap::new();
        for &(target, node) in &self.used {
            let names = self.defined.get(&target).unwrap_or(&none);
            let name = node.text().unwrap_or_default();
            if names.contains(&*name) || is_open(target) {
                continue;
            }
            let (noun, list) = describe(target);
            let problem = || format!("the scenario has no {noun} {}", quote(&name));
            let meant = *guesses
                .entry((target, name.clone()))
                .or_insert_with(|| node.input.suggest(&name, names.iter().map(String::as_str)));
            let patch = meant.and_then(|meant| node.change_to(meant));
            let help = || match meant {
                Some(meant) => format!("did you mean {}?", quote(meant)),
                None => format!("add it to {list}, or name one that is there"),
            };
            if target == Target::Blueprint {
                return Err(Wrong::new(node, format!("{}, which a base is built from", problem()), help())
                    .with_patch(patch));
            }
            node.input.warn(&codes::SCENARIO_DANGLING_REFERENCE, patch, || Note {
                span: node.span(),
                subject: name.to_string(),
                message: problem(),
                help: help(),
            });
        }
        Ok(())
    }
}

fn describe(target: Target) -> (&'static str, &'static str) {
    match target {
        Target::Team => ("team", "setup.participants"),
        Target::Zone => ("zone", "zones"),
        Target::Actor => ("actor", "actors"),
        Target::Group => ("group", "groups"),
        Target::ActorOrGroup => ("actor or group", "actors or groups"),
        Target::Blueprint => ("blueprint", "blueprints"),
        Target::Trigger => ("trigger", "triggers"),
        Target::Objective => ("objective", "objectives"),
        Target::Line => ("dialogue line", "dialogue"),
        Target::Variable => ("variable", "vars"),
    }
}

/// A game may add step types of its own, so only one that looks like a typo is warned of.
pub(super) fn warn_of_unknown_step(
    node: Node<'_>,
    kind: &str,
    known: Steps,
    move_to: impl Fn(&str) -> Option<Patch>,
) {
    let is_in = |steps: Steps| steps.iter().any(|(name, _)| *name == kind);
    let (help, patch) = if is_in(ACTIONS) {
        ("it is an action: move it to \"actions\"".into(), move_to("actions"))
    } else if is_in(CONDITIONS) {
        ("it is a condition: move it to \"conditions\"".into(), move_to("conditions"))
    } else if let Some(meant) = node.input.suggest_key(kind, known, |&(name, _)| name) {
        (format!("did you mean \"{meant}\"?"), node.change_to(meant))
    } else {
        return;
    };
    node.input.warn(&codes::SCENARIO_DANGLING_REFERENCE, patch, || Note {
        span: node.span(),
        subject: kind.into(),
        message: format!("the step type {} is not one that Coilbox knows here", quote(kind)),
        help,
    });
}
