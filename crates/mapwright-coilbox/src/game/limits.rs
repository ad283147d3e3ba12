/// Bounds on the work that one game archive may cause.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The bounds for `index.json` and for each `map.json`. `max_errors` holds for all of them together.
    pub manifest: mapwright_manifest::coilbox::Limits,
    /// The bytes of all those files together. 256 MiB by default.
    pub max_total_bytes: u64,
    /// The bytes of `modinfo.lua`. 1 MiB by default.
    pub max_modinfo_bytes: u64,
    /// The nesting of the tables in `modinfo.lua`. 64 by default.
    pub max_depth: usize,
    /// The bytes of one file of a carried map. The default of 256 MiB is Coilbox's own limit, so a larger
    /// file is a finding.
    pub max_file_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            manifest: Default::default(),
            max_total_bytes: 256 << 20,
            max_modinfo_bytes: 1 << 20,
            max_depth: 64,
            max_file_bytes: 256 << 20,
        }
    }
}
