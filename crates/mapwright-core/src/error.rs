use std::error::Error;
use std::{fmt, iter};

/// Going on would pass one of the caller's limits. The input itself may be valid.
///
/// Every crate's error holds this in a variant `Limit`, however deep the reader that met the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LimitError {
    /// The limit's value.
    pub value: u64,
    /// What it counts, in the plural.
    pub unit: &'static str,
    /// The field of the reader's `Limits` or options that sets it, if one does.
    pub name: Option<&'static str>,
    /// The file, folder or archive at which it was passed, if the reader knows its name.
    pub file: Option<String>,
}

impl LimitError {
    /// A limit of `value` times `unit` was passed.
    pub fn new(value: u64, unit: &'static str) -> Self {
        Self { value, unit, name: None, file: None }
    }

    /// Names the field that sets the limit.
    #[must_use]
    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Names the file, unless a reader further down has named it already.
    #[must_use]
    pub fn in_file(self, file: impl Into<String>) -> Self {
        Self { file: self.file.or_else(|| Some(file.into())), ..self }
    }
}

impl fmt::Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "\"{file}\"")?,
            None => f.write_str("the input")?,
        }
        write!(f, " exceeds the limit of {} {}", self.value, self.unit)?;
        self.name.map_or(Ok(()), |name| write!(f, " ({name})"))
    }
}

impl Error for LimitError {}

/// Implements `From` for an inner error: its variant `Limit` stays `Limit`, and all others go into the variant given.
///
/// ```
/// use mapwright_core::{LimitError, wrap_error};
///
/// enum Reading { Limit(LimitError), Closed }
/// enum Checking { Limit(LimitError), Read(Reading) }
/// wrap_error!(Checking::Read, Reading);
///
/// assert!(matches!(Reading::Limit(LimitError::new(8, "bytes")).into(), Checking::Limit(_)));
/// assert!(matches!(Reading::Closed.into(), Checking::Read(_)));
/// ```
#[macro_export]
macro_rules! wrap_error {
    ($outer:ident::$variant:ident, $($inner:ident)::+) => {
        impl From<$($inner)::+> for $outer {
            fn from(error: $($inner)::+) -> Self {
                match error {
                    $($inner)::+::Limit(limit) => Self::Limit(limit),
                    other => Self::$variant(other),
                }
            }
        }
    };
}

/// The error's message, followed by that of each [`source`](Error::source) after a colon.
pub fn with_causes(error: &dyn Error) -> String {
    let causes = iter::successors(error.source(), |&cause| cause.source());
    causes.fold(error.to_string(), |line, cause| format!("{line}: {cause}"))
}
