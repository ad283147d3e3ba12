//! A manifest under change, with indexes so that no change has to search it.

use std::collections::HashMap;

use mapwright_diagnostic::closest;
use mapwright_manifest::coilbox::{JsonNode, JsonTree, default_id};

use super::links::PAIR_LISTS;
use super::{Change, Numbers, Refusal, Target};

/// The entries that have, or name, each id.
pub(super) type ById = HashMap<String, Vec<JsonNode>>;

pub(super) struct Editor<'a> {
    pub(super) tree: JsonTree<'a>,
    pub(super) locations: ById,
    pub(super) factions: ById,
    pub(super) models: Vec<JsonNode>,
    /// The locations of each owner. Some may have changed hands or gone since.
    pub(super) owned: ById,
    /// The pairs that name each id. Some may have gone since.
    pub(super) pairs: ById,
    pub(super) numbers: Numbers,
}

impl<'a> Editor<'a> {
    pub(super) fn new(tree: JsonTree<'a>) -> Self {
        let [locations, factions, owned, pairs]: [ById; 4] = Default::default();
        let mut editor =
            Self { tree, locations, factions, models: Vec::new(), owned, pairs, numbers: Numbers::default() };
        ["provinces", "factions", "models", "roads"].into_iter().for_each(|key| editor.index(key));
        editor
    }

    pub(super) fn make(&mut self, change: &Change) -> Result<(), Refusal> {
        match change {
            Change::Set { target, keys, value } => self.write(target, keys, Some(value)),
            Change::Clear { target, keys } => self.write(target, keys, None),
            Change::Add { list, entry } => self.add(*list, entry),
            Change::Create { list, entry } => self.create(*list, entry),
            Change::SetOwner { target, owner } => self.set_owner(target, owner.as_deref()),
            Change::MakeCapital { target } => self.make_capital(target),
            Change::Remove { target } => self.remove(target),
            Change::Move { target, to } => self.place(target, *to),
            Change::Reorder { target, before } => self.reorder(target, before.as_ref()),
            Change::Link { kind, ends } => self.link(*kind, ends),
            Change::Unlink { ends } => self.unlink(ends),
            Change::Block { ends } => self.block(ends),
            Change::Unblock { ends } => self.unblock(ends),
            Change::ChangeId { target, id } => self.change_id(target, Some(id)),
        }
    }

    /// Builds anew whatever index depends on that key of the top level.
    pub(super) fn index(&mut self, key: &str) {
        match key {
            "provinces" | "locations" => {
                (self.locations, self.owned) = Default::default();
                for entry in self.objects(&["provinces", "locations"]) {
                    self.index_location(entry);
                }
            }
            "factions" => {
                self.factions.clear();
                for entry in self.objects(&["factions"]) {
                    let id = self.text(entry, "id").unwrap_or_default();
                    self.factions.entry(id).or_default().push(entry);
                }
            }
            "models" => self.models = self.items("models"),
            _ if PAIR_LISTS.contains(&key) => {
                self.pairs.clear();
                for pair in PAIR_LISTS.map(|key| self.items(key)).concat() {
                    self.index_pair(pair);
                }
            }
            _ => {}
        }
    }

    pub(super) fn index_location(&mut self, entry: JsonNode) {
        let texts = self.tree.texts_at(entry, ["id", "name", "owner"]);
        let [id, name, owner] = texts.map(|text| text.filter(|text| !text.is_empty()));
        let id = id.map_or_else(|| default_id(&name.unwrap_or_default()), String::from);
        self.locations.entry(id).or_default().push(entry);
        if let Some(owner) = owner {
            self.owned.entry(owner.into()).or_default().push(entry);
        }
    }

    pub(super) fn index_owner(&mut self, location: JsonNode) {
        if let Some(owner) = self.text(location, "owner") {
            self.owned.entry(owner).or_default().push(location);
        }
    }

    pub(super) fn find(&self, target: &Target) -> Result<JsonNode, Refusal> {
        let unknown = |meant| Refusal::Unknown { target: target.clone(), meant };
        let (entries, id) = match target {
            Target::Map => return Ok(self.tree.root()),
            Target::Model(index) => return self.models.get(*index).copied().ok_or_else(|| unknown(None)),
            Target::Location(id) => (&self.locations, id),
            Target::Faction(id) => (&self.factions, id),
        };
        match entries.get(id).map(Vec::as_slice) {
            Some(&[entry]) => Ok(entry),
            Some(_) => Err(Refusal::Repeated(target.clone())),
            None => {
                let mut ids: Vec<&str> = entries.keys().map(String::as_str).collect();
                ids.sort_unstable();
                Err(unknown(closest(id, ids).map(str::to_owned)))
            }
        }
    }

    /// The id as the game takes it. Empty where neither `id` nor the name gives one.
    pub(super) fn location_id(&mut self, location: JsonNode) -> String {
        self.text(location, "id").unwrap_or_else(|| self.id_of_name(location))
    }

    pub(super) fn id_of_name(&mut self, location: JsonNode) -> String {
        default_id(&self.text(location, "name").unwrap_or_default())
    }

    /// The text at a key. To the game, empty text is none.
    pub(super) fn text(&mut self, object: JsonNode, key: &str) -> Option<String> {
        let node = self.tree.get(object, key)?;
        self.tree.text(node).filter(|text| !text.is_empty()).map(String::from)
    }

    pub(super) fn top(&mut self, key: &str) -> Option<JsonNode> {
        self.tree.get(self.tree.root(), key)
    }

    pub(super) fn is_in(&mut self, entry: JsonNode, list: &str) -> bool {
        self.top(list).is_some_and(|list| self.tree.parent(entry) == Some(list))
    }

    /// The objects in those lists of the top level.
    pub(super) fn objects(&mut self, keys: &[&str]) -> Vec<JsonNode> {
        let mut entries: Vec<_> = keys.iter().flat_map(|key| self.items(key)).collect();
        entries.retain(|&entry| self.tree.is_object(entry));
        entries
    }

    fn items(&mut self, key: &str) -> Vec<JsonNode> {
        let list = self.top(key).filter(|&list| self.tree.is_list(list));
        list.map(|list| self.tree.entries(list)).unwrap_or_default()
    }
}
