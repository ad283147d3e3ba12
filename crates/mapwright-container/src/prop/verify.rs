//! The one pass that proves values valid, so that the views over them need not fail.

use super::kind::{Dialect, Kind};
use super::widths::{self, Widths};
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Error, Limits};

pub(super) struct Verifier {
    dialect: Dialect,
    max_depth: usize,
}

impl Verifier {
    pub(super) fn new(dialect: Dialect, limits: &Limits) -> Self {
        Self { dialect, max_depth: limits.max_depth }
    }

    /// The dialect with today's type numbers under which `check` passes. Narrow hashes come first.
    pub(super) fn current(
        limits: &Limits,
        check: impl Fn(&Self) -> Result<(), Fault>,
    ) -> Result<Dialect, Fault> {
        let attempt = |dialect| check(&Self::new(dialect, limits)).map(|()| dialect);
        attempt(Dialect::Current).or_else(|_| attempt(Dialect::WideHashes))
    }

    /// A field count and the fields, which must fill `body`. `depth` structures lie around it.
    pub(super) fn fields(&self, mut body: Cursor<'_>, depth: usize) -> Result<(), Fault> {
        if depth >= self.max_depth {
            return Err(self.too_deep());
        }
        let count = body.u16("a field count")?;
        let mut widths = Widths::of_fields(body.rest(), count, self.dialect);
        for _ in 0..count {
            body.u32("a field's name")?;
            let kind = self.dialect.kind(&mut body, "a field's type")?;
            let wide = widths.next(body.rest(), kind);
            self.value(&mut body, kind, wide, depth + 1)?;
        }
        body.finish("the fields of a structure")
    }

    #[inline(always)]
    pub(super) fn value(
        &self,
        cursor: &mut Cursor<'_>,
        kind: Kind,
        wide: bool,
        depth: usize,
    ) -> Result<(), Fault> {
        match kind {
            Kind::List | Kind::List2 => {
                let item = self.item_kind(cursor, "the type of a list's items")?;
                self.list(cursor.sized("a list")?, item, depth)
            }
            Kind::Option => {
                let item = self.item_kind(cursor, "the type of an option's item")?;
                if cursor.u8("an option")? == 0 { Ok(()) } else { self.item(cursor, item, wide, depth) }
            }
            Kind::Map => {
                let key = self.key_kind(cursor)?;
                let value = self.item_kind(cursor, "the type of a map's values")?;
                self.map(cursor.sized("a map")?, [key, value], depth)
            }
            _ => self.item(cursor, kind, wide, depth),
        }
    }

    /// Any value but a collection.
    #[inline(always)]
    fn item(&self, cursor: &mut Cursor<'_>, kind: Kind, wide: bool, depth: usize) -> Result<(), Fault> {
        match kind {
            Kind::String => cursor.str16("a string").map(drop),
            Kind::Pointer | Kind::Embed => {
                if cursor.u32("a structure's class")? == 0 && kind == Kind::Pointer {
                    return Ok(());
                }
                self.fields(cursor.sized("a structure")?, depth)
            }
            _ => cursor.bytes(if wide { 8 } else { kind.least_size() }, "a value").map(drop),
        }
    }

    fn list(&self, mut body: Cursor<'_>, item: Kind, depth: usize) -> Result<(), Fault> {
        // Items of no size would let a few bytes ask for billions of steps.
        let count = body.count(item.least_size().max(1), "a list's items")?;
        if matches!(item, Kind::String | Kind::Pointer | Kind::Embed) {
            for _ in 0..count {
                self.item(&mut body, item, false, depth)?;
            }
        } else if widths::of_items(body.rest(), count, item, self.dialect) {
            return Ok(());
        } else {
            body.bytes(count * item.least_size(), "a list's items")?;
        }
        body.finish("a list")
    }

    fn map(&self, mut body: Cursor<'_>, [key, value]: [Kind; 2], depth: usize) -> Result<(), Fault> {
        let count = body.count((key.least_size() + value.least_size()).max(1), "a map's entries")?;
        let Some(wide) = widths::of_entries(body.rest(), count, [key, value], self.dialect) else {
            let problem = "either its keys or its values are 8-byte hashes, and nothing tells which";
            return Err(Fault::invalid(body.offset(), "a map's entries", problem));
        };
        for _ in 0..count {
            self.item(&mut body, key, wide[0], depth)?;
            self.item(&mut body, value, wide[1], depth)?;
        }
        body.finish("a map")
    }

    #[inline(always)]
    fn item_kind(&self, cursor: &mut Cursor<'_>, reading: &'static str) -> Result<Kind, Fault> {
        let kind = self.dialect.kind(cursor, reading)?;
        if kind.is_collection() { Err(misplaced(cursor.offset() - 1, reading, kind)) } else { Ok(kind) }
    }

    #[inline(always)]
    fn key_kind(&self, cursor: &mut Cursor<'_>) -> Result<Kind, Fault> {
        const READING: &str = "the type of a map's keys";
        match self.item_kind(cursor, READING)? {
            kind if kind.is_key() => Ok(kind),
            kind => Err(misplaced(cursor.offset() - 1, READING, kind)),
        }
    }

    #[cold]
    fn too_deep(&self) -> Fault {
        Error::limit("max_depth", self.max_depth as u64, "nested structures").into()
    }
}

#[cold]
#[inline(never)]
fn misplaced(offset: usize, reading: &'static str, kind: Kind) -> Fault {
    Fault::invalid(offset, reading, format_args!("the type {} is not allowed there", kind.name()))
}
