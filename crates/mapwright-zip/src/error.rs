use std::io;

use mapwright_core::{LimitError, wrap_error};
#[cfg(feature = "disk")]
use mapwright_source::write;

/// Why a zip could not be checked, installed or written. A zip that Coilbox refuses is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The zip, or a file that was to be packed or installed, could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// A file, or the list of a zip, is past a limit of its source.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A file or folder could not be made, moved or deleted.
    #[cfg(feature = "disk")]
    #[error(transparent)]
    Write(#[from] write::Error),
    /// The writer that [`Plan::write`](crate::Plan::write) was given failed.
    #[error("cannot write the zip")]
    Output(#[source] io::Error),
    /// A name that was to be packed or installed could lead outside its folder on some platform.
    #[error(
        "\"{name}\" is not a portable name: it must be a relative path without \"..\", a backslash, a colon \
         or a control character"
    )]
    BadName {
        /// The name.
        name: String,
    },
    /// A map was to be installed under something that is not an id.
    #[error("\"{id}\" is not a map id, which is made of ASCII letters, digits and \"-\"")]
    BadId {
        /// What was given.
        id: String,
    },
}

wrap_error!(Error::Source, mapwright_source::Error);

impl Error {
    #[cfg(feature = "disk")]
    pub(crate) fn write(path: &std::path::Path) -> impl Fn(io::Error) -> Self {
        move |cause| write::Error::at(path)(cause).into()
    }

    pub(crate) fn read(name: &str) -> impl Fn(io::Error) -> Self {
        move |cause| mapwright_source::Error::io(name, cause).into()
    }
}
