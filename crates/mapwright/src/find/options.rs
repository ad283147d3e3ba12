/// How the maps at a path are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The shortname of a Coilbox game whose `modinfo.lua` computes its own, since that file is never run.
    pub shortname: Option<String>,
    /// How much reading may cost.
    pub limits: Limits,
}

/// The limits of every reader that a path can lead to. Past one, the answer is an [`Error`](crate::Error).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// For a Coilbox map.
    pub coilbox: mapwright_coilbox::Limits,
    /// For a Coilbox game archive.
    pub coilbox_game: mapwright_coilbox::game::Limits,
    /// For an Ironlark map.
    pub ironlark: mapwright_ironlark::Limits,
    /// For a League map or archive.
    pub league: mapwright_league::Limits,
    /// For the content digest.
    pub digest: mapwright_fingerprint::Limits,
}
