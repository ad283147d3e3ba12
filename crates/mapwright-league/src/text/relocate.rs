//! From offsets in the compiled bin to lines and columns of its text.

use std::ops::Range;

use mapwright_bintext::Node;
use mapwright_diagnostic::{Finding, Place, Position};

use super::edits::{between_quotes, head};
use super::{Text, fixes, materials};
use crate::check::outdated::AS_TEXT;
use crate::model::class;
use crate::{Map, PathHash, codes};

impl Text {
    /// Gives a finding about the compiled bin its places and fixes in the text. Any other is left as it is.
    pub(crate) fn relocate(&self, mut finding: Finding, map: &Map) -> Finding {
        let document = self.outline.document();
        if finding.place.file == document.name() && finding.place.span().is_some() {
            return finding;
        }
        // These were worked out on the compiled bytes.
        finding.fixes.retain(|fix| fix.edits.iter().all(|edit| edit.file != document.name()));
        let fix = fixes::for_finding(self, &finding);
        let is_of_link = finding.is(&codes::CHUNK_UNRESOLVED) || finding.is(&codes::CONTROLLER_UNRESOLVED);
        if let Some(fix) = fix.as_ref().filter(|_| is_of_link) {
            // Only the text shows what was nearly written.
            finding.help = format!("if it is a typo, {}; otherwise {}", fix.title, finding.help);
        }
        finding.fixes.splice(..0, fix);
        if finding.place.file == document.name() {
            finding.help = finding.help.trim_end_matches(AS_TEXT).to_owned();
        }

        let whole = || {
            if finding.is(&codes::PAIR_MISSING) {
                self.in_container("mapPath")
            } else {
                self.outline.entries()
            }
        };
        let whole = (finding.place == Place::file(document.name())).then(whole);
        let places = finding.related.iter_mut().map(|related| &mut related.place).chain([&mut finding.place]);
        for place in places.filter(|place| place.file == document.name() && place.span().is_none()) {
            let range = self.node_at(place).map(head).or(whole.clone());
            *place = document.place(range.unwrap_or_else(|| self.outline.entries()));
        }
        self.take_from_geometry(finding, map)
    }

    /// The path that is written at a place, where the bin has only its hash.
    pub(crate) fn path_at(&self, place: &Place, hash: PathHash) -> Option<String> {
        let inside = between_quotes(self.node_at(place)?.text())?;
        Some(inside.replace(r"\\", r"\")).filter(|path| PathHash::of(path) == hash)
    }

    /// The value at an offset of this text's bin.
    pub(super) fn node_at(&self, place: &Place) -> Option<Node<'_>> {
        match place.position {
            Position::Offset(offset) if place.file == self.outline.document().name() => {
                self.outline.at(offset)
            }
            _ => None,
        }
    }

    /// Moves a finding that a mesh shows, but that is resolved in the bin, to the text.
    fn take_from_geometry(&self, mut finding: Finding, map: &Map) -> Finding {
        let is_of_mesh =
            finding.get("mesh").is_some() && matches!(finding.place.position, Position::Offset(_));
        let range = match finding.code {
            _ if !is_of_mesh || !self.is_of_pair() => return finding,
            _ if finding.is(&codes::MATERIAL_MISSING) => materials::trace(&self.outline, &mut finding, map),
            _ if finding.is(&codes::REGION_UNRESOLVED) => Some(self.in_container("chunks")),
            _ if finding.is(&codes::CONTROLLER_UNRESOLVED) => None,
            _ => return finding,
        };
        let place = self.outline.document().place(range.unwrap_or_else(|| self.outline.entries()));
        let in_geometry = std::mem::replace(&mut finding.place, place);
        let mut finding = finding.with_related(in_geometry, "the mesh that needs it");
        finding.related.rotate_right(1);
        finding
    }

    /// Whether it is a map's own bin, rather than one that it links or one of skins.
    fn is_of_pair(&self) -> bool {
        self.container().is_some()
            || self.outline.document().name().to_ascii_lowercase().contains(".materials.")
    }

    fn container(&self) -> Option<Node<'_>> {
        self.outline.objects().find(|object| object.class() == Some(class::CONTAINER))
    }

    /// A field of the container, or the nearest thing to it that the text has.
    fn in_container(&self, field: &str) -> Range<usize> {
        let node = self.container().map(|container| container.field(field).unwrap_or(container));
        node.map_or_else(|| self.outline.entries(), head)
    }
}
