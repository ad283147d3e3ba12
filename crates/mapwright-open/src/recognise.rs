//! Telling from names alone where the maps are, and which game each is for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

#[cfg(feature = "league")]
use mapwright_league::FileKind;
#[cfg(feature = "ironlark")]
use mapwright_manifest::ironlark::{MapManifest, ModManifest, ServerConfig};

/// Folders that hold no map of the user's, and that can be very large.
pub(crate) const NEVER_SEARCHED: &[&str] = &[".git", ".hg", ".svn", "__MACOSX", "node_modules"];
/// What editors add to the name that was typed, and Windows then hides.
const STRAY_ENDINGS: [&str; 9] = ["", ".txt", ".json", ".toml", ".rtf", ".", " ", "c", "5"];
/// Maps inside maps. Each level reads the files of all below it again.
const DEEPEST_NESTING: usize = 8;

/// The file that makes a folder a map or a game, and whether its game takes it in any letter case.
const MANIFESTS: &[(&str, bool, Kind)] = &[
    #[cfg(feature = "coilbox")]
    (mapwright_coilbox::MANIFEST, false, Kind::Coilbox),
    #[cfg(feature = "coilbox")]
    ("modinfo.lua", true, Kind::GameFolder),
    #[cfg(feature = "ironlark")]
    (MapManifest::FILE, true, Kind::Ironlark),
];

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    #[cfg(feature = "coilbox")]
    Coilbox,
    #[cfg(feature = "coilbox")]
    GameFolder,
    #[cfg(feature = "coilbox")]
    GameArchive,
    #[cfg(feature = "ironlark")]
    Ironlark,
    #[cfg(feature = "ironlark")]
    IronlarkConfig,
    #[cfg(feature = "league")]
    LeagueFile,
    /// Skins and grids lie far from the pairs that they concern, so a whole tree is one package.
    #[cfg(feature = "league")]
    LeagueTree,
    #[cfg(feature = "league")]
    Wad,
    #[cfg(feature = "league")]
    Fantome,
    Zip,
    /// A file that would be the manifest of that name.
    Misnamed(&'static str),
    NotUnicode,
    Unreadable(io::ErrorKind),
    NestedPast(usize),
    /// Something that is not looked into, for that reason.
    Skipped(&'static str),
}

impl Kind {
    pub(crate) fn of_manifest(name: &str) -> Option<Self> {
        let fits = |manifest: &str, any_case: bool| {
            name == manifest || any_case && name.eq_ignore_ascii_case(manifest)
        };
        let exact = MANIFESTS.iter().find(|&&(manifest, any_case, _)| fits(manifest, any_case));
        exact.map(|&(.., kind)| kind).or_else(|| {
            let name = without_copy_mark(name);
            let is_near = |manifest: &&str| {
                name.split_at_checked(manifest.len()).is_some_and(|(start, ending)| {
                    start.eq_ignore_ascii_case(manifest)
                        && STRAY_ENDINGS.iter().any(|stray| ending.eq_ignore_ascii_case(stray))
                })
            };
            MANIFESTS.iter().map(|&(manifest, ..)| manifest).find(is_near).map(Self::Misnamed)
        })
    }

    pub(crate) fn of_archive(name: &str) -> Option<Self> {
        #[cfg(feature = "league")]
        match FileKind::of_name(name) {
            Some(FileKind::Wad) => return Some(Self::Wad),
            Some(FileKind::Fantome) => return Some(Self::Fantome),
            _ => {}
        }
        #[cfg(feature = "coilbox")]
        if mapwright_coilbox::game::is_archive(name) {
            return Some(Self::GameArchive);
        }
        let extension = name.rsplit_once('.')?.1;
        if cfg!(feature = "league") && extension.eq_ignore_ascii_case("modpkg") {
            return Some(Self::Skipped("it is a .modpkg, and of League's mods only a .fantome is read"));
        }
        extension.eq_ignore_ascii_case("zip").then_some(Self::Zip)
    }

    /// What a file is when the user names it. That takes less evidence than a search does.
    pub(crate) fn of_named_file(name: &str) -> Option<Self> {
        #[cfg(feature = "ironlark")]
        if name == ModManifest::FILE {
            return Some(Self::Ironlark);
        } else if split(ServerConfig::FILE).1 == name {
            return Some(Self::IronlarkConfig);
        }
        #[cfg(feature = "league")]
        if is_pair_file(name) || FileKind::of_name(name) == Some(FileKind::Bin) {
            return Some(Self::LeagueFile);
        }
        Self::of_manifest(name).or_else(|| Self::of_archive(name))
    }

    #[cfg(feature = "author")]
    pub(crate) fn is_archive(self) -> bool {
        match self {
            #[cfg(feature = "coilbox")]
            Self::GameArchive => true,
            #[cfg(feature = "league")]
            Self::Wad | Self::Fantome => true,
            other => other == Self::Zip,
        }
    }

    /// The manifest that makes a folder this kind.
    pub(crate) fn manifest(self) -> Option<&'static str> {
        MANIFESTS.iter().find(|&&(.., kind)| kind == self).map(|&(manifest, ..)| manifest)
    }
}

/// `map.json` for `map (1).json`, `map - Copy.json` and `map copy 2.json`, as browsers and file managers name a copy.
fn without_copy_mark(name: &str) -> Cow<'_, str> {
    let unmarked = name.split_once(' ').and_then(|(stem, rest)| {
        let (mark, ending) = rest.split_once('.')?;
        let word = mark.trim_matches(|c: char| c.is_ascii_digit() || " -()".contains(c));
        let is_copy = word.eq_ignore_ascii_case("copy") || word.is_empty() && mark.ends_with(')');
        is_copy.then(|| format!("{stem}.{ending}"))
    });
    unmarked.map_or(name.into(), Cow::Owned)
}

/// Whether the name is that of one half of a League pair, or nearly. Other programs use a plain `.bin` too.
pub(crate) fn is_pair_file(name: &str) -> bool {
    #[cfg(feature = "league")]
    if let Some(FileKind::Geometry | FileKind::Materials) = FileKind::of_name(name) {
        return true;
    } else if FileKind::without_stray_ending(name).is_some() {
        return Kind::of_archive(name).is_none();
    }
    false
}

/// Whether a search would act on a file of that name.
pub(crate) fn is_searched_for(name: &str) -> bool {
    Kind::of_manifest(name).or_else(|| Kind::of_archive(name)).is_some() || is_pair_file(name)
}

/// The names on which a search would act.
pub(crate) fn searched_names(names: &[String]) -> impl Iterator<Item = &String> {
    names.iter().filter(|name| is_searched_for(split(name).1) && is_reached(name))
}

fn is_reached(name: &str) -> bool {
    !split(name).0.split('/').any(|step| NEVER_SEARCHED.contains(&step))
}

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

/// The folder, with a slash at its end unless it is the top, and the name in it.
pub(crate) fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}

/// All that there is to read among the files of those names, in the order of their folders.
pub(crate) fn recognise(names: &[String]) -> Vec<Found> {
    let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for name in names.iter().filter(|name| Kind::of_named_file(split(name).1).is_some()) {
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
            self.visit_file(file);
        }
    }

    fn visit_file(&mut self, file: &'a str) {
        let is_inner = !self.around.is_empty();
        match Kind::of_named_file(split(file).1) {
            #[cfg(feature = "league")]
            Some(Kind::LeagueFile) if !is_inner || is_pair_file(file) => {
                *self.league_is_inner.get_or_insert(true) &= is_inner;
            }
            #[cfg(feature = "ironlark")]
            Some(kind @ Kind::IronlarkConfig) if !is_inner && self.is_of_an_install(file) => {
                self.found.push(Found::new(kind, file));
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
                if files.iter().any(|file| split(file).1 == ModManifest::FILE) =>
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

/// What a folder that the user named is, if nothing was found in it: a mod that lacks what makes it a map.
pub(crate) fn last_resort(names: &[String]) -> Option<Found> {
    #[cfg(feature = "ironlark")]
    if names.iter().any(|name| name == ModManifest::FILE) {
        return Some(Found::new(Kind::Ironlark, ModManifest::FILE));
    }
    None
}
