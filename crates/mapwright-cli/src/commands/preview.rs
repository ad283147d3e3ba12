use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use mapwright::render::{self, Options};
use mapwright::{Content, Opened};

use crate::findings::tally;
use crate::options::OneMap;
use crate::terminal::{BOLD, GOOD, Screen, aside, progress};
use crate::{Verdict, files, watch};

/// Draw a map from above, with its findings where they are
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright preview my-map -o my-map.png
  mapwright preview my-map -o my-map.html --watch")]
pub(super) struct Preview {
    #[command(flatten)]
    map: OneMap,
    /// The .png, .svg or .html file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The length of the map's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = Options::default().size)]
    size: u32,
    /// League: the layer to draw, from 0 to 7
    #[arg(long, value_name = "N")]
    layer: Option<u8>,
    /// Draw again on every save; an open page follows by itself
    #[arg(long)]
    watch: bool,
}

type Writer = fn(&render::Preview) -> Vec<u8>;

impl Preview {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let writer: Writer = match files::extension(&self.output).as_str() {
            "png" => |preview| preview.to_png(),
            "svg" => |preview| preview.to_svg().into_bytes(),
            "html" | "htm" => |preview| preview.to_html().into_bytes(),
            _ => bail!("{} must end in .png, .svg or .html", self.output.display()),
        };
        if !self.watch {
            return self.once(screen, writer);
        }
        watch::repeat(screen, std::slice::from_ref(&self.map.path), Some(&self.output), |screen| {
            self.once(screen, writer)
        })
    }

    fn once(&self, screen: &mut Screen, writer: Writer) -> Result<Verdict> {
        let map = self.map.open(&mapwright::Options::default())?;
        files::spare(&map, &self.output)?;
        let preview = progress("drawing", 1, |_| -> Result<render::Preview> {
            let preview = self.draw(&map)?;
            files::write(&self.output, |out| out.write_all(&writer(&preview)))?;
            Ok(preview)
        })?;
        for omission in preview.omissions() {
            aside(BOLD, "note", omission);
        }
        screen.status(
            GOOD,
            "wrote",
            format_args!("{}; the map has {}", self.output.display(), tally([map.report()])),
        );
        Ok(Verdict::of(map.report().is_ok()))
    }

    fn draw(&self, map: &Opened) -> Result<render::Preview> {
        let mut options = Options::default();
        (options.size, options.layer, options.live) = (self.size, self.layer, self.watch);
        ensure!(
            self.layer.is_none() || matches!(map.content(), Content::League(_)),
            "only a League map has layers"
        );
        Ok(match map.content() {
            Content::Coilbox(reading) => {
                render::Preview::coilbox(reading, map.source(), &options, &Default::default())
            }
            Content::Ironlark(reading) => render::Preview::ironlark(reading, &options),
            Content::League(reading) => render::Preview::league(reading, &options),
            Content::CoilboxGame(_) if map.report().is_ok() => {
                bail!("this is a game; pick one of its maps with --map")
            }
            _ => render::Preview::of_report(map.report(), &options),
        }?)
    }
}
