//! Files of a mod that hide each other.

use std::collections::HashMap;

use mapwright_container::ModName;
use mapwright_diagnostic::{Finding, Group, Place, count, quote};
use mapwright_source::{Error as SourceError, Source, same_content};

use super::{Layer, Mod, ModFile, ModForm};
use crate::limits::Budget;
use crate::{Error, codes};

/// Different files of one layer that stand for one game file.
pub(super) fn repeated(
    source: &dyn Source,
    own: &Mod,
    is_zipped: bool,
    budget: &mut Budget,
) -> Result<Option<Finding>, Error> {
    let mut group = Group::default();
    for layer in &own.layers {
        // A mod manager loads `<hash>.png` from a zip as readily as `<hash>.tex`.
        let spare =
            layer.parts.iter().flat_map(|part| &part.spare).map(|(file, _)| file).filter(|_| is_zipped);
        let mut first = HashMap::new();
        for file in layer.files().chain(spare) {
            // Whether a text agrees with the bin beside it is judged once it is compiled.
            let compiled = crate::FileKind::compiled_name(&file.name);
            if compiled.is_some_and(|bin| source.contains(&bin)) {
                continue;
            }
            let other: &ModFile = first.entry(file.target()).or_insert(file);
            if other.name != file.name && !are_equal(source, &other.name, &file.name, budget)? {
                group.add(|| {
                    let message =
                        format!("{} replaces the same game file as another that differs", quote(&file.path));
                    Finding::new(&codes::GAME_PATH_REPEATED, Place::file(&file.name), message)
                        .with_help("only one is loaded: delete the other")
                        .with_related(Place::file(&other.name), "the other file")
                });
            }
        }
    }
    Ok(group.finish("file"))
}

fn are_equal(source: &dyn Source, a: &str, b: &str, budget: &mut Budget) -> Result<bool, Error> {
    let len = source.len_of(a)?;
    if len != source.len_of(b)? {
        return Ok(false);
    }
    budget.spend(b, len)?;
    Ok(same_content(source.open(a)?, source.open(b)?).map_err(|cause| SourceError::io(b, cause))?)
}

/// The layers that sort before the base, and have files that it has too.
pub(super) fn hidden(own: &Mod) -> Option<Finding> {
    let (base, others) = own.layers.split_first()?;
    let mut under =
        others.iter().filter(|layer| (layer.priority, layer.name.as_str()) < (0, ModName::BASE)).peekable();
    under.peek()?;
    let over: HashMap<_, _> = base.files().map(|file| (file.target(), &file.name)).collect();
    // A packed archive is not opened here, so the same archive on both sides counts as an overlap.
    let key = |part: &super::Part| part.archive.as_ref().map(|name| name.to_ascii_lowercase());
    let parts: HashMap<_, _> = base.parts.iter().map(|part| (key(part), part)).collect();
    let overlap = |layer: &Layer| -> Vec<(String, String)> {
        let loose =
            layer.files().filter_map(|file| Some((file.name.clone(), (*over.get(&file.target())?).clone())));
        let pairs = layer.parts.iter().filter_map(|part| Some((part, *parts.get(&key(part))?)));
        let packed = pairs.filter(|(a, b)| a.is_packed() || b.is_packed());
        loose.chain(packed.map(|(a, b)| (a.name.clone(), b.name.clone()))).collect()
    };
    let hidden = under.map(|layer| (layer, overlap(layer))).filter(|(_, files)| !files.is_empty());
    let tell = |(layer, files): (&Layer, Vec<(String, String)>)| {
        let name = quote(&layer.name);
        let message = format!(
            "the layer {name} has the priority {} and sorts before \"base\", so in some mod managers the base hides {} of it",
            layer.priority,
            count(files.len(), "file"),
        );
        let help = match own.form {
            ModForm::Fantome => format!(
                r#"declare it in META/info.json: "Layers": {{{name}: {{"Name": {name}, "Priority": 1}}}}"#
            ),
            ModForm::Project => {
                "give it a priority of 1 or more in the \"layers\" of the project's mod.config".to_owned()
            }
        };
        Finding::new(&codes::LAYER_HIDDEN, Place::file(&files[0].0), message)
            .with_help(help)
            .with_related(Place::file(&files[0].1), "the base's file")
            .with_data("layer", layer.name.as_str())
    };
    Group::of(hidden, tell).finish("layer")
}
