//! The options that overrule what is guessed about a drawing.

use clap::{Args, ValueEnum};
use mapwright::trace::{Color, art};

use crate::options::color;

#[derive(Args)]
pub(super) struct Guesses {
    /// The colours of the sea, as #rrggbb with commas between, or none [default: guessed]
    #[arg(long, visible_alias = "sea", value_name = "COLORS", value_parser = colors, requires = "from")]
    background: Option<Colors>,
    /// The colours of border lines, which are dissolved, or none [default: guessed]
    #[arg(long, value_name = "COLORS", value_parser = colors, requires = "from")]
    lines: Option<Colors>,
    /// Colours and areas of up to this many pixels are noise too; with 0, nothing is [default: guessed]
    #[arg(long, value_name = "PIXELS", requires = "from")]
    noise: Option<u32>,
    /// Colours that are provinces, whatever they look like
    #[arg(long, value_name = "COLORS", value_delimiter = ',', value_parser = color, requires = "from")]
    keep: Vec<Color>,
    /// What makes one province [default: guessed]
    #[arg(long, value_name = "EACH", requires = "from")]
    provinces: Option<Each>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Each {
    /// All the paint of one colour
    #[value(alias = "colours")]
    Colors,
    /// Each connected area, as in line art
    Areas,
}

#[derive(Clone)]
struct Colors(Vec<Color>);

fn colors(text: &str) -> Result<Colors, String> {
    let colors = text.split(',').filter(|_| !text.eq_ignore_ascii_case("none"));
    colors.map(|text| color(text.trim())).collect::<Result<_, _>>().map(Colors)
}

impl Guesses {
    pub(super) fn options(&self) -> art::Options {
        let mut options = art::Options::default();
        options.background = self.background.clone().map(|colors| colors.0);
        options.lines = self.lines.clone().map(|colors| colors.0);
        (options.noise, options.keep) = (self.noise, self.keep.clone());
        options.unit = self.provinces.map(|each| match each {
            Each::Colors => art::Unit::Color,
            Each::Areas => art::Unit::Area,
        });
        options
    }
}
