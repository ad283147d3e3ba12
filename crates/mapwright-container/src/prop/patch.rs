use super::kind::Dialect;
use super::verify::Verifier;
use super::{Kind, Value, layout};
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Limits, NameHash, Str};

/// What a PTCH file does to objects that other bins define.
#[derive(Clone, Debug)]
pub struct Patch<'a> {
    deleted: &'a [[u8; 4]],
    records: Vec<Record<'a>>,
    has_records: bool,
}

/// One change to one object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The path hash of the object.
    pub object: NameHash,
    /// The place within it, such as `components[0].sunColor`.
    pub path: Str<'a>,
    /// The new value.
    pub value: Value<'a>,
}

impl<'a> Patch<'a> {
    /// Reads what follows the objects.
    pub(super) fn parse(
        cursor: &mut Cursor<'a>,
        deleted: &'a [[u8; 4]],
        version: u32,
        limits: &Limits,
    ) -> Result<Self, Fault> {
        // Records came with version 3, but some tools write them after any version.
        let has_records = version >= 3 || !cursor.rest().is_empty();
        let count = if has_records { limits.count(cursor, 11, "the records of a patch")? } else { 0 };
        let records = (0..count).map(|_| Record::parse(cursor, limits)).collect::<Result<_, _>>()?;
        Ok(Self { deleted, records, has_records })
    }

    /// The path hashes of the objects that it deletes.
    pub fn deleted(&self) -> impl ExactSizeIterator<Item = NameHash> + Clone + use<'a> {
        self.deleted.iter().map(|path| NameHash(u32::from_le_bytes(*path)))
    }

    /// Whether the file has a table of changes, if only an empty one. Before version 3 it should not.
    pub fn has_record_table(&self) -> bool {
        self.has_records
    }

    /// The changes, in file order.
    pub fn records(&self) -> &[Record<'a>] {
        &self.records
    }
}

impl<'a> Record<'a> {
    fn parse(cursor: &mut Cursor<'a>, limits: &Limits) -> Result<Self, Fault> {
        let object = NameHash(cursor.u32("a patch record's object")?);
        let mut bytes = cursor.sized("a patch record")?;
        let kind = Dialect::Current.kind(&mut bytes, "a patch record's type")?;
        let path = bytes.str16("a patch record's path")?;
        let wide_size = if kind == Kind::Hash { 8 } else { 10 };
        let wide = layout::has_own_hash(bytes.rest(), kind) && bytes.rest().len() == wide_size;
        let dialect = Verifier::current(limits, |verifier| {
            let mut rest = bytes;
            verifier.value(&mut rest, kind, wide, 0)?;
            rest.finish("a patch record")
        })?;
        Ok(Self { object, path, value: Value { bytes, kind, dialect } })
    }
}
