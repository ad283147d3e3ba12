//! The layout of values.

use mapwright_container::prop::{Data, Kind, Struct, Value};
use mapwright_container::{Names, Str};
use mapwright_diagnostic::quote;

use super::leaves;
use super::names::Ids;
use crate::{Error, Limits};

pub(super) struct Printer<'a> {
    pub(super) out: String,
    pub(super) ids: Ids<'a>,
    /// The bools, and the marks of filled options, that are neither 0 nor 1.
    pub(super) odd_bytes: usize,
    bin: &'a [u8],
    limits: &'a Limits,
    /// A line feed, and the blanks of the current depth.
    line_start: String,
}

type Printing = Result<(), Error>;

impl<'a> Printer<'a> {
    pub(super) fn new(bin: &'a [u8], names: &'a Names, limits: &'a Limits) -> Self {
        Self {
            out: String::new(),
            ids: Ids::new(names),
            odd_bytes: 0,
            bin,
            limits,
            line_start: "\n".to_owned(),
        }
    }

    /// Braces, with each item on a line of its own.
    #[inline(always)]
    pub(super) fn block<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        item: impl Fn(&mut Self, T) -> Printing,
    ) -> Printing {
        self.out.push('{');
        let (start, outer) = (self.out.len(), self.line_start.len());
        self.line_start += "    ";
        for each in items {
            // Deep indentation makes a text hundreds of times as long as its bin.
            self.limits.admit_text(self.out.len())?;
            self.out += &self.line_start;
            item(self, each)?;
        }
        self.line_start.truncate(outer);
        if self.out.len() > start {
            self.out += &self.line_start;
        }
        self.out.push('}');
        Ok(())
    }

    pub(super) fn structure(&mut self, body: Struct<'_>) -> Printing {
        self.id(body.class());
        self.out.push(' ');
        self.block(body.fields(), |printer, field| {
            printer.id(field.name);
            printer.typed(field.value)
        })
    }

    /// What follows the name of a field.
    #[inline(always)]
    pub(super) fn typed(&mut self, value: Value<'_>) -> Printing {
        let ty = value.full_type();
        self.out += ": ";
        self.out += ty.kind.name();
        if ty.kind.is_collection() {
            self.out.push('[');
            if ty.kind == Kind::Map {
                self.out.extend([ty.key.name(), ","]);
            }
            self.out.extend([ty.item.name(), "]"]);
        }
        self.out += " = ";
        self.value(value)
    }

    pub(super) fn value(&mut self, value: Value<'_>) -> Printing {
        match value.decode() {
            Data::None | Data::Null => self.out += "null",
            Data::Bool(is_set) => {
                self.note_byte(value.offset());
                self.out += if is_set { "true" } else { "false" };
            }
            Data::Signed(number) => {
                self.out.extend((number < 0).then_some('-'));
                leaves::unsigned(&mut self.out, number.unsigned_abs());
            }
            Data::Unsigned(number) => leaves::unsigned(&mut self.out, number),
            Data::F32(number) => leaves::float(&mut self.out, number),
            Data::Vec2(numbers) => self.vector(&numbers),
            Data::Vec3(numbers) => self.vector(&numbers),
            Data::Vec4(numbers) => self.vector(&numbers),
            Data::Rgba(bytes) => self.vector(&bytes.map(f32::from)),
            Data::Matrix(numbers) => self.block(numbers.chunks(4), |printer, row| {
                printer.row(row);
                Ok(())
            })?,
            Data::String(text) => self.string(text)?,
            Data::Hash(hash) | Data::Link(hash) => self.name_hash(hash),
            Data::WideHash(hash) => leaves::hex(&mut self.out, hash, 16),
            Data::File(hash) => self.path_hash(hash),
            Data::Struct(body) => self.structure(body)?,
            Data::List(list) => self.block(list.iter(), Self::value)?,
            Data::Option(item) => {
                self.note_byte(value.offset() + 1);
                self.block(item.into_iter(), Self::value)?;
            }
            Data::Map(map) => self.block(map.iter(), |printer, (key, value)| {
                printer.value(key)?;
                printer.out += " = ";
                printer.value(value)
            })?,
            // The type is printed, so a value that is not makes the text fail to compile.
            _ => {}
        }
        Ok(())
    }

    pub(super) fn string(&mut self, text: Str<'_>) -> Printing {
        let valid =
            str::from_utf8(text.as_bytes()).map_err(|_| Error::NotUtf8 { shown: quote(&text.to_str()) })?;
        leaves::string(&mut self.out, valid);
        Ok(())
    }

    pub(super) fn vector(&mut self, numbers: &[f32]) {
        self.out += "{ ";
        self.row(numbers);
        self.out += " }";
    }

    fn row(&mut self, numbers: &[f32]) {
        for (index, number) in numbers.iter().enumerate() {
            if index > 0 {
                self.out += ", ";
            }
            leaves::float(&mut self.out, *number);
        }
    }

    fn note_byte(&mut self, offset: u64) {
        self.odd_bytes += usize::from(self.bin.get(offset as usize).is_some_and(|byte| *byte > 1));
    }
}
