//! The manifests as an author would lay them out.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::{Archetype, Declares, Half, Hook, Look, MapManifest, ModManifest, Replication, Shape};

fn inline<const N: usize>(entries: [(&str, Value); N]) -> Value {
    InlineTable::from_iter(entries).into()
}

/// A list with a line for each member.
fn tall_list(members: impl Iterator<Item = Value>) -> Item {
    let mut list = Array::new();
    members.for_each(|member| list.push_formatted(member.decorated("\n    ", "")));
    if !list.is_empty() {
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    value(list)
}

pub(super) fn map(manifest: &MapManifest) -> String {
    let points = manifest.spawn_points.iter();
    let points =
        points.map(|at| inline([("position", Value::from_iter(at.position)), ("yaw", at.yaw.into())]));
    let map = Table::from_iter([("gltf", value(&manifest.gltf)), ("spawn_points", tall_list(points))]);
    let environment = Table::from_iter([
        ("sun_direction", Value::from_iter(manifest.environment.sun_direction)),
        ("sun_illuminance", manifest.environment.sun_illuminance.into()),
        ("shadows", manifest.environment.shadows.into()),
    ]);
    DocumentMut::from(Table::from_iter([("map", map), ("environment", environment)])).to_string()
}

pub(super) fn mod_manifest(manifest: &ModManifest) -> String {
    let mut about = Table::from_iter([("version", manifest.version.to_string())]);
    if manifest.is_pack {
        about["kind"] = value("pack");
    }
    if let Some(description) = &manifest.description {
        about["description"] = value(description);
    }
    for (key, ignored) in &manifest.ignored {
        if let Ok(ignored) = ignored.parse::<Value>() {
            about.entry(key).or_insert(ignored.into());
        }
    }
    let needs = manifest.needs.iter().map(|(id, requirement)| (id.to_string(), requirement.to_string()));
    let mut tables = [("mod", about), ("needs", needs.collect()), ("declares", declares(&manifest.declares))];
    // An implicit table has a header only if it has keys of its own.
    tables.iter_mut().for_each(|(_, table)| table.set_implicit(true));
    DocumentMut::from(Table::from_iter(tables)).to_string()
}

fn declares(declares: &Declares) -> Table {
    let mut table = Table::new();
    if declares.is_gamemode {
        table["roles"] = value(Array::from_iter(["gamemode"]));
    }
    if !declares.sounds.is_empty() {
        table["sounds"] = value(Array::from_iter(&declares.sounds));
    }
    if declares.has_label_row {
        table["body-rows"] = value(Array::from_iter(["label"]));
    }
    for (name, code) in [("server", &declares.server), ("client", &declares.client)] {
        table.extend(code.as_ref().map(|code| (name, half(code))));
    }
    table["archetype"] = ArrayOfTables::from_iter(declares.archetypes.iter().map(archetype)).into();
    table
}

fn half(half: &Half) -> Table {
    let entry = |hook: &Hook| match hook {
        Hook::Input(input) => inline([
            ("name", hook.name().into()),
            ("default-bindings", Value::from_iter(&input.default_bindings)),
        ]),
        _ => hook.name().into(),
    };
    Table::from_iter((!half.hooks.is_empty()).then(|| ("hooks", tall_list(half.hooks.iter().map(entry)))))
}

fn archetype(archetype: &Archetype) -> Table {
    let mut table = Table::from_iter([("id", value(&archetype.id))]);
    match &archetype.look {
        Look::Scene(file) => table["scene"] = value(file),
        Look::Shape { shape, visible, color } => {
            table["shape"] = value(inline_shape(shape));
            if !visible {
                table["visible"] = value(false);
            }
            if let Some(color) = color {
                let color = format!("#{:08x}", u32::from_be_bytes(*color));
                table["material"] =
                    value(inline([("color", color.strip_suffix("ff").unwrap_or(&color).into())]));
            }
        }
    }
    if archetype.replication != Replication::default() {
        table["replication"] = value(archetype.replication.name());
    }
    let Archetype { interact, contact, solid, .. } = *archetype;
    for (key, flag, default) in
        [("interact", interact, false), ("contact", contact, false), ("solid", solid, true)]
    {
        if flag != default {
            table[key] = value(flag);
        }
    }
    table
}

fn inline_shape(shape: &Shape) -> Value {
    let kind = |name: &str| ("kind", Value::from(name));
    match *shape {
        Shape::Box { size } => inline([kind("box"), ("size", Value::from_iter(size))]),
        Shape::Sphere { radius } => inline([kind("sphere"), ("radius", radius.into())]),
        Shape::Capsule { radius, length } => {
            inline([kind("capsule"), ("radius", radius.into()), ("length", length.into())])
        }
        Shape::Cylinder { radius, height } => {
            inline([kind("cylinder"), ("radius", radius.into()), ("height", height.into())])
        }
    }
}
