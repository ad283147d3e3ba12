//! Which mods there are among a list of names, and which names belong to each.

use std::collections::{BTreeMap, HashSet};

use mapwright_container::ModName;

use super::ModForm;
use crate::kind::base_name;

pub(super) struct Found<'a> {
    pub(super) top: String,
    pub(super) form: ModForm,
    pub(super) description: Option<&'a str>,
    /// The files in the folders of its layout, sorted. Each has a start as long as `top`.
    pub(super) names: Vec<&'a str>,
    /// Whether it is read from a zip or a `.modpkg`, all of whose files a mod manager loads.
    pub(super) is_zipped: bool,
}

impl Found<'_> {
    pub(super) fn new(top: &str, form: ModForm) -> Self {
        Self { top: top.to_owned(), form, description: None, names: Vec::new(), is_zipped: false }
    }

    /// One of its names from its top on.
    pub(super) fn own<'n>(&self, name: &'n str) -> &'n str {
        name.get(self.top.len()..).unwrap_or(name)
    }
}

pub(super) fn all(names: &[String], is_zipped: bool) -> Vec<Found<'_>> {
    // macOS adds a twin of each file and folder to a zip.
    let is_twin = |name: &str| name.starts_with("__MACOSX");
    let mut names: Vec<_> = names.iter().map(String::as_str).filter(|name| !is_twin(name)).collect();
    names.sort_unstable();
    let key = |name: &str, (len, form): (usize, ModForm)| (name[..len].replace('\\', "/"), form);
    let mut mods = BTreeMap::new();
    if is_zipped {
        // A `RAW` folder proves nothing elsewhere.
        mods.insert(
            (String::new(), ModForm::Fantome),
            Found { is_zipped, ..Found::new("", ModForm::Fantome) },
        );
    }
    for &name in names.iter().filter(|name| !base_name(name).starts_with("._")) {
        let Some((top, is_description)) = top_shown_by(name) else { continue };
        let found = mods
            .entry(key(name, top))
            .or_insert_with_key(|(top, form)| Found { is_zipped, ..Found::new(top, *form) });
        // LeagueToolkit takes the JSON before the TOML, as the order of names does.
        found.description = found.description.or(is_description.then_some(name));
    }
    let lengths: HashSet<_> = mods.keys().map(|(top, _)| top.len()).collect();
    for name in if mods.is_empty() { Vec::new() } else { names } {
        let tops = folders(name).filter(|(start, _)| lengths.contains(start));
        let tops = tops.filter_map(|(start, folder)| Some(key(name, (start, form_of_folder(folder)?))));
        if let Some(found) =
            tops.filter(|key| mods.contains_key(key)).last().and_then(|key| mods.get_mut(&key))
        {
            found.names.push(name);
        }
    }
    mods.into_values().collect()
}

/// Each step of a name with its offset.
fn steps(name: &str) -> impl Iterator<Item = (usize, &str)> {
    name.split(['/', '\\'])
        .scan(0, |next, step| Some((std::mem::replace(next, *next + step.len() + 1), step)))
}

/// The folders above a file, down to the first that is named like an archive. What lies in that is the game's tree.
fn folders(name: &str) -> impl Iterator<Item = (usize, &str)> {
    steps(name).take_while(|(start, step)| start + step.len() < name.len() && !ModName::is_archive(step))
}

/// The length of the top and the form of the mod that this name proves, and whether it is the mod's description.
pub(super) fn top_shown_by(name: &str) -> Option<((usize, ModForm), bool)> {
    let mut above = [None; 2];
    for (start, step) in steps(name) {
        let [grandparent, parent]: [Option<(usize, &str)>; 2] = above;
        let named = |folder: Option<(usize, &str)>, wanted: &str| {
            folder.filter(|(_, own)| own.eq_ignore_ascii_case(wanted)).map(|(start, _)| start)
        };
        if ModName::is_archive(step) {
            let project = named(grandparent, "content").map(|top| (top, ModForm::Project));
            let fantome = parent.filter(|(_, own)| ModName::layer_of_folder(own).is_some());
            return Some((project.or(fantome.map(|(top, _)| (top, ModForm::Fantome)))?, false));
        }
        if start + step.len() == name.len() {
            if ["mod.config.json", "mod.config.toml"].iter().any(|config| step.eq_ignore_ascii_case(config)) {
                return Some(((start, ModForm::Project), true));
            }
            let top = named(parent, "META").filter(|_| step.eq_ignore_ascii_case("info.json"));
            return top.map(|top| ((top, ModForm::Fantome), true));
        }
        above = [parent, Some((start, step))];
    }
    None
}

/// The form of mod that has such a folder at its top.
fn form_of_folder(folder: &str) -> Option<ModForm> {
    let is = |wanted: &str| folder.eq_ignore_ascii_case(wanted);
    let is_layer = folder.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("WAD_"));
    match is("content") {
        true => Some(ModForm::Project),
        false => (is("META") || is("RAW") || is("WAD") || is_layer).then_some(ModForm::Fantome),
    }
}
