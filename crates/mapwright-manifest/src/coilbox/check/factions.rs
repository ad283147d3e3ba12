use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use mapwright_diagnostic::{list, quote};

use super::fields::{Fields, Need};
use super::{UNREAD, keys, rules};
use crate::coilbox::json::Path;
use crate::coilbox::{Faction, FactionIndex, NEUTRAL};

const EXAMPLE: &str = r##"{ "id": "red", "name": "The Reds", "color": "#cc4433" }"##;

/// The factions of a manifest. One with errors is among them, since it can still be an owner.
#[derive(Default)]
pub(super) struct Factions {
    pub(super) list: Vec<Faction>,
    pub(super) spans: Vec<Range<usize>>,
    by_id: HashMap<String, FactionIndex>,
}

impl Factions {
    pub(super) fn read(root: &Fields<'_>) -> Self {
        let mut factions = Self::default();
        let entries = root.each_object("factions", Need::Required, EXAMPLE, |list, index, object| {
            factions.add(&Fields::new(
                object,
                Path::Index(list, index, None),
                &keys::FACTION,
                &RefCell::default(),
            ));
        });
        if entries == Some(0) {
            root.reject(
                "factions",
                "is empty, but a map needs a faction",
                format!("add one, like {EXAMPLE}"),
            );
        } else if !factions.list.is_empty() && factions.list.iter().all(|faction| !faction.playable) {
            root.reject(
                "factions",
                "has none that a player can pick",
                "remove \"playable\": false from one of them",
            );
        }
        factions
    }

    fn add(&mut self, fields: &Fields<'_>) {
        let id = fields.required("id", &rules::NAME).unwrap_or_default();
        let name = fields.required("name", &rules::NAME).unwrap_or_default();
        let color = fields.required("color", &rules::COLOR).unwrap_or(UNREAD);
        let index = FactionIndex(self.list.len());
        let first = *self.by_id.entry(id.clone()).or_insert(index);
        if id == NEUTRAL {
            fields.reject(
                "id",
                "is \"neutral\", the word for having no owner",
                "give the faction another id",
            );
        } else if first != index {
            let problem =
                format!("is {}, which the faction {} has too", quote(&id), quote(&self.list[first.0].name));
            fields.reject("id", &problem, "give each faction an id of its own");
        }
        self.spans.push(fields.object.node.span());
        self.list.push(Faction {
            id,
            name,
            color,
            aggression: fields.optional("aggression", &rules::FRACTION),
            ai_key: fields.optional_text("aiKey"),
            side: fields.optional_text("side"),
            playable: fields.optional("playable", &rules::BOOLEAN).unwrap_or(true),
            extra: fields.take_extra(),
        });
    }

    pub(super) fn player(&self, root: &Fields<'_>) -> Option<FactionIndex> {
        let id = root.optional_text("playerFaction")?;
        let found = self.list.iter().position(|faction| faction.playable && faction.id == id);
        if found.is_none() {
            let playable: Vec<_> = self.list.iter().filter(|faction| faction.playable).collect();
            let what = if self.by_id.contains_key(&id) {
                "a faction that no player can pick"
            } else {
                "not a faction's id"
            };
            let (help, meant) = choose(root, &id, playable.into_iter(), "remove the key");
            let patch = match meant {
                Some(meant) => root.object.at("playerFaction").change_to(meant),
                None => root.object.remove("playerFaction"),
            };
            root.reject_with("playerFaction", &format!("is {}, which is {what}", quote(&id)), help, patch);
        }
        found.map(FactionIndex)
    }

    /// A location's owner. An unknown one counts as neutral.
    pub(super) fn owner(&self, location: &Fields<'_>) -> Option<FactionIndex> {
        let id = location.optional_text("owner").filter(|id| id != NEUTRAL)?;
        let found = self.by_id.get(&id).copied();
        if found.is_none() {
            let (help, meant) = match location.input().suggest(&id, [NEUTRAL]) {
                Some(_) => ("did you mean \"neutral\"?".into(), None),
                None => choose(location, &id, self.list.iter(), "write \"neutral\""),
            };
            let patch = location.object.at("owner").change_to(meant.unwrap_or(NEUTRAL));
            location.reject_with(
                "owner",
                &format!("is {}, which is not a faction's id", quote(&id)),
                help,
                patch,
            );
        }
        found
    }
}

/// The help for an id that none of the factions has, and the id that was most likely meant.
fn choose<'f>(
    fields: &Fields<'_>,
    typed: &str,
    factions: impl ExactSizeIterator<Item = &'f Faction> + Clone,
    otherwise: &str,
) -> (String, Option<&'f str>) {
    if factions.len() == 0 {
        return (format!("add that faction, or {otherwise}"), None);
    }
    let input = fields.input();
    let by_name = || {
        let name = input.suggest(typed, factions.clone().map(|faction| &*faction.name))?;
        factions.clone().find(|faction| faction.name == name).map(|faction| &*faction.id)
    };
    let choices = list(factions.clone().map(|faction| quote(&faction.id)));
    match input.suggest(typed, factions.clone().map(|faction| &*faction.id)).or_else(by_name) {
        Some(id) if factions.len() == 1 => (format!("did you mean {}?", quote(id)), Some(id)),
        Some(id) => (format!("did you mean {}? The factions are {choices}", quote(id)), Some(id)),
        None => (format!("choose among {choices}, or {otherwise}"), None),
    }
}
