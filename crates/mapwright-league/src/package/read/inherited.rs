//! Takes out of a report what the game has wrong by itself.

use std::collections::HashSet;

use mapwright_diagnostic::Finding;

use super::Job;
use crate::limits::Budget;
use crate::package::below::Below;
use crate::package::files::Files;
use crate::package::pairs::Pair;
use crate::package::view::View;
use crate::{Error, IN_GAME};

impl Job<'_> {
    /// Checks the game's own version of the map, and drops each case that it has too.
    pub(super) fn drop_inherited(&mut self, pair: &Pair) -> Result<(), Error> {
        let view = self.view;
        let (Some(game), Some(request), false) =
            (&view.files.below.game, view.request_of(pair), self.report.findings.is_empty())
        else {
            return Ok(());
        };
        let files = Files::new(Below { base: None, game: Some(game.clone()) }, true);
        let shipped = View::of_game(files, request, &view.limits)?;
        let Some(original) = shipped.pairs.first() else { return Ok(()) };

        // The geometry is by far the largest file, so it is read only if it can matter, and never twice.
        let meshes: HashSet<_> =
            pair.geometry.iter().chain(&pair.lods).map(|id| &view.files[*id].name).collect();
        let with_geometry = self.report.findings.iter().any(|finding| meshes.contains(&finding.place.file));
        let mut baseline =
            Job { is_baseline: true, ..Job::new(&shipped, Budget::for_unpacking(&view.limits)) };
        let lent = self.files.iter_mut().filter(|file| file.name.starts_with(IN_GAME));
        baseline.lent = lent.map(|file| (file.name.clone(), std::mem::take(&mut file.bytes))).collect();
        // Whether a material is drawn decides how grave its missing texture is.
        baseline.drawn = if with_geometry { HashSet::new() } else { self.drawn.clone() };
        baseline.spelt = std::mem::take(&mut self.spelt);
        baseline.check_pair(original, with_geometry)?;
        baseline.lent.extend(baseline.files.into_iter().map(|file| (file.name, file.bytes)));
        for file in self.files.iter_mut().filter(|file| file.name.starts_with(IN_GAME)) {
            file.bytes = baseline.lent.remove(&file.name).unwrap_or_default();
        }

        let kind = |finding: &Finding| (finding.code, finding.severity);
        let cases = baseline
            .report
            .findings
            .iter()
            .flat_map(|found| found.cases().map(move |case| (kind(found), case)));
        let known: HashSet<_> = cases.collect();
        let had_errors = !self.report.is_ok();
        let own = std::mem::take(&mut self.report.findings).into_iter().filter_map(|finding| {
            let kind = kind(&finding);
            finding.without_cases(|case| known.contains(&(kind, case)))
        });
        self.report.findings = own.collect();
        if had_errors && self.report.is_ok() {
            self.report.unchecked.push("errors that the game's own files have too were left out".to_owned());
        }
        Ok(())
    }
}
