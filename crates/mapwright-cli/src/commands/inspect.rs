use anyhow::{Result, bail};
use clap::Args;
use mapwright::Content;
use mapwright::coilbox::game::{GameModel, find_models};
use serde::Serialize;

use crate::findings::{self, MapReport, tally};
use crate::options::{Games, OneMap, Style, explained};
use crate::terminal::Screen;
use crate::{Verdict, summary};

/// Show what the game makes of one map
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright inspect my-map
  mapwright inspect my-map.zip --format json")]
pub(super) struct Inspect {
    #[command(flatten)]
    map: OneMap,
    #[command(flatten)]
    style: Style,
    /// Print only the text that a Coilbox map's fingerprint is made from
    #[arg(long, conflicts_with = "format")]
    fingerprint_text: bool,
    /// Show every finding and every row of a long table
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    games: Games,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Inspection<D> {
    #[serde(flatten)]
    report: MapReport,
    details: Option<D>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    game_models: Vec<GameModel>,
}

impl Inspect {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let (games, options) = (self.games.open()?, self.games.options());
        let map = self.map.open(&options)?;
        let mut checked = MapReport::new(&map);
        let reading = if let Content::Coilbox(reading) = map.content() { Some(reading) } else { None };
        let layout = reading.and_then(|reading| reading.layout()).filter(|_| !games.is_empty());
        let game_models =
            layout.and_then(|layout| find_models(layout, &games).drain_into(&mut checked.report.findings));
        let game_models = game_models.unwrap_or_default();
        let verdict = Verdict::of(checked.report.is_ok());

        if self.style.is_json() {
            let details = map.details(&options.limits).map_err(explained)?;
            screen.json(&Inspection { report: checked, details, game_models });
        } else if self.fingerprint_text && verdict == Verdict::Passed {
            let Some(map) = reading.and_then(|reading| reading.map.as_ref()) else {
                bail!("only a Coilbox map has a fingerprint")
            };
            screen.data(&map.fingerprint_text());
        } else {
            summary::show(screen, &map, &game_models, &options.limits, self.all)?;
            findings::show(screen, &checked.root, &checked.report, self.all);
            screen.verdict(checked.report.is_ok(), tally([&checked.report]));
        }
        Ok(verdict)
    }
}
