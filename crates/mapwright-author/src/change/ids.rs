//! Changing an id with all that refers to it.

use mapwright_manifest::coilbox::{JsonNode, NEUTRAL};

use super::editor::Editor;
use super::{Refusal, Target};

impl Editor<'_> {
    /// Without an id, the key goes, and a location takes the id of its name.
    pub(super) fn change_id(&mut self, target: &Target, id: Option<&str>) -> Result<(), Refusal> {
        let entry = self.find(target)?;
        match target {
            Target::Model(_) => return Err(Refusal::Invalid("a model has no id")),
            Target::Map => {
                let id = id.unwrap_or_default();
                ensure(
                    is_plain(id, "-"),
                    id,
                    "that of a map is made of the letters a to z and A to Z, digits and -",
                )?;
            }
            Target::Location(old) => {
                let new = id.map_or_else(|| self.id_of_name(entry), String::from);
                if new != *old {
                    self.admit(&Target::Location(new.clone()))?;
                    self.follow_location(old, &new);
                    self.locations.remove(old);
                    self.locations.insert(new, vec![entry]);
                }
            }
            Target::Faction(old) => {
                let new = id.unwrap_or_default();
                if new != old {
                    self.admit(&Target::Faction(new.to_owned()))?;
                    self.follow_faction(old, new);
                    self.factions.remove(old);
                    self.factions.insert(new.to_owned(), vec![entry]);
                }
            }
        }
        match id {
            Some(id) => self.write_id(entry, id),
            None => self.tree.clear(entry, "id"),
        }
        Ok(())
    }

    pub(super) fn write_id(&mut self, entry: JsonNode, id: &str) {
        self.tree.set_after(entry, "id", &id.into(), "name");
    }

    /// Fails unless a location or faction can take that id.
    pub(super) fn admit(&self, new: &Target) -> Result<(), Refusal> {
        let is_taken = match new {
            Target::Location(id) => {
                let rule = "that of a location is made of the letters a to z and A to Z, digits, - and _";
                ensure(is_plain(id, "-_"), id, rule)?;
                self.locations.contains_key(id)
            }
            Target::Faction(id) => {
                ensure(
                    !id.is_empty() && id != NEUTRAL,
                    id,
                    "that of a faction is neither empty nor \"neutral\"",
                )?;
                self.factions.contains_key(id)
            }
            Target::Map | Target::Model(_) => false,
        };
        if is_taken { Err(Refusal::Taken(new.clone())) } else { Ok(()) }
    }

    fn follow_location(&mut self, old: &str, new: &str) {
        let pairs = self.pairs.remove(old).unwrap_or_default();
        let mut ends: Vec<JsonNode> = pairs.iter().flat_map(|&pair| self.tree.entries(pair)).collect();
        if let Some(warpath) = self.top("warpath") {
            ends.extend(["start", "goal"].into_iter().filter_map(|end| self.tree.get(warpath, end)));
        }
        self.follow(ends, old, new);
        self.pairs.entry(new.to_owned()).or_default().extend(pairs);
    }

    fn follow_faction(&mut self, old: &str, new: &str) {
        let owned = self.take_owned(old);
        let mut uses: Vec<JsonNode> =
            owned.iter().filter_map(|&location| self.tree.get(location, "owner")).collect();
        uses.extend(self.top("playerFaction"));
        self.follow(uses, old, new);
        self.owned.entry(new.to_owned()).or_default().extend(owned);
    }

    fn follow(&mut self, values: Vec<JsonNode>, old: &str, new: &str) {
        for value in values {
            if !old.is_empty() && self.tree.text(value).is_some_and(|id| id == old) {
                self.tree.replace(value, &new.into());
            }
        }
    }

    /// The locations that a faction owns now. They leave the index.
    pub(super) fn take_owned(&mut self, faction: &str) -> Vec<JsonNode> {
        let mut owned = self.owned.remove(faction).unwrap_or_default();
        owned.retain(|&location| self.text(location, "owner").as_deref() == Some(faction));
        owned
    }
}

fn is_plain(id: &str, marks: &str) -> bool {
    !id.is_empty() && id.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
}

fn ensure(is_valid: bool, id: &str, rule: &'static str) -> Result<(), Refusal> {
    if is_valid { Ok(()) } else { Err(Refusal::InvalidId { id: id.to_owned(), rule }) }
}
