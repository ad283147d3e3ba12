//! New entries that get an id from their name.

use mapwright_manifest::coilbox::{Json, NEUTRAL, default_id, is_inherited_name, trim};

use super::editor::Editor;
use super::{List, Refusal, slug};

impl Editor<'_> {
    pub(super) fn create(&mut self, list: List, entry: &Json) -> Result<(), Refusal> {
        let (Some(members), false) = (entry.as_object(), list == List::Models) else {
            return self.add(list, entry);
        };
        let name = entry.get("name").and_then(Json::as_str).filter(|name| !trim(name).is_empty());
        let name = name.ok_or(Refusal::Invalid("a name cannot be blank"))?;
        match entry.get("id") {
            Some(Json::Text(id)) if !trim(id).is_empty() => return self.add(list, entry),
            None | Some(Json::Null | Json::Text(_)) => {}
            Some(_) => return Err(Refusal::Invalid("an id is text")),
        }

        let entry = Json::Object(members.iter().filter(|(key, _)| key != "id").cloned().collect());
        let entry = self.append(list.key(), &entry)?;
        if list == List::Factions {
            let id = self.free_id(list, name);
            self.tree.set_first(entry, "id", &id.as_str().into());
            self.factions.insert(id, vec![entry]);
        } else {
            let derived = default_id(name);
            if derived.is_empty() || self.locations.contains_key(&derived) {
                let id = self.free_id(list, name);
                self.write_id(entry, &id);
            }
            self.index_location(entry);
        }
        Ok(())
    }

    fn free_id(&mut self, list: List, name: &str) -> String {
        let (taken, noun) = match list {
            List::Factions => (&self.factions, "faction"),
            List::Provinces => (&self.locations, "province"),
            List::Locations | List::Models => (&self.locations, "location"),
        };
        let is_free = |id: &str| {
            !(taken.contains_key(id) || is_inherited_name(id) || (list == List::Factions && id == NEUTRAL))
        };
        let stem = slug(name).unwrap_or_else(|| noun.to_owned());
        if is_free(&stem) { stem } else { self.numbers.next(&stem, is_free) }
    }
}
