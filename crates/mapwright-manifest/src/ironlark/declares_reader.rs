//! The rules of `[declares]`.

use std::collections::BTreeSet;

use mapwright_diagnostic::quote;

use super::id::{NAME_RULE, name_fault};
use super::path::read_gltf_path;
use super::reader::{Node, Reader, Table};
use super::stray::Stray;
use super::{Archetype, Declares, Half, Hook, InputHook, Look, ModId, Replication, Shape};

pub(super) const KEYS: &[&str] = &["roles", "sounds", "body-rows", "archetype", "server", "client"];
const ARCHETYPE_KEYS: &[&str] =
    &["id", "scene", "shape", "visible", "material", "replication", "interact", "contact", "solid"];
/// The keys of `[mod]`, which land in a later table when they are typed at the end of the file.
pub(super) const MOD_KEYS: [&str; 3] = ["version", "kind", "description"];
/// Hooks that every half has, and so never lists.
const IMPLIED_HOOKS: [&str; 3] = ["init", "on_signal", "on_request"];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Server,
    Client,
}

pub(super) fn read(reader: &mut Reader, root: &Table, table: &Table) -> Declares {
    reader.only_with(table, KEYS, |node| match node.name {
        name if MOD_KEYS.contains(&name) => Some(Stray::misplaced(root, node, "mod")),
        "channels" | "methods" => {
            Some(Stray::new("is retired", "declare them in protocol.proto, and remove it"))
        }
        "actions" => Some(Stray::new(
            "is retired",
            "make each an entry of `hooks` in `[declares.client]`, with a `name` and `default-bindings`",
        )),
        _ => None,
    });
    let (mut sounds, mut archetypes) = (0.., 0..);
    Declares {
        is_gamemode: !reader.each(table.get("roles"), read_role).is_empty(),
        sounds: reader.each(table.get("sounds"), |reader, node| {
            let name = read_name(reader, node)?;
            reader.mark(format!("declares.sounds[{}]", sounds.next()?), node);
            Some(name)
        }),
        has_label_row: !reader
            .each(table.get("body-rows"), |r, node| r.word(node, &[("label", ())]))
            .is_empty(),
        archetypes: reader.each(table.get("archetype"), |reader, node| {
            let table = reader.table(node)?;
            let archetype = read_archetype(reader, node, &table)?;
            let key = format!("declares.archetype[{}].scene", archetypes.next()?);
            reader.mark(key, table.get("scene").as_ref().unwrap_or(node));
            Some(archetype)
        }),
        server: table.get("server").and_then(|node| read_half(reader, &node, Side::Server)),
        client: table.get("client").and_then(|node| read_half(reader, &node, Side::Client)),
    }
}

fn read_role(reader: &mut Reader, node: &Node) -> Option<()> {
    match node.value.get_ref().as_str() {
        Some("map") => {
            reader.unwanted(node, "cannot be \"map\"", "remove it: a map.toml alone makes a mod a map")
        }
        _ => reader.word(node, &[("gamemode", ())]),
    }
}

fn read_name(reader: &mut Reader, node: &Node) -> Option<String> {
    let name = reader.string(node)?;
    let stem = name.strip_suffix(".wav").or(name.strip_suffix(".ogg"));
    let help = if stem.is_some() { "leave out the file's extension" } else { NAME_RULE };
    match name_fault(name) {
        Some(fault) => {
            reader.refuse::<()>(node, format_args!("is invalid: {fault}"), help);
            reader.suggest(node, ModId::nearest_name(stem.unwrap_or(name)))
        }
        None => Some(name.to_owned()),
    }
}

fn read_half(reader: &mut Reader, node: &Node, side: Side) -> Option<Half> {
    let table = reader.table(node)?;
    reader.only(&table, &["hooks"]);
    reader.mark(&node.path, node);
    let mut seen = BTreeSet::new();
    let hooks = reader.each(table.get("hooks"), |reader, node| {
        let hook = match (node.as_table(), side) {
            (Some(table), Side::Client) => Hook::Input(read_input_hook(reader, &table)?),
            (Some(_), Side::Server) => {
                let help = "move it to `hooks` in `[declares.client]`";
                return reader.refuse(node, "is an input hook, which only a client can have", help);
            }
            (None, _) => read_engine_hook(reader, node, side)?,
        };
        if !seen.insert(hook.name().to_owned()) {
            return reader.unwanted(
                node,
                format_args!("repeats {}", quote(hook.name())),
                "list each hook once",
            );
        }
        Some(hook)
    });
    Some(Half { hooks })
}

fn read_engine_hook(reader: &mut Reader, node: &Node, side: Side) -> Option<Hook> {
    let name = reader.string(node)?;
    if IMPLIED_HOOKS.contains(&name) {
        return reader.unwanted(
            node,
            format_args!("cannot be \"{name}\""),
            "remove it: that hook is never listed",
        );
    }
    let hooks = Hook::OF_THE_ENGINE;
    let hook = reader.word(node, &hooks.each_ref().map(|hook| (hook.name(), hook)))?;
    if side == Side::Client && *hook != Hook::Tick {
        let problem = format_args!("is \"{name}\", which only a server can have");
        return reader.refuse(node, problem, "move it to `hooks` in `[declares.server]`");
    }
    Some(hook.clone())
}

fn read_input_hook(reader: &mut Reader, table: &Table) -> Option<InputHook> {
    reader.only(table, &["name", "default-bindings"]);
    let bindings =
        reader.required(table, "default-bindings", "`default-bindings = []`, or a list of controls");
    let default_bindings = reader.each(bindings, |reader, node| {
        let binding = reader.string(node)?;
        match binding.split_once(':') {
            Some(("key" | "pad" | "mouse", control)) if !control.is_empty() => Some(binding.to_owned()),
            _ => {
                let help = "write `key:`, `pad:` or `mouse:`, then the control";
                reader.refuse(node, format_args!("is {}, which is not a binding", quote(binding)), help)
            }
        }
    });
    let node = reader.required(table, "name", "`name = \"my_action\"`")?;
    let name = reader.string(&node)?;
    if !matches!(name.as_bytes(), [b'a'..=b'z', ..])
        || name.contains(|c| !matches!(c, 'a'..='z' | '0'..='9' | '_'))
    {
        let help = "use only a-z, 0-9 and underscores, and start with a letter";
        return reader.refuse(&node, format_args!("cannot be {}", quote(name)), help);
    }
    if IMPLIED_HOOKS.contains(&name) || Hook::OF_THE_ENGINE.iter().any(|hook| hook.name() == name) {
        return reader.refuse(
            &node,
            format_args!("is \"{name}\", a hook of the engine's"),
            "choose another name",
        );
    }
    Some(InputHook::new(name, default_bindings))
}

fn read_archetype(reader: &mut Reader, node: &Node, table: &Table) -> Option<Archetype> {
    reader.only(table, ARCHETYPE_KEYS);
    let id = reader.required(table, "id", "`id = \"my-thing\"`").and_then(|node| read_name(reader, &node));
    let look = read_look(reader, node, table);
    let replications = Replication::ALL.map(|replication| (replication.name(), replication));
    let replication = table.get("replication").and_then(|node| reader.word(&node, &replications));
    let mut flag = |name, default| table.get(name).and_then(|node| reader.boolean(&node)).unwrap_or(default);
    let (interact, contact, solid) = (flag("interact", false), flag("contact", false), flag("solid", true));
    Some(Archetype {
        id: id?,
        look: look?,
        replication: replication.unwrap_or_default(),
        interact,
        contact,
        solid,
    })
}

fn read_look(reader: &mut Reader, node: &Node, table: &Table) -> Option<Look> {
    if let Some(scene) = table.get("scene") {
        for other in ["shape", "visible", "material"].iter().filter_map(|name| table.get(name)) {
            let help = format!("remove `{}`, or use a `shape` and no `scene`", other.name);
            reader.unwanted::<()>(&other, "cannot stand beside `scene`", help);
        }
        return read_gltf_path(reader, &scene).map(Look::Scene);
    }
    let visible = table.get("visible").and_then(|node| reader.boolean(&node)).unwrap_or(true);
    let color = table.get("material").and_then(|node| read_material(reader, &node));
    match table.get("shape") {
        Some(shape) => Some(Look::Shape { shape: read_shape(reader, &shape)?, visible, color }),
        None if ["scene", "shape"].iter().any(|name| reader.is_claimed(&table.path_of(name))) => None,
        None => {
            let help = "add `scene = \"thing.glb\"` or `shape = { kind = \"sphere\", radius = 0.5 }`";
            reader.refuse(node, "has neither a `scene` nor a `shape`", help)
        }
    }
}

fn read_material(reader: &mut Reader, node: &Node) -> Option<[u8; 4]> {
    let table = reader.table(node)?;
    reader.only(&table, &["color"]);
    let node = reader.required(&table, "color", "`color = \"#808080\"`")?;
    let color = reader.string(&node)?;
    let digits = color.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
    match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
        Some((6, Ok(rgb))) => Some((rgb << 8 | 0xff).to_be_bytes()),
        Some((8, Ok(rgba))) => Some(rgba.to_be_bytes()),
        _ => reader.refuse(
            &node,
            format_args!("cannot be {}", quote(color)),
            "write \"#rrggbb\" or \"#rrggbbaa\"",
        ),
    }
}

fn read_shape(reader: &mut Reader, node: &Node) -> Option<Shape> {
    const KINDS: [(&str, &[&str]); 4] = [
        ("box", &["kind", "size"]),
        ("sphere", &["kind", "radius"]),
        ("capsule", &["kind", "radius", "length"]),
        ("cylinder", &["kind", "radius", "height"]),
    ];
    let table = reader.table(node)?;
    let kind =
        reader.required(&table, "kind", "a `kind`: \"box\", \"sphere\", \"capsule\" or \"cylinder\"")?;
    let (kind, keys) = reader.word(&kind, &KINDS.map(|kind| (kind.0, kind)))?;
    reader.only(&table, keys);
    if kind == "box" {
        let size = reader.required(&table, "size", "`size = [1.0, 1.0, 1.0]`")?;
        return Some(Shape::Box { size: reader.vector(&size, read_dimension)? });
    }
    let mut dimension = |name| {
        let node = reader.required(&table, name, &format!("`{name} = 1.0`"))?;
        read_dimension(reader, &node)
    };
    let radius = dimension("radius");
    Some(match kind {
        "capsule" => Shape::Capsule { length: dimension("length")?, radius: radius? },
        "cylinder" => Shape::Cylinder { height: dimension("height")?, radius: radius? },
        _ => Shape::Sphere { radius: radius? },
    })
}

fn read_dimension(reader: &mut Reader, node: &Node) -> Option<f64> {
    let metres = Some(reader.number(node)?).filter(|metres| *metres as f32 > 0.0);
    metres.or_else(|| reader.refuse(node, "must be above zero", "give the dimension in metres"))
}
