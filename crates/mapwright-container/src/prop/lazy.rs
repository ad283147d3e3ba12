use super::kind::Dialect;
use super::verify::Verifier;
use super::{Bin, Object, Struct};
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Error, Limits, NameHash, Str};

/// A property bin of which only the header has been read.
///
/// Reaching one object steps over the others by their sizes, and damage within them goes unseen.
#[derive(Clone, Debug)]
pub struct LazyBin<'a> {
    pub(super) version: u32,
    /// The deleted objects, in a PTCH file.
    pub(super) deleted: Option<&'a [[u8; 4]]>,
    linked: Cursor<'a>,
    classes: &'a [[u8; 4]],
    /// From the first object to the end of the file.
    pub(super) objects: Cursor<'a>,
    pub(super) limits: Limits,
}

/// An object of a [`LazyBin`] whose fields have not been read.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    path: NameHash,
    class: NameHash,
    pub(super) body: Cursor<'a>,
}

impl<'a> LazyBin<'a> {
    /// Reads the header of a PROP or PTCH file. The bytes may stop anywhere after its list of classes.
    pub fn parse(bytes: &'a [u8], limits: &Limits) -> Result<Self, Error> {
        let mut cursor = Cursor::new(bytes);
        let deleted = bytes.starts_with(b"PTCH").then(|| patch_header(&mut cursor)).transpose()?;
        cursor.magic("PROP", "the header of a property bin")?;
        let version = cursor.u32("the version")?;
        if !(1..=3).contains(&version) {
            return Err(Error::version(cursor.offset() - 4, "property bin", version, "1 to 3"));
        }
        let linked = if version >= 2 { linked_files(&mut cursor, limits)? } else { Cursor::default() };
        let count = limits.count(&mut cursor, 4, "the list of classes")?;
        let classes = cursor.records(count as u64, "the list of classes")?;
        Ok(Self { version, deleted, linked, classes, objects: cursor, limits: limits.clone() })
    }

    /// The version of the file, or of the body of a PTCH file.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The paths of the bins that the game loads with this one.
    pub fn linked(&self) -> impl Iterator<Item = Str<'a>> + Clone + use<'a> {
        let mut rest = self.linked;
        std::iter::from_fn(
            move || if rest.rest().is_empty() { None } else { rest.str16("a linked file").ok() },
        )
    }

    /// The class of each object, in file order.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = NameHash> + Clone + use<'a> {
        self.classes.iter().map(|class| NameHash(u32::from_le_bytes(*class)))
    }

    /// The objects in file order, up to and including the first whose size does not fit the file.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry<'a>, Error>> + use<'a> {
        self.classes().scan(Some(self.objects), |rest, class| {
            let entry = Entry::next(rest.as_mut()?, class);
            *rest = rest.filter(|_| entry.is_ok());
            Some(entry.map_err(Error::from))
        })
    }

    /// Verifies one object and no other.
    ///
    /// Files from before patch 10.8 number their types differently, and only a whole file shows that for
    /// certain. An object that fits today's numbers is read by them; [`Bin`] goes by the whole file.
    pub fn read(&self, entry: Entry<'a>) -> Result<Object<'a>, Error> {
        let dialect =
            Verifier::current(&self.limits, |verifier| verifier.fields(entry.body, 0)).or_else(|fault| {
                let old = Verifier::new(Dialect::Old, &self.limits).fields(entry.body, 0);
                old.map(|()| Dialect::Old).map_err(|old| if old.is_limit() { old } else { fault })
            })?;
        Ok(entry.object(dialect))
    }

    /// Finds and [reads](Self::read) the first object with that path hash.
    pub fn object(&self, path: NameHash) -> Result<Option<Object<'a>>, Error> {
        let found = self.entries().find(|entry| !entry.as_ref().is_ok_and(|entry| entry.path != path));
        found.map(|entry| self.read(entry?)).transpose()
    }

    /// Verifies the whole file.
    pub fn verify(self) -> Result<Bin<'a>, Error> {
        Bin::verify(self)
    }
}

impl<'a> Entry<'a> {
    #[inline]
    pub(super) fn next(cursor: &mut Cursor<'a>, class: NameHash) -> Result<Self, Fault> {
        let mut body = cursor.sized("an object")?;
        Ok(Self { path: NameHash(body.u32("an object's path")?), class, body })
    }

    #[inline]
    pub(super) fn object(self, dialect: Dialect) -> Object<'a> {
        Object { path: self.path, body: Struct::new(self.class, self.body, dialect) }
    }

    /// The hash of the object's path.
    pub fn path(self) -> NameHash {
        self.path
    }

    /// The hash of its class's name.
    pub fn class(self) -> NameHash {
        self.class
    }

    /// Where it starts, in bytes from the start of the file.
    pub fn offset(self) -> u64 {
        self.body.offset() as u64 - 8
    }
}

fn patch_header<'a>(cursor: &mut Cursor<'a>) -> Result<&'a [[u8; 4]], Fault> {
    cursor.magic("PTCH", "the header of a patch")?;
    match cursor.u32("the patch version")? {
        1 => cursor.table("the list of deleted objects"),
        version => Err(Error::version(4, "property patch", version, "1").into()),
    }
}

fn linked_files<'a>(cursor: &mut Cursor<'a>, limits: &Limits) -> Result<Cursor<'a>, Fault> {
    let count = limits.count(cursor, 2, "the list of linked files")?;
    let mut ahead = *cursor;
    for _ in 0..count {
        ahead.str16("the path of a linked file")?;
    }
    cursor.region(ahead.offset() - cursor.offset(), "the list of linked files")
}
