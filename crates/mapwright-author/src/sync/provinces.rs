//! The changes to the list of provinces.

use std::collections::{HashMap, HashSet};

use mapwright_manifest::coilbox::{Json, default_id};

use super::repaint::Repaint;
use super::{Options, Province, Recolored, Synced, colors};
use crate::change::{Change, List, Target};
use crate::new::names;

/// Recolours and adds. `followed` has each recoloured province with its new colour, as the trace counts them.
pub(super) fn changes(repaint: &Repaint<'_>, followed: &[[usize; 2]], synced: &mut Synced) -> Vec<Change> {
    let (manifest, trace, mut changes) = (repaint.manifest, &repaint.trace, Vec::new());
    let now: HashMap<usize, usize> = followed.iter().map(|&[gone, new]| (gone, new)).collect();
    for (index, (location, from)) in manifest.locations.iter().zip(colors(manifest)).enumerate() {
        let index = now.get(&index).copied().unwrap_or(index);
        let province = || Province::new(location, trace.colors()[index]);
        if trace.provinces()[index].is_none() {
            synced.gone.push(province());
        } else if trace.colors()[index] != from {
            let color = trace.colors()[index].to_string();
            changes.push(Change::set(Target::Location(location.id.clone()), &["color"], color.as_str()));
            synced.recolored.push(Recolored { province: province(), from });
        }
    }

    // A link that names no location must not come to mean a new province.
    let dangling = manifest.unresolved_links.iter().flat_map(|link| link.ids.clone());
    let used =
        manifest.locations.iter().flat_map(|location| [location.id.clone(), default_id(&location.name)]);
    let used: HashSet<String> = used.chain(dangling).collect();
    let names =
        names::placeholders().map(|name| (default_id(&name), name)).filter(|(id, _)| !used.contains(id));
    let taken: HashSet<usize> = now.into_values().collect();
    for (new, (id, name)) in repaint.new_colors().filter(|new| !taken.contains(new)).zip(names) {
        let color = trace.colors()[new];
        let entry = [("color", &color.to_string()), ("name", &name), ("id", &id)]
            .map(|(key, text)| (key, text.as_str().into()));
        changes.push(Change::Add { list: List::Provinces, entry: Json::from_iter(entry) });
        synced.added.push(Province { id, name, color });
    }
    changes
}

/// Removes what is gone, if the author asks for that.
pub(super) fn removals(synced: &mut Synced, options: &Options) -> Vec<Change> {
    if options.remove {
        synced.removed = std::mem::take(&mut synced.gone);
    }
    synced
        .removed
        .iter()
        .map(|province| Change::Remove { target: Target::Location(province.id.clone()) })
        .collect()
}
