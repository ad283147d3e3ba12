//! Telling from names alone where the maps are, and which game each is for.

mod kind;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[cfg(feature = "ironlark")]
use mapwright_manifest::ironlark::{MapManifest, ModManifest, ServerConfig};

use self::kind::MISNAMED_CONFIG;
pub(crate) use self::kind::{
    Kind, NEVER_SEARCHED, is_fantome, is_of_a_mod, is_pair_file, is_reached, is_searched_for, searched_names,
    split,
};

/// Maps inside maps. Each level reads the files of all below it again.
const DEEPEST_NESTING: usize = 8;

/// Something to read, and whatever lies inside it.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) kind: Kind,
    /// The file that gave it away. For a map in a folder that is its manifest.
    pub(crate) file: String,
    /// The maps and archives in its folder, outer ones first.
    pub(crate) nested: Vec<Found>,
    /// Whether it lies in a map's folder, and so is never the map that a path stands for.
    pub(crate) is_inner: bool,
}

impl Found {
    pub(crate) fn new(kind: Kind, file: impl Into<String>) -> Self {
        Self { kind, file: file.into(), nested: Vec::new(), is_inner: false }
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.kind.manifest().is_some()
    }

    /// A map's folder, or else the file itself.
    pub(crate) fn name(&self) -> &str {
        if self.is_folder() { split(&self.file).0.trim_end_matches('/') } else { &self.file }
    }

    /// Whether it is a game that reports on the map `inside` by itself.
    fn carries(&self, inside: &Found) -> bool {
        #[cfg(feature = "coilbox")]
        if self.kind == Kind::GameFolder
            && matches!(inside.kind, Kind::Coilbox | Kind::Misnamed(mapwright_coilbox::MANIFEST))
        {
            let mut steps = split(&inside.file).0[split(&self.file).0.len()..].split_terminator('/');
            let mut is = |name: &str| steps.next().is_some_and(|step| step.eq_ignore_ascii_case(name));
            return is("coilbox") && is("maps") && steps.count() == 1;
        }
        false
    }
}

/// All that there is to read among the files of those names, in the order of their folders.
pub(crate) fn recognise(names: &[String]) -> Vec<Found> {
    let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for name in names.iter().filter(|name| Kind::of_named_file(split(name).1).is_some() || is_of_a_mod(name))
    {
        if is_reached(name) {
            folders.entry(split(name).0).or_default().push(name);
        }
    }
    let mut walk = Walk { names, ..Walk::default() };
    for (folder, mut files) in folders {
        files.sort_unstable();
        walk.visit(folder, &files);
    }
    #[cfg(feature = "league")]
    walk.found
        .extend(walk.league_is_inner.map(|is_inner| Found { is_inner, ..Found::new(Kind::LeagueTree, "") }));
    walk.found
}

/// A pass over sorted folders, in which those inside a map follow that map.
#[derive(Default)]
struct Walk<'a> {
    names: &'a [String],
    found: Vec<Found>,
    /// The folders of the maps that the walk is inside, outermost first.
    around: Vec<&'a str>,
    /// Where in `found` the outermost of those is.
    outermost: usize,
    /// Whether all of League's files lie inside other maps, if there are any.
    league_is_inner: Option<bool>,
    /// The folders that hold a `workshop`, once that is asked.
    content_roots: Option<std::collections::HashSet<&'a str>>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, folder: &'a str, files: &[&'a str]) {
        self.around.truncate(self.around.iter().take_while(|map| folder.starts_with(**map)).count());
        let maps = manifests(files);
        let is_map = maps.iter().any(Found::is_folder);
        if self.around.is_empty() {
            self.outermost = self.found.len() + maps.iter().position(Found::is_folder).unwrap_or(0);
            self.found.extend(maps);
        } else {
            let is_too_deep = self.around.len() > DEEPEST_NESTING;
            let outermost = &self.found[self.outermost];
            for Found { kind, file, .. } in
                Vec::from_iter(maps.into_iter().filter(|map| !outermost.carries(map)))
            {
                self.nest(if is_too_deep { Kind::NestedPast(DEEPEST_NESTING) } else { kind }, file);
            }
        }
        if is_map && self.around.len() <= DEEPEST_NESTING {
            self.around.push(folder);
        }
        for file in files {
            self.visit_file(file, files);
        }
    }

    fn visit_file(&mut self, file: &'a str, siblings: &[&str]) {
        let is_inner = !self.around.is_empty();
        match Kind::of_named_file(split(file).1) {
            // An unpacked mod's archives are read together.
            _ if !is_inner && is_of_a_mod(file) => self.league_is_inner = Some(false),
            #[cfg(feature = "league")]
            Some(Kind::LeagueFile) if !is_inner || is_pair_file(file) => {
                *self.league_is_inner.get_or_insert(true) &= is_inner;
            }
            #[cfg(feature = "ironlark")]
            Some(kind @ Kind::IronlarkConfig) if !is_inner && self.is_of_an_install(file) => {
                self.found.push(Found::new(kind, file));
            }
            #[cfg(feature = "ironlark")]
            Some(kind @ Kind::Skipped(MISNAMED_CONFIG)) if !is_inner => {
                let config = [split(file).0, split(ServerConfig::FILE).1].concat();
                if siblings.binary_search(&&*config).is_err() && self.is_of_an_install(&config) {
                    self.found.push(Found::new(kind, file));
                }
            }
            _ => match Kind::of_archive(file) {
                // It is usually what `pack` made of that very map.
                Some(_) if is_inner => {
                    self.nest(Kind::Skipped("it is an archive inside a map's folder"), file)
                }
                Some(kind) => self.found.push(Found::new(kind, file)),
                None => {}
            },
        }
    }

    fn nest(&mut self, kind: Kind, file: impl Into<String>) {
        self.found[self.outermost].nested.push(Found { is_inner: true, ..Found::new(kind, file) });
    }

    /// Other programs have a `config/server.toml` too.
    #[cfg(feature = "ironlark")]
    fn is_of_an_install(&mut self, config: &str) -> bool {
        let is_folder = |prefix: &&str| prefix.is_empty() || prefix.ends_with('/');
        let roots = self.content_roots.get_or_insert_with(|| {
            self.names
                .iter()
                .filter_map(|name| Some(name.rsplit_once("workshop/")?.0))
                .filter(is_folder)
                .collect()
        });
        let game = config.strip_suffix(ServerConfig::FILE).filter(is_folder);
        game.is_some_and(|game| roots.contains(game) || roots.contains(&*format!("{game}assets/")))
    }
}

/// One for each kind of manifest among a folder's files. A misnamed one counts only without the real one.
fn manifests(files: &[&str]) -> Vec<Found> {
    let kinds = files.iter().filter_map(|&file| Some((Kind::of_manifest(split(file).1)?, file)));
    let (real, misnamed): (Vec<_>, Vec<_>) = kinds.partition(|(kind, _)| kind.manifest().is_some());
    let mut found: Vec<Found> = Vec::new();
    for (kind, file) in real.into_iter().chain(misnamed) {
        // Beside a mod.toml, Ironlark's own reader says what the mod lacks.
        #[cfg(feature = "ironlark")]
        let kind = match kind {
            Kind::Misnamed(MapManifest::FILE)
                if files.iter().any(|file| split(file).1.eq_ignore_ascii_case(ModManifest::FILE)) =>
            {
                Kind::Ironlark
            }
            kind => kind,
        };
        let is_known =
            |other: &Found| other.kind == kind || other.kind.manifest().map(Kind::Misnamed) == Some(kind);
        if !found.iter().any(is_known) {
            found.push(Found::new(kind, file));
        }
    }
    found
}

/// The `modinfo.lua` of each `.sdd` folder that carries maps, since the game's verdict on one without it counts too.
pub(crate) fn implied_manifests(names: &[String], path_of: impl Fn(&str) -> PathBuf) -> Vec<String> {
    let maps = names.iter().filter(|name| cfg!(feature = "coilbox") && split(name).1 == "map.json");
    let games: BTreeSet<&str> =
        maps.filter_map(|name| Some(&name[..name.to_ascii_lowercase().rfind("coilbox/maps/")?])).collect();
    let is_game = |folder: &&str| {
        split(folder).1.is_empty()
            && path_of(folder).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sdd"))
    };
    games.into_iter().filter(is_game).map(|folder| format!("{folder}modinfo.lua")).collect()
}

/// What a folder that the user named is, if nothing was found in it: a mod that lacks what makes it a map.
pub(crate) fn last_resort(names: &[String]) -> Option<Found> {
    #[cfg(feature = "ironlark")]
    if names.iter().any(|name| name.eq_ignore_ascii_case(ModManifest::FILE)) {
        return Some(Found::new(Kind::Ironlark, ModManifest::FILE));
    }
    None
}
