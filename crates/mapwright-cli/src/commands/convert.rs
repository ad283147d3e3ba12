use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use mapwright::author::convert;
use mapwright::{Inputs, Output, Target};

use super::new::create;
use crate::findings::{self, tally};
use crate::options::{Games, OneMap, explained};
use crate::terminal::{BOLD, GOOD, Screen, progress};
use crate::{Verdict, files};

/// Write a Coilbox or League map in another format
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright convert my-map --to glb -o my-map.glb
  mapwright convert base.mapgeo --to ironlark -o assets/workshop/me/base")]
pub(super) struct Convert {
    #[command(flatten)]
    map: OneMap,
    /// What to make of it
    #[arg(long, value_name = "FORMAT")]
    to: To,
    /// The file to write, or the folder of the Ironlark mod
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Metres for each unit of the map [default: 1 for glb, and a walkable size for ironlark]
    #[arg(long, value_name = "METRES")]
    scale: Option<f64>,
    /// League: the layer to take, from 0 to 7 [default: 0]
    #[arg(long, value_name = "N")]
    layer: Option<u8>,
    /// League: the longest side of a texture [default: 1024, or less for a map with many]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    texture_size: Option<u32>,
    #[command(flatten)]
    games: Games,
}

#[derive(Clone, Copy, ValueEnum)]
enum To {
    Glb,
    Geojson,
    Ironlark,
}

impl Convert {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let target = match self.to {
            To::Glb => Target::Glb,
            To::Geojson => Target::Geojson,
            To::Ironlark => Target::Ironlark,
        };
        target.ensure_fits(&self.output)?;
        let (options, output) =
            (self.games.options(Inputs::default())?, files::Output::new(&self.output, screen));
        let map = self.map.open(&options)?;
        let (report, mut settings) = (map.report(), convert::Options::default());
        (settings.scale, settings.layer) = (self.scale, self.layer);
        settings.texture_size = self.texture_size;
        if !report.is_ok() {
            findings::show_brief(screen, map.root(), report);
        }
        let converted = progress("converting", 1, |_| map.convert(target, &settings, &options.limits));
        let Some(converted) = converted.map_err(explained)? else {
            screen.verdict(false, format_args!("nothing was written: {}", tally([report])));
            return Ok(Verdict::Failed);
        };
        map.protect(&self.output, &options)?;

        let mut notes: Vec<String> =
            converted.left_out.iter().map(|what| format!("left out: {what}")).collect();
        match converted.output {
            Output::File(bytes) => output.write(&bytes[..])?,
            Output::Map(files) => {
                let scale = |scale| format!("each unit of the map is {scale} m; --scale changes that");
                notes.extend(converted.scale.map(scale));
                return Ok(create(screen, &files, &self.output, &notes)?.max(Verdict::of(report.is_ok())));
            }
        }
        notes.iter().for_each(|note| screen.status(BOLD, "note", note));
        let caveat =
            if report.is_ok() { String::new() } else { format!(", of a map with {}", tally([report])) };
        screen.status(GOOD, "wrote", format_args!("{}{caveat}", self.output.display()));
        Ok(Verdict::of(report.is_ok()))
    }
}
