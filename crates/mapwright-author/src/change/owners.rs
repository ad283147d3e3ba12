//! Owners and their capitals.

use mapwright_manifest::coilbox::{JsonNode, NEUTRAL};

use super::editor::Editor;
use super::{Refusal, Target};

impl Editor<'_> {
    pub(super) fn set_owner(&mut self, target: &Target, owner: Option<&str>) -> Result<(), Refusal> {
        let location = self.location(target, "only a location has an owner")?;
        let (old, new) = (self.owner(location), owner.filter(|&owner| owner != NEUTRAL));
        match new {
            Some(owner) => {
                self.find(&Target::Faction(owner.to_owned()))?;
                self.tree.set(location, "owner", &owner.into());
            }
            None => self.tree.clear(location, "owner"),
        }
        if old.as_deref() != new {
            self.index_owner(location);
            self.clear_capital(location);
        }
        Ok(())
    }

    pub(super) fn make_capital(&mut self, target: &Target) -> Result<(), Refusal> {
        let location = self.location(target, "only a location can be a capital")?;
        let owner = self.owner(location).ok_or_else(|| Refusal::Neutral(target.clone()))?;
        self.find(&Target::Faction(owner.clone()))?;
        let owned = self.take_owned(&owner);
        owned.iter().filter(|&&other| other != location).for_each(|&other| self.clear_capital(other));
        self.owned.insert(owner, owned);
        self.tree.set_after(location, "capital", &true.into(), "owner");
        Ok(())
    }

    fn location(&self, target: &Target, otherwise: &'static str) -> Result<JsonNode, Refusal> {
        match target {
            Target::Location(_) => self.find(target),
            Target::Map | Target::Faction(_) | Target::Model(_) => Err(Refusal::Invalid(otherwise)),
        }
    }

    fn owner(&mut self, location: JsonNode) -> Option<String> {
        self.text(location, "owner").filter(|owner| owner != NEUTRAL)
    }

    /// A written `false` stays.
    fn clear_capital(&mut self, location: JsonNode) {
        if self.tree.get(location, "capital").and_then(|flag| self.tree.boolean(flag)) == Some(true) {
            self.tree.clear(location, "capital");
        }
    }
}
