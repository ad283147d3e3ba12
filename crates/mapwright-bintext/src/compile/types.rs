//! The type of a field.

use std::ops::Range;

use mapwright_container::prop::{Kind, Type};
use mapwright_diagnostic::closest;

use super::fault::{Fault, Trust, shown};
use super::parser::{Parser, Step};
use crate::codes::TEXT_TYPE;

pub(super) const FIELD_FORM: &str = "a field is written `name: type = value`";

/// What other languages and tools call the types.
const OTHER_NAMES: &[(&str, Kind)] = &[
    ("float", Kind::F32),
    ("double", Kind::F32),
    ("f64", Kind::F32),
    ("int", Kind::I32),
    ("uint", Kind::U32),
    ("byte", Kind::U8),
    ("boolean", Kind::Bool),
    ("str", Kind::String),
    ("vector2", Kind::Vec2),
    ("vector3", Kind::Vec3),
    ("vector4", Kind::Vec4),
    ("mat4", Kind::Matrix),
    ("matrix", Kind::Matrix),
    ("color", Kind::Rgba),
    ("ptr", Kind::Pointer),
    ("optional", Kind::Option),
    ("array", Kind::List),
];

impl Parser<'_> {
    /// Reads `: type =` after a field's name, and gives the type with its place.
    #[inline(always)]
    pub(super) fn declaration(&mut self) -> Step<(Type, Range<usize>)> {
        if !self.eat(b':') {
            self.colon()?;
        }
        self.blanks();
        let start = self.at;
        let kind = self.kind()?;
        let ty = if kind.is_collection() { self.held_kinds(kind)? } else { kind.into() };
        let at = start..self.at;
        self.mark(b'=', FIELD_FORM)?;
        Ok((ty, at))
    }

    #[cold]
    fn colon(&mut self) -> Step {
        let before = self.at;
        self.blanks();
        if self.eat(b':') {
            return Ok(());
        }
        let start = self.at;
        let has_equals = self.eat(b'=');
        self.blanks();
        let is_type = Kind::from_name(self.word()).is_some();
        self.at = start;
        if has_equals && !is_type {
            return Err(self.fail(Fault::new(
                &TEXT_TYPE,
                start..start + 1,
                "this field has no type",
                FIELD_FORM,
            )));
        }
        if is_type && !has_equals {
            let fault = self.unexpected("`:`", FIELD_FORM);
            self.tell(fault.fix(Trust::Certain, "add `:`", [(before..before, ":")]));
            return Ok(());
        }
        self.mark(b':', FIELD_FORM)
    }

    fn held_kinds(&mut self, kind: Kind) -> Step<Type> {
        let help = "write what it holds in square brackets, as in `list[string]` or `map[hash,embed]`";
        let bracket = |parser: &mut Self, mark: u8| {
            parser.blanks();
            if parser.eat(mark) {
                Ok(())
            } else {
                Err(parser.expected(&format!("`{}`", char::from(mark)), help))
            }
        };
        bracket(self, b'[')?;
        let ty = if kind == Kind::Map {
            let key =
                self.held_kind(Kind::is_key, "the key of a map", "most keys are a `hash` or a `string`")?;
            self.hashers[0] = self.hashers[1];
            bracket(self, b',')?;
            Type::map(key, self.item_kind()?)
        } else {
            Type::holding(kind, self.item_kind()?)
        };
        bracket(self, b']').map(|()| ty)
    }

    fn item_kind(&mut self) -> Step<Kind> {
        let help = "only a field of an `embed` or a `pointer` can hold another list, option or map";
        self.held_kind(|kind| !kind.is_collection(), "an item of a list, an option or a map", help)
    }

    fn held_kind(&mut self, is_allowed: fn(Kind) -> bool, role: &str, help: &str) -> Step<Kind> {
        self.blanks();
        let start = self.at;
        match self.kind()? {
            kind if is_allowed(kind) => Ok(kind),
            kind => {
                let message = format!("`{}` cannot be {role}", kind.name());
                Err(self.fail(Fault::new(&TEXT_TYPE, start..self.at, message, help)))
            }
        }
    }

    #[inline(always)]
    fn kind(&mut self) -> Step<Kind> {
        let word = self.word();
        let kind = Kind::from_name(word).map_or_else(|| self.unknown_kind(word), Ok)?;
        if kind == Kind::Hash {
            self.hashers[1] = self.hasher()?;
        }
        Ok(kind)
    }

    /// Goes on with the type that was probably meant.
    #[cold]
    fn unknown_kind(&mut self, word: &str) -> Step<Kind> {
        if word.is_empty() {
            return Err(self.expected("a type", FIELD_FORM));
        }
        let names = || Kind::all().map(Kind::name);
        let other =
            OTHER_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, kind)| *kind);
        let fault =
            |help| Fault::new(&TEXT_TYPE, self.behind(word), format!("{} is not a type", shown(word)), help);
        let Some(kind) = other.or_else(|| Kind::from_name(closest(word, names())?)) else {
            let fault = fault(format!("the types are {}", names().collect::<Vec<_>>().join(", ")));
            return Err(self.fail(fault));
        };
        let trust = if kind.name().eq_ignore_ascii_case(word) { Trust::Certain } else { Trust::Guess };
        self.tell(fault(format!("did you mean `{}`?", kind.name())).meant(trust, kind.name()));
        Ok(kind)
    }
}
