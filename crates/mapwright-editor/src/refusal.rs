use mapwright::Error;

/// Why nothing was done.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(
        "the map was changed by another program or tab, and nothing was saved; look at it, and try again"
    )]
    Stale,
    #[error("{0} has been changed by another program or tab since then, and is not overwritten")]
    Overtaken(String),
    #[error("the game would refuse that, so it was not saved: {0}")]
    WouldBreak(String),
    #[error("nothing was packed: {0}")]
    NotPacked(String),
    #[error(
        "the map cannot be changed here until its files are fixed, with a fix on the left or in a text editor"
    )]
    Broken,
    #[error(
        "this has no manifest, and is only shown; `mapwright new ironlark DIR --from FILE` makes a map of a level"
    )]
    OnlyShown,
    #[error("the editor has been stopped")]
    Closed,
    #[error(transparent)]
    Map(#[from] Error),
}
