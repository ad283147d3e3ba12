//! Setting and clearing keys.

use mapwright_manifest::coilbox::{Json, JsonNode};

use super::editor::Editor;
use super::{Refusal, Target};

/// Far more than the format has. It bounds the recursion over the tree.
const MOST_KEYS: usize = 32;

impl Editor<'_> {
    /// Without a value, the key is cleared.
    pub(super) fn write(
        &mut self,
        target: &Target,
        keys: &[String],
        value: Option<&Json>,
    ) -> Result<(), Refusal> {
        let entry = self.find(target)?;
        let first = keys.first().filter(|_| keys.len() <= MOST_KEYS);
        let first = first.ok_or(Refusal::Invalid("a change names from 1 to 32 keys"))?.as_str();
        match (target, first) {
            (Target::Location(_) | Target::Faction(_), "id") => {
                let id = value.map(|id| id.as_str().filter(|_| keys.len() == 1));
                let id = id.map(|id| id.ok_or(Refusal::Invalid("an id is text"))).transpose()?;
                return if keys.len() == 1 { self.change_id(target, id) } else { Ok(()) };
            }
            (Target::Location(id), "name") => {
                self.write_at(entry, keys, value)?;
                if id.is_empty() {
                    self.index("provinces");
                } else if self.location_id(entry) != *id {
                    self.write_id(entry, id);
                }
            }
            _ => self.write_at(entry, keys, value)?,
        }
        match (target, first) {
            (Target::Map, _) => self.index(first),
            (Target::Location(_), "owner") => self.index_owner(entry),
            _ => {}
        }
        Ok(())
    }

    fn write_at(&mut self, entry: JsonNode, keys: &[String], value: Option<&Json>) -> Result<(), Refusal> {
        let Some(value) = value else {
            self.clear_at(entry, keys);
            return Ok(());
        };
        let mut object = entry;
        for (depth, key) in keys.iter().enumerate() {
            let rest = &keys[depth + 1..];
            let Some(inner) = self.tree.get(object, key).filter(|_| !rest.is_empty()) else {
                let nested = rest.iter().rfold(value.clone(), |inner, key| Json::from_iter([(key, inner)]));
                let key_before = if depth == 0 { "the entry".to_owned() } else { keys[..depth].join(".") };
                let set = self.tree.set(object, key, &nested);
                return set.map(drop).ok_or(Refusal::WrongType { key: key_before, wanted: "an object" });
            };
            object = inner;
        }
        Ok(())
    }

    /// Says whether that left `object` empty. One that was empty already is the author's, and stays.
    fn clear_at(&mut self, object: JsonNode, keys: &[String]) -> bool {
        let Some((key, rest)) = keys.split_first() else { return true };
        let goes = self.tree.get(object, key).is_some_and(|inner| self.clear_at(inner, rest));
        if goes {
            self.tree.clear(object, key);
        }
        goes && self.tree.entries(object).is_empty()
    }

    pub(super) fn place(&mut self, target: &Target, to: [f64; 2]) -> Result<(), Refusal> {
        let entry = self.find(target)?;
        let key = match target {
            _ if !to.into_iter().all(f64::is_finite) => {
                return Err(Refusal::Invalid("a position is two numbers"));
            }
            Target::Location(_) if self.is_in(entry, "provinces") => "anchor",
            Target::Location(_) | Target::Model(_) => "pos",
            Target::Map | Target::Faction(_) => {
                return Err(Refusal::Invalid("only a location or a model has a position"));
            }
        };
        self.write_at(entry, &[key.to_owned()], Some(&to.into()))
    }
}
