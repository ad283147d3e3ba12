//! Adding, removing and ordering locations, factions and models.

use mapwright_manifest::coilbox::{Json, JsonNode, default_id};

use super::editor::Editor;
use super::{List, Refusal, Target};

impl Editor<'_> {
    pub(super) fn add(&mut self, list: List, entry: &Json) -> Result<(), Refusal> {
        entry.as_object().ok_or(Refusal::Invalid("a new entry is a JSON object"))?;
        let text = |key| entry.get(key).and_then(Json::as_str).filter(|text| !text.is_empty());
        match list {
            List::Provinces | List::Locations => {
                let id =
                    text("id").map_or_else(|| default_id(text("name").unwrap_or_default()), String::from);
                self.admit(&Target::Location(id))?;
                let entry = self.append(list.key(), entry)?;
                self.index_location(entry);
            }
            List::Factions => {
                let id = text("id").unwrap_or_default().to_owned();
                self.admit(&Target::Faction(id.clone()))?;
                let entry = self.append(list.key(), entry)?;
                self.factions.insert(id, vec![entry]);
            }
            List::Models => {
                let entry = self.append(list.key(), entry)?;
                self.models.push(entry);
            }
        }
        Ok(())
    }

    /// Adds to a list of the top level, which is made if need be.
    pub(super) fn append(&mut self, key: &str, entry: &Json) -> Result<JsonNode, Refusal> {
        let list = self.top(key).or_else(|| self.tree.set(self.tree.root(), key, &Json::List(Vec::new())));
        let added = list.and_then(|list| self.tree.push(list, entry));
        added.ok_or_else(|| Refusal::WrongType { key: key.to_owned(), wanted: "a list" })
    }

    pub(super) fn remove(&mut self, target: &Target) -> Result<(), Refusal> {
        let entry = self.find(target)?;
        match target {
            Target::Map => {
                return Err(Refusal::Invalid("only a location, a faction or a model can be removed"));
            }
            Target::Model(index) => drop(self.models.remove(*index)),
            Target::Location(id) => {
                self.locations.remove(id);
                self.pairs.remove(id).into_iter().flatten().for_each(|pair| self.tree.remove(pair));
                self.remove_warpath(id);
            }
            Target::Faction(id) => {
                self.factions.remove(id);
                for location in self.take_owned(id) {
                    self.tree.clear(location, "owner");
                    self.tree.clear(location, "capital");
                }
                if self.text(self.tree.root(), "playerFaction").as_ref() == Some(id) {
                    self.tree.clear(self.tree.root(), "playerFaction");
                }
            }
        }
        self.tree.remove(entry);
        Ok(())
    }

    /// The game refuses one end without the other, so both go.
    fn remove_warpath(&mut self, id: &str) {
        let Some(warpath) = self.top("warpath") else { return };
        if ["start", "goal"].iter().any(|end| self.text(warpath, end).as_deref() == Some(id)) {
            self.tree.clear(warpath, "start");
            self.tree.clear(warpath, "goal");
            if self.tree.entries(warpath).is_empty() {
                self.tree.clear(self.tree.root(), "warpath");
            }
        }
    }

    pub(super) fn reorder(&mut self, target: &Target, before: Option<&Target>) -> Result<(), Refusal> {
        let (entry, next) = (self.find(target)?, before.map(|next| self.find(next)).transpose()?);
        if !self.tree.reorder(entry, next) {
            return Err(Refusal::Invalid("an entry can only be moved among those of its own list"));
        }
        if let &Target::Model(from) = target {
            let to = if let Some(&Target::Model(to)) = before { to } else { self.models.len() };
            self.models.remove(from);
            self.models.insert(to - usize::from(to > from), entry);
        }
        Ok(())
    }
}
