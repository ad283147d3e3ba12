use std::fmt;
use std::str::FromStr;

use mapwright_diagnostic::quote;

/// Why a text is not a [`ModId`], a [`Version`](super::Version) or a [`Requirement`](super::Requirement).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}; {help}")]
#[non_exhaustive]
pub struct ParseError {
    /// What is wrong with the text.
    pub problem: String,
    /// How to fix it.
    pub help: String,
    /// The text that was likely meant.
    pub(super) meant: Option<String>,
}

/// A mod's id, `author:mod`. It comes from the two folders below `workshop/`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModId {
    author: String,
    name: String,
}

impl ModId {
    /// The id of the mod in `workshop/<author>/<name>/`.
    pub fn new(author: &str, name: &str) -> Result<Self, ParseError> {
        let Some(problem) = name_fault(author).or_else(|| name_fault(name)) else {
            return Ok(Self { author: author.to_owned(), name: name.to_owned() });
        };
        let meant = Self::nearest_name(author).zip(Self::nearest_name(name));
        let meant = meant.map(|(author, name)| format!("{author}:{name}"));
        let help =
            meant.as_ref().map_or_else(|| NAME_RULE.to_owned(), |meant| format!("write {}", quote(meant)));
        Err(ParseError { problem, help, meant })
    }

    /// The map that a session opens on until another is chosen, `ironlark:badgrass`.
    pub fn default_map() -> Self {
        Self { author: "ironlark".into(), name: "badgrass".into() }
    }

    /// The gamemode that comes with the game, `ironlark:freeroam`.
    pub fn default_gamemode() -> Self {
        Self { author: "ironlark".into(), name: "freeroam".into() }
    }

    /// The nearest text that can be one half of an id: `de-dust` for `De_Dust`. A valid half stays as it is.
    pub fn nearest_name(half: &str) -> Option<String> {
        if name_fault(half).is_none() {
            return Some(half.to_owned());
        }
        let words = half.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        Some(words.collect::<Vec<_>>().join("-").to_ascii_lowercase()).filter(|name| !name.is_empty())
    }

    /// The part before the colon.
    pub fn author(&self) -> &str {
        &self.author
    }

    /// The part after the colon.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The mod's folder below a content root: `workshop/<author>/<name>`.
    pub fn folder(&self) -> String {
        format!("workshop/{}/{}", self.author, self.name)
    }
}

impl FromStr for ModId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let refuse = |why: &str, help, meant| {
            Err(ParseError { problem: format!("{} {why}", quote(text)), help, meant })
        };
        if let Some((id, _)) = text.split_once('/').filter(|(id, _)| id.contains(':')) {
            return refuse(
                "names something inside a mod",
                format!("write the mod alone, {}", quote(id)),
                Some(id.into()),
            );
        }
        match text.splitn(4, ':').collect::<Vec<_>>()[..] {
            [author, name] => Self::new(author, name),
            [author, _addon, name] => refuse(
                "is an id of the older form, with an addon in the middle",
                format!("write {}", quote(&format!("{author}:{name}"))),
                Some(format!("{author}:{name}")),
            ),
            _ => refuse(
                "is not of the form `author:mod`",
                "write the mod's two folder names with a colon between, as in \"ironlark:badgrass\"".into(),
                None,
            ),
        }
    }
}

impl fmt::Display for ModId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.author, self.name)
    }
}

pub(super) const NAME_RULE: &str = "use only a-z, 0-9 and hyphens, and start with a letter or a digit";

/// What keeps a text from being half an id or a content name.
pub(super) fn name_fault(name: &str) -> Option<String> {
    let fault = match name.chars().find(|c| !matches!(c, 'a'..='z' | '0'..='9' | '-')) {
        None if name.is_empty() => "is empty".to_owned(),
        None if name.starts_with('-') => "starts with a hyphen".to_owned(),
        None => return None,
        Some('A'..='Z') => "has a capital letter".to_owned(),
        Some(' ') => "has a space".to_owned(),
        Some('_') => "has an underscore".to_owned(),
        Some(other) => format!("has the character \"{other}\""),
    };
    Some(format!("the name {} {fault}", quote(name)))
}

/// Serialises a type as the text that it displays and parses.
macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(ModId, super::Version, super::Requirement);
