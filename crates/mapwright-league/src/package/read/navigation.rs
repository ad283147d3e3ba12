//! Reads the grid and the overlays that a container names.

use std::collections::HashSet;

use mapwright_diagnostic::{Finding, Place, list, quote};

use super::Job;
use crate::kind::base_name;
use crate::model::class;
use crate::package::files::FileId;
use crate::reading::Role;
use crate::{AssetPath, Error, FileKind, MapContainer, Summary, codes};

impl Job<'_> {
    pub(super) fn check_navigation(&mut self, from: FileId) -> Result<(), Error> {
        let (mut seen, mut absent_overlays) = (HashSet::new(), Vec::new());
        for (path, kind) in self.map.container.iter().flat_map(navigation_files).collect::<Vec<_>>() {
            let role = if kind == FileKind::NavGrid { Role::NavGrid } else { Role::Overlay };
            let found = self.view.files.locate(from, &path)?;
            match (&found, role) {
                (Some(_), _) => {}
                (None, Role::NavGrid) => self.note_absent_grid(from, &path),
                (None, _) => absent_overlays.push(quote(&path.to_string())),
            }
            let Some(stored) = found.filter(|file| seen.insert(file.name.clone())) else { continue };
            let Some(mut file) = self.fetch_named(&stored, role)? else { continue };
            file.key = base_name(&path.to_string()).to_ascii_lowercase();
            let summary = Summary::of_navigation(kind, &file.bytes, &self.view.limits);
            if let Some((summary, extra)) = self.unless_damaged(&file, summary)? {
                self.note_trailing(&file, extra);
                self.map.files.insert(file.key.clone(), summary);
            }
            self.files.push(file);
        }
        if !absent_overlays.is_empty() {
            let paths = list(absent_overlays);
            self.report
                .unchecked
                .push(format!("overlays that are not among these files were not read: {paths}"));
        }
        Ok(())
    }

    fn note_absent_grid(&mut self, bin: FileId, path: &AssetPath) {
        let path = quote(&path.to_string());
        let component = self.map.container.as_ref().and_then(|own| own.components.first(class::NAV_GRID));
        let Some(component) = component.filter(|_| self.view.files.below.game.is_some()) else {
            let note = format!("the navigation grid {path} is not among these files, so it was not read");
            return self.report.unchecked.push(note);
        };
        let message =
            format!("neither the mod nor the game has the navigation grid {path}, so the map has none");
        let finding = Finding::new(
            &codes::NAVGRID_ABSENT,
            Place::offset(&self.view.files[bin].name, component.offset),
            message,
        );
        self.report
            .findings
            .push(finding.with_help("correct `NavGridPath`, or add the file to the mod at that path"));
    }
}

fn navigation_files(container: &MapContainer) -> impl Iterator<Item = (AssetPath, FileKind)> {
    let components = &container.components;
    let grid = components.nav_grid.iter().map(|grid| (&grid.path, FileKind::NavGrid));
    let overlays = components.nav_grid_overlays.iter().flat_map(|all| &all.overlays);
    let overlays = overlays
        .flat_map(|each| [(&each.flags, FileKind::FlagOverlay), (&each.regions, FileKind::RegionOverlay)]);
    grid.chain(overlays).filter_map(|(path, kind)| Some((path.clone()?, kind)))
}
