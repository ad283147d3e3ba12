use super::fields::{Fields, Need};
use super::keys;
use super::rules::{self, Rule};
use crate::coilbox::{Battle, MapDownload};

const MAP_NAME: Rule<String> = Rule {
    wanted: "a battle map's name (with no \"battle\" at all, the game picks one)",
    example: r#""Dry Gulch 1.2""#,
    ..rules::NAME
};

pub(super) fn read(location: &Fields<'_>) -> Option<Battle> {
    let fields =
        location.child("battle", Need::Optional, &keys::BATTLE, r#"{ "mapName": "Dry Gulch 1.2" }"#)?;
    // The fields are read, and their errors raised, in the order written here.
    Some(Battle {
        map_name: fields.required("mapName", &MAP_NAME)?,
        enemy_ai_count: fields.optional("enemyAiCount", &rules::ENEMIES),
        start_pos_type: fields.optional("startPosType", &rules::WHOLE),
        handicap: fields.optional("handicap", &rules::HANDICAP),
        enemy_ai_key: fields.optional("enemyAiKey", &rules::NAME),
        map_download: download(&fields),
        mod_option_values: fields.optional("modOptionValues", &rules::OPTIONS),
        disabled_units: fields.optional("disabledUnits", &rules::UNITS),
    })
}

fn download(battle: &Fields<'_>) -> Option<MapDownload> {
    const EXAMPLE: &str = r#"{ "springName": "Dry Gulch v1.2" }"#;
    let fields = battle.child("mapDownload", Need::Optional, &keys::DOWNLOAD, EXAMPLE)?;
    let text = |key| {
        let node = fields.object.get(key)?;
        let name = node.name().map(String::from);
        if name.is_none() {
            fields.keep(key, node);
        }
        name
    };
    let download = MapDownload { spring_name: text("springName"), search_url: text("searchUrl") };
    if download == MapDownload::default() {
        let help = format!("write it like {EXAMPLE}, or remove the key");
        battle.reject("mapDownload", "has text in neither \"springName\" nor \"searchUrl\"", help);
    }
    Some(download)
}
