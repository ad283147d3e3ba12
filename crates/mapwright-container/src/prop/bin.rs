use std::sync::OnceLock;

use super::kind::Dialect;
use super::verify::Verifier;
use super::{Entry, LazyBin, Numbering, Patch, Struct, Value};
use crate::error::Fault;
use crate::{Error, Limits, NameHash, Str};

/// A property bin, PROP or PTCH, with every value verified.
#[derive(Clone, Debug)]
pub struct Bin<'a> {
    header: LazyBin<'a>,
    numbering: Numbering,
    /// Where each object starts, counted from the first, with its class and how to read it.
    slots: Vec<(usize, NameHash, Dialect)>,
    /// Path hashes with their slots, sorted. Built by the first look-up.
    by_path: OnceLock<Vec<(NameHash, u32)>>,
    patch: Option<Patch<'a>>,
    trailing_bytes: usize,
}

/// A top-level object of a bin.
#[derive(Clone, Copy, Debug)]
pub struct Object<'a> {
    /// The hash of its path, which is what a link holds.
    pub path: NameHash,
    /// Its class and fields.
    pub body: Struct<'a>,
}

impl<'a> Bin<'a> {
    /// Reads and verifies a whole file.
    pub fn parse(bytes: &'a [u8], limits: &Limits) -> Result<Self, Error> {
        LazyBin::parse(bytes, limits)?.verify()
    }

    pub(super) fn verify(header: LazyBin<'a>) -> Result<Self, Error> {
        // The smallest object takes 10 bytes.
        let slots = Vec::with_capacity(header.classes().len().min(header.objects.rest().len() / 10));
        let (numbering, by_path) = (Numbering::Current, OnceLock::new());
        let mut bin = Self { header, numbering, slots, by_path, patch: None, trailing_bytes: 0 };
        let Err(fault) = bin.verify_objects() else { return Ok(bin) };
        let reached = bin.slots.len();
        bin.numbering = Numbering::Old;
        match bin.verify_objects() {
            Ok(()) => Ok(bin),
            // The numbering that got further is the file's own, and its fault the true one.
            Err(old) if bin.slots.len() > reached || bin.slots.len() == reached && old.is_limit() => {
                Err(old.into())
            }
            Err(_) => Err(fault.into()),
        }
    }

    fn verify_objects(&mut self) -> Result<(), Fault> {
        let LazyBin { objects: mut rest, ref limits, .. } = self.header;
        self.slots.clear();
        for class in self.header.classes() {
            let start = rest.offset() - self.header.objects.offset();
            let body = Entry::next(&mut rest, class)?.body;
            let dialect = match self.numbering {
                Numbering::Current => Verifier::current(limits, |verifier| verifier.fields(body, 0))?,
                Numbering::Old => {
                    Verifier::new(Dialect::Old, limits).fields(body, 0).map(|()| Dialect::Old)?
                }
            };
            self.slots.push((start, class, dialect));
        }
        if let Some(deleted) = self.header.deleted {
            self.patch = Some(Patch::parse(&mut rest, deleted, self.header.version, limits)?);
        }
        self.trailing_bytes = rest.rest().len();
        Ok(())
    }

    /// The version of the file, or of the body of a PTCH file: 1 to 3.
    pub fn version(&self) -> u32 {
        self.header.version
    }

    /// The type numbers that the file turned out to use.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The paths of the bins that the game loads with this one.
    pub fn linked(&self) -> impl Iterator<Item = Str<'a>> + Clone + use<'a> {
        self.header.linked()
    }

    /// The objects in file order. In a PTCH file these are the ones it adds.
    #[inline]
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Object<'a>> + Clone {
        self.slots.iter().map(|slot| self.object_in(*slot))
    }

    /// The first object with that path hash, in logarithmic time.
    pub fn object(&self, path: NameHash) -> Option<Object<'a>> {
        let by_path = self.by_path.get_or_init(|| {
            let mut paths: Vec<_> = self.objects().map(|object| object.path).zip(0..).collect();
            paths.sort_unstable();
            paths
        });
        let &(found, slot) = by_path.get(by_path.partition_point(|(other, _)| *other < path))?;
        (found == path).then(|| self.object_in(self.slots[slot as usize]))
    }

    /// What a PTCH file deletes and changes in other bins. `None` for a PROP file.
    pub fn patch(&self) -> Option<&Patch<'a>> {
        self.patch.as_ref()
    }

    /// The number of bytes after the end of its content. A well-written file has none.
    pub fn trailing_bytes(&self) -> usize {
        self.trailing_bytes
    }

    #[inline]
    fn object_in(&self, (start, class, dialect): (usize, NameHash, Dialect)) -> Object<'a> {
        let mut rest = self.header.objects;
        let entry = rest.bytes(start, "an object").and_then(|_| Entry::next(&mut rest, class));
        entry.expect("a slot is made only for an object that was read").object(dialect)
    }
}

impl<'a> Object<'a> {
    /// The hash of its class's name.
    pub fn class(self) -> NameHash {
        self.body.class()
    }

    /// Where it starts, in bytes from the start of the file.
    pub fn offset(self) -> u64 {
        self.body.offset()
    }

    /// The value of its first field of that name.
    pub fn get(self, name: NameHash) -> Option<Value<'a>> {
        self.body.get(name)
    }
}
