use mapwright_core::LimitError;

/// Why the ground could not be found.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No body has such a shape.
    #[error("the body's {part} is {value}, and must be {allowed}")]
    Body {
        /// The field of [`Body`](crate::Body).
        part: &'static str,
        /// Its value.
        value: f64,
        /// The values that it may have, in words.
        allowed: &'static str,
    },
    /// Even the coarsest grid goes past one of the [`Limits`](crate::Limits).
    #[error(transparent)]
    Limit(#[from] LimitError),
}
