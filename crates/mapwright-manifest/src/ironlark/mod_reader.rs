//! The rules of `[mod]` and `[needs]`.

use std::collections::BTreeMap;

use mapwright_diagnostic::closest;
use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::codes::{MANIFEST_FIELD, MOD_KEY_IGNORED};
use super::declares_reader::{self, MOD_KEYS};
use super::reader::{Node, Reader, Table};
use super::repair::Repair;
use super::stray::Stray;
use super::{Declares, ModId, ModManifest, ParseError, Requirement, Version};

pub(super) fn read(reader: &mut Reader, root: &Table, id: Option<&ModId>) -> Option<ModManifest> {
    reader.only_with(root, &["mod", "needs", "declares"], |node| match node.name {
        name if MOD_KEYS.contains(&name) => Some(Stray::misplaced(root, node, "mod")),
        "map" | "environment" => {
            Some(Stray::new("belongs in map.toml", "move it to map.toml, beside this file"))
        }
        name if declares_reader::KEYS.contains(&name) => Some(Stray::misplaced(root, node, "declares")),
        _ => None,
    });
    let about = reader.required(root, "mod", "the header `[mod]`, and below it `version = \"1.0.0\"`");
    let about = about.and_then(|node| reader.table(&node));
    let is_pack = about.as_ref().and_then(|about| about.get("kind")).is_some_and(|node| {
        reader.mark("mod.kind", &node);
        reader.word(&node, &[("pack", ())]).is_some()
    });
    let needs = root.get("needs").and_then(|node| reader.table(&node));
    let needs = needs.map(|table| read_needs(reader, root, &table, id, is_pack)).unwrap_or_default();
    let declares =
        root.get("declares").and_then(|node| read_declares(reader, root, &node, is_pack)).unwrap_or_default();
    let about = about?;
    let description =
        about.get("description").and_then(|node| node.value.get_ref().as_str()).map(String::from);
    let ignored = read_ignored(reader, root, &about);
    Some(ModManifest {
        version: read_version(reader, &about)?,
        is_pack,
        description,
        needs,
        declares,
        ignored,
    })
}

fn read_version(reader: &mut Reader, about: &Table) -> Option<Version> {
    let Some(node) = about.get("version") else {
        let typed = closest("version", about.nodes().map(|node| node.name)).and_then(|name| about.get(name));
        let add = "add `version = \"1.0.0\"`".to_owned();
        let (help, repair) = match typed {
            Some(typed) => {
                (format!("rename `{}` to `version`", typed.name), Repair::rename(about, &typed, "version"))
            }
            None => (add.clone(), Some(Repair::add(add, vec![about.path_of("version")], "1.0.0"))),
        };
        return reader.missing(about, "version", help, repair);
    };
    if !node.value.get_ref().is_str() {
        reader.mistyped::<()>(&node, "text", "write three numbers in double quotes, as in \"1.0.0\"");
        return reader
            .suggest(&node, reader.typed(&node).parse::<Version>().err().and_then(|error| error.meant));
    }
    reader.parsed(&node)
}

fn read_ignored(reader: &mut Reader, root: &Table, about: &Table) -> BTreeMap<String, String> {
    let mut ignored = BTreeMap::new();
    for node in about.nodes() {
        let advice = match node.name {
            "version" | "kind" => continue,
            "description" if node.value.get_ref().is_str() => continue,
            "name" | "id" => {
                let help = "the folder's name is the mod's name: rename the folder, and remove the key";
                Some((help, Some(Repair::remove(&node))))
            }
            "needs" | "declares" => {
                let help = "make it a table of its own, with a header that has no `mod.` in it";
                Some((help, node.as_table().and_then(|_| Repair::relocate(root, &node, node.name))))
            }
            _ => None,
        };
        if let Some((help, repair)) = advice {
            let message = format!("`{}` has no effect", node.path);
            reader.push(reader.about_key(&MOD_KEY_IGNORED, &node, message).with_help(help));
            reader.offer(repair);
        }
        // Only a number beyond 64 bits fails here, and no writer could keep that.
        if let Ok(value) = toml::Value::deserialize(node.value.clone().into_deserializer()) {
            ignored.insert(node.name.to_owned(), value.to_string());
        }
    }
    ignored
}

fn read_needs(
    reader: &mut Reader,
    root: &Table,
    table: &Table,
    own: Option<&ModId>,
    is_pack: bool,
) -> BTreeMap<ModId, Requirement> {
    let need = |node: Node| {
        if MOD_KEYS.contains(&node.name) {
            reader.stray(&node, Stray::misplaced(root, &node, "mod"));
            return None;
        }
        let id = id_of_key(reader, table, &node);
        let requirement: Requirement = reader.parsed(&node)?;
        if id.is_some() && id.as_ref() == own {
            return reader.unwanted(&node, "is this mod itself", "remove the line: a mod cannot need itself");
        }
        if is_pack && !requirement.is_pinned() {
            return reader.refuse(
                &node,
                "is not pinned, as a pack's needs must be",
                "write it like \"=1.4.1\"",
            );
        }
        Some((id?, requirement))
    };
    table.nodes().filter_map(need).collect()
}

/// The mod that a key names.
pub(super) fn id_of_key(reader: &mut Reader, table: &Table, node: &Node) -> Option<ModId> {
    let refuse = |ParseError { problem, help, meant }| {
        let message = format!("the key `{}` is not a mod's id: {problem}", node.path);
        reader.push(reader.about_key(&MANIFEST_FIELD, node, message).with_help(help));
        let meant =
            meant.filter(|meant| meant.parse::<ModId>().is_ok() && reader.claim(&table.path_of(meant)));
        reader.offer(meant.and_then(|meant| Repair::rename(table, node, &meant)));
    };
    node.name.parse().map_err(refuse).ok()
}

fn read_declares(reader: &mut Reader, root: &Table, node: &Node, is_pack: bool) -> Option<Declares> {
    let table = reader.table(node)?;
    let declares = declares_reader::read(reader, root, &table);
    if is_pack && declares != Declares::default() {
        let help = "move the declarations to a mod that the pack needs, or remove `kind = \"pack\"`";
        return reader.refuse(node, "must be empty in a pack", help);
    }
    Some(declares)
}
