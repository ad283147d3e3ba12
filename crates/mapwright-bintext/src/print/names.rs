//! Hashes by their names, where those compile back to them.

use mapwright_container::{NameHash, Names, PathHash};

use super::leaves;
use super::values::Printer;
use crate::compile::{is_hex, is_name};

/// Look-ups that are remembered. A bin uses a few hundred names of fields and classes over and over.
const SLOTS: usize = 1024;

pub(super) struct Ids<'n> {
    names: &'n Names,
    recent: Vec<Option<(NameHash, Option<&'n str>)>>,
}

impl<'n> Ids<'n> {
    pub(super) fn new(names: &'n Names) -> Self {
        Self { names, recent: Vec::new() }
    }

    /// A list of names may be wrong, so each is hashed again.
    fn text(&self, hash: NameHash) -> Option<&'n str> {
        self.names.name(hash).filter(|name| NameHash::of(name) == hash && !is_hex(name))
    }

    #[inline(always)]
    fn id(&mut self, hash: NameHash) -> Option<&'n str> {
        match self.recent.get(hash.0 as usize % SLOTS) {
            Some(&Some((known, name))) if known == hash => name,
            _ => self.look_up(hash),
        }
    }

    fn look_up(&mut self, hash: NameHash) -> Option<&'n str> {
        let name =
            self.text(hash).filter(|name| is_name(name) && !matches!(*name, "null" | "true" | "false"));
        self.recent.resize(SLOTS, None);
        self.recent[hash.0 as usize % SLOTS] = Some((hash, name));
        name
    }
}

impl Printer<'_> {
    /// The name of a field or a class.
    #[inline(always)]
    pub(super) fn id(&mut self, hash: NameHash) {
        match self.ids.id(hash) {
            Some(name) => self.out.push_str(name),
            None => leaves::hex(&mut self.out, hash.0.into(), 8),
        }
    }

    pub(super) fn name_hash(&mut self, hash: NameHash) {
        match self.ids.text(hash) {
            Some(name) => leaves::string(&mut self.out, name),
            None => leaves::hex(&mut self.out, hash.0.into(), 8),
        }
    }

    pub(super) fn path_hash(&mut self, hash: PathHash) {
        match self.ids.names.path(hash).filter(|path| PathHash::of(path) == hash && !is_hex(path)) {
            Some(path) => leaves::string(&mut self.out, path),
            None => leaves::hex(&mut self.out, hash.0, 16),
        }
    }
}
