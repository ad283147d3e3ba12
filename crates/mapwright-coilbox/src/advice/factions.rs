//! Factions that players cannot tell apart.

use std::collections::HashMap;

use mapwright_diagnostic::{Finding, Group, Value, quote};
use mapwright_manifest::coilbox::{Entry, FactionIndex};

use crate::{Layout, codes};

pub(crate) fn on_factions(layout: &Layout) -> Option<Finding> {
    let (factions, mut first_with) = (&layout.manifest().factions, HashMap::new());
    let pairs = factions
        .iter()
        .enumerate()
        .map(|(index, faction)| (*first_with.entry(faction.color).or_insert(index), index));
    let repeats: Vec<_> = pairs.filter(|(first, index)| first != index).collect();
    let tell = |&(first, index): &(usize, usize)| {
        let [earlier, later] = [first, index].map(|index| quote(&factions[index].name));
        let message =
            format!("the factions {earlier} and {later} both have the colour {}", factions[index].color);
        let place = layout.document().place(Entry::Faction(FactionIndex(index)), "color");
        Finding::new(&codes::FACTION_COLOR_REPEATED, place, message)
    };
    let finding = Group::of(&repeats, tell).finish("faction")?;
    let ids: Value = repeats.iter().map(|&(_, index)| &factions[index].id).collect();
    Some(finding.with_help("give each faction a colour of its own").with_data("factions", ids))
}
