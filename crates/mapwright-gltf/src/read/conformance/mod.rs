//! The rules of glTF that reading a scene does not depend on, and that another loader may.
//!
//! They cost a few passes over the JSON, and none over the geometry.

mod members;
mod schema;
mod walk;

use mapwright_diagnostic::{Finding, Group, Place};

use self::members::Facts;
use self::walk::Walk;
use super::container::Container;
use super::document::Document;
use crate::Scene;
use crate::codes::GLTF_NONCONFORMING;

/// One finding for all that is wrong with a file that has no error, and so needs no word twice.
pub(super) fn check(container: &Container, document: &Document, scene: &Scene) -> Option<Finding> {
    let mark = container.has_mark().then(|| Place::file(container.json.file()));
    let faults = Group::of(mark, |place| finding(place, "the JSON starts with a byte order mark".to_owned()));
    let help = "glTF 2.0 forbids this, so the game's loader may refuse the file: export it again, and if a tool \
                rewrote it after the export, try without that tool";
    Some(Walk::run(container, &Facts::new(document, scene), faults).finish("fault")?.with_help(help))
}

fn finding(place: Place, message: String) -> Finding {
    Finding::new(&GLTF_NONCONFORMING, place, message)
}
