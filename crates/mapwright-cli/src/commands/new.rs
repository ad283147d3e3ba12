use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use mapwright::Options;
use mapwright::author::new::{self, Scaffold};
use mapwright::diagnostic::{Report, list};
use mapwright::manifest::colors::{ColorTable, Encoding, codes};
use mapwright::source::{Memory, Slashed, Source, steps_to, write};

use super::guesses::Guesses;
use super::new_level;
use super::trace::table;
use crate::findings::{self, tally};
use crate::options::BodyArgs;
use crate::terminal::{BAD, BOLD, GOOD, Screen, progress};
use crate::{Verdict, files, interrupt};

/// Make a map that passes, from nothing, a drawing, GeoJSON or a glTF level
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright new coilbox my-map --from provinces.png --shortname BYAR
  mapwright new coilbox my-map --from provinces.bmp --colors definition.csv --picture art.jpg
  mapwright new coilbox europe --from countries.geojson --name-property NAME_DE
  mapwright new ironlark assets/workshop/me/my-map --from my-level.glb
  mapwright new ironlark assets/workshop/me/my-map --from my-level.glb --update")]
pub(super) struct New {
    /// The game that it is for
    game: Game,
    /// Its folder, whose name also names the map. No file in it is overwritten, except the level by --update
    dir: PathBuf,
    /// Coilbox: an image of the provinces, filled or only outlined, or GeoJSON. Ironlark: a .glb or .gltf level
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Ironlark: rebuild the level of the mod in DIR, and keep its manifests
    #[arg(long, requires = "from")]
    update: bool,
    /// Coilbox: the shortname of the game that the map is played in
    #[arg(long, value_name = "NAME")]
    shortname: Option<String>,
    /// Coilbox: the image that players see [default: the provinces, tinted]
    #[arg(long, value_name = "IMAGE", requires = "from")]
    picture: Option<PathBuf>,
    /// Coilbox: a grey image that raises the land
    #[arg(long, value_name = "IMAGE", requires = "from")]
    heightmap: Option<PathBuf>,
    #[command(flatten)]
    image: FromImage,
    #[command(flatten)]
    geojson: FromGeoJson,
    #[command(flatten)]
    body: BodyArgs,
}

#[derive(Args)]
#[command(next_help_heading = "From an image")]
struct FromImage {
    /// The provinces, with their names and ids: a definition.csv, a map.json or one #rrggbb per line
    #[arg(long, value_name = "TABLE", requires = "from", conflicts_with = "provinces")]
    colors: Option<PathBuf>,
    /// The encoding of that table, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "colors")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    guesses: Guesses,
}

#[derive(Args)]
#[command(next_help_heading = "From GeoJSON")]
struct FromGeoJson {
    /// The property that names the provinces; features with one name are one province [default: guessed]
    #[arg(long, value_name = "KEY", requires = "from")]
    name_property: Option<String>,
    /// The property that gives their ids; features are then joined by id [default: guessed, or made of the names]
    #[arg(long, value_name = "KEY", requires = "from")]
    id_property: Option<String>,
    /// How the coordinates are laid on the map [default: guessed]
    #[arg(long, value_enum, value_name = "NAME", requires = "from")]
    projection: Option<Projection>,
    /// The longer side of the images [default: 2048, or more for many small regions]
    #[arg(long, value_name = "PIXELS", requires = "from", conflicts_with = "picture")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=16_384))]
    size: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Projection {
    /// Longitude and latitude of up to a continent, with true shapes
    Regional,
    /// Longitude and latitude, as on a world map
    World,
    /// Only scaled, with y running up
    Flat,
    /// Only scaled, with y running down
    Pixels,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Game {
    Coilbox,
    Ironlark,
}

impl New {
    pub(super) fn run(self, screen: &mut Screen) -> Result<Verdict> {
        let body = self.body.body()?;
        match (self.game, &self.from) {
            (Game::Ironlark, _) if self.has_coilbox_options() => {
                bail!(
                    "an Ironlark map takes only --from, --update and the body's options; the rest are for a Coilbox map"
                )
            }
            (Game::Ironlark, Some(level)) => {
                return new_level::run(screen, level, &self.dir, self.update, body);
            }
            _ => ensure!(
                !self.update,
                "--update is for an Ironlark map; `mapwright sync` updates a Coilbox map"
            ),
        }
        ensure!(body == Default::default(), "the body's options are for `new ironlark --from`");
        let mut options = new::Options::new(steps_to(&self.dir)?.pop().unwrap_or_default());
        options.shortname = self.shortname.clone();

        let Scaffold { files, notes, report, .. } = match (self.game, &self.from) {
            (Game::Ironlark, _) => {
                mapwright::Playable::check_folder(&self.dir)?;
                new::ironlark(&options)?
            }
            (Game::Coilbox, None) => new::coilbox(&options)?,
            (Game::Coilbox, Some(path)) => {
                let file = self.read_inputs(screen, path, &mut options)?;
                progress("tracing", 1, |_| new::coilbox_from(&file, &options, &Default::default()))
                    .with_context(|| format!("cannot make a map of {}", path.slashed()))?
            }
        };
        let Some(report) = report else { return create(screen, &files, &self.dir, &notes) };
        let deferred = interrupt::defer();
        mapwright::create_unchecked(&files, &self.dir)?;
        drop(deferred);
        let names = files.names().iter().filter(|name| !options.present.contains(name));
        Ok(announce(screen, "created", names.collect(), &self.dir, &report, &notes))
    }

    fn has_coilbox_options(&self) -> bool {
        let FromGeoJson { name_property, id_property, projection, size } = &self.geojson;
        [&self.shortname, name_property, id_property].iter().any(|text| text.is_some())
            || [&self.picture, &self.heightmap, &self.image.colors].iter().any(|path| path.is_some())
            || projection.is_some()
            || size.is_some()
            || self.image.guesses.options() != Default::default()
    }

    /// Gives the file `from`, and puts the rest into `options`.
    fn read_inputs(&self, screen: &mut Screen, from: &Path, options: &mut new::Options) -> Result<Vec<u8>> {
        options.art = self.image.guesses.options();
        options.colors = self.image.table(screen)?;
        self.geojson.set(options);
        let mut read = |path: &Path| read(path, &self.dir, &mut options.present);
        options.picture = self.picture.as_deref().map(&mut read).transpose()?;
        options.heightmap = self.heightmap.as_deref().map(&mut read).transpose()?;
        read(from)
    }
}

impl FromImage {
    fn table(&self, screen: &mut Screen) -> Result<Option<ColorTable>> {
        let Some(path) = &self.colors else { return Ok(None) };
        let mut report = Report::default();
        let table = table::read(path, self.encoding.unwrap_or_default())?.drain_into(&mut report.findings);
        // Names that were read in the wrong encoding would be lost to the map for good.
        let is_garbled = report.findings.iter().any(|finding| finding.is(&codes::COLOR_TABLE_ENCODING));
        findings::show_brief(screen, Path::new(""), &report);
        ensure!(table.is_some() && !is_garbled, "cannot take the provinces from {}", path.slashed());
        Ok(table)
    }
}

impl FromGeoJson {
    fn set(&self, options: &mut new::Options) {
        (options.name_property, options.id_property) = (self.name_property.clone(), self.id_property.clone());
        options.size = self.size;
        options.projection = self.projection.map(|projection| match projection {
            Projection::Regional => new::Projection::Regional,
            Projection::World => new::Projection::World,
            Projection::Flat => new::Projection::Flat,
            Projection::Pixels => new::Projection::Pixels,
        });
    }
}

/// Reads an input, and adds it to `present` if it lies in `dir`.
fn read(path: &Path, dir: &Path, present: &mut Memory) -> Result<Vec<u8>> {
    let bytes = files::read(path)?;
    let (real, dir) = (path.canonicalize()?, write::target(dir)?.canonicalize().ok());
    if let Some(name) = real.file_name().and_then(|name| name.to_str())
        && real.parent() == dir.as_deref()
    {
        present.insert(name, bytes.clone());
    }
    Ok(bytes)
}

/// Checks and writes a new map, and prints its verdict.
pub(super) fn create(screen: &mut Screen, files: &Memory, dir: &Path, notes: &[String]) -> Result<Verdict> {
    let deferred = interrupt::defer();
    let map = mapwright::create(files, dir, &Options::default())?;
    drop(deferred);
    Ok(announce(screen, "created", files.names().iter().collect(), dir, map.report(), notes))
}

pub(super) fn announce(
    screen: &mut Screen,
    verb: &str,
    names: Vec<&String>,
    dir: &Path,
    report: &Report,
    notes: &[String],
) -> Verdict {
    findings::show_brief(screen, dir, report);
    for note in notes {
        screen.status(BOLD, "note", note);
    }
    screen.status(
        if report.is_ok() { GOOD } else { BAD },
        verb,
        format_args!("{} in {}, with {}", list(names), dir.slashed(), tally([report])),
    );
    Verdict::of(report.is_ok())
}
