use mapwright_core::LimitError;

/// Bounds on the work that one map may cause. They are ours, not the game's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bounds for `map.json` and for each scenario.
    pub manifest: mapwright_manifest::coilbox::Limits,
    /// The bounds for the province image. Its `max_side` and `max_pixels` hold for the other images too.
    ///
    /// Soft edges vanish here and every map can be drawn, so `max_owner_runs` is 8,000,000 and `max_junctions` 1,600,000.
    pub trace: mapwright_trace::Limits,
    /// The pixels of an image that has to be held whole to be decoded: a JPEG, WebP, GIF or BMP, or a PNG that EXIF
    /// data turns. 150 million by default, which admits 16,384 by 8,192.
    ///
    /// Of a larger picture or heightmap, [`read`](crate::read) makes sure only that it is not cut short, and says so.
    pub max_held_pixels: u64,
    /// The bytes of a model's JSON, or of a JPEG, WebP, GIF or BMP file. 256 MiB by default, the game's own limit in archives.
    pub max_file_bytes: u64,
    /// The bytes of all scenarios and models' JSON together, and of any one PNG. 1 GiB by default.
    pub max_total_bytes: u64,
    /// The bytes of all the uris by which models name side files. 16 MiB by default.
    pub max_uri_bytes: u64,
    /// What the fingerprint repeats: the size in memory of a scenario for each location that plays it, and
    /// two ids for each painted border. 256 MiB by default.
    pub max_repeated_bytes: u64,
    /// The findings of one map. 250,000 by default.
    pub max_findings: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let mut trace = mapwright_trace::Limits::default();
        (trace.max_owner_runs, trace.max_junctions) = (8_000_000, 1_600_000);
        Self {
            manifest: Default::default(),
            trace,
            max_held_pixels: 150_000_000,
            max_file_bytes: 256 << 20,
            max_total_bytes: 1 << 30,
            max_uri_bytes: 16 << 20,
            max_repeated_bytes: 256 << 20,
            max_findings: 250_000,
        }
    }
}

impl Limits {
    /// Whether a report may grow to `count` findings on account of `file`.
    pub(crate) fn admit_findings(&self, count: usize, file: &str) -> Result<(), LimitError> {
        admit(count as u64, self.max_findings as u64, "findings", "max_findings", file)
    }
}

/// Fails if `file` brings an amount of `unit` past `most`, which is the value of the limit called `name`.
pub(crate) fn admit(
    amount: u64,
    most: u64,
    unit: &'static str,
    name: &'static str,
    file: &str,
) -> Result<(), LimitError> {
    if amount <= most { Ok(()) } else { Err(LimitError::new(most, unit).named(name).in_file(file)) }
}
