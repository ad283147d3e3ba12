use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_coilbox::play::{Run, Summary};
use mapwright_diagnostic::Report;
use mapwright_fingerprint::Digest;
use mapwright_source::{Memory, Source};
use serde::Serialize;

use super::{Error, Limits};

/// The game that a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A painted province map, or a game archive that carries some.
    Coilbox,
    /// A glTF map mod.
    Ironlark,
    /// A League of Legends map container.
    League,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Coilbox => "Coilbox",
            Self::Ironlark => "Ironlark",
            Self::League => "League",
        })
    }
}

/// What a format's own reader gave.
#[derive(Debug)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "few are held at once, and a box would be in every caller's way"
)]
pub enum Content {
    /// A Coilbox map in a folder, a zip or a game archive.
    Coilbox(mapwright_coilbox::Reading),
    /// A Coilbox game archive. Each map that it carries is opened besides.
    CoilboxGame(mapwright_coilbox::game::Reading),
    /// A zip that Coilbox's import refuses before it looks at the map.
    RefusedZip(Report),
    /// An Ironlark map.
    Ironlark(mapwright_ironlark::Reading),
    /// A League pair, half of one, or a bin with skins.
    League(mapwright_league::Reading),
}

/// One map that has been read and checked.
pub struct Opened {
    path: PathBuf,
    root: PathBuf,
    content: Content,
    source: Arc<dyn Source>,
    is_carried: bool,
}

impl Opened {
    pub(super) fn new(path: &Path, root: &Path, content: Content, source: Option<Arc<dyn Source>>) -> Self {
        let source = source.unwrap_or_else(|| Arc::new(Memory::new()));
        Self { path: path.to_owned(), root: root.to_owned(), content, source, is_carried: false }
    }

    pub(super) fn carried(self) -> Self {
        Self { is_carried: true, ..self }
    }

    pub(super) fn is_carried(&self) -> bool {
        self.is_carried
    }

    /// The map's folder, zip or main file. Inside an archive, the path goes on past the archive's own.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder or archive from which its findings' places are named.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The game that it is for.
    pub fn format(&self) -> Format {
        match self.content {
            Content::Coilbox(_) | Content::CoilboxGame(_) | Content::RefusedZip(_) => Format::Coilbox,
            Content::Ironlark(_) => Format::Ironlark,
            Content::League(_) => Format::League,
        }
    }

    /// The verdict.
    pub fn report(&self) -> &Report {
        match &self.content {
            Content::Coilbox(reading) => &reading.report,
            Content::CoilboxGame(reading) => &reading.report,
            Content::RefusedZip(report) => report,
            Content::Ironlark(reading) => &reading.report,
            Content::League(reading) => &reading.report,
        }
    }

    /// All that its format's reader gave.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The files of a Coilbox or Ironlark map. Empty for a refused zip, a game, and a League map, whose reading
    /// holds its files.
    pub fn source(&self) -> &dyn Source {
        &self.source
    }

    /// Whether `path` leads to one of the files on disk that a Coilbox or Ironlark map is made of.
    pub fn is_made_of(&self, path: impl AsRef<Path>, limits: &Limits) -> bool {
        let Ok(path) = path.as_ref().canonicalize() else { return false };
        let is_path = |name: &str| self.root.join(name).canonicalize().is_ok_and(|own| own == path);
        match &self.content {
            Content::Coilbox(reading) => {
                reading.own_files(self.source(), &limits.coilbox).into_iter().any(is_path)
            }
            Content::Ironlark(reading) => reading.needed_files.iter().any(|name| is_path(name)),
            _ => false,
        }
    }

    /// The digest of the map's own files, or `None` where it has none.
    ///
    /// For Coilbox those are the files that an import keeps or the map needs, so that a folder, a zip of it and
    /// the installed copy agree. For Ironlark they are the whole mod, and for League the pair with its LOD files,
    /// grid and overlays.
    pub fn digest(&self, limits: &Limits) -> Result<Option<Digest>, Error> {
        let (source, limits) = (self.source(), &limits.digest);
        Ok(match &self.content {
            Content::League(reading) => {
                Some(Digest::of_files(reading.files().iter().map(|file| (&*file.key, &*file.bytes))))
            }
            _ if source.names().is_empty() => None,
            Content::Coilbox(reading) => {
                let needed = reading.layout().map_or(&[][..], |layout| layout.needed_files());
                let is_needed = |name: &str| needed.binary_search_by(|file| file.as_str().cmp(name)).is_ok();
                let is_own = |name: &str| mapwright_zip::Reason::of(name).is_none() || is_needed(name);
                Some(Digest::of_matching(source, is_own, limits)?)
            }
            _ => Some(Digest::of(source, limits)?),
        })
    }

    /// The resolved map or game as one serialisable object, with its `digest` and, for Coilbox, its `play` rules.
    /// `None` where the reader could resolve none.
    pub fn details(&self, limits: &Limits) -> Result<Option<impl Serialize>, Error> {
        let resolved = match &self.content {
            Content::Coilbox(reading) => reading.map.as_ref().map(Resolved::Coilbox),
            Content::CoilboxGame(reading) => reading.game.as_ref().map(Resolved::CoilboxGame),
            Content::RefusedZip(_) => None,
            Content::Ironlark(reading) => reading.map.as_ref().map(Resolved::Ironlark),
            Content::League(reading) => reading.map.as_ref().map(Resolved::League),
        };
        let Some(resolved) = resolved else { return Ok(None) };
        let play = match resolved {
            Resolved::Coilbox(map) => {
                Some(Summary::new(map, &map.terrain(self.source(), &limits.coilbox)?, Run::default()))
            }
            _ => None,
        };
        Ok(Some(Details { resolved, digest: self.digest(limits)?, play }))
    }
}

impl fmt::Debug for Opened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opened")
            .field("path", &self.path)
            .field("content", &self.content)
            .finish_non_exhaustive()
    }
}

#[derive(Serialize)]
struct Details<'a> {
    #[serde(flatten)]
    resolved: Resolved<'a>,
    digest: Option<Digest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<Summary<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Resolved<'a> {
    Coilbox(&'a mapwright_coilbox::Map),
    CoilboxGame(&'a mapwright_coilbox::game::Game),
    Ironlark(&'a mapwright_ironlark::Map),
    League(&'a mapwright_league::Map),
}
