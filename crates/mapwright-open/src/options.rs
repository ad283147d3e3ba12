use crate::Inputs;

/// How maps are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The shortname of a Coilbox game whose `modinfo.lua` computes its own, since that file is never run.
    pub shortname: Option<String>,
    /// The games and dependencies in which a Coilbox map's `game` models are looked for. Without any, they are not.
    #[cfg(feature = "coilbox")]
    pub games: Vec<mapwright_coilbox::game::Game>,
    /// The install over which League's mods are read. Without one, each is read by its own files.
    #[cfg(feature = "league")]
    pub league_game: Option<mapwright_league::Game>,
    /// The body that walks an Ironlark level.
    #[cfg(feature = "ironlark")]
    pub body: mapwright_ironlark::walk::Body,
    /// How much the work may cost.
    pub limits: Limits,
    /// The files on disk that have been read with these options or a clone of them.
    pub inputs: Inputs,
    #[cfg(feature = "coilbox")]
    pub(crate) coilbox_cache: Option<mapwright_coilbox::Cache>,
    #[cfg(feature = "ironlark")]
    pub(crate) ironlark_cache: Option<mapwright_ironlark::Cache>,
}

impl Options {
    /// For reading one map again and again. These options and their clones keep what was made of its images or
    /// its colliders, and use it for as long as those stay the same.
    #[must_use]
    pub fn with_cache(self) -> Self {
        Self {
            #[cfg(feature = "coilbox")]
            coilbox_cache: Some(Default::default()),
            #[cfg(feature = "ironlark")]
            ironlark_cache: Some(Default::default()),
            ..self
        }
    }
}

#[cfg(feature = "ironlark")]
impl Options {
    pub(crate) fn ironlark(&self) -> mapwright_ironlark::Options {
        self.body.into()
    }
}

#[cfg(feature = "league")]
impl Options {
    pub(crate) fn league(&self) -> mapwright_league::OpenOptions<'_> {
        mapwright_league::OpenOptions::new(&self.limits.league).over(self.league_game.as_ref())
    }
}

/// The limits of every reader and tool. Past one, the answer is [`Error::Limit`](crate::Error::Limit).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of an archive that has to be copied into memory, as one on disk never has. 1 GiB by default.
    pub max_archive_bytes: u64,
    /// For a Coilbox map.
    #[cfg(feature = "coilbox")]
    pub coilbox: mapwright_coilbox::Limits,
    /// For a Coilbox game archive.
    #[cfg(feature = "coilbox")]
    pub coilbox_game: mapwright_coilbox::game::Limits,
    /// For an Ironlark map.
    #[cfg(feature = "ironlark")]
    pub ironlark: mapwright_ironlark::Limits,
    /// For a League map or archive.
    #[cfg(feature = "league")]
    pub league: mapwright_league::Limits,
    /// For the content digest.
    pub digest: mapwright_fingerprint::Limits,
    /// For comparing two maps.
    #[cfg(all(feature = "author", any(feature = "coilbox", feature = "ironlark", feature = "league")))]
    pub diff: mapwright_author::diff::Limits,
    /// For converting a map.
    #[cfg(all(feature = "author", feature = "render", any(feature = "coilbox", feature = "league")))]
    pub convert: mapwright_author::convert::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_archive_bytes: 1 << 30,
            #[cfg(feature = "coilbox")]
            coilbox: Default::default(),
            #[cfg(feature = "coilbox")]
            coilbox_game: Default::default(),
            #[cfg(feature = "ironlark")]
            ironlark: Default::default(),
            #[cfg(feature = "league")]
            league: Default::default(),
            digest: Default::default(),
            #[cfg(all(
                feature = "author",
                any(feature = "coilbox", feature = "ironlark", feature = "league")
            ))]
            diff: Default::default(),
            #[cfg(all(
                feature = "author",
                feature = "render",
                any(feature = "coilbox", feature = "league")
            ))]
            convert: Default::default(),
        }
    }
}
