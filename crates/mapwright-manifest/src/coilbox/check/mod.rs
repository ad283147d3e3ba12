//! The rules of `map.json`. Errors are raised in Coilbox's order, so the order of the calls matters.

mod across;
mod battle;
mod factions;
mod fields;
mod keys;
mod locations;
mod models;
mod rules;

use std::cell::RefCell;

use self::across::Across;
use self::factions::Factions;
use self::fields::{Fields, Need};
use self::locations::{Locations, Setting};
use super::document::Spans;
use super::json::{Node, Object, Path};
use super::names::file_name_fault;
use super::{Files, Game, Manifest, Size, Surround};
use crate::Color;

/// Stands in for a colour with an error, in a manifest that is then never handed out.
const UNREAD: Color = Color::new(0, 0, 0);

/// The manifest, unless Coilbox would stop at it without opening another file.
pub(super) fn manifest(root: Object<'_>) -> Option<(Manifest, Spans)> {
    let extra = RefCell::default();
    let root = Fields::new(root, Path::Root, &keys::ROOT, &extra);
    version(&root);
    let id = root.required("id", &rules::NAME).inspect(|id| {
        root.check_id(id, &['-'], "the letters a to z and A to Z, digits and -");
    });
    let title = root.required("title", &rules::NAME);
    let description = root.optional_text("description");
    let game = game(&root);
    let size = size(&root);
    let files = files(&root);
    let height_scale = root.optional("heightScale", &rules::POSITIVE);
    let background = root.optional("background", &rules::COLOR);
    let towns = root.optional("towns", &rules::BOOLEAN).unwrap_or(false);
    let factions = Factions::read(&root);
    let player_faction = factions.player(&root);
    let (locations, has_provinces) =
        Locations::read(&root, &Setting { factions: &factions, size, background });
    let (models, model_spans) = models::read(&root, size);
    let ends =
        root.child("warpath", Need::Optional, &keys::ENDS, r#"{ "start": "alder-fen", "goal": "old-mill" }"#);
    let [start, goal] = ["start", "goal"]
        .map(|key| ends.as_ref().and_then(|ends| Some((ends.optional_text(key)?, ends.object.at(key)))));
    if has_provinces && locations.list.is_empty() {
        let help = "list a province here, or a point location under \"locations\"";
        root.reject("provinces", "holds no province, and the map has no other location", help);
    }
    if root.input().error_count() > 0 {
        return None;
    }

    let mut across = Across::new(&root, &locations);
    across.capitals(&factions);
    let [crossings, blocked, roads] = across.links();
    let warpath = across.warpath(start, goal);
    if across.is_malformed {
        return None;
    }
    if let Some(ends) = ends.as_ref().filter(|_| warpath.is_none()) {
        for key in keys::ENDS.keys {
            ends.object.get(key).inspect(|&id| ends.keep(key, id));
        }
    }
    let unresolved_links = across.unresolved;

    let spans = Spans {
        root: root.object.node.span(),
        keys: keys::ROOT.keys.iter().filter_map(|&key| Some((key, root.object.get(key)?.span()))).collect(),
        factions: factions.spans,
        locations: locations.spans,
        crossings: crossings.spans,
        blocked_borders: blocked.spans,
        roads: roads.spans,
        models: model_spans,
    };
    let manifest = Manifest {
        description,
        height_scale,
        background,
        towns,
        factions: factions.list,
        player_faction,
        locations: locations.list,
        crossings: crossings.pairs,
        blocked_borders: blocked.pairs,
        roads: roads.pairs,
        unresolved_links,
        warpath,
        models,
        extra: extra.take(),
        ..Manifest::new(id?, title?, game?, size?, files?)
    };
    Some((manifest, spans))
}

fn version(root: &Fields<'_>) {
    match root.object.get("formatVersion").and_then(Node::number) {
        Some(version) if version > 1.0 => root.reject_with(
            "formatVersion",
            &format!("is {version}, a newer format than the 1 that can be read"),
            "update Coilbox and this checker if the map was made for that format, or else write 1",
            Some(root.object.at("formatVersion").replace_with("1")),
        ),
        _ => drop(root.required("formatVersion", &rules::VERSION)),
    }
}

fn game(root: &Fields<'_>) -> Option<Game> {
    let fields = root.child("game", Need::Required, &keys::GAME, r#"{ "shortname": "ZK" }"#)?;
    let shortname = fields.required("shortname", &rules::NAME);
    let pinned_name = fields.optional_text("pinnedName");
    Some(Game { shortname: shortname?, pinned_name })
}

fn size(root: &Fields<'_>) -> Option<Size> {
    let fields = root.child("size", Need::Required, &keys::SIZE, r#"{ "width": 1200, "height": 800 }"#)?;
    let [width, height] = ["width", "height"].map(|key| fields.required(key, &rules::POSITIVE));
    Some(Size { width: width?, height: height? })
}

fn files(root: &Fields<'_>) -> Option<Files> {
    let example = r#"{ "picture": "picture.png", "provinces": "provinces.png" }"#;
    let fields = root.child("files", Need::Required, &keys::FILES, example)?;
    let [picture, provinces] =
        ["picture", "provinces"].map(|key| fields.file(key, Need::Required, &rules::FILE, &[]));
    let heightmap = fields.file("heightmap", Need::Optional, &rules::FILE, &[]);
    Some(Files { surround: surround(&fields), picture: picture?, provinces: provinces?, heightmap })
}

/// A surround is never an error.
fn surround(files: &Fields<'_>) -> Option<Surround> {
    let node = files.object.get("surround")?;
    let surround = node.object().and_then(|object| {
        let fields = files.nested("surround", object, &keys::SURROUND);
        let name = |key| fields.object.get(key)?.text().filter(|name| file_name_fault(name).is_none());
        Some(Surround::new(name("picture")?, name("heightmap")?))
    });
    if surround.is_none() {
        files.keep("surround", node);
    }
    surround
}
