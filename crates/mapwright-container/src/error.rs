use std::io;

use mapwright_core::LimitError;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is damaged, or is not of the kind that was asked for.
    #[error("cannot read {reading} at byte {offset}: {problem}")]
    #[non_exhaustive]
    Invalid {
        /// Where the fault lies, in bytes from the start of the file.
        offset: u64,
        /// What was being read, such as "a submesh's material".
        reading: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// The file may be valid, but its version has no known layout.
    #[error("{format} version {version} is not supported; the known versions are {supported}")]
    #[non_exhaustive]
    Version {
        /// Where the version is stored, in bytes from the start of the file.
        offset: u64,
        /// The kind of file, such as "map geometry".
        format: &'static str,
        /// The version that the file declares.
        version: u32,
        /// The versions that can be read, such as "5 to 20".
        supported: &'static str,
    },
    /// Reading on would pass one of the caller's [`Limits`](crate::Limits). The file may be valid.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The reader or source beneath an archive failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// The place that the error is about, in bytes from the start of the file.
    pub fn offset(&self) -> Option<u64> {
        match self {
            Self::Invalid { offset, .. } | Self::Version { offset, .. } => Some(*offset),
            Self::Limit(_) | Self::Io(_) => None,
        }
    }

    /// Whether the file is at fault: it is damaged, or of a version that has no known layout.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Invalid { .. } | Self::Version { .. })
    }

    #[cold]
    pub(crate) fn limit(name: &'static str, value: u64, unit: &'static str) -> Self {
        LimitError::new(value, unit).named(name).into()
    }

    pub(crate) fn version(
        offset: usize,
        format: &'static str,
        version: u32,
        supported: &'static str,
    ) -> Self {
        Self::Version { offset: offset as u64, format, version, supported }
    }
}

#[cfg(any(feature = "fantome", feature = "modpkg"))]
impl From<mapwright_source::Error> for Error {
    fn from(error: mapwright_source::Error) -> Self {
        match error {
            mapwright_source::Error::Limit(limit) => Self::Limit(limit),
            other => Self::Io(io::Error::other(other)),
        }
    }
}

/// An [`Error`] behind a pointer, so that results in the inner loops fit in registers.
#[derive(Debug)]
pub(crate) struct Fault(Box<Error>);

impl Fault {
    #[cold]
    #[inline(never)]
    pub(crate) fn invalid(offset: usize, reading: &'static str, problem: impl ToString) -> Self {
        Error::Invalid { offset: offset as u64, reading, problem: problem.to_string() }.into()
    }

    pub(crate) fn is_limit(&self) -> bool {
        matches!(*self.0, Error::Limit(_))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(Box::new(error))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        *fault.0
    }
}
