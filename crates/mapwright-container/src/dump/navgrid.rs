use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Dump, Label, Seq, record};
use crate::TagHash;
use crate::navgrid::{FlagOverlay, NavGrid, Rectangle, RegionOverlay};

impl Serialize for Dump<'_, NavGrid<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (grid, tags) = (self.file, self.tag_names());
        let label = |hash: TagHash| (hash.0 != 0).then(|| Label(tags[&hash], hash));
        let groups =
            grid.tag_groups().map(|group| record! { name: label(group.name), tags: group.tags.map(label) });
        let file = record! {
            kind: "navgrid",
            version: grid.version,
            flags: grid.flags,
            min: grid.min,
            max: grid.max,
            cell_size: grid.cell_size,
            width: grid.width,
            height: grid.height,
            tag_groups: Seq(groups),
            cell_flags: Seq(grid.cells().map(|cell| cell.flags)),
            cell_regions: Seq(grid.cells().map(|cell| cell.regions)),
            cell_heights: Seq(grid.cells().map(|cell| cell.height)),
            sample_count: grid.heights.count,
            sample_spacing: grid.heights.spacing,
            samples: Seq(grid.heights.iter()),
        };
        file.serialize(serializer)
    }
}

impl<'a> Dump<'a, NavGrid<'_>> {
    /// Tags have a hash function of their own, so every known name is hashed again.
    fn tag_names(&self) -> BTreeMap<TagHash, Option<&'a str>> {
        let hashes = self.file.tag_groups().flat_map(|group| group.tags.into_iter().chain([group.name]));
        let mut tags: BTreeMap<_, Option<&str>> = hashes.map(|hash| (hash, None)).collect();
        for name in self.names.all() {
            if let Some(known) = tags.get_mut(&TagHash::of(name)) {
                // The least of several, so that the order of the names does not show.
                *known = Some(known.map_or(name, |other| other.min(name)));
            }
        }
        tags
    }
}

impl Serialize for Dump<'_, FlagOverlay<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let file = record! {
            kind: "flagOverlay",
            version: self.file.version,
            closing_byte: self.file.closing_byte,
            rectangles: Seq(self.file.rectangles.iter().map(rectangle)),
        };
        file.serialize(serializer)
    }
}

impl Serialize for Dump<'_, RegionOverlay<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rectangles = Seq(self.file.rectangles.iter().map(rectangle));
        record! { kind: "regionOverlay", version: self.file.version, rectangles: rectangles }
            .serialize(serializer)
    }
}

fn rectangle<T: Serialize>(block: &Rectangle<'_, T>) -> impl Serialize {
    record! { x: block.x, z: block.z, width: block.width, height: block.height, cells: Seq(block.cells()) }
}
