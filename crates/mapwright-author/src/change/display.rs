//! The changes in words.

use std::fmt;

use mapwright_diagnostic::quote;
use mapwright_manifest::coilbox::{Json, NEUTRAL};

use super::{Change, Link, Target};

/// What the change did, in the past tense.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let both = |[a, b]: &[String; 2]| format!("{} and {}", quote(a), quote(b));
        match self {
            Self::Set { target, keys, .. } => write!(f, "set `{}` of {target}", keys.join(".")),
            Self::Clear { target, keys } => write!(f, "cleared `{}` of {target}", keys.join(".")),
            Self::Add { list, entry } | Self::Create { list, entry } => {
                let name = entry.get("name").and_then(Json::as_str).map_or("an entry".to_owned(), quote);
                write!(f, "added {name} to `{}`", list.key())
            }
            Self::SetOwner { target, owner } => match owner.as_deref() {
                None | Some(NEUTRAL) => write!(f, "made {target} neutral"),
                Some(owner) => write!(f, "gave {target} to the faction {}", quote(owner)),
            },
            Self::MakeCapital { target } => write!(f, "made {target} a capital"),
            Self::Remove { target } => write!(f, "removed {target}"),
            Self::Move { target, to: [x, y] } => write!(f, "moved {target} to {x}, {y}"),
            Self::Reorder { target, before: Some(next) } => write!(f, "listed {target} before {next}"),
            Self::Reorder { target, before: None } => write!(f, "listed {target} last"),
            Self::Link { kind: Link::Crossing, ends } => write!(f, "joined {} by a crossing", both(ends)),
            Self::Link { kind: Link::Road, ends } => write!(f, "joined {} by a road", both(ends)),
            Self::Unlink { ends } => write!(f, "unlinked {}", both(ends)),
            Self::Block { ends } => write!(f, "blocked the border of {}", both(ends)),
            Self::Unblock { ends } => write!(f, "unblocked the border of {}", both(ends)),
            Self::ChangeId { target, id } => write!(f, "changed the id of {target} to {}", quote(id)),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Map => f.write_str("the map"),
            Self::Location(id) => write!(f, "the location {}", quote(id)),
            Self::Faction(id) => write!(f, "the faction {}", quote(id)),
            Self::Model(index) => write!(f, "models[{index}]"),
        }
    }
}
