use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "coilbox")]
use mapwright_coilbox::game::{GameModel, find_models};
use mapwright_core::Slashed;
use mapwright_diagnostic::{Finding, Place, Report};
use mapwright_source::{Memory, Overlay, Source};

use crate::recipe::Recipe;
use crate::{Content, Error, Format, Limits, NESTED_MAP, Options};

/// One map that has been read and checked.
pub struct Opened {
    path: PathBuf,
    root: PathBuf,
    content: Content,
    source: Arc<dyn Source>,
    /// `None` where `source` does not hold its files.
    pub(crate) recipe: Option<Recipe>,
    is_on_disk: bool,
    /// Whether it lies inside a game or another map.
    pub(crate) is_inner: bool,
    /// It has one part in so many of what the maps of its package share.
    pub(crate) parts: usize,
    #[cfg(feature = "coilbox")]
    game_models: Vec<GameModel>,
    #[cfg(feature = "league")]
    pub(crate) assets: mapwright_league::Assets<'static>,
}

impl Opened {
    pub(crate) fn new(path: &Path, root: &Path, content: Content) -> Self {
        Self {
            path: path.to_owned(),
            root: root.to_owned(),
            content,
            source: Arc::new(Memory::new()),
            recipe: None,
            is_on_disk: false,
            is_inner: false,
            parts: 1,
            #[cfg(feature = "coilbox")]
            game_models: Vec::new(),
            #[cfg(feature = "league")]
            assets: Default::default(),
        }
    }

    pub(crate) fn made_of(self, source: Arc<dyn Source>, recipe: Recipe) -> Self {
        Self { source, recipe: Some(recipe), ..self }
    }

    pub(crate) fn on_disk(self, is_on_disk: bool) -> Self {
        Self { is_on_disk, ..self }
    }

    pub(crate) fn one_of(self, maps: usize) -> Self {
        Self { parts: self.parts.saturating_mul(maps), ..self }
    }

    pub(crate) fn nested_in(mut self, outer: &Path) -> Self {
        let message =
            format!("this map lies inside {}, where the game does not look for one", outer.slashed());
        let help = "move it out of that folder, or delete it if it is an old copy";
        self.content
            .report_mut()
            .findings
            .push(Finding::new(&NESTED_MAP, Place::file("."), message).with_help(help));
        self
    }

    pub(crate) fn with_game_models(mut self, options: &Options) -> Self {
        #[cfg(feature = "coilbox")]
        if let Content::Coilbox(reading) = &mut self.content
            && let Some(layout) = reading.layout().filter(|_| !options.games.is_empty())
        {
            let found = find_models(layout, &options.games);
            self.game_models = found.drain_into(&mut reading.report.findings).unwrap_or_default();
        }
        self
    }

    /// The map's folder, zip or main file. Inside an archive, the path goes on past the archive's own.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder or archive from which its findings' places and edits are named.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The game that it is for.
    pub fn format(&self) -> Format {
        self.content.format()
    }

    /// The verdict.
    pub fn report(&self) -> &Report {
        self.content.report()
    }

    pub(crate) fn take_report(&mut self) -> Report {
        std::mem::take(self.content.report_mut())
    }

    /// All that its format's reader gave.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The files below its [root](Self::root). Empty for a refused zip, a game, and a League map in an archive.
    pub fn source(&self) -> &dyn Source {
        &self.source
    }

    /// The textures and other files that a League map can name, those of [`Options::league_game`] included.
    #[cfg(feature = "league")]
    pub fn assets(&self) -> &mapwright_league::Assets<'static> {
        &self.assets
    }

    /// The optional layer of a League mod that is switched on.
    pub fn layer(&self) -> Option<&str> {
        #[cfg(feature = "league")]
        if let Content::League(reading) = &self.content {
            return reading.layer.as_deref();
        }
        None
    }

    /// Whether it is a Coilbox game, and so not a map itself.
    pub fn is_game(&self) -> bool {
        #[cfg(feature = "coilbox")]
        if let Content::CoilboxGame(_) = self.content {
            return true;
        }
        false
    }

    /// The name of the manifest of a Coilbox or an Ironlark map.
    pub fn manifest_name(&self) -> Option<&'static str> {
        match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(_) => Some(mapwright_coilbox::MANIFEST),
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => None,
            Content::RefusedZip(_) => None,
            #[cfg(feature = "ironlark")]
            Content::Ironlark(_) => Some(mapwright_manifest::ironlark::MapManifest::FILE),
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(_) => None,
            #[cfg(feature = "league")]
            Content::League(_) => None,
        }
    }

    /// Whether its reader got far enough for the whole map to be drawn and changed. It may have errors all the same.
    pub fn is_readable(&self) -> bool {
        match &self.content {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => reading.layout().is_some(),
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => false,
            Content::RefusedZip(_) => false,
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) | Content::IronlarkGeometry(reading) => {
                let manifest = mapwright_manifest::ironlark::MapManifest::FILE;
                reading.scene.is_some() && reading.report.errors().all(|error| error.place.file != manifest)
            }
            #[cfg(feature = "league")]
            Content::League(reading) => reading.map.is_some(),
        }
    }

    /// Whether its files lie loose on disk, outside any archive or game, so that a fix can be saved to them.
    pub fn is_on_disk(&self) -> bool {
        self.is_on_disk
    }

    /// The reading of a Coilbox map, for the jobs that no other format has.
    #[cfg(feature = "coilbox")]
    pub fn as_coilbox(&self) -> Result<&mapwright_coilbox::Reading, Error> {
        match &self.content {
            Content::Coilbox(reading) => Ok(reading),
            Content::CoilboxGame(_) => Err(Error::Game(self.path.clone())),
            Content::RefusedZip(_) => Err(Error::RefusedZip(self.path.clone())),
            #[cfg(feature = "ironlark")]
            Content::Ironlark(_) | Content::IronlarkGeometry(_) => Err(Error::Unsupported(ONLY_COILBOX)),
            #[cfg(feature = "league")]
            Content::League(_) => Err(Error::Unsupported(ONLY_COILBOX)),
        }
    }

    /// The files of [`Options::games`] that a Coilbox map's `game` models stand for.
    #[cfg(feature = "coilbox")]
    pub fn game_models(&self) -> &[GameModel] {
        &self.game_models
    }

    /// The same map with `files` laid over its own, read and checked again. Nothing is written.
    pub fn with_files(&self, files: Memory, options: &Options) -> Result<Self, Error> {
        let recipe = self.recipe.clone().ok_or(Error::Unsupported(NOT_EDITABLE))?;
        let source: Arc<dyn Source> = Arc::new(Overlay::new(self.source.clone(), files));
        let mut edited = recipe.open(&self.path, &self.root, &source, options)?;
        let nested = self.report().findings.iter().filter(|finding| finding.is(&NESTED_MAP));
        edited.content.report_mut().findings.extend(nested.cloned());
        Ok(Self { is_inner: self.is_inner, ..edited.made_of(source, recipe).with_game_models(options) })
    }

    /// Fails if writing to `output` would replace one of the map's own files, whether or not it has been read
    /// yet, or any other of the [`Options::inputs`].
    pub fn protect(&self, output: impl AsRef<Path>, options: &Options) -> Result<(), Error> {
        for path in self.own_files(&options.limits) {
            options.inputs.add(path, "one of the map's own files");
        }
        options.inputs.protect(output)
    }

    pub(crate) fn own_files(&self, limits: &Limits) -> Vec<PathBuf> {
        let names: Vec<&str> = match &self.content {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => reading.own_files(self.source(), &limits.coilbox),
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => Vec::new(),
            Content::RefusedZip(_) => Vec::new(),
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) | Content::IronlarkGeometry(reading) => {
                reading.needed_files.iter().map(String::as_str).collect()
            }
            #[cfg(feature = "league")]
            Content::League(reading) => reading.files().iter().map(|file| file.name.as_str()).collect(),
        };
        names.into_iter().map(|name| self.root.join(name)).collect()
    }
}

const ONLY_COILBOX: &str = "only a Coilbox map has a fingerprint and challenge codes";
pub(crate) const NOT_EDITABLE: &str = "a game, a refused zip and a League map in an archive cannot be edited";

impl fmt::Debug for Opened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opened")
            .field("path", &self.path)
            .field("content", &self.content)
            .finish_non_exhaustive()
    }
}
