/// Bounds on the work that one map may cause. They are ours, not the game's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The bounds for `map.json` and for each scenario.
    pub manifest: mapwright_manifest::coilbox::Limits,
    /// The bounds for the province image. Its `max_side` and `max_pixels` hold for the other images too.
    pub trace: mapwright_trace::Limits,
    /// The pixels of a JPEG, WebP or BMP that is decoded, since those are held whole. 33,554,432 by default.
    ///
    /// Of a larger picture or heightmap, [`read`](crate::read) looks at the header only, and says so.
    pub max_held_pixels: u64,
    /// The bytes of a `.gltf`, JPEG, WebP or BMP file. 256 MiB by default, the game's own limit in archives.
    pub max_file_bytes: u64,
    /// The bytes of all scenario and `.gltf` files together, and of any one PNG. 1 GiB by default.
    pub max_total_bytes: u64,
    /// The size in memory of the rebuilt scenarios, counted once for each location that plays one.
    /// 256 MiB by default.
    pub max_scenario_bytes: u64,
    /// The unlisted patches of one map, and the missing side files of its models. 250,000 each by default.
    pub max_errors: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            manifest: Default::default(),
            trace: Default::default(),
            max_held_pixels: 1 << 25,
            max_file_bytes: 256 << 20,
            max_total_bytes: 1 << 30,
            max_scenario_bytes: 256 << 20,
            max_errors: 250_000,
        }
    }
}
