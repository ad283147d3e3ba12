//! The scenario files that locations name.

use std::collections::{BTreeMap, btree_map};

use mapwright_diagnostic::{Finding, quote};
use mapwright_manifest::coilbox::{Document, Entry, Game, Json, LocationIndex, Scenario};

use super::Folder;
use crate::{Error, codes};

/// One file, read once however many locations name it.
struct Verdict {
    scenario: Option<Scenario>,
    error: Option<Finding>,
    weight: u64,
}

/// Reports at most one error for each location, and gives the scenarios that could be read, by file name.
pub(super) fn check(
    document: &Document,
    folder: &mut Folder<'_>,
    findings: &mut Vec<Finding>,
) -> Result<BTreeMap<String, Scenario>, Error> {
    let manifest = document.manifest();
    let mut verdicts = BTreeMap::new();
    for (index, location) in manifest.locations.iter().enumerate() {
        let Some(file) = location.scenario.as_deref() else { continue };
        let place = || document.place(Entry::Location(LocationIndex(index)), "scenario");
        let error = if folder.find(file) {
            let verdict = match verdicts.entry(file) {
                btree_map::Entry::Occupied(known) => known.into_mut(),
                btree_map::Entry::Vacant(new) => {
                    new.insert(check_file(file, &manifest.game, folder, findings)?)
                }
            };
            folder.repeat(verdict.weight, file)?;
            verdict.error.as_mut().map(|shared| {
                // One edit must not be offered twice, so only the first location gets the fixes.
                let fixes = std::mem::take(&mut shared.fixes);
                let mut error = shared.clone().with_fixes(fixes);
                error.message = format!("at {}, {}", quote(&location.name), error.message);
                error.with_related(place(), "named here").with_cause(file).with_data("file", file)
            })
        } else {
            let what = format!("at {}, the scenario", quote(&location.name));
            Some(folder.missing(&codes::SCENARIO_MISSING, place(), &what, file))
        };
        findings
            .extend(error.map(|error| error.with_data("id", &location.id).with_data("name", &location.name)));
        folder.limits.admit_findings(findings.len(), file)?;
    }
    Ok(verdicts
        .into_iter()
        .filter_map(|(file, verdict)| Some((file.to_owned(), verdict.scenario?)))
        .collect())
}

fn check_file(
    file: &str,
    game: &Game,
    folder: &mut Folder<'_>,
    warnings: &mut Vec<Finding>,
) -> Result<Verdict, Error> {
    let checked = Scenario::parse(file, &folder.read_json(file)?, &folder.limits.manifest)?;
    let (errors, advice): (Vec<_>, Vec<_>) = checked.findings.into_iter().partition(Finding::is_error);
    warnings.extend(advice);
    let scenario = checked.value;
    let error = errors.into_iter().next().or_else(|| scenario.as_ref()?.check_game(game));
    let weight = scenario.as_ref().map_or(0, |scenario| weigh(scenario.content()) as u64);
    Ok(Verdict { scenario, error, weight })
}

/// Roughly the bytes that a value takes in memory. The parser has bounded its depth.
fn weigh(value: &Json) -> usize {
    size_of::<Json>()
        + match value {
            Json::Text(text) => text.len(),
            Json::List(members) => members.iter().map(weigh).sum(),
            Json::Object(fields) => {
                fields.iter().map(|(key, value)| size_of_val(key) + key.len() + weigh(value)).sum()
            }
            Json::Null | Json::Bool(_) | Json::Number(_) => 0,
        }
}
