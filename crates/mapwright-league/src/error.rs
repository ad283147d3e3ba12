use std::sync::Arc;

use mapwright_core::LimitError;

/// Why a map or a file could not be read. What is wrong with a map is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be had from its source.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// An archive or a file to dump is damaged, or could not be read to its end.
    #[error("cannot read \"{name}\"")]
    #[non_exhaustive]
    File {
        /// The file.
        name: String,
        /// What its reader said.
        #[source]
        cause: mapwright_container::Error,
    },
    /// A text to dump has errors, which [`Dump::findings`](crate::Dump::findings) gives.
    #[error("\"{name}\" does not compile")]
    #[non_exhaustive]
    InvalidText {
        /// The text.
        name: String,
    },
    /// A file was to be printed as text, and is no bin.
    #[error("\"{name}\" is not a property bin, and only those have a text form")]
    #[non_exhaustive]
    NoText {
        /// The file.
        name: String,
    },
    /// A texture to dump or decode is damaged, or cannot be decoded.
    #[error("cannot read \"{name}\"")]
    #[non_exhaustive]
    Texture {
        /// The file.
        name: String,
        /// What its reader said.
        #[source]
        cause: mapwright_texture::Error,
    },
    /// A bin holds something that text cannot.
    #[error("cannot print \"{name}\" as text")]
    #[non_exhaustive]
    Text {
        /// The bin.
        name: String,
        /// What the printer said.
        #[source]
        cause: mapwright_bintext::Error,
    },
    /// Reading on would pass one of the [`Limits`](crate::Limits). The map may be valid.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The file is of no kind that this crate reads.
    #[error(
        "\"{name}\" is not a property bin or its text, map geometry, a navigation grid, an overlay, a texture or a WAD archive"
    )]
    #[non_exhaustive]
    UnknownKind {
        /// The file.
        name: String,
    },
    /// No map was found, but this file, which was not read, may hold one.
    #[error("\"{name}\": {reason}")]
    #[non_exhaustive]
    Skipped {
        /// The file.
        name: String,
        /// Why it was not read.
        reason: &'static str,
    },
    /// One mod of a folder could not be opened.
    #[error("cannot open the mod in \"{name}\"")]
    #[non_exhaustive]
    Mod {
        /// Its folder.
        name: String,
        /// Why not.
        #[source]
        cause: Arc<Error>,
    },
    /// What was given as the game is no install of it.
    #[error("it is no League install, which has archives below Game/DATA/FINAL")]
    NoGame,
    /// The file is neither one of a pair nor a bin with skins.
    #[error("\"{name}\" holds no map geometry, no MapContainer and no MapSkin")]
    #[non_exhaustive]
    NoMap {
        /// The file.
        name: String,
    },
}

impl Error {
    /// Whether the file itself is at fault: an archive or a file to dump is damaged, or is of a version that
    /// has no known layout. Any other error says nothing about the file.
    pub fn is_damage(&self) -> bool {
        match self {
            Self::File { cause, .. } => cause.is_damage(),
            Self::Texture { cause, .. } => cause.is_damage(),
            other => matches!(other, Self::InvalidText { .. }),
        }
    }

    pub(crate) fn texture(name: &str, cause: mapwright_texture::Error) -> Self {
        match cause {
            mapwright_texture::Error::Limit(limit) => limit.in_file(name).into(),
            cause => Self::Texture { name: name.to_owned(), cause },
        }
    }

    pub(crate) fn text(name: &str, cause: mapwright_bintext::Error) -> Self {
        match cause {
            mapwright_bintext::Error::Limit(limit) => limit.in_file(name).into(),
            mapwright_bintext::Error::Bin(cause) => Self::file(name, cause),
            cause => Self::Text { name: name.to_owned(), cause },
        }
    }

    pub(crate) fn of_mod(name: &str, cause: &Arc<Self>) -> Self {
        match &**cause {
            Self::Limit(limit) => limit.clone().into(),
            _ => Self::Mod { name: name.to_owned(), cause: cause.clone() },
        }
    }

    pub(crate) fn file(name: &str, cause: mapwright_container::Error) -> Self {
        match cause {
            mapwright_container::Error::Limit(limit) => limit.in_file(name).into(),
            cause => Self::File { name: name.to_owned(), cause },
        }
    }
}

impl From<mapwright_source::Error> for Error {
    fn from(error: mapwright_source::Error) -> Self {
        match error {
            mapwright_source::Error::Limit(limit) => Self::Limit(limit),
            // A `.modpkg` is a source, and this is how it tells of a damaged file.
            mapwright_source::Error::Io { name, cause } => match cause.downcast() {
                Ok(cause) => Self::File { name, cause },
                Err(cause) => Self::Source(mapwright_source::Error::Io { name, cause }),
            },
            other => Self::Source(other),
        }
    }
}
