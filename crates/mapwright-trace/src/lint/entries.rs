//! Listed colours that get no pixel.

use std::collections::HashMap;

use mapwright_diagnostic::{Finding, Place};

use super::{Linter, finish};
use crate::{Color, ProvinceId, codes};

impl Linter<'_> {
    pub(super) fn not_painted(&self) -> Option<Finding> {
        let unpainted = self.without_pixels().filter(|&(id, holder)| id == holder);
        let group = self.group(unpainted, |(id, _)| {
            let is_background = Some(self.color(id)) == self.trace.background();
            let what =
                if is_background { "has the colour of the background" } else { "is listed but not painted" };
            self.case(
                &codes::LISTED_NOT_PAINTED,
                self.listed_at(id, id),
                id,
                format!("{} {what}", self.name(id)),
            )
        });
        let help =
            "paint it in exactly its colour, which must not be the background, or take it off the list";
        finish(group, "entry", help)
    }

    pub(super) fn listed_twice(&self) -> Option<Finding> {
        let group = self.group(self.without_pixels().filter(|&(id, holder)| id != holder), |(id, holder)| {
            let message =
                format!("{} is left out, as {} has the same colour", self.name(id), self.name(holder));
            self.case(&codes::LISTED_TWICE, self.listed_at(id, holder), id, message)
        });
        finish(group, "entry", "give each entry a colour of its own, and repaint its province")
    }

    /// Each entry without pixels, and the last entry of its colour, which gets them.
    fn without_pixels(&self) -> impl Iterator<Item = (ProvinceId, ProvinceId)> {
        let unpainted = self.ids().filter(|&id| self.trace.province(id).is_none());
        let mut holders: HashMap<Color, ProvinceId> =
            unpainted.clone().map(|id| (self.color(id), id)).collect();
        for id in self.ids() {
            holders.entry(self.color(id)).and_modify(|holder| *holder = id);
        }
        unpainted.map(move |id| (id, holders[&self.color(id)]))
    }

    /// An entry's line, or without a table the paint of its colour.
    fn listed_at(&self, id: ProvinceId, holder: ProvinceId) -> Place {
        let painted = || Some(self.at(self.trace.province(holder)?.anchor));
        self.table.place(id).or_else(painted).unwrap_or_else(|| Place::file(self.file))
    }
}
