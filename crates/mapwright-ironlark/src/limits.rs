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
    /// The limits on finding where a player can walk. A level is coarsened to stay within them, and if that fails,
    /// the report names what was not checked.
    pub walk: mapwright_walk::Limits,
    /// The limit on the digest of each mod of a workshop. Past it, that mod has no digest.
    pub digest: mapwright_fingerprint::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_manifest_bytes: 4 << 20,
            max_spawn_steps: 100_000_000,
            geometry: mapwright_gltf::Limits::default(),
            walk: mapwright_walk::Limits::default(),
            digest: mapwright_fingerprint::Limits::default(),
        }
    }
}
