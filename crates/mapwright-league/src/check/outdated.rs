//! What a patch has changed since a bin was made.

use std::collections::BTreeMap;

use mapwright_container::prop::{Bin, Type, Value};
use mapwright_container::{NameHash, PathHash};
use mapwright_diagnostic::{Finding, Group, Place, Severity, quote};

use crate::dump::label;
use crate::model::types::{Member, each_value, has_files};
use crate::{Error, Material, codes};

/// Fields that each get a finding. Any further ones share the last.
const SEPARATE: usize = 32;

/// How the help ends for a bin that is not text.
pub(crate) const AS_TEXT: &str =
    "; `mapwright extract` gives a mod's bins as text, for an editor or `check --fix`";

pub(crate) const SAMPLER: NameHash = NameHash::of("StaticMaterialShaderSamplerDef");
pub(crate) const TEXTURE_PATH: NameHash = NameHash::of("texturePath");

/// The fields that are known to have changed their type.
const CHANGED: [NameHash; 6] = [
    TEXTURE_PATH,
    NameHash::of("CubemapProbePath"),
    NameHash::of("TerrainPaintTexturePath"),
    NameHash::of("CloudsTexturePath"),
    NameHash::of("RmaStaticLightGridTexturePath"),
    NameHash::of("type"),
];

/// Whether a field is worth looking for in other maps than the one that a bin replaces.
pub(crate) fn has_changed(field: NameHash) -> bool {
    CHANGED.contains(&field)
}

/// One finding for each field whose values have none of the types that `shipped` gives it.
pub(crate) fn fields(
    name: &str,
    bin: &Bin<'_>,
    mut shipped: impl FnMut(Member) -> Result<Vec<Type>, Error>,
) -> Result<Vec<Finding>, Error> {
    let (mut types, mut failure) = (BTreeMap::new(), None);
    let mut groups: BTreeMap<Option<Member>, Group> = BTreeMap::new();
    each_value(bin, |member, value| {
        let look_up = || shipped(member).map_err(|error| failure = Some(error)).unwrap_or_default();
        let types: &Vec<Type> = types.entry(member).or_insert_with(look_up);
        if let Some(&expected) = types.first().filter(|_| !types.contains(&value.full_type())) {
            let key =
                Some(member).filter(|member| groups.len() < SEPARATE || groups.contains_key(&Some(*member)));
            groups.entry(key).or_default().add(|| field(name, member, value, expected));
        }
    });
    failure.map_or_else(|| Ok(groups.into_values().filter_map(|group| group.finish("value")).collect()), Err)
}

fn field(name: &str, (class, field): Member, value: Value<'_>, expected: Type) -> Finding {
    let (class, field, found) = (label(class), label(field), value.full_type());
    let message = format!(
        "`{field}` of a {class} has the type {found}, but the game reads it as {expected}, and so ignores it"
    );
    let path = value.as_str().map(|path| path.to_str());
    let help = match path.as_ref().filter(|_| has_files(expected)) {
        Some(_) => {
            format!("write `{field}: {expected}` before the same path, which stores its hash{AS_TEXT}")
        }
        None => format!("store it as {expected}{AS_TEXT}"),
    };
    // Without its file, something turns white or is not drawn. Any other field falls back to its default.
    let finding = Finding::new(&codes::FIELD_OUTDATED, Place::offset(name, value.offset()), message)
        .with_severity(if has_files(expected) { Severity::Error } else { Severity::Warning })
        .with_help(help)
        .with_data("class", class)
        .with_data("field", field)
        .with_data("found", found.to_string())
        .with_data("expected", expected.to_string());
    match path.filter(|_| has_files(expected)) {
        Some(path) => {
            finding.with_data("hash", PathHash::of(&path).to_string()).with_data("path", path.into_owned())
        }
        None => finding,
    }
}

/// The samplers that name their slot as old patches did. `path_type` is what the game has for `texturePath`.
pub(crate) fn samplers<'m>(
    name: &str,
    materials: impl Iterator<Item = &'m Material>,
    path_type: Option<Type>,
) -> Option<Finding> {
    let mut old: Vec<_> =
        materials.flat_map(|material| material.samplers.iter().map(move |each| (material, each))).collect();
    old.retain(|(_, sampler)| sampler.is_old_layout);
    old.sort_by_key(|(_, sampler)| sampler.slot_offset);
    let expected = if path_type.is_some_and(has_files) { "file" } else { "string" };
    let group = Group::of(old, |(material, sampler)| {
        let message = format!(
            "the sampler {} of {} has the layout of patch 15.2 and before, which today's game does not read",
            quote(&sampler.slot.to_string()),
            quote(&material.title())
        );
        Finding::new(&codes::SAMPLER_OUTDATED, Place::offset(name, sampler.slot_offset), message)
            .with_help("put the texture's path in `texturePath`, and the slot in `TextureName` in place of `samplerName`")
            .with_data("material", material.title())
            .with_data("expected", expected)
    });
    group.finish("sampler")
}
