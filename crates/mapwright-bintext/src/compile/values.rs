//! Structures, collections, and the choice of a reader for each other value.

use mapwright_container::NameHash;
use mapwright_container::prop::{Data, Kind, Type};

use super::fault::{Fault, Trust, shown};
use super::parser::{Label, Parser, Step};
use super::repeats::Named;
use super::types::FIELD_FORM;
use crate::Role;
use crate::codes::TEXT_VALUE;

const STRUCT_FORM: &str = "a structure is written `Class { fields }`";
pub(super) const ENTRY_FORM: &str = "an entry is written `key = value`";
const NO_CLASS: NameHash = NameHash(0);

impl Parser<'_> {
    /// Reads one entry of `entries`.
    pub(super) fn object(&mut self) -> Step {
        let start = self.at;
        let name = self.name_hash("an object's path")?;
        let name_at = start..self.at;
        self.mark(b'=', "an object is written `\"path\" = Class { fields }`")?;
        let label = Label { role: Role::Object, name, name_at: name_at.clone(), type_at: 0..0 };
        self.marked(label, Kind::Embed.into(), |parser| {
            let class = parser.id("a class", STRUCT_FORM)?;
            parser.writer.begin_object(name, class);
            parser.fields().map(|()| class)
        })?;
        self.named.push(Named { name, name_at, end: self.at });
        Ok(())
    }

    /// Reads the block after a class, and ends the structure.
    fn fields(&mut self) -> Step {
        let most = self.limits.container.max_depth;
        if self.depth >= most {
            return Err(self.pass_limit("max_depth", most, "nested structures"));
        }
        let first = self.named.len();
        self.depth += 1;
        self.blanks();
        let read = self.block(STRUCT_FORM, Self::field);
        if let Some(extra) = self.named.get(first + usize::from(u16::MAX)) {
            let message = "a structure holds at most 65,535 fields, and this is one more";
            self.tell(Fault::new(&TEXT_VALUE, extra.name_at.clone(), message, "remove some"));
        }
        self.close_names(first);
        self.depth -= 1;
        self.writer.end();
        read
    }

    fn field(&mut self) -> Step {
        let start = self.at;
        let name = self.id("a field's name", FIELD_FORM)?;
        let name_at = start..self.at;
        let (ty, type_at) = self.declaration()?;
        self.writer.field(name, ty);
        let label = Label { role: Role::Field, name, name_at: name_at.clone(), type_at };
        self.marked(label, ty, |parser| parser.value(ty, true))?;
        self.named.push(Named { name, name_at, end: self.at });
        Ok(())
    }

    /// Reads and writes a value, and gives its class if it has one. `is_alone` says that no number can follow it.
    pub(super) fn value(&mut self, ty: Type, is_alone: bool) -> Step<NameHash> {
        let data = match ty.kind {
            Kind::Pointer if self.null() => Data::Null,
            Kind::Pointer | Kind::Embed => return self.structure(ty.kind),
            Kind::List | Kind::List2 | Kind::Option | Kind::Map => return self.items(ty).map(|()| NO_CLASS),
            Kind::Bool | Kind::Flag => Data::Bool(self.bool()?),
            Kind::F32 => Data::F32(self.float(is_alone)?),
            Kind::Vec2 => Data::Vec2(self.floats(ty.kind)?),
            Kind::Vec3 => Data::Vec3(self.floats(ty.kind)?),
            Kind::Vec4 => Data::Vec4(self.floats(ty.kind)?),
            Kind::Matrix => Data::Matrix(self.floats(ty.kind)?),
            Kind::Rgba => Data::Rgba(self.rgba()?),
            Kind::String => {
                let text = self.stored_string()?;
                self.writer.value(Data::String(text.as_ref().into()));
                return Ok(NO_CLASS);
            }
            Kind::Hash => self.hash()?,
            Kind::Link => Data::Link(self.name_hash("a link")?),
            Kind::File => Data::File(self.path_hash()?),
            Kind::None if self.null() => Data::None,
            Kind::None => return Err(self.expected("`null`", "the type `none` has no other value")),
            kind => match self.integer(kind, is_alone)? {
                value @ ..0 => Data::Signed(value as i64),
                value => Data::Unsigned(value as u64),
            },
        };
        self.writer.value(data);
        Ok(NO_CLASS)
    }

    /// Reads `null` if it comes next, or what other languages write for it.
    #[inline(always)]
    fn null(&mut self) -> bool {
        if !matches!(self.peek(), Some(b'n' | b'N')) {
            return false;
        }
        let (start, word) = (self.at, self.word());
        let is_near = ["null", "none", "nil", "nullptr"].iter().any(|null| null.eq_ignore_ascii_case(word));
        if !is_near || self.rest().trim_start_matches([' ', '\t']).starts_with('{') {
            self.at = start;
            return false;
        }
        if word != "null" {
            let fault = Fault::new(
                &TEXT_VALUE,
                start..self.at,
                format!("{} is no value", shown(word)),
                "write `null`",
            );
            self.tell(fault.meant(Trust::Certain, "null"));
        }
        true
    }

    fn structure(&mut self, kind: Kind) -> Step<NameHash> {
        let start = self.at;
        if kind == Kind::Embed && self.null() {
            let help = "only a `pointer` can be: remove it, or write `Class {}`";
            self.tell(Fault::new(&TEXT_VALUE, start..self.at, "an `embed` cannot be null", help));
            return Ok(NO_CLASS);
        }
        let errors = self.errors;
        let class = self.id("a class", STRUCT_FORM)?;
        if kind == Kind::Pointer && class == NO_CLASS && errors == self.errors {
            let message = "a pointer of class 0 is null, and cannot have fields";
            self.tell(Fault::new(&TEXT_VALUE, start..self.at, message, "name its class, or write `null`"));
        }
        self.writer.begin_struct(class);
        self.fields().map(|()| class)
    }

    fn items(&mut self, ty: Type) -> Step {
        self.writer.begin_items();
        let (mut count, mut widths, [of_keys, of_items]) = (0, [None; 2], self.hashers);
        let read = self.block("its items stand between braces, even if there is only one", |parser| {
            let start = parser.at;
            if ty.kind == Kind::Map {
                parser.hashers[1] = of_keys;
                parser.item(Role::Key, ty.key, false, &mut widths[0])?;
                parser.mark(b'=', ENTRY_FORM)?;
            }
            parser.hashers[1] = of_items;
            parser.item(Role::Item, ty.item, matches!(ty.kind, Kind::Map | Kind::Option), &mut widths[1])?;
            count += 1;
            match ty.kind {
                Kind::Option if count == 2 => {
                    let message = "an option holds one item or none, and this is a second";
                    parser.tell(Fault::new(&TEXT_VALUE, start..parser.at, message, "remove one of them"));
                }
                Kind::List | Kind::List2 if ty.item == Kind::F32 => parser.doubt_comma(start),
                _ => {}
            }
            Ok(())
        });
        self.writer.end();
        read
    }

    /// `width` is the size of the hashes before it, which a bin can only have all alike.
    #[inline(always)]
    fn item(&mut self, role: Role, kind: Kind, is_alone: bool, width: &mut Option<usize>) -> Step {
        let (start, written, errors) = (self.at, self.writer.objects_len(), self.errors);
        self.marked(Label::bare(role), kind.into(), |parser| parser.value(kind.into(), is_alone))?;
        let size = self.writer.objects_len().saturating_sub(written);
        if kind == Kind::Hash && errors == self.errors && *width.get_or_insert(size) != size {
            let message =
                format!("this hash has {size} bytes, and those before it have {}", 12 - size.min(12));
            let help = "16 digits make a hash of 8 bytes; in one list or map, all or none must have them";
            self.tell(Fault::new(&TEXT_VALUE, start..self.at, message, help));
        }
        Ok(())
    }

    fn bool(&mut self) -> Step<bool> {
        const HELP: &str = "write `true` or `false`, in lower case and without quotes";
        let word = self.scalar("`true` or `false`", HELP)?;
        if word != "true" && word != "false" {
            let fault =
                Fault::new(&TEXT_VALUE, self.behind(word), format!("{} is not a bool", shown(word)), HELP);
            let typed = word.trim_matches(['"', '\'']).to_ascii_lowercase();
            self.tell(match (typed.as_str(), mapwright_diagnostic::closest(&typed, ["true", "false"])) {
                ("true" | "1" | "yes" | "on", _) => fault.meant(Trust::Certain, "true"),
                ("false" | "0" | "no" | "off", _) => fault.meant(Trust::Certain, "false"),
                (_, Some(meant)) => fault.meant(Trust::Guess, meant),
                _ => fault,
            });
        }
        Ok(word == "true")
    }
}
