use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use mapwright::source::Slashed;
use mapwright::{Inputs, Opened, Origin, render};

use crate::files::{self, Output};
use crate::findings::tally;
use crate::options::{BodyArgs, Games, OneMap, explained, or_gltf};
use crate::terminal::{BOLD, GOOD, Screen, aside, progress};
use crate::{Verdict, watch};

/// Draw a map or a glTF file from above, with its findings where they are
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright preview my-map -o my-map.png
  mapwright preview my-map -o my-map.html --watch
  mapwright preview level.glb -o level.png --cut 1.5")]
#[command(mut_arg("path", or_gltf))]
pub(super) struct Preview {
    #[command(flatten)]
    map: OneMap,
    /// The .png, .svg or .html file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The length of the map's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = render::Options::default().size)]
    size: u32,
    /// League: the layer to draw, from 0 to 7
    #[arg(long, value_name = "N")]
    layer: Option<u8>,
    /// Ironlark: take off all that lies above this height, which is Blender's Z in metres
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    cut: Option<f64>,
    /// Draw again on every save; an open page follows by itself
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    body: BodyArgs,
}

type Writer = fn(&render::Preview) -> Vec<u8>;

/// What a watch keeps from one round to the next.
struct Kept {
    origin: Origin,
    /// A page shows this while the files give no map.
    last_good: Option<render::Preview>,
}

impl Preview {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let writer: Writer = match files::extension(&self.output).as_str() {
            "png" => |preview| preview.to_png(),
            "svg" => |preview| preview.to_svg().into_bytes(),
            "html" | "htm" => |preview| preview.to_html().into_bytes(),
            _ => bail!("{} must end in .png, .svg or .html", self.output.slashed()),
        };
        self.body.body()?;
        let output = Output::new(&self.output, screen);
        let mut kept = Kept { origin: Origin::new(&self.map.path, self.map.map.clone()), last_good: None };
        let mut once = |screen: &mut Screen, inputs| self.once(screen, inputs, output, writer, &mut kept);
        match self.watch {
            true => watch::repeat(screen, std::slice::from_ref(&self.map.path), Some(&self.output), once),
            false => once(screen, Inputs::default()),
        }
    }

    fn once(
        &self,
        screen: &mut Screen,
        inputs: Inputs,
        output: Output<'_>,
        writer: Writer,
        Kept { origin, last_good }: &mut Kept,
    ) -> Result<Verdict> {
        let drawn = self.draw(origin, inputs, last_good.clone());
        if let (Err(failure), Some(good)) = (&drawn, &last_good) {
            output.write(&writer(&good.without_verdict(&format!("{failure:#}")))[..])?;
        }
        let (map, mut preview) = drawn?;
        if map.is_readable() {
            *last_good = files::extension(&self.output).starts_with("htm").then(|| preview.clone());
        } else if let Some(good) = last_good {
            preview = good.with_findings_of(&preview);
        }
        progress("writing", 1, |_| output.write(&writer(&preview)[..]))?;
        for omission in preview.omissions() {
            aside(BOLD, "note", omission);
        }
        screen.status(
            GOOD,
            "wrote",
            format_args!("{}; the map has {}", self.output.slashed(), tally([map.report()])),
        );
        Ok(Verdict::of(map.report().is_ok()))
    }

    fn draw(
        &self,
        origin: &mut Origin,
        inputs: Inputs,
        previous: Option<render::Preview>,
    ) -> Result<(Opened, render::Preview)> {
        let (mut options, mut settings) = (self.games.options(inputs)?, render::Options::default());
        options.body = self.body.body()?;
        (settings.size, settings.layer, settings.live) = (self.size, self.layer, self.watch);
        (settings.cut, settings.previous) = (self.cut, previous);
        let map = progress("reading", 1, |_| origin.open(&options)).map_err(explained)?;
        let preview =
            progress("drawing", 1, |_| map.preview(&settings, &options.limits)).map_err(explained)?;
        map.protect(&self.output, &options)?;
        Ok((map, preview))
    }
}
