//! The words in which the tables describe a scenario.

use crate::coilbox::Json;

/// One key of an object.
pub(super) struct Field {
    pub(super) key: &'static str,
    pub(super) holds: Type,
    pub(super) otherwise: Otherwise,
}

/// What becomes of a key that is absent or wrong.
#[derive(Clone, Copy)]
pub(super) enum Otherwise {
    /// The object around it is wrong.
    Refuse,
    /// Absent or `null` gives an empty value. Anything else that is wrong makes the object wrong.
    EmptyOrRefuse,
    Omit,
    /// An empty list, or an object of nothing but defaults.
    Empty,
    Flag(bool),
    Number(f64),
    Text(&'static str),
    /// The entry's id.
    Id,
}

#[derive(Clone, Copy)]
pub(super) enum Type {
    /// Known, but not kept.
    Ignored,
    Text,
    /// Text other than `""`.
    Name,
    /// Text that is trimmed, and left out if blank.
    Trimmed,
    OneOf(&'static [&'static str]),
    /// A name that ought to be defined somewhere in the scenario.
    Refers(Target),
    /// A name that others can refer to.
    Defines(Target),
    Number,
    Positive,
    /// At least 1, and cut to a whole number.
    Count,
    /// A number of quarter turns.
    Facing,
    /// A number, or an object that names a variable.
    Amount,
    Boolean,
    /// Kept only when true.
    Mark,
    /// A list from which all but text is dropped.
    Strings,
    /// A list in which every member must be right.
    List(&'static Type),
    /// A list of objects with different ids.
    Register(&'static Type),
    /// A list of objects, where anything else counts as `{}` and those at the end are dropped.
    Roles,
    /// A list that is kept as it stands.
    Participants,
    Object(&'static [Field]),
    /// An object that is left out when nothing in it is kept.
    Sparse(&'static [Field]),
    /// An object whose other keys depend on the text at one key.
    Tagged(&'static str, &'static [(&'static str, &'static [Field])]),
    /// An object with any keys, in which every value must be right.
    Table(&'static Type),
    /// An object with any keys, from which wrong values and the empty key are dropped.
    Sieve(&'static Type),
    /// A condition or an action, with the parameters of each known type.
    Step(Steps),
}

pub(super) type Steps = &'static [(&'static str, &'static [Field])];

/// What a name can stand for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Team,
    Zone,
    /// An actor, or a building of a base that has an id.
    Actor,
    Group,
    ActorOrGroup,
    Blueprint,
    Trigger,
    Objective,
    Line,
    Variable,
}

pub(super) const fn must(key: &'static str, holds: Type) -> Field {
    Field { key, holds, otherwise: Otherwise::Refuse }
}

pub(super) const fn may(key: &'static str, holds: Type) -> Field {
    Field { key, holds, otherwise: Otherwise::Omit }
}

pub(super) const fn or(key: &'static str, holds: Type, otherwise: Otherwise) -> Field {
    Field { key, holds, otherwise }
}

impl Field {
    /// The value that takes the place of an absent or wrong one, given the members kept so far.
    pub(super) fn default(&self, kept: &[(String, Json)]) -> Option<Json> {
        Some(match self.otherwise {
            Otherwise::Refuse | Otherwise::Omit => return None,
            Otherwise::Empty | Otherwise::EmptyOrRefuse => match self.holds {
                Type::Object(fields) => Json::Object(
                    fields.iter().filter_map(|field| Some((field.key.into(), field.default(&[])?))).collect(),
                ),
                Type::Table(_) | Type::Sieve(_) => Json::Object(Vec::new()),
                _ => Json::List(Vec::new()),
            },
            Otherwise::Flag(flag) => Json::Bool(flag),
            Otherwise::Number(number) => Json::Number(number),
            Otherwise::Text(text) => Json::Text(text.into()),
            Otherwise::Id => kept.iter().find(|(key, _)| key == "id")?.1.clone(),
        })
    }
}

impl Type {
    /// Whether it takes numbers, if the value is one, or else booleans.
    pub(super) fn takes_literal(self, is_number: bool) -> bool {
        match self {
            Self::Number | Self::Positive | Self::Count | Self::Facing | Self::Amount => is_number,
            Self::Boolean | Self::Mark => !is_number,
            _ => false,
        }
    }

    /// Follows "must be" in a message.
    pub(super) fn wanted(self) -> String {
        match self {
            Self::OneOf(words) => return format!("one of {}", words.join(", ")),
            Self::Ignored => "anything",
            Self::Text | Self::Trimmed => "text",
            Self::Name | Self::Refers(_) | Self::Defines(_) => "text that is not empty",
            Self::Number => "a number",
            Self::Positive => "a number above 0",
            Self::Count => "a whole number of at least 1",
            Self::Facing => "0, 1, 2 or 3",
            Self::Amount => "a number or an object with \"var\"",
            Self::Boolean | Self::Mark => "true or false",
            Self::Strings | Self::List(_) | Self::Register(_) | Self::Roles | Self::Participants => "a list",
            Self::Object(_)
            | Self::Sparse(_)
            | Self::Tagged(..)
            | Self::Table(_)
            | Self::Sieve(_)
            | Self::Step(_) => "an object",
        }
        .into()
    }
}
