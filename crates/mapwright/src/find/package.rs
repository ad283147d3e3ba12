use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_coilbox as coilbox;
use mapwright_coilbox::library::ZipReading;
use mapwright_ironlark as ironlark;
use mapwright_league as league;
use mapwright_source::{File, Folder, Source, Subfolders, Zip};

use super::archive::{self, Holds};
use super::{Content, Error, Format, Limits, Opened, Options, Unchecked};

/// A folder or file that holds any number of maps, or an Ironlark install's `server.toml`. Nothing of it has been
/// read yet.
#[derive(Clone, Debug)]
pub struct Package {
    path: PathBuf,
    kind: Kind,
    /// Whether the caller named it. Then it gets a verdict even if it holds no map.
    is_named: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Coilbox,
    CoilboxGame,
    Ironlark,
    IronlarkConfig,
    LeagueFile,
    LeagueFolder,
    Wad,
    Fantome,
    Zip,
}

impl Package {
    pub(super) fn named(path: &Path, kind: Kind) -> Self {
        Self { path: path.to_owned(), kind, is_named: true }
    }

    pub(super) fn found(path: &Path, kind: Kind) -> Self {
        Self { is_named: false, ..Self::named(path, kind) }
    }

    /// Whether it is only something that stands beside maps, and that is checked with them.
    pub(super) fn is_config(&self) -> bool {
        matches!(self.kind, Kind::IronlarkConfig)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The format of the map whose own folder this is. `None` for an archive, a game or League's files.
    pub fn folder_format(&self) -> Option<Format> {
        match self.kind {
            Kind::Coilbox => Some(Format::Coilbox),
            Kind::Ironlark => Some(Format::Ironlark),
            _ => None,
        }
    }

    /// Reads and checks each of its maps, and gives what `keep` makes of them, in a fixed order.
    ///
    /// Only the maps being read are held in memory. With the feature `parallel`, `keep` runs on several threads.
    pub fn read<T: Send>(
        &self,
        options: &Options,
        keep: impl Fn(Opened) -> T + Sync,
    ) -> Vec<Result<T, Unchecked>> {
        let reader = Reader {
            package: self,
            shortname: options.shortname.as_deref(),
            limits: &options.limits,
            keep: &keep,
        };
        reader.read().unwrap_or_else(|cause| vec![Err(Unchecked::new(&self.path, cause))])
    }
}

type Outcomes<T> = Vec<Result<T, Unchecked>>;

struct Reader<'a, T> {
    package: &'a Package,
    shortname: Option<&'a str>,
    limits: &'a Limits,
    keep: &'a (dyn Fn(Opened) -> T + Sync),
}

impl<T: Send> Reader<'_, T> {
    fn read(&self) -> Result<Outcomes<T>, Error> {
        let (path, limits) = (self.package.path(), self.limits);
        match self.package.kind {
            Kind::Coilbox => {
                let folder = Folder::new(path)?;
                let reading = coilbox::read(&folder, &limits.coilbox)?;
                Ok(self.only(Content::Coilbox(reading), Some(Arc::new(folder))))
            }
            Kind::CoilboxGame => self.game(),
            Kind::Ironlark => {
                let reading = ironlark::open(path, &limits.ironlark)?;
                Ok(self.only(Content::Ironlark(reading), Some(Arc::new(Folder::new(path)?))))
            }
            Kind::IronlarkConfig => self.ironlark_config(),
            Kind::LeagueFile => self.league_file(),
            Kind::LeagueFolder => {
                let folder = league_folder(path, true)?;
                Ok(self.league(&league_package(&folder, &limits.league)?))
            }
            Kind::Wad => {
                let (name, file) = (path.to_string_lossy(), open_file(path)?);
                Ok(self.league(&league::Package::from_wad(&name, file, &limits.league)?))
            }
            Kind::Fantome => self.fantome(),
            Kind::Zip => self.zip(),
        }
    }

    fn only(&self, content: Content, source: Option<Arc<dyn Source>>) -> Outcomes<T> {
        let path = self.package.path();
        vec![Ok((self.keep)(Opened::new(path, path, content, source)))]
    }

    fn game(&self) -> Result<Outcomes<T>, Error> {
        let path = self.package.path();
        let reading = coilbox::game::open(path, self.shortname, &self.limits.coilbox_game)?;
        let (maps, unlisted) =
            reading.game.as_ref().map_or((&[][..], 0), |game| (&game.maps, game.unlisted.len()));
        if maps.len() + unlisted == 0 && !self.package.is_named {
            return Ok(Vec::new());
        }
        let carried = each(maps, |map| {
            let folder = path.join(map.path());
            let reading = map.read(&self.limits.coilbox).map_err(|cause| Unchecked::new(&folder, cause))?;
            let opened = Opened::new(&folder, &folder, Content::Coilbox(reading), Some(map.source()));
            Ok((self.keep)(opened.carried()))
        });
        let mut outcomes = self.only(Content::CoilboxGame(reading), None);
        outcomes.extend(carried);
        Ok(outcomes)
    }

    fn zip(&self) -> Result<Outcomes<T>, Error> {
        // What is wrong with a zip that does not open is for Coilbox's import to say.
        let Ok(zip) = Zip::new(self.package.path()) else { return self.coilbox_zip() };
        match archive::recognise(&zip) {
            Holds::Ironlark(mods) => self.ironlark_zip(zip, &mods),
            Holds::Fantome => self.fantome(),
            Holds::LeagueFiles => Ok(self.league(&league::Package::new(&zip, &self.limits.league)?)),
            Holds::Nothing if !self.package.is_named => Ok(Vec::new()),
            Holds::Coilbox | Holds::Nothing => self.coilbox_zip(),
        }
    }

    fn coilbox_zip(&self) -> Result<Outcomes<T>, Error> {
        Ok(match coilbox::library::open_zip(self.package.path(), &self.limits.coilbox)? {
            ZipReading::Refused(report) => self.only(Content::RefusedZip(report), None),
            ZipReading::Read { zip, reading } => self.only(Content::Coilbox(reading), Some(Arc::new(zip))),
        })
    }

    /// A sound configuration is no map, so it gets a report only if it was named.
    fn ironlark_config(&self) -> Result<Outcomes<T>, Error> {
        let (path, mut reading) = (self.package.path(), ironlark::Reading::default());
        reading.report = ironlark::Install::check_config_file(path, &self.limits.ironlark)?;
        if reading.report.findings.is_empty() && !self.package.is_named {
            return Ok(Vec::new());
        }
        let opened = Opened::new(path, path.parent().unwrap_or(path), Content::Ironlark(reading), None);
        Ok(vec![Ok((self.keep)(opened))])
    }

    fn ironlark_zip(&self, zip: Zip, mods: &[String]) -> Result<Outcomes<T>, Error> {
        let mut budget = ironlark::Budget::for_archive(open_file(self.package.path())?.len());
        let folders = Subfolders::new(Arc::new(zip));
        Ok(mods
            .iter()
            .map(|folder| {
                let steps: Vec<&str> = folder.split('/').filter(|step| !step.is_empty()).collect();
                let path = steps.iter().fold(self.package.path.clone(), |path, step| path.join(step));
                let source = folders.get(folder);
                let reading = ironlark::read_next(&source, &steps, &self.limits.ironlark, &mut budget)
                    .map_err(|cause| Unchecked::new(&path, cause))?;
                Ok((self.keep)(Opened::new(&path, &path, Content::Ironlark(reading), Some(Arc::new(source)))))
            })
            .collect())
    }

    fn fantome(&self) -> Result<Outcomes<T>, Error> {
        let zip = archive::open_fantome(self.package.path())?;
        Ok(self.league(&league::Package::from_fantome(&zip, &self.limits.league)?))
    }

    fn league(&self, package: &league::Package<'_>) -> Outcomes<T> {
        each(&package.entries().collect::<Vec<_>>(), |&entry| self.league_entry(self.package.path(), entry))
    }

    fn league_entry(&self, root: &Path, entry: league::Entry<'_>) -> Result<T, Unchecked> {
        let path = root.join(entry.name());
        let reading = entry.read().map_err(|cause| Unchecked::new(&path, cause))?;
        Ok((self.keep)(Opened::new(&path, root, Content::League(reading), None)))
    }

    fn league_file(&self) -> Result<Outcomes<T>, Error> {
        let root = league::FileRoot::of(self.package.path());
        let folder = league_folder(root.folder, root.deep)?;
        let package = league_package(&folder, &self.limits.league)?;
        Ok(package.entry(&root.name).map(|entry| self.league_entry(root.folder, entry)).into_iter().collect())
    }
}

fn league_folder(path: &Path, deep: bool) -> Result<Folder, mapwright_source::Error> {
    let mut options = mapwright_source::FolderOptions::default();
    (options.max_depth, options.follow_file_links) = (if deep { usize::MAX } else { 0 }, true);
    // An empty path stands for the current folder.
    Folder::with_options(Path::new(".").join(path), &options)
}

fn league_package<'a>(
    folder: &'a Folder,
    limits: &league::Limits,
) -> Result<league::Package<'a>, league::Error> {
    let whole = folder.path().canonicalize().unwrap_or_default();
    let ancestors: Vec<_> = whole.iter().filter_map(|step| step.to_str()).collect();
    league::Package::with_ancestors(folder, &ancestors, limits)
}

fn open_file(path: &Path) -> Result<File<'static>, mapwright_source::Error> {
    let failed = |cause| mapwright_source::Error::io(path.to_string_lossy(), cause);
    let file = fs::File::open(path).map_err(failed)?;
    let len = file.metadata().map_err(failed)?.len();
    Ok(File::new(BufReader::new(file), len))
}

fn each<I: Sync, T: Send>(items: &[I], read: impl Fn(&I) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.par_iter().map(read).collect();
    }
    items.iter().map(read).collect()
}
