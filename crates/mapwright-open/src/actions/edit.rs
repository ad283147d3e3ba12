//! What a front end needs to edit a map without knowing its format.

use mapwright_author::fix::Fixed;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Content, Error, Limits, Opened};

/// More files than this are not offered in a form.
const MOST_FILES: usize = 2_000;

impl Opened {
    /// Makes a JSON list of changes: those of [`author::change`](crate::author::change) for Coilbox, and of
    /// [`author::level_change`](crate::author::level_change) for Ironlark. Nothing is written.
    pub fn edit(&self, changes: &Value, limits: &Limits) -> Result<Fixed, Error> {
        fn parse<'a, T: Deserialize<'a>>(changes: &'a Value) -> Result<Vec<T>, Error> {
            Vec::deserialize(changes).map_err(|cause| Error::InvalidChange(cause.to_string()))
        }
        let unsupported = Err(Error::Unsupported("only a Coilbox or an Ironlark map can be changed"));
        match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(_) => self.change(&parse(changes)?, limits),
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => unsupported,
            Content::RefusedZip(_) => unsupported,
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) => Ok(mapwright_author::level_change::apply(
                self.source(),
                reading,
                &parse(changes)?,
                &limits.ironlark,
            )?),
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(_) => unsupported,
            #[cfg(feature = "league")]
            Content::League(_) => unsupported,
        }
    }

    /// The values that forms show, with the `format`. Its other keys differ by format, and may change in any release.
    pub fn form_values(&self) -> Value {
        let mut values = match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => reading.layout().map_or(json!({}), |layout| {
                let locations = layout.locations().map(|(index, location)| {
                    json!([location.id, layout.position(index).map(|pos| [pos.x, pos.y])])
                });
                let files = self.source().names().iter().filter(|name| !name.starts_with('.'));
                json!({
                    "schema": mapwright_manifest::coilbox::SCHEMA,
                    "manifest": layout.document().text().trim_start_matches('\u{feff}'),
                    "locations": Value::from_iter(locations),
                    "files": Value::from_iter(files.take(MOST_FILES).cloned()),
                })
            }),
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => json!({}),
            Content::RefusedZip(_) => json!({}),
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) | Content::IronlarkGeometry(reading) => {
                let heights =
                    reading.walk.iter().flat_map(|walk| walk.ground.patches()).map(|(patch, _)| patch.height);
                let (low, high) =
                    heights.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
                let bounds = || reading.scene.as_ref().and_then(|scene| scene.bounds(&scene.nodes));
                let room = reading.walk.as_ref().map_or(0.0, |walk| 2.0 * walk.ground.body().height);
                let heights = (low <= high).then_some([low, high + room]);
                json!({
                    "spawns": reading.spawn_points,
                    "sun": reading.environment,
                    "heights": heights.or_else(|| bounds().map(|bounds| [bounds.min[1], bounds.max[1]])),
                })
            }
            #[cfg(feature = "league")]
            Content::League(_) => json!({}),
        };
        values["format"] = json!(self.format());
        values
    }

    /// The fingerprint of a Coilbox map that the game accepts.
    pub fn fingerprint(&self) -> Option<String> {
        #[cfg(feature = "coilbox")]
        if let Content::Coilbox(reading) = self.content() {
            return reading.map.as_ref().map(|map| map.fingerprint().to_string());
        }
        None
    }

    /// What a game that was saved on this version would lose on a `new` one, one phrase each. Unlike
    /// [`diff`](Self::diff) it reads no file, and takes maps with errors. Only Coilbox saves games.
    pub fn losses(&self, new: &Self) -> Vec<String> {
        #[cfg(feature = "coilbox")]
        if let [Some(old), Some(new)] = [self, new].map(|map| map.as_coilbox().ok()?.layout()) {
            return mapwright_author::diff::save_losses(old, new);
        }
        Vec::new()
    }
}
