use std::fmt;

use super::kind::{Dialect, Kind};
use super::{Value, widths};
use crate::cursor::Cursor;
use crate::error::Fault;

/// A sequence of values of one type.
#[derive(Clone, Copy)]
pub struct List<'a> {
    items: Cursor<'a>,
    count: u32,
    kind: Kind,
    dialect: Dialect,
}

impl<'a> List<'a> {
    #[inline(always)]
    pub(super) fn new(mut value: Cursor<'a>, dialect: Dialect) -> Result<Self, Fault> {
        let kind = dialect.kind(&mut value, "a list")?;
        let [_, _, _, _, count @ ..] = *value.array::<8>("a list")?;
        Ok(Self { items: value, count: u32::from_le_bytes(count), kind, dialect })
    }

    /// The type of every item.
    pub fn item_kind(self) -> Kind {
        self.kind
    }

    /// The number of items, null pointers included.
    #[inline]
    pub fn len(self) -> usize {
        self.count as usize
    }

    /// Whether it has no items.
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// The items in order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Value<'a>> + Clone + use<'a> {
        let wide = widths::of_items(self.items.rest(), self.len(), self.kind, self.dialect);
        Items { list: self, wide }
    }
}

#[derive(Clone)]
struct Items<'a> {
    list: List<'a>,
    wide: bool,
}

impl<'a> Iterator for Items<'a> {
    type Item = Value<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Value<'a>> {
        let list = &mut self.list;
        list.count = list.count.checked_sub(1)?;
        Value::next(&mut list.items, list.kind, list.dialect, self.wide)
    }
}

/// A sequence of keys and values. The keys need be neither sorted nor unique.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    entries: Cursor<'a>,
    count: u32,
    kinds: [Kind; 2],
    dialect: Dialect,
}

impl<'a> Map<'a> {
    #[inline]
    pub(super) fn new(mut value: Cursor<'a>, dialect: Dialect) -> Result<Self, Fault> {
        let kinds = [dialect.kind(&mut value, "a map")?, dialect.kind(&mut value, "a map")?];
        let [_, _, _, _, count @ ..] = *value.array::<8>("a map")?;
        Ok(Self { entries: value, count: u32::from_le_bytes(count), kinds, dialect })
    }

    /// The type of every key.
    pub fn key_kind(self) -> Kind {
        self.kinds[0]
    }

    /// The type of every value.
    pub fn value_kind(self) -> Kind {
        self.kinds[1]
    }

    /// The number of entries, repeated keys and null pointers included.
    #[inline]
    pub fn len(self) -> usize {
        self.count as usize
    }

    /// Whether it has no entries.
    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// The keys and values in file order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> + Clone + use<'a> {
        let Self { mut entries, kinds, dialect, .. } = self;
        let wide = widths::of_entries(entries.rest(), self.len(), kinds, dialect).unwrap_or_default();
        (0..self.count).map_while(move |_| {
            let key = Value::next(&mut entries, kinds[0], dialect, wide[0])?;
            Some((key, Value::next(&mut entries, kinds[1], dialect, wide[1])?))
        })
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl fmt::Debug for Map<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
