//! A value on one line.

use mapwright_container::Names;
use mapwright_container::prop::{Data, Value};

use super::leaves;
use super::values::Printer;
use crate::Limits;

/// Bytes of a line after which no further field or item is started.
const WIDTH: usize = 160;

/// A value on one line, for a message. Fields are shown without their types, and a long block ends in `…`.
pub fn print_line(value: Value<'_>, names: &Names) -> String {
    let limits = Limits::default();
    let mut printer = Printer::new(&[], names, &limits);
    printer.inline(value);
    printer.out
}

impl Printer<'_> {
    fn inline(&mut self, value: Value<'_>) {
        match value.decode() {
            Data::Matrix(numbers) => self.vector(&numbers),
            Data::String(text) => match str::from_utf8(text.as_bytes()) {
                Ok(text) => leaves::string(&mut self.out, text),
                Err(_) => self.out += &format!("\"{}\"", text.as_bytes().escape_ascii()),
            },
            Data::Struct(body) => {
                self.id(body.class());
                self.out.push(' ');
                self.inline_block(body.fields(), |printer, field| {
                    printer.id(field.name);
                    printer.out += " = ";
                    printer.inline(field.value);
                });
            }
            Data::List(list) => self.inline_block(list.iter(), Self::inline),
            Data::Option(item) => self.inline_block(item.into_iter(), Self::inline),
            Data::Map(map) => self.inline_block(map.iter(), |printer, (key, value)| {
                printer.inline(key);
                printer.out += " = ";
                printer.inline(value);
            }),
            // Only strings and blocks can fail.
            _ => _ = self.value(value),
        }
    }

    fn inline_block<T>(&mut self, items: impl Iterator<Item = T>, item: impl Fn(&mut Self, T)) {
        self.out.push('{');
        let start = self.out.len();
        for each in items {
            self.out += if self.out.len() == start { " " } else { ", " };
            if self.out.len() > WIDTH {
                self.out.push('…');
                break;
            }
            item(self, each);
        }
        self.out += if self.out.len() == start { "}" } else { " }" };
    }
}
