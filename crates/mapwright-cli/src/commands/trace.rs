use std::fs;
use std::io::{BufWriter, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use mapwright::diagnostic::{Checked, Finding, Report, count};
use mapwright::manifest::colors::{self, ColorTable};
use mapwright::render::export;
use mapwright::source::File;
use mapwright::trace::{self, Color, Image, Limits, Options, ProvinceId};
use mapwright::{Inputs, with_causes};

use crate::files::Output;
use crate::findings::{self, tally};
use crate::options::Style;
use crate::terminal::{BAD, CAUTION, GOOD, Screen, aside, progress};
use crate::{Verdict, summary};

/// Turn any painted province image into outlines, neighbours and anchors
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright trace provinces.png --format json
  mapwright trace provinces.bmp --colors definition.csv --wrap-x -o world.geojson
  mapwright trace provinces.bmp --colors definition.csv --lint")]
pub(super) struct Trace {
    /// A PNG or BMP in which each province is one flat colour
    image: PathBuf,
    /// The provinces: one #rrggbb per line, a map.json or a definition.csv [default: every painted colour]
    #[arg(long, value_name = "FILE")]
    colors: Option<PathBuf>,
    /// A colour that is not a province
    #[arg(long, value_name = "#rrggbb")]
    background: Option<Color>,
    #[command(flatten)]
    style: Style,
    /// Write a .geojson, .topojson, .svg or, of the neighbours, a .csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How far the outlines in FILE may stray from the paint; 0 follows every pixel
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0, requires = "output", value_parser = tolerance)]
    tolerance: f64,
    /// Report mistakes in the painting instead
    #[arg(long, conflicts_with = "output")]
    lint: bool,
    /// Let the left and right edges meet, as on a world map
    #[arg(long)]
    wrap_x: bool,
    /// Give away detached pieces of up to N pixels; 0 keeps them
    #[arg(long, value_name = "N", default_value_t = Options::coilbox().speck_size)]
    speck_size: u32,
    /// Settle unlisted colours up to N pixels from listed paint; 0 settles none
    #[arg(long, value_name = "N", default_value_t = Options::coilbox().edge_softness)]
    edge_softness: u8,
    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
}

impl Trace {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let output = self
            .output
            .as_deref()
            .map(|path| self.export_format(path).map(|format| (path, format, Output::new(path, screen))))
            .transpose()?;
        let mut report = Report::default();
        let table = self
            .colors
            .as_deref()
            .map(table)
            .transpose()?
            .and_then(|table| table.drain_into(&mut report.findings));
        if !report.is_ok() {
            return Ok(self.print_report(screen, &report));
        }
        let options = self.options(table.as_ref());
        let (file, limits) = (File::open(&self.image)?, Limits::default());
        if self.lint {
            let entries = table.iter().flat_map(ColorTable::entries);
            let names: Vec<_> = entries.map(|entry| entry.name.as_deref().or(entry.id.as_deref())).collect();
            let name = self.image.to_string_lossy();
            let recolor = |province: ProvinceId, color| {
                table.as_ref().and_then(|table| table.recolor(table.entries().get(province.index())?, color))
            };
            let lint = || {
                trace::lint_with_fixes(
                    &Image::read(file, &limits)?,
                    &name,
                    &names,
                    &options,
                    &limits,
                    &recolor,
                )
            };
            return Ok(match progress("linting", 1, |_| lint()) {
                Ok(findings) => self.print_report(screen, &Report::new([report.findings, findings].concat())),
                Err(error) => self.fail(&error),
            });
        }
        for Finding { place, message, help, .. } in &report.findings {
            aside(CAUTION, "warning", format_args!("{place}: {message}; {help}"));
        }
        let trace = match progress("tracing", 1, |_| trace::Trace::read(file, &options, &limits)) {
            Ok(trace) => trace,
            Err(error) => return Ok(self.fail(&error)),
        };
        if let Some((_, format, output)) = output {
            let labels = table
                .iter()
                .flat_map(ColorTable::entries)
                .map(|entry| (entry.id.as_deref(), entry.name.as_deref()));
            let options = export::Options::default().with_tolerance(self.tolerance).with_labels(labels);
            progress("writing", 1, |_| {
                let scratch = output.scratch()?;
                let mut out = BufWriter::new(&scratch);
                export::trace(&trace, format, &options, &mut out)
                    .and_then(|()| out.flush())
                    .context("cannot write the output")?;
                drop(out);
                output.save(scratch)
            })?;
        }
        if self.style.is_json() {
            print_json(screen, &trace, table.as_ref());
        } else if let Some((path, ..)) = output {
            let provinces = count(trace.provinces().iter().flatten().count(), "province");
            screen.status(GOOD, "wrote", format_args!("{provinces} to {}", path.display()));
        } else {
            summary::trace(screen, &self.image, &trace, table.as_ref());
        }
        // The process ends here, which frees thousands of rings faster than one by one.
        std::mem::forget(trace);
        Ok(Verdict::Passed)
    }

    fn export_format(&self, path: &Path) -> Result<export::Format> {
        let inputs = Inputs::default();
        inputs.add(&self.image, "the image that is being traced");
        self.colors.iter().for_each(|table| inputs.add(table, "the colour table"));
        inputs.protect(path)?;
        export::Format::of_path(path)
            .with_context(|| format!("{} must end in .geojson, .topojson, .svg or .csv", path.display()))
    }

    fn fail(&self, error: &trace::Error) -> Verdict {
        aside(BAD, "error", format_args!("cannot trace {}: {}", self.image.display(), with_causes(error)));
        if error.is_undecodable() { Verdict::Failed } else { Verdict::Unknown }
    }

    fn options(&self, table: Option<&ColorTable>) -> Options {
        let mut options = Options::default();
        options.colors = table.map(|table| table.entries().iter().map(|entry| entry.color).collect());
        options.background = self.background.or(table.and_then(ColorTable::background));
        (options.speck_size, options.edge_softness, options.wrap_x) =
            (self.speck_size, self.edge_softness, self.wrap_x);
        options.single_thread = self.threads == Some(NonZeroUsize::MIN);
        options
    }

    fn print_report(&self, screen: &mut Screen, report: &Report) -> Verdict {
        if self.style.is_json() {
            screen.json(report);
        } else {
            findings::show(screen, Path::new(""), report, false);
            screen.verdict(report.is_ok(), tally([report]));
        }
        Verdict::of(report.is_ok())
    }
}

fn table(path: &Path) -> Result<Checked<ColorTable>> {
    let cannot = || format!("cannot read {}", path.display());
    let (mut bytes, limits) = (Vec::new(), colors::Limits::default());
    // One byte more lets the parser name its limit.
    let most = limits.max_bytes as u64 + 1;
    fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).with_context(cannot)?;
    ColorTable::parse(&path.to_string_lossy(), &bytes, &limits).with_context(cannot)
}

/// The trace's own object, with the `ids` and `names` of a table that has any.
fn print_json(screen: &mut Screen, trace: &trace::Trace, table: Option<&ColorTable>) {
    let entries = table.map_or(&[][..], ColorTable::entries);
    if entries.iter().all(|entry| entry.id.is_none() && entry.name.is_none()) {
        return screen.raw(|out| trace.write_json(out));
    }
    let (ids, names): (Vec<_>, Vec<_>) = entries.iter().map(|entry| (&entry.id, &entry.name)).unzip();
    screen.json_with(&serde_json::json!({"ids": ids, "names": names}), |out| trace.write_json(out));
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|pixels: &f64| pixels.is_finite() && *pixels >= 0.0)
        .ok_or("it must be a number, 0 or more")
}
