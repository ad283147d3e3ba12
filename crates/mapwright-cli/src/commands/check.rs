use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mapwright::diagnostic::{count, list, quote};
use mapwright::source::Slashed;
use mapwright::{Inputs, MapReport, Options, Results};

use super::reporting::{DENIED, Format, Reporting};
use crate::findings::{self, tally};
use crate::options::{BodyArgs, Games, hint};
use crate::terminal::{BAD, BOLD, CAUTION, GOOD, Screen, aside, progress};
use crate::{Verdict, interrupt, watch, wildcards};

/// Give the game's verdict on maps, with where each problem is and how to fix it
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright check my-map
  mapwright check level.glb --body-radius 0.4
  mapwright check maps/ --deny-warnings --allow narrow-border --format github")]
pub(super) struct Check {
    /// A map's folder, manifest or archive, a glTF file, or a folder with any number of maps below it
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
    /// First apply the fixes that are certain, to maps that are not in an archive or a game
    #[arg(long)]
    fix: bool,
    /// Check again on every save
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    body: BodyArgs,
}

impl Check {
    pub(super) fn run(mut self, screen: &mut Screen) -> Result<Verdict> {
        self.paths = wildcards::expand_all(&self.paths);
        self.body.body()?;
        if self.watch {
            watch::repeat(screen, &self.paths, None, |screen, inputs| self.once(screen, inputs))
        } else {
            self.once(screen, Inputs::default())
        }
    }

    fn once(&self, screen: &mut Screen, inputs: Inputs) -> Result<Verdict> {
        let (mut options, mut results) = (self.games.options(inputs)?, Results::default());
        options.body = self.body.body()?;
        if self.fix {
            self.apply_fixes(screen, &options, &mut results)?;
        }
        for path in &self.paths {
            match mapwright::find(path) {
                Ok(search) => {
                    progress("checking", search.packages.len(), |step| results.check(&search, &options, step))
                }
                Err(error) => results.fail(path, error),
            }
        }
        results.allow(&self.reporting.allow);
        for failure in &mut results.failures {
            match wildcards::unmatched(&failure.path).filter(|_| self.paths.contains(&failure.path)) {
                Some(message) => failure.message = message,
                None => failure.message.push_str(hint(&failure.cause)),
            }
        }
        self.print_findings(screen, &results)?;

        let is_denied =
            self.reporting.deny_warnings && results.maps.iter().any(|map| !map.report.findings.is_empty());
        let verdict = if results.failures.is_empty() {
            Verdict::of(results.is_ok() && !is_denied)
        } else {
            Verdict::Unknown
        };
        match self.reporting.format {
            Format::Json => screen.json(&results),
            _ if results.maps.is_empty() => {}
            _ => screen.verdict(verdict == Verdict::Passed, summary(&results, is_denied)),
        }
        Ok(verdict)
    }

    /// Ctrl-C waits until the changes have been told.
    fn apply_fixes(&self, screen: &mut Screen, options: &Options, results: &mut Results) -> Result<()> {
        let _deferred = interrupt::defer();
        for search in self.paths.iter().flat_map(mapwright::find) {
            progress("fixing", 1, |_| results.fix(&search, options));
        }
        for fix in results.fixes.iter().filter(|_| self.reporting.format != Format::Json) {
            screen.status(GOOD, "fixed", format_args!("{}: {}", findings::shown(&fix.path), fix.change));
        }
        Ok(screen.flush()?)
    }

    fn print_findings(&self, screen: &mut Screen, results: &Results) -> Result<()> {
        match (self.reporting.format, &results.maps[..]) {
            (Format::Json, _) => {}
            (Format::Github, maps) => {
                let reports = Vec::from_iter(maps.iter().map(|map| (&*map.root, &map.report)));
                findings::annotate(screen, &reports, &results.failures);
            }
            (Format::Human, [map]) => self.reporting.show(screen, &map.root, &map.report),
            (Format::Human, maps) => {
                maps.iter().for_each(|map| findings::show_among_others(screen, map, self.reporting.all));
            }
        }
        for skipped in results.skipped.iter().filter(|_| self.reporting.format != Format::Json) {
            screen.status(
                CAUTION,
                "skipped",
                format_args!("{}: {}", findings::shown(&skipped.path), skipped.reason),
            );
        }
        // Without `--fix`, what it would do. With it, what it has left alone.
        let fixable =
            results.maps.iter().filter(|map| map.is_on_disk != self.fix).map(MapReport::fixable).sum();
        if fixable > 0 && self.reporting.format == Format::Human {
            let findings = count(fixable, "finding");
            let note = match self.fix {
                false => format!("`--fix` resolves {findings}"),
                true => format!(
                    "`--fix` changes nothing in an archive or a game, and so leaves {findings} to you"
                ),
            };
            screen.status(BOLD, "note", note);
        }
        screen.flush()?;
        results.failures.iter().for_each(|failure| aside(BAD, "error", &failure.message));
        Ok(())
    }
}

fn summary(results: &Results, is_denied: bool) -> String {
    let Results { maps, failures, skipped, .. } = results;
    let tally = tally(maps.iter().map(|map| &map.report));
    let refused = maps.iter().filter(|map| !map.report.is_ok()).count();
    let games = maps.iter().filter(|map| map.is_game).count();
    let layered = maps.iter().filter_map(|map| Some((&map.root, map.layer.as_ref()?)));
    let (layers, plain) =
        (layered.clone().collect::<HashSet<_>>().len(), maps.len() - games - layered.count());
    let counts = [(games, "game"), (plain, "map"), (layers, "layer")].into_iter();
    let counts = counts.filter(|&(number, noun)| number > 0 || noun == "map" && layers == 0);
    let checked = list(Vec::from_iter(counts.map(|(number, noun)| count(number, noun))));
    let mut summary = match (&maps[..], refused) {
        ([map], _) => {
            let name = map.report.id.as_deref().map_or_else(|| map.path.slashed(), quote);
            let verb = if refused == 0 { "passes, with" } else { "has" };
            format!("{name} ({}) {verb} {tally}", map.format)
        }
        (_, 0) => format!("{checked} pass, with {tally}"),
        _ if games + layers > 0 => format!("{checked} have {tally}"),
        _ => format!("errors in {refused} of {checked}: {tally} in all"),
    };
    if is_denied && refused == 0 {
        summary.push_str(DENIED);
    }
    let unfixed = failures.iter().filter(|failure| failure.is_of_a_fix).count();
    for (number, noun, outcome) in [
        (unfixed, "map", "could not be fixed"),
        (failures.len() - unfixed, "other path", "could not be checked"),
        (skipped.len(), "path", "skipped"),
    ] {
        if number > 0 {
            summary.push_str(&format!("; {} {outcome}", count(number, noun)));
        }
    }
    summary
}
