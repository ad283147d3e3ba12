//! Findings and notes on the files of a mod that are in no part.

use std::collections::{BTreeMap, HashSet};

use mapwright_container::ModName;
use mapwright_diagnostic::{Finding, Group, Place, Suggester, count, list, quote};
use mapwright_source::Source;

use super::find::Found;
use super::{Mod, ModForm, Spare};
use crate::kind::base_name;
use crate::{FileKind, codes};

/// Adds to the report why the strays are not loaded, and which edits were not followed.
pub(super) fn explain(own: &mut Mod, found: &Found<'_>) {
    let known: HashSet<_> = own.layers.iter().map(|layer| layer.name.to_ascii_lowercase()).collect();
    let (mut undeclared, mut misplaced) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for name in &own.strays {
        let at = ModName::in_project(found.own(name)).filter(|_| own.form == ModForm::Project);
        match at.filter(|at| !known.contains(&at.layer.to_ascii_lowercase())) {
            Some(at) => undeclared.entry(at.layer).or_default().push(name),
            None => misplaced.extend(Some(name.as_str()).filter(|name| is_game_file(found.own(name)))),
        }
    }
    let mut suggester = Suggester::default();
    let layers = Group::of(undeclared, |(layer, names)| {
        let empty = own.layers.iter().filter(|layer| layer.parts.is_empty()).map(|layer| layer.name.as_str());
        let help = match suggester.closest(layer, empty) {
            Some(meant) => format!("the layer {} has no files: rename the folder to that", quote(meant)),
            None => format!("add a layer with the name {} and the priority 1 to \"layers\"", quote(layer)),
        };
        let files = count(names.len(), "file");
        let message =
            format!("the layer {} is not declared, which leaves {files} out of the mod", quote(layer));
        Finding::new(&codes::LAYER_UNDECLARED, Place::file(names[0]), message)
            .with_help(help)
            .with_data("layer", layer)
    });
    own.report.findings.extend(layers.finish("layer").into_iter().chain(not_loaded(misplaced, own.form)));

    let files = found.names.iter().filter(|name| is_game_data(found.own(name))).map(|name| quote(name));
    let inline = own.description.iter().filter(|description| description.has_game_data());
    let edits: Vec<_> =
        files.chain(inline.map(|own| format!("\"GameData\" in {}", quote(&own.file)))).collect();
    if !edits.is_empty() {
        own.report.unchecked.push(format!(
            "the edits of {} were not applied, so the game may get other bins than those that were checked",
            list(edits)
        ));
    }
}

/// The game files of a zip that are in none of the folders of its layout.
pub(super) fn outside_folders(source: &dyn Source, found: &Found<'_>) -> Option<Finding> {
    let is_outside = |name: &&str| found.names.binary_search(name).is_err() && is_game_file(name);
    not_loaded(source.names().iter().map(String::as_str).filter(is_outside), ModForm::Fantome)
}

fn not_loaded<'a>(names: impl IntoIterator<Item = &'a str>, form: ModForm) -> Option<Finding> {
    let folder = match form {
        ModForm::Fantome => "WAD/Map11.wad.client",
        ModForm::Project => "content/base/Map11.wad.client",
    };
    let tell = |name: &str| {
        let message =
            format!("{} is not in the folder of an archive, so it is not loaded", quote(base_name(name)));
        Finding::new(&codes::MOD_FILE_MISPLACED, Place::file(name), message)
            .with_help(format!("put it at its game path below a folder such as {folder}/"))
    };
    Group::of(names, tell).finish("file")
}

/// An archive in a wrong place is reported as a skipped file instead.
fn is_game_file(name: &str) -> bool {
    let is_map_file = FileKind::of_name(name).is_some() || FileKind::compiled_name(name).is_some();
    is_map_file && !ModName::is_archive(base_name(name)) && Spare::of_path(name).is_none()
}

/// `content/<layer>/game_data.yaml` or `META/game_data/<layer>/game_data.yaml`.
fn is_game_data(name: &str) -> bool {
    ["game_data.yaml", "game_data.yml"].iter().any(|own| base_name(name).eq_ignore_ascii_case(own))
}
