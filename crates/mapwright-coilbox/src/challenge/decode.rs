//! Reading a challenge, with Coilbox's refusals in Coilbox's order.

use std::collections::BTreeMap;

use mapwright_diagnostic::quote;
use mapwright_manifest::coilbox::{Game, Json, share_code, trim};
use percent_encoding::percent_decode_str;
use serde::Serialize;

use super::{
    Challenge, Conquest, LINK, Length, MAX_LINKED, MAX_NODE_MAPS, MapName, Mode, Rules, Skin, Warpath,
    unless_blank,
};
use crate::play::Threat;
use crate::{Error, Limits};

/// Why Coilbox does not take a text as a challenge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// Coilbox's own verdict.
    pub reason: Reason,
    /// The cause and what to do, in a sentence.
    pub message: String,
}

/// The kinds of [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// It is not a code at all, or lacks a setting that it needs.
    Malformed,
    /// It holds something other than a challenge.
    UnknownFormat,
    /// It comes from a later Coilbox.
    UnsupportedVersion,
    /// It is for another mode.
    WrongKind,
}

impl Reason {
    fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}

impl Challenge {
    /// Reads a code, a share link, a challenge file or an old uncompressed code.
    ///
    /// `page` is the mode that it must be for, where that matters. The inner result is Coilbox's verdict.
    /// The outer one is an error only if the text is past [`Limits::manifest`] or has half a surrogate pair.
    pub fn decode(text: &str, page: Option<Mode>, limits: &Limits) -> Result<Result<Self, Refusal>, Error> {
        let code = match trim(text).strip_prefix(LINK) {
            Some(query) => {
                percent_decode_str(query.split(['&', '#']).next().unwrap_or(query)).decode_utf8_lossy()
            }
            None => text.into(),
        };
        if trim(text).starts_with(LINK) && code.len() > MAX_LINKED {
            return Ok(Err(
                Reason::Malformed.because("the code is too long for a link: share the code by itself")
            ));
        }
        Ok(match share_code::decode(&code, &limits.manifest)? {
            Some(root @ (Json::Object(_) | Json::List(_))) => read(&root, page),
            _ => Err(Reason::Malformed.because(
                "this is not a challenge code, or a part of it is lost: copy all of it again, on one line",
            )),
        })
    }
}

fn read(root: &Json, page: Option<Mode>) -> Result<Challenge, Refusal> {
    let (word, settings) = unwrap(root)?;
    let mode = [Mode::Conquest, Mode::Warpath].into_iter().find(|mode| word == Some(mode.word()));
    let mode = match (mode, page) {
        (None, _) => {
            return Err(Reason::WrongKind.because("the challenge is for neither Conquest nor Warpath"));
        }
        (Some(mode), Some(page)) if mode != page => {
            return Err(Reason::WrongKind
                .because(format!("this is a {mode} challenge: import it there, not in {page}")));
        }
        (Some(mode), _) => mode,
    };
    let settings = settings.unwrap_or(&Json::Null);
    let game = settings.get("game").and_then(game).ok_or_else(|| lacks("the game's short name"))?;
    let map = settings.get("map").and_then(map_name);
    let rules = match mode {
        Mode::Conquest => Rules::Conquest(conquest(settings, map.is_some())?),
        Mode::Warpath => Rules::Warpath(warpath(settings)?),
    };
    Ok(Challenge { rules, game, map, node_maps: node_maps(settings) })
}

/// The mode's word and the settings, from either envelope.
fn unwrap(root: &Json) -> Result<(Option<&str>, Option<&Json>), Refusal> {
    let newer = || {
        Reason::UnsupportedVersion
            .because("the code is from another version of Coilbox: update and try again")
    };
    let word = |key| root.get(key).and_then(Json::as_str);
    if word("format") == Some("coilbox-challenge") {
        let is_known = root.get("formatVersion") == Some(&Json::Number(1.0));
        return if is_known { Ok((word("kind"), root.get("settings"))) } else { Err(newer()) };
    }
    let envelope =
        (word("format"), root.get("container"), word("kind"), root.get("kindVersion"), root.get("payload"));
    let (
        Some("coilbox"),
        Some(&Json::Number(container)),
        Some(kind),
        Some(&Json::Number(version)),
        Some(payload),
    ) = envelope
    else {
        return Err(Reason::UnknownFormat
            .because("this is JSON, but nothing that Coilbox shares: ask for the challenge code"));
    };
    if container > 1.0 {
        Err(newer())
    } else if kind != "challenge" {
        Err(Reason::UnknownFormat.because(format!("this is a Coilbox {}, not a challenge", quote(kind))))
    } else if version > 1.0 {
        Err(newer())
    } else if matches!(payload, Json::Object(_) | Json::List(_)) {
        Ok((payload.get("mode").and_then(Json::as_str), payload.get("settings")))
    } else {
        Err(lacks("its settings"))
    }
}

fn lacks(what: &str) -> Refusal {
    Reason::Malformed.because(format!("the challenge lacks {what}: ask for it to be shared again"))
}

fn game(written: &Json) -> Option<Game> {
    let mut game = Game::new(name(written, "shortname")?);
    game.pinned_name = name(written, "pinnedName");
    Some(game)
}

fn map_name(written: &Json) -> Option<MapName> {
    name(written, "source").filter(|source| source == "handmade")?;
    Some(MapName {
        id: name(written, "id")?,
        fingerprint: name(written, "fingerprint"),
        title: title(written),
    })
}

fn conquest(settings: &Json, has_map: bool) -> Result<Conquest, Refusal> {
    if !has_map && !["seed", "nodeCount", "factionCount"].iter().all(|key| number(settings, key).is_some()) {
        return Err(lacks("both a hand-made map and the settings to generate one"));
    }
    Ok(Conquest {
        title: title(settings),
        fog_of_war: settings.get("fogOfWar") == Some(&Json::Bool(true)),
        threat_level: Threat::new(level(settings, "threatLevel").unwrap_or(0)),
    })
}

fn warpath(settings: &Json) -> Result<Warpath, Refusal> {
    let word = |key| settings.get(key).and_then(Json::as_str);
    Ok(Warpath {
        seed: number(settings, "seed").unwrap_or(0.0),
        length: Length::ALL
            .into_iter()
            .find(|length| word("length") == Some(length.word()))
            .unwrap_or(Length::Standard),
        difficulty: level(settings, "difficulty").map_or(2, |level| level.clamp(1, 5)),
        ascension: level(settings, "ascension").map_or(0, |level| level.min(99)),
        faction_id: name(settings, "factionId").ok_or_else(|| lacks("the player's faction"))?,
        side: name(settings, "side"),
        skin: if word("skin") == Some(Skin::Theatre.word()) { Skin::Theatre } else { Skin::Galaxy },
    })
}

fn node_maps(settings: &Json) -> BTreeMap<String, String> {
    let entries = settings.get("nodeMaps").and_then(Json::as_object).unwrap_or_default().iter();
    let mut good: Vec<_> = entries
        .filter_map(|(id, name)| Some((id, name.as_str()?)))
        .filter(|(id, name)| !id.is_empty() && !name.is_empty())
        .collect();
    // JavaScript visits the keys that are array indices first, in ascending order.
    good.sort_by_cached_key(|(id, _)| {
        id.parse().ok().filter(|index: &u32| index.to_string() == **id).unwrap_or(u32::MAX)
    });
    good.into_iter().take(MAX_NODE_MAPS).map(|(id, name)| (id.clone(), name.to_owned())).collect()
}

/// Text that is not empty.
fn name(object: &Json, key: &str) -> Option<String> {
    object.get(key)?.as_str().filter(|text| !text.is_empty()).map(String::from)
}

fn title(object: &Json) -> Option<String> {
    unless_blank(object.get("title")?.as_str()?)
}

fn number(object: &Json, key: &str) -> Option<f64> {
    object.get(key)?.as_f64()
}

/// A number, rounded and brought into 0 to 255.
fn level(object: &Json, key: &str) -> Option<u8> {
    number(object, key).map(|number| number.round() as u8)
}
