use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use mapwright::author::convert;
use mapwright::source::Slashed;
use mapwright::{FileTarget, Inputs, Output, Target};

use super::convert_file;
use super::new::create;
use crate::findings::{self, tally};
use crate::options::{Games, OneMap, explained};
use crate::terminal::{BOLD, GOOD, Screen, progress};
use crate::{Verdict, files};

/// Write a Coilbox or League map, a bin's text or a texture in another format
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright convert my-map --to glb -o my-map.glb
  mapwright convert base.mapgeo --to ironlark -o assets/workshop/me/base
  mapwright convert base.materials.py --to bin
  mapwright convert ground.tex --to png")]
#[command(mut_arg("path", |path| path.help("A map's folder, manifest or archive, either file of a League pair, a bin's text, or a .tex or .dds")))]
pub(super) struct Convert {
    #[command(flatten)]
    map: OneMap,
    /// What to make of it
    #[arg(long, value_name = "FORMAT")]
    to: To,
    /// The file to write, or the folder of the Ironlark mod [default for bin and png: beside PATH]
    #[arg(short, long, value_name = "OUT", required_if_eq_any = [("to", "glb"), ("to", "geojson"), ("to", "ironlark")])]
    output: Option<PathBuf>,
    /// Metres for each unit of the map [default: 1 for glb, and a walkable size for ironlark]
    #[arg(long, value_name = "METRES")]
    scale: Option<f64>,
    /// League: the layer to take, from 0 to 7 [default: 0]
    #[arg(long, value_name = "N")]
    layer: Option<u8>,
    /// League: the longest side of a texture [default: 1024, or less for a map with many]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    texture_size: Option<u32>,
    /// png: the level of the texture to take, where 0 is the largest [default: 0]
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    #[command(flatten)]
    games: Games,
}

#[derive(Clone, Copy, ValueEnum)]
enum To {
    Glb,
    Geojson,
    Ironlark,
    Bin,
    Png,
}

impl Convert {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        ensure!(self.level.is_none() || matches!(self.to, To::Png), "--level goes only with --to png");
        let target = match self.to {
            To::Bin => return self.file(screen, FileTarget::Bin),
            To::Png => return self.file(screen, FileTarget::Png(self.level.unwrap_or(0))),
            To::Glb => Target::Glb,
            To::Geojson => Target::Geojson,
            To::Ironlark => Target::Ironlark,
        };
        let path = self.output.as_deref().context("name the output with -o")?;
        target.ensure_fits(path)?;
        let (options, output) = (self.games.options(Inputs::default())?, files::Output::new(path, screen));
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
        map.protect(path, &options)?;

        let mut notes: Vec<String> =
            converted.left_out.iter().map(|what| format!("left out: {what}")).collect();
        match converted.output {
            Output::File(bytes) => output.write(&bytes[..])?,
            Output::Map(files) => {
                let scale = |scale| format!("each unit of the map is {scale} m; --scale changes that");
                notes.extend(converted.scale.map(scale));
                return Ok(create(screen, &files, path, &notes)?.max(Verdict::of(report.is_ok())));
            }
        }
        notes.iter().for_each(|note| screen.status(BOLD, "note", note));
        let caveat =
            if report.is_ok() { String::new() } else { format!(", of a map with {}", tally([report])) };
        screen.status(GOOD, "wrote", format_args!("{}{caveat}", path.slashed()));
        Ok(Verdict::of(report.is_ok()))
    }

    fn file(&self, screen: &mut Screen, target: FileTarget) -> Result<Verdict> {
        let of_maps = [
            ("--map", self.map.map.is_some()),
            ("--game", !self.games.archives.is_empty()),
            ("--scale", self.scale.is_some()),
            ("--layer", self.layer.is_some()),
            ("--texture-size", self.texture_size.is_some()),
        ];
        for (option, is_given) in of_maps {
            ensure!(!is_given, "{option} applies to a map, and this format is made of one file");
        }
        convert_file::run(screen, &self.map.path, target, self.output.as_deref())
    }
}
