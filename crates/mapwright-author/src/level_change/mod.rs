//! Changes to an Ironlark map's spawn points and light. Only the bytes that must change do, so the author's layout stays.
//!
//! ```
//! use mapwright_author::level_change::{self, Change};
//! use mapwright_ironlark::{Limits, read};
//! use mapwright_source::Memory;
//!
//! let map = "[map]\ngltf = 'quay.glb'\nspawn_points = [{ position = [0, 1, 0] }] # the gate\n";
//! let (files, limits) = (Memory::new().with("map.toml", map), Limits::default());
//! let changes = [Change::TurnSpawn { index: 0, yaw: 45.0 }];
//! let changed = level_change::apply(&files, &read(&files, &[], &limits)?, &changes, &limits)?;
//! assert!(changed.files.get("map.toml").unwrap().ends_with(b"[0, 1, 0], yaw = 45.0 }] # the gate\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Lengths are written to the centimetre, a yaw to a tenth of a degree, and a direction to three decimals. Whether a
//! typed position or the light is a good one is for the next check to say.

mod error;
mod kinds;
mod numbers;

use mapwright_core::LimitError;
use mapwright_diagnostic::{Edit, Fix, Text, apply_edits};
use mapwright_ironlark::{Aim, Limits, Reading, is_collider};
use mapwright_manifest::ironlark::codes::MANIFEST_TOML;
use mapwright_manifest::ironlark::{Editor, MapManifest, SpawnPoint, decode};
use mapwright_source::{Memory, Source};

pub use self::error::{Error, Refusal};
pub use self::kinds::Change;
use self::numbers::{DEGREES, DIRECTION, LUX, METRES, all_short, short};
use crate::fix::{self, Applied, Fixed};

const FILE: &str = MapManifest::FILE;
/// Each change reads the whole file again.
const MOST_BYTES_READ: usize = 8 << 20;
const MOST_CHANGES: usize = 256;
const POINTS: &str = "map.spawn_points";

/// Makes `changes` to the map in `source`. Each sees those before it, and if one is refused, none is made. Nothing is
/// written, and the result is empty if no byte changes.
///
/// Only the level and its ground are taken from `reading`, so it may be older than `map.toml`.
pub fn apply(
    source: &dyn Source,
    reading: &Reading,
    changes: &[Change],
    limits: &Limits,
) -> Result<Fixed, Error> {
    let original = source.read(FILE, limits.max_manifest_bytes.min(Editor::LONGEST_FILE as u64))?;
    let text = decode(FILE, &original).value.ok_or(Error::Malformed("is not saved as UTF-8"))?;
    let most = (MOST_BYTES_READ / original.len().max(1)).min(MOST_CHANGES);
    if changes.len() > most {
        return Err(Error::Limit(LimitError::new(most as u64, "changes at once").in_file(FILE)));
    }
    let mut draft = Draft { text: text.as_str().to_owned(), reading, limits };
    for (index, change) in changes.iter().enumerate() {
        draft.make(change).map_err(|stop| match stop {
            Stop::Refused(reason) => Error::Refused { index, reason },
            Stop::Failed(error) => error,
        })?;
    }
    if draft.text == text.as_str() {
        return Ok(Fixed::default());
    }
    let whole = Fix::suggested("change", [Edit::replace(FILE, 0..original.len(), draft.text)]);
    let mut fixed = fix::apply(&Memory::new().with(FILE, &*original), [&whole])?;
    fixed.fixes =
        changes.iter().map(|change| Applied { file: FILE.to_owned(), change: change.to_string() }).collect();
    Ok(fixed)
}

/// Why one change was not made.
enum Stop {
    Refused(Refusal),
    Failed(Error),
}

impl From<Refusal> for Stop {
    fn from(reason: Refusal) -> Self {
        Self::Refused(reason)
    }
}

/// `map.toml` after the changes so far.
struct Draft<'a> {
    text: String,
    reading: &'a Reading,
    limits: &'a Limits,
}

impl Draft<'_> {
    fn make(&mut self, change: &Change) -> Result<(), Stop> {
        let manifest = self.manifest().map_err(Stop::Failed)?;
        let points = &manifest.spawn_points[..];
        match *change {
            Change::AddSpawn { at, below, yaw } => {
                self.check_points(points, None)?;
                let yaw = short(yaw, DEGREES, "the yaw")?;
                let position = self.land(Aim { at, below, points, moved: None })?;
                self.edit(POINTS, |editor, _| editor.push_spawn_point(&SpawnPoint { position, yaw }))
            }
            Change::MoveSpawn { index, to, below } => {
                self.check_points(points, Some(index))?;
                let position = self.land(Aim { at: to, below, points, moved: Some(index) })?;
                self.edit(&format!("{POINTS}[{index}].position"), |editor, path| {
                    editor.set_vector(path, position)
                })
            }
            Change::PlaceSpawn { index, position } => {
                self.check_points(points, Some(index))?;
                let position = all_short(position, METRES, "the position")?;
                self.edit(&format!("{POINTS}[{index}].position"), |editor, path| {
                    editor.set_vector(path, position)
                })
            }
            Change::TurnSpawn { index, yaw } => {
                self.check_points(points, Some(index))?;
                let yaw = short(yaw, DEGREES, "the yaw")?;
                self.edit(&format!("{POINTS}[{index}].yaw"), |editor, path| editor.set_number(path, yaw))
            }
            Change::RemoveSpawn { index } => {
                self.check_points(points, Some(index))?;
                self.edit(POINTS, |editor, _| editor.remove_spawn_point(index))
            }
            Change::SetSun { direction, illuminance, shadows } => {
                self.set_sun(direction, illuminance, shadows)
            }
        }
    }

    fn set_sun(
        &mut self,
        direction: Option<[f64; 3]>,
        lux: Option<f64>,
        shadows: Option<bool>,
    ) -> Result<(), Stop> {
        if let Some(direction) = direction {
            let direction = all_short(direction, DIRECTION, "the sun's direction")?;
            if direction == [0.0; 3] {
                return Err(Refusal::NoDirection.into());
            }
            self.edit("environment.sun_direction", |editor, path| editor.set_vector(path, direction))?;
        }
        if let Some(lux) = lux {
            let lux = short(lux, LUX, "the sun's brightness")?;
            self.edit("environment.sun_illuminance", |editor, path| editor.set_number(path, lux))?;
        }
        shadows.map_or(Ok(()), |flag| {
            self.edit("environment.shadows", |editor, path| editor.set_flag(path, flag))
        })
    }

    fn manifest(&self) -> Result<MapManifest, Error> {
        let text = Text::new(FILE, &self.text);
        let checked = MapManifest::draft(&text);
        if checked.findings.iter().any(|finding| finding.is(&MANIFEST_TOML)) {
            return Err(Error::Malformed("has a syntax error; fix that first"));
        }
        checked.value.map(|draft| draft.manifest).ok_or(Error::Malformed("names no level; fix `gltf` first"))
    }

    /// The reader skips a broken point and takes a misplaced list, and then an index would mean another point.
    fn check_points(&self, points: &[SpawnPoint], index: Option<usize>) -> Result<(), Refusal> {
        let (text, points) = (Text::new(FILE, &self.text), points.len());
        let editor = Editor::new(&text);
        let has = |index: usize| editor.contains(&format!("{POINTS}[{index}]"));
        if has(points) || !points.checked_sub(1).is_none_or(has) {
            return Err(Refusal::BrokenSpawns);
        }
        index.filter(|&index| index >= points).map_or(Ok(()), |index| Err(Refusal::Unknown { index, points }))
    }

    fn land(&self, aim: Aim) -> Result<[f64; 3], Stop> {
        all_short(aim.at, METRES, "the position")?;
        aim.below.map(|cut| short(cut, METRES, "the height of the cut")).transpose()?;
        let found = self.reading.land(&aim, self.limits).map_err(|error| Stop::Failed(error.into()))?;
        let refusal = || match (&self.reading.walk, &self.reading.scene) {
            (Some(_), _) => Refusal::NoGround { is_cut: aim.below.is_some() },
            (None, Some(scene)) if !scene.nodes.iter().any(is_collider) => Refusal::NoColliders,
            (None, _) => Refusal::GroundUnknown,
        };
        Ok(found.ok_or_else(refusal)?)
    }

    fn edit(
        &mut self,
        path: &str,
        edits: impl FnOnce(&Editor, &str) -> Option<Vec<Edit>>,
    ) -> Result<(), Stop> {
        let edits = edits(&Editor::new(&Text::new(FILE, &self.text)), path);
        let edited =
            edits.and_then(|edits| String::from_utf8(apply_edits(self.text.as_bytes(), &edits)?).ok());
        self.text = edited.ok_or_else(|| Refusal::Unwritable(path.to_owned()))?;
        Ok(())
    }
}
