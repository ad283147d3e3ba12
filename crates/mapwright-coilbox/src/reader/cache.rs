//! What one reading keeps of a map's images for the next.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mapwright_fingerprint::Digest;
use mapwright_manifest::coilbox::{Files, Location, Manifest};
use mapwright_source::{Memory, Source};

use super::Heightmap;
use super::images::{Paint, finish};
use super::sizes::Shown;
use crate::image::{Decoder, Runs};
use crate::{Color, Error, Limits};

/// Lets [`read_cached`](crate::read_cached) pass over the images that have not changed. Clones share one store.
///
/// It holds what was learnt of the images that the last readable manifest names, so use one for each map. Of the
/// province image that is its runs of colour and its trace, and of the others no pixels.
#[derive(Clone, Default)]
pub struct Cache(Arc<Store>);

#[derive(Default)]
struct Store {
    provinces: ByName<Provinces>,
    /// The picture and the surround. These and the heightmap come with what they left unchecked.
    pictures: ByName<(Shown, Vec<String>)>,
    heightmaps: ByName<(Heightmap, Vec<String>)>,
}

struct Provinces {
    runs: Runs,
    traced: Mutex<Option<(Listed, Arc<Paint>)>>,
}

/// All that a trace takes from the manifest: the provinces' colours and the background.
type Listed = (Vec<Color>, Option<Color>);

impl Cache {
    pub(super) fn paint(
        &self,
        manifest: &Manifest,
        source: &dyn Source,
        limits: &Limits,
    ) -> Result<Arc<Paint>, Error> {
        let name = &manifest.files.provinces;
        let image = self.0.provinces.get(source, name, limits, |source| {
            Ok(Provinces { runs: Runs::read(source, name, limits)?, traced: Mutex::default() })
        })?;
        let listed = (manifest.locations.iter().filter_map(Location::color).collect(), manifest.background);
        if let Some((_, paint)) = lock(&image.traced).as_ref().filter(|(known, _)| *known == listed) {
            return Ok(Arc::clone(paint));
        }
        let paint = Arc::new(Paint::new(&image.runs, manifest, limits)?);
        *lock(&image.traced) = Some((listed, Arc::clone(&paint)));
        Ok(paint)
    }

    pub(super) fn picture(
        &self,
        source: &dyn Source,
        name: &str,
        limits: &Limits,
        unchecked: &mut Vec<String>,
    ) -> Result<Shown, Error> {
        self.0.pictures.get_with_notes(source, name, limits, unchecked, |source, notes| {
            finish(Decoder::open(source, name, limits)?, name, notes)
        })
    }

    pub(super) fn heightmap(
        &self,
        source: &dyn Source,
        name: &str,
        limits: &Limits,
        unchecked: &mut Vec<String>,
    ) -> Result<Heightmap, Error> {
        self.0.heightmaps.get_with_notes(source, name, limits, unchecked, |source, notes| {
            Heightmap::read(source, name, limits, notes)
        })
    }

    /// Goes by the names, since a reading with an error skips the surround and the next may well want it.
    pub(super) fn keep_only(&self, files: &Files, source: &dyn Source) {
        let wide = files.surround.iter().flat_map(|wide| [&wide.picture, &wide.heightmap]);
        self.0.provinces.keep_only([&files.provinces], source);
        self.0.pictures.keep_only(wide.chain([&files.picture]), source);
        self.0.heightmaps.keep_only(&files.heightmap, source);
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}

/// What came of decoding each file. No lock is held over a decoder or the tracer, which may wait for other threads.
struct ByName<T>(Mutex<HashMap<String, Arc<Decoded<T>>>>);

struct Decoded<T> {
    digest: Digest,
    limits: Limits,
    /// Or else why the image does not open.
    outcome: Result<Arc<T>, String>,
}

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> ByName<T> {
    /// What `decode` makes of the file as it is now.
    fn get(
        &self,
        source: &dyn Source,
        name: &str,
        limits: &Limits,
        decode: impl FnOnce(&dyn Source) -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let mut hashing = mapwright_fingerprint::Limits::default();
        hashing.max_bytes = limits.max_total_bytes;
        let known = lock(&self.0).get(name).cloned();
        if let Some(known) = known.filter(|known| known.limits == *limits)
            && Digest::of_file(source, name, &hashing).is_ok_and(|digest| digest == known.digest)
        {
            return known.outcome.clone().map_err(|reason| Error::unreadable(name, reason));
        }
        lock(&self.0).remove(name);

        // One copy is hashed and decoded, since a program may be saving the file right now.
        let Ok(bytes) = source.read(name, limits.max_total_bytes) else {
            // The decoder words the failure as a plain reading does, or stops short of it.
            return decode(source).map(Arc::new);
        };
        let digest = Digest::of_files([(name, &*bytes)]);
        let outcome = match decode(&Memory::new().with(name, bytes)) {
            Ok(image) => Ok(Arc::new(image)),
            Err(Error::UnreadableImage { reason, .. }) => Err(reason),
            Err(error) => return Err(error),
        };
        let decoded = Decoded { digest, limits: limits.clone(), outcome: outcome.clone() };
        lock(&self.0).insert(name.to_owned(), Arc::new(decoded));
        outcome.map_err(|reason| Error::unreadable(name, reason))
    }

    fn keep_only<'a>(&self, names: impl IntoIterator<Item = &'a String>, source: &dyn Source) {
        let names: Vec<_> = names.into_iter().filter(|name| source.contains(name)).collect();
        lock(&self.0).retain(|name, _| names.contains(&name));
    }
}

impl<T: Clone> ByName<(T, Vec<String>)> {
    /// What the decoder left `unchecked` is told again at each reading.
    fn get_with_notes(
        &self,
        source: &dyn Source,
        name: &str,
        limits: &Limits,
        unchecked: &mut Vec<String>,
        decode: impl FnOnce(&dyn Source, &mut Vec<String>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (image, notes) = &*self.get(source, name, limits, |source| {
            let mut notes = Vec::new();
            Ok((decode(source, &mut notes)?, notes))
        })?;
        unchecked.extend_from_slice(notes);
        Ok(image.clone())
    }
}

/// Values are only ever replaced whole, so a panic on another thread leaves none half made.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
