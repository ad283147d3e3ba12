//! Changes to a Coilbox manifest. Only the bytes that must change do, so the author's layout stays.
//!
//! ```
//! use mapwright_author::change::{self, Change, Target};
//! use mapwright_author::new;
//!
//! let files = new::coilbox(&new::Options::new("Salt Marsh"))?.files;
//! let changes = [
//!     Change::set(Target::Map, &["game", "shortname"], "TIDES"),
//!     serde_json::from_str(r#"{ "op": "changeId", "target": { "faction": "red" }, "id": "ember" }"#)?,
//! ];
//! let changed = change::apply(&files, &changes, &Default::default())?;
//! assert!(str::from_utf8(changed.files.get("map.json").unwrap())?.contains(r#""owner": "ember""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The manifest need only be a JSON object, so a change can fix a broken map. Ids stay unique and references follow
//! them. Whether the game accepts a value is for the next check to say.

mod create;
mod display;
mod editor;
mod entries;
mod error;
mod ids;
mod keys;
mod kinds;
mod links;
mod owners;
mod rename;
mod slug;

use mapwright_coilbox::{Limits, MANIFEST};
use mapwright_diagnostic::{Edit, Fix};
use mapwright_manifest::coilbox::JsonTree;
use mapwright_source::{Memory, Source};

use self::editor::Editor;
pub use self::error::{Error, Refusal};
pub use self::kinds::{Change, Link, List, Target};
pub use self::rename::{Renamed, rename};
pub(crate) use self::slug::{Numbers, slug};
use crate::fix::{self, Applied, Fixed};

/// The edits that make `changes` to the bytes of a `map.json`. Each change sees those before it. If one is refused,
/// none is made.
pub fn edits(manifest: &[u8], changes: &[Change]) -> Result<Vec<Edit>, Error> {
    let mut editor = Editor::new(parse(manifest)?);
    for (index, change) in changes.iter().enumerate() {
        editor.make(change).map_err(|reason| Error::Refused { index, reason })?;
    }
    Ok(editor.tree.edits(MANIFEST))
}

/// Makes `changes` to the map in `source`. Nothing is written, and the result has no file if no byte changes.
pub fn apply(source: &dyn Source, changes: &[Change], limits: &Limits) -> Result<Fixed, Error> {
    apply_to(&read(source, limits)?, changes)
}

/// For changes that were worked out from these very bytes. The file may have been saved again since.
pub(crate) fn apply_to(manifest: &[u8], changes: &[Change]) -> Result<Fixed, Error> {
    let edits = edits(manifest, changes)?;
    if edits.is_empty() {
        return Ok(Fixed::default());
    }
    let mut fixed = fix::apply(&Memory::new().with(MANIFEST, manifest), [&Fix::suggested("change", edits)])?;
    fixed.fixes = changes
        .iter()
        .map(|change| Applied { file: MANIFEST.to_owned(), change: change.to_string() })
        .collect();
    Ok(fixed)
}

pub(crate) fn read(source: &dyn Source, limits: &Limits) -> Result<Vec<u8>, Error> {
    Ok(source.read(MANIFEST, limits.manifest.max_bytes as u64)?.into_owned())
}

fn parse(manifest: &[u8]) -> Result<JsonTree<'_>, Error> {
    let text = str::from_utf8(manifest).map_err(|_| Error::Malformed("is not saved as UTF-8".to_owned()))?;
    let tree = JsonTree::parse(text).map_err(|error| Error::Malformed(format!("is not JSON ({error})")))?;
    if tree.is_object(tree.root()) {
        Ok(tree)
    } else {
        Err(Error::Malformed("is not a JSON object".to_owned()))
    }
}
