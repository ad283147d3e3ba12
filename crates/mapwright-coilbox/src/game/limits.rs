use mapwright_diagnostic::Place;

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

/// Why a game archive could not be checked. It is never the game's verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The archive or one of its files could not be read.
    #[error(transparent)]
    Source(#[from] mapwright_source::Error),
    /// A JSON file is past [`Limits::manifest`], or holds text that Rust cannot.
    #[error(transparent)]
    Manifest(#[from] mapwright_manifest::coilbox::Error),
    /// The archive is past one of the other [`Limits`].
    #[error("\"{file}\" takes the game past the limit {limit}, which is {value}")]
    Limit {
        /// The file at which the limit was passed.
        file: String,
        /// The field of [`Limits`].
        limit: &'static str,
        /// That field's value.
        value: u64,
    },
    /// Only running `modinfo.lua` would tell the game's shortname, and none was given.
    #[error(
        "the shortname depends on Lua code at {0}, and modinfo.lua is read as data and never run: give the \
         game's shortname yourself"
    )]
    Computed(Place),
    /// The path is not a folder, and its name ends in neither `.sdz` nor `.sd7`.
    #[error("\"{0}\" is not a .sdd folder, a .sdz or a .sd7, which are the game archives that can be read")]
    UnknownKind(String),
}
