use anyhow::Result;
use clap::Args;
use mapwright::Inputs;
use serde::Serialize;

use crate::findings::{self, tally};
use crate::options::{BodyArgs, Games, OneMap, Style, explained, or_gltf};
use crate::summary::Neighbours;
use crate::terminal::Screen;
use crate::{Verdict, summary};

/// Show what the game makes of one map, or of a glTF file
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright inspect my-map
  mapwright inspect my-map --neighbors
  mapwright inspect my-map.zip --format json")]
#[command(mut_arg("path", or_gltf))]
pub(super) struct Inspect {
    #[command(flatten)]
    map: OneMap,
    #[command(flatten)]
    style: Style,
    /// Print only the text that a Coilbox map's fingerprint is made from
    #[arg(long, conflicts_with = "format")]
    fingerprint_text: bool,
    /// List each location's neighbours by name, with the kind of link
    #[arg(long, visible_alias = "neighbours", conflicts_with = "fingerprint_text")]
    neighbors: bool,
    /// Show every finding and every row of a long table
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    body: BodyArgs,
}

#[derive(Serialize)]
struct WithNeighbours<'a, I> {
    #[serde(flatten)]
    inspection: I,
    /// With `--neighbors`. It is null for a map whose manifest is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    neighbours: Option<Option<Neighbours<'a>>>,
}

impl Inspect {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let mut options = self.games.options(Inputs::default())?;
        options.body = self.body.body()?;
        let map = self.map.open(&options)?;
        let report = map.report();
        let reading = self.neighbors.then(|| map.as_coilbox().map_err(explained)).transpose()?;
        let neighbours = reading.map(|reading| reading.layout().map(Neighbours::of_map));
        if self.style.is_json() {
            let inspection = map.inspection(&options.limits).map_err(explained)?;
            screen.json(&WithNeighbours { inspection, neighbours });
        } else if self.fingerprint_text
            && report.is_ok()
            && let Some(resolved) = &map.as_coilbox().map_err(explained)?.map
        {
            screen.data(&resolved.fingerprint_text());
        } else {
            if let Some(neighbours) = neighbours {
                neighbours.iter().for_each(|neighbours| neighbours.show(screen));
            } else if let Some(summary) =
                map.summary(summary::max_rows(self.all), &options.limits).map_err(explained)?
            {
                summary::map(screen, summary);
            }
            findings::show(screen, map.root(), report, self.all);
            screen.verdict(report.is_ok(), tally([report]));
        }
        Ok(Verdict::of(report.is_ok()))
    }
}
