use std::path::Path;
use std::sync::Arc;

use mapwright_coilbox::game;
use mapwright_coilbox::library::{self, ZipReading};
use mapwright_core::Slashed;
use mapwright_source::{SevenZ, Source, Zip};

use super::{Keep, Outcome, Outcomes, Reader, each, passed_over};
use crate::recipe::Recipe;
use crate::recognise::{Found, Kind, recognise, split};
use crate::tree::{Links, SourceTree};
use crate::{Content, Error, Opened};

impl Reader<'_> {
    pub(super) fn coilbox(&self, name: &str) -> Result<Opened, Error> {
        let source = self.tree.folder(name, Links::Unlisted, self.options)?;
        let content = Recipe::Coilbox.read(&source, self.options)?;
        Ok(self.coilbox_map(&self.tree.path(name), content, source).on_disk(self.tree.is_on_disk()))
    }

    fn coilbox_map(&self, path: &Path, content: Content, source: Arc<dyn Source>) -> Opened {
        Opened::new(path, path, content).made_of(source, Recipe::Coilbox).with_game_models(self.options)
    }

    pub(super) fn game_folder<T: Send>(&self, name: &str, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        self.game(name, self.tree.folder(name, Links::Followed, self.options)?, keep)
    }

    pub(super) fn game_archive<T: Send>(&self, name: &str, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        let path = self.tree.path(name);
        let (label, file) = (path.slashed(), self.tree.file(name, self.options)?);
        let len = file.len();
        let archive: Arc<dyn Source> =
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("sdz") => Arc::new(Zip::from_file(label, file, &Default::default())?),
                Some("sd7") => Arc::new(SevenZ::from_file(label, file, &Default::default())?),
                _ => return Err(game::Error::UnknownKind(label).into()),
            };
        let tree = SourceTree::new(archive.clone(), &path, Vec::new());
        let reader = self.of_archive(&tree, len);
        let folders = recognise(archive.names()).into_iter().filter(|found| found.is_folder());
        let (own, others): (Vec<Found>, Vec<Found>) =
            folders.partition(|found| found.kind == Kind::GameFolder && found.name().is_empty());
        let Some(top) = own.first() else { return self.game(name, archive, keep) };
        let game = |keep: Keep<'_, T>| {
            self.game(name, archive.clone(), keep)
                .unwrap_or_else(|cause| vec![Outcome::of(path.clone(), Err(cause))])
        };
        let mut outcomes = reader.with_nested(top, keep, game);
        outcomes.extend(
            others.iter().flat_map(|found| reader.package(found, &|map| keep(map.one_of(others.len())))),
        );
        Ok(outcomes)
    }

    fn game<T: Send>(
        &self,
        name: &str,
        archive: Arc<dyn Source>,
        keep: Keep<'_, T>,
    ) -> Result<Outcomes<T>, Error> {
        let (path, limits) = (self.tree.path(name), &self.options.limits);
        let own_name = path.file_name().unwrap_or_default().to_string_lossy();
        let reading =
            game::read_named(&own_name, archive, self.options.shortname.as_deref(), &limits.coilbox_game)?;
        let (maps, unlisted) =
            reading.game.as_ref().map_or((&[][..], 0), |game| (&game.maps, game.unlisted.len()));
        // A game that cannot be loaded may carry maps all the same.
        if reading.game.is_some() && maps.len() + unlisted == 0 && !self.is_named {
            return Ok(Vec::new());
        }
        let carried = each(maps, |map| {
            let folder = path.join(map.path());
            let opened = map.read(&limits.coilbox).map_err(Error::from).map(|reading| {
                let mut opened = self.coilbox_map(&folder, Content::Coilbox(reading), map.source());
                opened.is_inner = true;
                keep(opened.one_of(maps.len()))
            });
            Outcome::of(folder, opened)
        });
        let game = Outcome::Read(keep(Opened::new(&path, &path, Content::CoilboxGame(reading))));
        Ok([game].into_iter().chain(carried).collect())
    }

    /// The verdict of Coilbox's import, which also says what is wrong with a zip that does not open.
    pub(super) fn coilbox_zip<T: Send>(
        &self,
        path: &Path,
        zip: Result<Zip, mapwright_source::Error>,
        keep: Keep<'_, T>,
    ) -> Result<Outcomes<T>, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (zip, reading) = match library::read_zip(&name, zip, &self.options.limits.coilbox)? {
            ZipReading::Read { zip, reading } => (Arc::new(zip), reading),
            ZipReading::Refused(report) => {
                return Ok(vec![Outcome::Read(keep(Opened::new(path, path, Content::RefusedZip(report))))]);
            }
        };
        let map = self.coilbox_map(path, Content::Coilbox(reading), zip.clone());
        let outer = |keep: Keep<'_, T>| vec![Outcome::Read(keep(map))];
        let is_read = |name: &str| zip.contains(name) && Kind::of_manifest(split(name).1).is_some();
        let left_out = zip.left_out().iter().map(|file| &file.name);
        let names: Vec<String> = zip.names().iter().chain(left_out).cloned().collect();
        let skipped = passed_over(path, &names, is_read);
        let top = recognise(zip.names()).into_iter().find(|found| found.kind == Kind::Coilbox);
        let tree = SourceTree::new(zip, path, Vec::new());
        let mut outcomes = match top {
            Some(top) => Reader::new(&tree, self.options, false).with_nested(&top, keep, outer),
            None => outer(keep),
        };
        outcomes.extend(skipped);
        Ok(outcomes)
    }
}
