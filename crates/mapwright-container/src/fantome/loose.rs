use std::collections::HashMap;
use std::io::Read;

use mapwright_core::LimitError;
use mapwright_source::Source;

use crate::{Archive, Error, Limits, PathHash};

/// The loose files of one folder. Of two with one hash, the first is read.
pub(super) struct Loose<'a> {
    source: &'a dyn Source,
    order: Vec<PathHash>,
    names: HashMap<PathHash, &'a str>,
    limits: &'a Limits,
}

impl<'a> Loose<'a> {
    pub(super) fn new(source: &'a dyn Source, files: &[(PathHash, &'a str)], limits: &'a Limits) -> Self {
        let (mut order, mut names) = (Vec::new(), HashMap::new());
        for &(path, name) in files {
            names.entry(path).or_insert_with(|| {
                order.push(path);
                name
            });
        }
        Self { source, order, names, limits }
    }
}

impl Archive for Loose<'_> {
    fn paths(&self) -> Vec<PathHash> {
        self.order.clone()
    }

    fn contains(&self, path: PathHash) -> bool {
        self.names.contains_key(&path)
    }

    fn read(&mut self, path: PathHash) -> Result<Option<Vec<u8>>, Error> {
        self.peek(path, usize::MAX)
    }

    fn peek(&mut self, path: PathHash, len: usize) -> Result<Option<Vec<u8>>, Error> {
        self.stored_name(path).map(|name| read(self.source, name, len, self.limits)).transpose()
    }

    fn stored_name(&self, path: PathHash) -> Option<&str> {
        self.names.get(&path).copied()
    }
}

/// The first `len` bytes of a file of the package.
pub(super) fn read(source: &dyn Source, name: &str, len: usize, limits: &Limits) -> Result<Vec<u8>, Error> {
    let file = source.open(name)?;
    let (len, limit) = (file.len().min(len as u64), limits.max_entry_bytes);
    if len > limit {
        return Err(LimitError::new(limit, "bytes").named("max_entry_bytes").in_file(name).into());
    }
    let mut bytes = Vec::new();
    file.take(len).read_to_end(&mut bytes)?;
    Ok(bytes)
}
