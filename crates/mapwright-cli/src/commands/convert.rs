use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use mapwright::author::convert::{self, Input, Limits, Options};
use mapwright::render::export;
use mapwright::{Content, Opened};

use super::new::create;
use crate::findings::{self, tally};
use crate::options::OneMap;
use crate::terminal::{BOLD, GOOD, Screen, progress};
use crate::{Verdict, files};

/// Pixels by which a province's outline may stray from its paint, as in the game.
const TOLERANCE: f64 = 1.0;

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
    to: Target,
    /// The file to write, or the folder of the Ironlark mod
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Metres for each unit of the map [default: 1 for glb, and a walkable size for ironlark]
    #[arg(long, value_name = "METRES")]
    scale: Option<f64>,
    /// League: the layer to take, from 0 to 7 [default: 0]
    #[arg(long, value_name = "N")]
    layer: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Glb,
    Geojson,
    Ironlark,
}

impl Convert {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let is_misnamed = matches!(
            (self.to, files::extension(&self.output).as_str()),
            (Target::Glb, "gltf" | "geojson" | "json") | (Target::Geojson | Target::Ironlark, "glb" | "gltf")
        );
        ensure!(!is_misnamed, "{} has the ending of another format than --to gives", self.output.display());
        let map = self.map.open(&mapwright::Options::default())?;
        files::spare(&map, &self.output)?;
        let (report, out) = (map.report(), self.output.as_path());
        if !report.is_ok() {
            findings::show(screen, map.root(), report, false);
        }
        let Some(input) = input(&map)? else {
            screen.verdict(false, format_args!("nothing was written: {}", tally([report])));
            return Ok(Verdict::Failed);
        };
        ensure!(self.layer.is_none() || matches!(input, Input::League(_)), "only a League map has layers");
        let (mut options, limits) = (Options::default(), Limits::default());
        (options.scale, options.layer) = (self.scale, self.layer);
        let notes =
            |left_out: &[String]| left_out.iter().map(|what| format!("left out: {what}")).collect::<Vec<_>>();

        match (self.to, input) {
            (Target::Geojson, Input::Coilbox { map, .. }) => {
                ensure!(self.scale.is_none(), "GeoJSON is written in map units, so it takes no --scale");
                files::write(out, |out| export::coilbox(map, TOLERANCE, out))?;
            }
            (Target::Geojson, _) => bail!("only a Coilbox map converts to GeoJSON"),
            (Target::Glb, input) => {
                let glb = progress("converting", 1, |_| convert::to_glb(input, &options, &limits))?;
                files::write(out, |out| out.write_all(&glb.value))?;
                notes(&glb.left_out).iter().for_each(|note| screen.status(BOLD, "note", note));
            }
            (Target::Ironlark, input) => {
                let made = progress("converting", 1, |_| convert::to_ironlark(input, &options, &limits))?;
                let mut notes = notes(&made.left_out);
                notes.push(format!("each unit of the map is {} m; --scale changes that", made.scale));
                return Ok(create(screen, &made.value, out, &notes)?.max(Verdict::of(report.is_ok())));
            }
        }
        let caveat =
            if report.is_ok() { String::new() } else { format!(", of a map with {}", tally([report])) };
        screen.status(GOOD, "wrote", format_args!("{}{caveat}", out.display()));
        Ok(Verdict::of(report.is_ok()))
    }
}

/// `None` where the map's errors leave nothing to convert.
fn input(map: &Opened) -> Result<Option<Input<'_>>> {
    Ok(match map.content() {
        Content::Coilbox(reading) => {
            reading.layout().map(|layout| Input::Coilbox { map: layout, source: map.source() })
        }
        Content::League(reading) => {
            (reading.report.is_ok() || reading.geometry().is_some()).then_some(Input::League(reading))
        }
        Content::RefusedZip(_) => None,
        Content::CoilboxGame(_) => bail!("this is a game; pick one of its maps with --map"),
        _ => bail!("only a Coilbox or a League map can be converted"),
    })
}
