//! The ground of the last level, for the next reading of it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mapwright_walk::{Error, Ground, Limits, Mesh};

use crate::{Body, Scene, is_collider, walk_meshes};

/// Keeps the walkable ground from one [`read_cached`](crate::read_cached) to the next. Finding it is most of the work
/// on a large level.
///
/// It holds one level, with its scene, and its clones share that.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    last: Arc<Mutex<Option<Arc<Found>>>>,
}

/// Ground, with all that it depends on. It knows its own body.
#[derive(Debug)]
struct Found {
    scene: Scene,
    limits: Limits,
    ground: Ground,
}

impl Cache {
    /// What [`Ground::new`] gives for `solid`, the colliders of `scene`.
    pub(crate) fn ground(
        &self,
        scene: &Scene,
        solid: &[Mesh],
        body: &Body,
        limits: &Limits,
    ) -> Result<Ground, Error> {
        let last = self.last().clone();
        let fits = |found: &Arc<Found>| {
            found.ground.body() == body
                && found.limits == *limits
                && walk_meshes(&found.scene, is_collider).0 == solid
        };
        if let Some(found) = last.filter(fits) {
            return Ok(found.ground.clone());
        }
        // The old ground goes first, so that its memory is free for the search.
        *self.last() = None;
        let ground = Ground::new(solid, body, limits)?;
        let found = Found { scene: scene.clone(), limits: limits.clone(), ground: ground.clone() };
        *self.last() = Some(Arc::new(found));
        Ok(ground)
    }

    fn last(&self) -> MutexGuard<'_, Option<Arc<Found>>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_share_what_was_found() {
        let (cache, body, limits) = (Cache::default(), Body::default(), Limits::default());
        let stored = |cache: Cache| {
            cache.ground(&Scene::default(), &[], &body, &limits).unwrap();
            cache.last().clone().unwrap()
        };
        let first = std::thread::scope(|scope| scope.spawn(|| stored(cache.clone())).join().unwrap());
        assert!(Arc::ptr_eq(&first, &stored(cache)));
    }
}
