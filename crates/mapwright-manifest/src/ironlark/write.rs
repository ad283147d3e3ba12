//! The manifests as an author would lay them out.

use toml::Value;

use super::reader::is_bare_key;
use super::{Archetype, Declares, Half, Hook, Look, MapManifest, ModManifest, Replication, Shape};

/// A header and the lines below it.
struct Section(String);

impl Section {
    fn new(header: &str) -> Self {
        Self(format!("{header}\n"))
    }

    /// Adds a line whose value is TOML already.
    fn set(&mut self, key: &str, value: impl AsRef<str>) {
        let key = if is_bare_key(key) { key } else { &format!("\"{}\"", escaped(key)) };
        self.0 += &format!("{key} = {}\n", value.as_ref());
    }
}

/// A key on one line, which a value of the same text might not be.
fn escaped(key: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | '\0'..='\x1f' | '\x7f' => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    key.chars().map(escape).collect()
}

fn join(sections: impl IntoIterator<Item = Section>) -> String {
    sections.into_iter().map(|section| section.0).collect::<Vec<_>>().join("\n")
}

fn value(value: impl Into<Value>) -> String {
    value.into().to_string()
}

/// A list with a line for each member.
fn tall_list(members: impl Iterator<Item = String>) -> String {
    let lines: String = members.map(|member| format!("    {member},\n")).collect();
    if lines.is_empty() { "[]".to_owned() } else { format!("[\n{lines}]") }
}

pub(super) fn map(manifest: &MapManifest) -> String {
    let mut map = Section::new("[map]");
    map.set("gltf", value(&*manifest.gltf));
    let points = manifest.spawn_points.iter();
    let points =
        points.map(|at| format!("{{ position = {}, yaw = {} }}", value(at.position.to_vec()), value(at.yaw)));
    map.set("spawn_points", tall_list(points));
    let mut environment = Section::new("[environment]");
    environment.set("sun_direction", value(manifest.environment.sun_direction.to_vec()));
    environment.set("sun_illuminance", value(manifest.environment.sun_illuminance));
    environment.set("shadows", value(manifest.environment.shadows));
    join([map, environment])
}

pub(super) fn mod_manifest(manifest: &ModManifest) -> String {
    let mut about = Section::new("[mod]");
    about.set("version", value(manifest.version.to_string()));
    if manifest.is_pack {
        about.set("kind", value("pack"));
    }
    if let Some(description) = &manifest.description {
        about.set("description", value(&**description));
    }
    let is_free = |key: &str| key != "description" || manifest.description.is_none();
    for (key, ignored) in manifest.ignored.iter().filter(|(key, _)| is_free(key)) {
        about.set(key, ignored);
    }
    let mut needs = Section::new("[needs]");
    for (id, requirement) in &manifest.needs {
        needs.set(&id.to_string(), value(requirement.to_string()));
    }
    let Declares { archetypes, server, client, .. } = &manifest.declares;
    let tables = [about, needs, declared_lists(&manifest.declares)];
    let filled = tables.into_iter().filter(|section| section.0.lines().count() > 1);
    let halves = [("[declares.server]", server), ("[declares.client]", client)];
    let halves = halves.into_iter().filter_map(|(header, code)| Some(half(header, code.as_ref()?)));
    join(filled.chain(halves).chain(archetypes.iter().map(archetype)))
}

fn declared_lists(declares: &Declares) -> Section {
    let mut section = Section::new("[declares]");
    if declares.is_gamemode {
        section.set("roles", value(vec!["gamemode"]));
    }
    if !declares.sounds.is_empty() {
        section.set("sounds", value(declares.sounds.clone()));
    }
    if declares.has_label_row {
        section.set("body-rows", value(vec!["label"]));
    }
    section
}

fn half(header: &str, half: &Half) -> Section {
    let mut section = Section::new(header);
    let entry = |hook: &Hook| match hook {
        Hook::Input(input) => {
            let bindings = value(input.default_bindings.clone());
            format!("{{ name = {}, default-bindings = {bindings} }}", value(hook.name()))
        }
        _ => value(hook.name()),
    };
    if !half.hooks.is_empty() {
        section.set("hooks", tall_list(half.hooks.iter().map(entry)));
    }
    section
}

fn archetype(archetype: &Archetype) -> Section {
    let mut section = Section::new("[[declares.archetype]]");
    section.set("id", value(&*archetype.id));
    match &archetype.look {
        Look::Scene(file) => section.set("scene", value(&**file)),
        Look::Shape { shape, visible, color } => {
            section.set("shape", inline_shape(shape));
            if !visible {
                section.set("visible", "false");
            }
            if let Some(color) = color {
                let digits = format!("{:08x}", u32::from_be_bytes(*color));
                section.set(
                    "material",
                    format!("{{ color = \"#{}\" }}", digits.strip_suffix("ff").unwrap_or(&digits)),
                );
            }
        }
    }
    if archetype.replication != Replication::default() {
        section.set("replication", value(archetype.replication.name()));
    }
    let Archetype { interact, contact, solid, .. } = *archetype;
    for (key, flag, default) in
        [("interact", interact, false), ("contact", contact, false), ("solid", solid, true)]
    {
        if flag != default {
            section.set(key, value(flag));
        }
    }
    section
}

fn inline_shape(shape: &Shape) -> String {
    let (kind, dimensions) = match *shape {
        Shape::Box { size } => ("box", format!("size = {}", value(size.to_vec()))),
        Shape::Sphere { radius } => ("sphere", format!("radius = {}", value(radius))),
        Shape::Capsule { radius, length } => {
            ("capsule", format!("radius = {}, length = {}", value(radius), value(length)))
        }
        Shape::Cylinder { radius, height } => {
            ("cylinder", format!("radius = {}, height = {}", value(radius), value(height)))
        }
    };
    format!("{{ kind = \"{kind}\", {dimensions} }}")
}
