//! Crossings for what is cut off, and blocked borders that block nothing.

use std::collections::{BTreeSet, HashSet};

use mapwright_manifest::coilbox::{LocationIndex, Manifest};
use mapwright_trace::Trace;

use super::{Options, Synced};
use crate::change::{Change, Link};
use crate::new::crossings;

/// `manifest` lists the colours of `trace`.
pub(super) fn changes(
    manifest: &Manifest,
    trace: &Trace,
    options: &Options,
    synced: &mut Synced,
) -> Vec<Change> {
    let ordered = |&[a, b]: &[LocationIndex; 2]| [a.0.min(b.0), a.0.max(b.0)];
    let ids = |ends: [usize; 2]| ends.map(|end| manifest.locations[end].id.clone());
    let borders: HashSet<_> =
        trace.borders().iter().map(|border| border.provinces.map(usize::from)).collect();
    let mut blocked: BTreeSet<[usize; 2]> = manifest.blocked_borders.iter().map(ordered).collect();
    if options.remove && trace.unlisted().is_empty() {
        synced.unblocked = blocked.extract_if(.., |ends| !borders.contains(ends)).map(ids).collect();
    }

    let listed = manifest.crossings.iter().chain(&manifest.roads).map(ordered);
    let joined = borders.iter().copied().filter(|ends| !blocked.contains(ends)).chain(listed);
    let new = crossings::missing(trace, manifest.locations.len(), joined, |ends| !blocked.contains(&ends));
    // Unlisted paint counts as water, and a mistyped link as none. Either may ask for a crossing that is not needed.
    if trace.unlisted().is_empty() && manifest.unresolved_links.is_empty() {
        synced.crossings = new.into_iter().map(|ends| ids(ends.map(usize::from))).collect();
    } else if !new.is_empty() {
        let note = "what is cut off is joined only once all paint is listed and all links name locations";
        synced.notes.push(note.to_owned());
    }

    let unblock = synced.unblocked.iter().map(|ends| Change::Unblock { ends: ends.clone() });
    unblock
        .chain(synced.crossings.iter().map(|ends| Change::Link { kind: Link::Crossing, ends: ends.clone() }))
        .collect()
}
