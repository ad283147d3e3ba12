use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use mapwright::coilbox::game::{Game, find_models};
use mapwright::diagnostic::{count, quote};
use mapwright::{Content, Opened, Package};
use rayon::prelude::*;
use serde::Serialize;

use super::explain::known_code;
use super::fix;
use crate::findings::{self, MapReport, tally};
use crate::options::{Games, explained};
use crate::terminal::{BAD, CAUTION, GOOD, Screen, aside, progress};
use crate::{Verdict, watch};

/// Give the game's verdict on maps, with the place and the cure of each fault
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright check my-map
  mapwright check maps/ --deny-warnings --allow narrow-border --format github")]
pub(super) struct Check {
    /// A map's folder, manifest or archive, or a folder with any number of maps below it
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: CheckFormat,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings of this code; repeat for more
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = known_code)]
    allow: Vec<String>,
    /// Show every finding, not just the first ten of each code
    #[arg(long)]
    all: bool,
    /// First apply the cures that are certain, in the maps' own folders
    #[arg(long)]
    fix: bool,
    /// Check again on every save
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    games: Games,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum CheckFormat {
    #[default]
    Human,
    Json,
    Github,
}

#[derive(Serialize)]
struct Results {
    schema: u32,
    ok: bool,
    maps: Vec<MapReport>,
    /// What got no verdict.
    failures: Vec<Failure>,
    fixes: Vec<fix::Applied>,
}

#[derive(Serialize)]
struct Failure {
    path: String,
    message: String,
}

impl Check {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        if self.watch {
            watch::repeat(screen, &self.paths, None, |screen| self.once(screen))
        } else {
            self.once(screen)
        }
    }

    fn once(&self, screen: &mut Screen) -> Result<Verdict> {
        let fixes = if self.fix { fix::apply(&self.paths)? } else { Vec::new() };
        let results = Results { fixes, ..self.gather()? };
        if !matches!(self.format, CheckFormat::Json) {
            for fix in &results.fixes {
                screen.status(GOOD, "fixed", format_args!("{}: {}", fix.path, fix.change));
            }
        }
        for map in &results.maps {
            match self.format {
                CheckFormat::Human if results.maps.len() > 1 => {
                    findings::show_among_others(screen, map, self.all)
                }
                CheckFormat::Human => findings::show(screen, &map.root, &map.report, self.all),
                CheckFormat::Github => findings::annotate(screen, &map.root, &map.report),
                CheckFormat::Json => {}
            }
        }
        screen.flush()?;
        for failure in &results.failures {
            aside(BAD, "error", &failure.message);
        }

        let is_denied = self.deny_warnings && results.maps.iter().any(|map| !map.report.findings.is_empty());
        let verdict = if results.failures.is_empty() {
            Verdict::of(results.ok && !is_denied)
        } else {
            Verdict::Unknown
        };
        match self.format {
            CheckFormat::Json => screen.json(&results),
            _ if results.maps.is_empty() => {}
            _ => screen.verdict(verdict == Verdict::Passed, results.summary(is_denied)),
        }
        Ok(verdict)
    }

    fn gather(&self) -> Result<Results> {
        let (games, options) = (self.games.open()?, self.games.options());
        let (mut maps, mut failures) = (Vec::new(), Vec::new());
        for path in &self.paths {
            let fail =
                |error| Failure { path: path.display().to_string(), message: explained(error).to_string() };
            let search = match mapwright::find(path) {
                Ok(search) => search,
                Err(error) => {
                    failures.push(fail(error));
                    continue;
                }
            };
            for folder in &search.unreadable {
                aside(CAUTION, "skipped", &folder.cause);
            }
            let outcomes: Vec<_> = progress("checking", search.packages.len(), |step| {
                let read = |package: &Package| {
                    let outcomes = package.read(&options, |map| self.report(&map, &games));
                    step();
                    outcomes
                };
                match &search.packages[..] {
                    [only] => read(only),
                    packages => packages.par_iter().flat_map_iter(read).collect(),
                }
            });
            if outcomes.is_empty() {
                failures.push(fail(search.no_map()));
            }
            for outcome in outcomes {
                match outcome {
                    Ok(report) => maps.push(report),
                    Err(unchecked) => {
                        let path = unchecked.path.display().to_string();
                        let message = format!("cannot check {path}: {}", explained(unchecked.cause));
                        failures.push(Failure { path, message });
                    }
                }
            }
        }
        // A shell's `*` names both files of a League pair.
        let mut seen = HashSet::new();
        maps.retain(|map| seen.insert((map.path.clone(), map.format)));
        let ok = failures.is_empty() && maps.iter().all(|map| map.report.is_ok());
        Ok(Results { schema: 1, ok, maps, failures, fixes: Vec::new() })
    }

    fn report(&self, map: &Opened, games: &[Game]) -> MapReport {
        let mut checked = MapReport::new(map);
        let findings = &mut checked.report.findings;
        if let Content::Coilbox(reading) = map.content()
            && let Some(layout) = reading.layout().filter(|_| !games.is_empty())
        {
            findings.extend(find_models(layout, games).findings);
        }
        findings.retain(|finding| finding.is_error() || !self.allow.iter().any(|code| code == finding.code));
        checked
    }
}

impl Results {
    fn summary(&self, is_denied: bool) -> String {
        let tally = tally(self.maps.iter().map(|map| &map.report));
        let refused = self.maps.iter().filter(|map| !map.report.is_ok()).count();
        let games = self.maps.iter().filter(|map| map.is_game).count();
        let checked = match (games, count(self.maps.len() - games, "map")) {
            (0, maps) => maps,
            (games, maps) => format!("{} and {maps}", count(games, "game")),
        };
        let mut summary = match (&self.maps[..], refused) {
            ([map], _) => {
                let name = map.report.id.as_deref().map_or_else(|| map.path.clone(), quote);
                let verb = if refused == 0 { "passes, with" } else { "has" };
                format!("{name} ({}) {verb} {tally}", map.format)
            }
            (_, 0) => format!("{checked} pass, with {tally}"),
            _ => format!("errors in {refused} of {checked}: {tally} in all"),
        };
        if is_denied && refused == 0 {
            summary.push_str(", and warnings are denied");
        }
        if !self.failures.is_empty() {
            summary.push_str(&format!("; {} could not be checked", count(self.failures.len(), "other path")));
        }
        summary
    }
}
