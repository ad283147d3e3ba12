use std::fmt;

use super::Value;
use super::kind::Dialect;
use super::widths::Widths;
use crate::NameHash;
use crate::cursor::Cursor;
use crate::error::Fault;

/// An instance of a class: the body of an object, or a pointer or an embed within it.
#[derive(Clone, Copy)]
pub struct Struct<'a> {
    fields: Cursor<'a>,
    class: NameHash,
    count: u16,
    dialect: Dialect,
}

/// One field of a [`Struct`].
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// The hash of its name.
    pub name: NameHash,
    /// Its value.
    pub value: Value<'a>,
}

impl<'a> Struct<'a> {
    /// Views a verified field count and fields.
    #[inline(always)]
    pub(super) fn new(class: NameHash, mut body: Cursor<'a>, dialect: Dialect) -> Self {
        let count = body.u16("a field count").unwrap_or(0);
        Self { fields: body, class, count, dialect }
    }

    #[inline(always)]
    pub(super) fn nested(mut value: Cursor<'a>, dialect: Dialect) -> Result<Self, Fault> {
        let [a, b, c, d, ..] = *value.array::<8>("a structure")?;
        Ok(Self::new(NameHash(u32::from_le_bytes([a, b, c, d])), value, dialect))
    }

    /// The hash of its class's name.
    #[inline]
    pub fn class(self) -> NameHash {
        self.class
    }

    /// Where it starts, in bytes from the start of the file.
    pub fn offset(self) -> u64 {
        // Objects and nested structures alike have two words and a field count in front.
        self.fields.offset().saturating_sub(10) as u64
    }

    /// The number of stored fields. A field that has its class's default is normally left out.
    pub fn len(self) -> usize {
        self.count.into()
    }

    /// Whether no field is stored.
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// The fields in file order. Stepping over one takes the same time whatever it holds.
    #[inline(always)]
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> + Clone + use<'a> {
        let widths = Widths::of_fields(self.fields.rest(), self.count, self.dialect);
        Fields { rest: self.fields, widths, dialect: self.dialect }
    }

    /// The value of the first field of that name.
    pub fn get(self, name: NameHash) -> Option<Value<'a>> {
        self.fields().find(|field| field.name == name).map(|field| field.value)
    }
}

#[derive(Clone)]
struct Fields<'a> {
    rest: Cursor<'a>,
    widths: Widths,
    dialect: Dialect,
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Field<'a>> {
        if self.rest.rest().len() < 5 {
            return None;
        }
        let [name @ .., kind] = *self.rest.array::<5>("a field").ok()?;
        let kind = self.dialect.kind_of(kind)?;
        let wide = self.widths.next(self.rest.rest(), kind);
        let value = Value::next(&mut self.rest, kind, self.dialect, wide)?;
        Some(Field { name: NameHash(u32::from_le_bytes(name)), value })
    }
}

impl fmt::Debug for Struct<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.class)?;
        f.debug_map().entries(self.fields().map(|field| (field.name, field.value))).finish()
    }
}
