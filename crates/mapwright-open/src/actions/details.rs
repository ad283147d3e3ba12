#[cfg(feature = "coilbox")]
use mapwright_coilbox::play::{self, Run};
use mapwright_fingerprint::Digest;
use serde::Serialize;

#[cfg(feature = "ironlark")]
use crate::geometry::Geometry;
use crate::{Content, Error, Limits, MapReport, Opened};

impl Opened {
    /// The digest of the map's own files, or `None` for a game, a refused zip or a bare glTF file.
    ///
    /// For Coilbox those are the files that an import keeps or the map needs, so that a folder, a zip of it and
    /// the installed copy agree. For Ironlark they are the whole mod, and for League the pair with its LOD files,
    /// grid and overlays.
    pub fn digest(&self, limits: &Limits) -> Result<Option<Digest>, Error> {
        let (source, limits) = (self.source(), &limits.digest);
        Ok(match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => {
                let needed = reading.layout().map_or(&[][..], |layout| layout.needed_files());
                let is_needed = |name: &str| needed.binary_search_by(|file| file.as_str().cmp(name)).is_ok();
                let is_own = |name: &str| mapwright_zip::Reason::of(name).is_none() || is_needed(name);
                Some(Digest::of_matching(source, is_own, limits)?)
            }
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => None,
            Content::RefusedZip(_) => None,
            #[cfg(feature = "ironlark")]
            Content::Ironlark(_) => Some(Digest::of(source, limits)?),
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(_) => None,
            #[cfg(feature = "league")]
            Content::League(reading) => {
                Some(Digest::of_files(reading.files().iter().map(|file| (&*file.key, &*file.bytes))))
            }
        })
    }

    /// The resolved map or game as one serialisable object, with its `digest` and, for Coilbox, its `play` rules.
    /// `None` where the reader could resolve none.
    pub fn details(&self, limits: &Limits) -> Result<Option<impl Serialize>, Error> {
        let resolved: Option<Resolved<'_>> = match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(mapwright_coilbox::Reading { map: Some(map), .. }) => {
                let terrain = map.terrain(self.source(), &limits.coilbox)?;
                Some(Resolved::Coilbox {
                    map,
                    play: Box::new(play::Summary::new(map, &terrain, Run::default())),
                })
            }
            #[cfg(feature = "coilbox")]
            Content::Coilbox(_) => None,
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(reading) => reading.game.as_ref().map(Resolved::CoilboxGame),
            Content::RefusedZip(_) => None,
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) => reading.map.as_ref().map(Resolved::Ironlark),
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(reading) => {
                Geometry::of(reading).map(Box::new).map(Resolved::IronlarkGeometry)
            }
            #[cfg(feature = "league")]
            Content::League(reading) => reading.map.as_ref().map(Resolved::League),
        };
        resolved.map(|resolved| Ok(Details { resolved, digest: self.digest(limits)? })).transpose()
    }

    /// The report with its [`details`](Self::details), as `mapwright inspect --format json` prints it.
    pub fn inspection(&self, limits: &Limits) -> Result<impl Serialize, Error> {
        Ok(Inspection {
            report: self.into(),
            details: self.details(limits)?,
            #[cfg(feature = "coilbox")]
            game_models: self.game_models().to_vec(),
        })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Inspection<D> {
    #[serde(flatten)]
    report: MapReport,
    details: Option<D>,
    #[cfg(feature = "coilbox")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    game_models: Vec<mapwright_coilbox::game::GameModel>,
}

#[derive(Serialize)]
struct Details<'a> {
    #[serde(flatten)]
    resolved: Resolved<'a>,
    digest: Option<Digest>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Resolved<'a> {
    #[cfg(feature = "coilbox")]
    Coilbox {
        #[serde(flatten)]
        map: &'a mapwright_coilbox::Map,
        play: Box<play::Summary<'a>>,
    },
    #[cfg(feature = "coilbox")]
    CoilboxGame(&'a mapwright_coilbox::game::Game),
    #[cfg(feature = "ironlark")]
    Ironlark(&'a mapwright_ironlark::Map),
    #[cfg(feature = "ironlark")]
    IronlarkGeometry(Box<Geometry<'a>>),
    #[cfg(feature = "league")]
    League(&'a mapwright_league::Map),
    /// Keeps the lifetime in use.
    #[cfg(not(any(feature = "coilbox", feature = "ironlark", feature = "league")))]
    NoFormat(&'a ()),
}
