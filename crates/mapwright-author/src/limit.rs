/// Implements `From<inner::Error>` for the `Error` in scope, so that a passed limit becomes `Error::Limit` and
/// anything else the variant that is named.
macro_rules! from_lifting_limit {
    ($inner:ident => $variant:ident) => {
        impl From<$inner::Error> for Error {
            fn from(error: $inner::Error) -> Self {
                match error {
                    $inner::Error::Limit(limit) => Self::Limit(limit),
                    other => Self::$variant(other),
                }
            }
        }
    };
}

pub(crate) use from_lifting_limit;
