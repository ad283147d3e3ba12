use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use crate::{Error, File};

/// The files of one package.
pub trait Source: Send + Sync {
    /// The name of every regular file: in an archive's own order, and otherwise sorted by bytes.
    fn names(&self) -> &[String];

    /// Whether a file has exactly that name. Readers ask often, so this should not scan the names.
    fn contains(&self, name: &str) -> bool;

    /// Opens the file of exactly that name.
    fn open(&self, name: &str) -> Result<File<'_>, Error>;

    /// Opens a file that can outlive the source, as an archive among its files must. Unless the source has a better
    /// way, that is a copy in memory of at most `limit` bytes.
    fn open_owned(&self, name: &str, limit: u64) -> Result<File<'static>, Error> {
        let bytes = self.read(name, limit)?.into_owned();
        let len = bytes.len() as u64;
        Ok(File::new(Cursor::new(bytes), len))
    }

    /// A file's length, without unpacking it. In an archive this is only what the entry declares.
    fn len_of(&self, name: &str) -> Result<u64, Error> {
        Ok(self.open(name)?.len())
    }

    /// Whether the name is left unlisted because it is a symbolic link or lies behind one.
    fn is_link(&self, _name: &str) -> bool {
        false
    }

    /// The whole file, unless it is longer than `limit` bytes.
    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        let too_large = || Error::too_large(name, limit);
        let failed = |cause: io::Error| Error::io(name, cause);
        let file = self.open(name)?;
        let declared = usize::try_from(file.len()).ok().filter(|_| file.len() <= limit);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(declared.ok_or_else(too_large)?).map_err(|cause| failed(cause.into()))?;
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(Cow::Owned(bytes)) }
    }
}

macro_rules! through_pointer {
    ($($pointer:ty),*) => {
        $(impl<S: Source + ?Sized> Source for $pointer {
            fn names(&self) -> &[String] {
                (**self).names()
            }

            fn contains(&self, name: &str) -> bool {
                (**self).contains(name)
            }

            fn open(&self, name: &str) -> Result<File<'_>, Error> {
                (**self).open(name)
            }

            fn open_owned(&self, name: &str, limit: u64) -> Result<File<'static>, Error> {
                (**self).open_owned(name, limit)
            }

            fn len_of(&self, name: &str) -> Result<u64, Error> {
                (**self).len_of(name)
            }

            fn is_link(&self, name: &str) -> bool {
                (**self).is_link(name)
            }

            fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
                (**self).read(name, limit)
            }
        })*
    };
}

through_pointer!(&S, Box<S>, Arc<S>);

/// Where `name` stands, or would stand, in sorted `names`.
pub(crate) fn locate(names: &[String], name: &str) -> Result<usize, usize> {
    names.binary_search_by(|other| other.as_str().cmp(name))
}
