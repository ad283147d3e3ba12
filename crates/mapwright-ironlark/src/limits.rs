/// An archive earns the limits of one more map for each so many of its bytes.
const ARCHIVE_BYTES_PER_MAP: u64 = 512 << 10;

/// How much a map may ask of the reader. Past any of these, reading stops with an [`Error`](crate::Error).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes of each TOML file. Default: 4 MiB, which is some 70,000 spawn points.
    pub max_manifest_bytes: u64,
    /// Boxes and triangles that are tested against the spawn points. A point takes a few hundred, unless
    /// thousands of surfaces are stacked over it. Default: 100 million.
    pub max_spawn_steps: u64,
    /// The limits on a mod's glTF files together: its level and its archetypes' scenes.
    pub geometry: mapwright_gltf::Limits,
    /// The limit on the digest of each mod of a workshop. Past it, that mod has no digest.
    pub digest: mapwright_fingerprint::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_manifest_bytes: 4 << 20,
            max_spawn_steps: 100_000_000,
            geometry: mapwright_gltf::Limits::default(),
            digest: mapwright_fingerprint::Limits::default(),
        }
    }
}

impl Limits {
    /// The limits of each map in an archive of `bytes` that holds so many `maps`.
    ///
    /// A few packed bytes can come near every limit. So the maps divide evenly the limits of one map, and of one
    /// more for each 512 KiB of the archive. No map gets more than it would alone.
    #[must_use]
    pub fn shared(&self, maps: usize, bytes: u64) -> Self {
        let maps = maps.max(1) as u128;
        let earned = maps.min(u128::from(1 + bytes / ARCHIVE_BYTES_PER_MAP));
        let mut share = self.clone();
        let geometry = &mut share.geometry;
        for limit in [
            &mut share.max_manifest_bytes,
            &mut share.max_spawn_steps,
            &mut geometry.max_file_bytes,
            &mut geometry.max_json_containers,
            &mut geometry.max_json_bytes,
            &mut geometry.max_nodes,
            &mut geometry.max_decoded_bytes,
            &mut geometry.max_triangles,
            &mut geometry.max_placed_triangles,
        ] {
            *limit = (u128::from(*limit) * earned / maps) as u64;
        }
        share
    }
}
