//! A challenge as Coilbox writes it, key for key.

use mapwright_manifest::coilbox::{Json, share_code};

use super::{Challenge, LINK, MAX_LINKED, MapName, Rules, unless_blank};

impl Challenge {
    /// The code to paste into Coilbox.
    pub fn to_code(&self) -> String {
        share_code::encode(&self.envelope())
    }

    /// A link that opens the challenge in Coilbox. `None` if the code is too long for one.
    pub fn to_link(&self) -> Option<String> {
        let code = self.to_code();
        (code.len() <= MAX_LINKED).then(|| format!("{LINK}{code}"))
    }

    /// The text of a challenge file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.envelope()).expect("every key is text") + "\n"
    }

    fn envelope(&self) -> Json {
        let listing = object([
            ("name", self.game.pinned_name.as_deref().and_then(unless_blank).map(Json::Text)),
            ("shortname", unless_blank(&self.game.shortname).map(Json::Text)),
        ]);
        let payload = object([
            ("mode", text(self.mode().word())),
            ("settings", Some(self.settings())),
            ("game", Some(listing)),
        ]);
        object([
            ("format", text("coilbox")),
            ("container", number(1)),
            ("kind", text("challenge")),
            ("kindVersion", number(1)),
            ("payload", Some(payload)),
        ])
    }

    fn settings(&self) -> Json {
        let game = Some(object([
            ("shortname", text(&self.game.shortname)),
            ("pinnedName", self.game.pinned_name.as_deref().and_then(text)),
        ]));
        let map = self.map.as_ref().map(MapName::written);
        let node_maps = self.node_maps.iter().map(|(id, name)| (id.as_str(), text(name)));
        let node_maps = (!self.node_maps.is_empty()).then(|| object(node_maps));
        match &self.rules {
            Rules::Conquest(conquest) => object([
                ("game", game),
                ("title", self.title().and_then(text)),
                ("map", map),
                ("fogOfWar", conquest.fog_of_war.then_some(Json::Bool(true))),
                (
                    "threatLevel",
                    Some(conquest.threat_level.get()).filter(|&level| level > 0).and_then(number),
                ),
                ("nodeMaps", node_maps),
            ]),
            Rules::Warpath(warpath) => object([
                ("seed", number(warpath.seed)),
                ("length", text(warpath.length.word())),
                ("difficulty", number(warpath.difficulty)),
                ("ascension", number(warpath.ascension)),
                ("game", game),
                ("factionId", text(&warpath.faction_id)),
                ("side", warpath.side.as_deref().and_then(text)),
                ("skin", text(warpath.skin.word())),
                ("map", map),
                ("nodeMaps", node_maps),
            ]),
        }
    }
}

impl MapName {
    fn written(&self) -> Json {
        object([
            ("source", text("handmade")),
            ("id", text(&self.id)),
            ("fingerprint", self.fingerprint.as_deref().and_then(text)),
            ("title", self.title.as_deref().and_then(text)),
        ])
    }
}

/// An object of the members that have a value.
fn object<'k>(members: impl IntoIterator<Item = (&'k str, Option<Json>)>) -> Json {
    Json::Object(members.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect())
}

fn text(text: &str) -> Option<Json> {
    Some(Json::Text(text.into()))
}

fn number(number: impl Into<f64>) -> Option<Json> {
    Some(Json::Number(number.into()))
}
