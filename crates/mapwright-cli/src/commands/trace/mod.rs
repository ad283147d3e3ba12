pub(super) mod table;

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use mapwright::diagnostic::{Finding, Report, count};
use mapwright::manifest::colors::{ColorTable, Encoding};
use mapwright::render::export::{self, Legend};
use mapwright::source::{File, Slashed};
use mapwright::trace::{self, Color, Limits};
use mapwright::{Inputs, Tracing, with_causes};
use serde::Serialize;

use super::reporting::{DENIED, Format, Reporting};
use crate::files::Output;
use crate::findings::tally;
use crate::options::color;
use crate::summary::Neighbours;
use crate::terminal::{BAD, BOLD, CAUTION, GOOD, Screen, aside, progress};
use crate::{Verdict, summary};

const SOFT_EDGES: &str =
    "if the edges are anti-aliased, list the provinces with --colors and pass --edge-softness 2";

/// Turn any painted province image into outlines, neighbours and anchors
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright trace provinces.png --format json
  mapwright trace provinces.bmp --colors definition.csv --neighbors
  mapwright trace provinces.bmp --colors definition.csv --encoding windows-1252 --wrap-x -o world.geojson
  mapwright trace provinces.bmp --colors definition.csv --lint --deny-warnings --allow stray-pixels")]
pub(super) struct Trace {
    /// A PNG or BMP in which each province is one flat colour
    image: PathBuf,
    /// The provinces: one #rrggbb per line, a map.json or a definition.csv [default: every painted colour]
    #[arg(long, value_name = "FILE")]
    colors: Option<PathBuf>,
    /// The encoding of that file, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "colors")]
    encoding: Option<Encoding>,
    /// A colour that is not a province
    #[arg(long, value_name = "#rrggbb", value_parser = color)]
    background: Option<Color>,
    /// Let the left and right edges meet, as on a world map
    #[arg(long)]
    wrap_x: bool,
    /// Keep every pixel as painted, or give specks and soft edges away as Coilbox does [default: coilbox for a
    /// map.json, otherwise exact]
    #[arg(long, value_enum, value_name = "NAME")]
    rules: Option<Rules>,
    /// Give away detached pieces of up to N pixels; 0 keeps them [default: as the rules say]
    #[arg(long, value_name = "N")]
    speck_size: Option<u32>,
    /// Settle unlisted colours up to N pixels from listed paint; 0 settles none [default: as the rules say]
    #[arg(long, value_name = "N")]
    edge_softness: Option<u8>,
    /// Write a .geojson, .topojson, .svg or, of the neighbours, a .csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How far the outlines in FILE may stray from the paint; 0 follows every pixel
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0, requires = "output", value_parser = tolerance)]
    tolerance: f64,
    /// List each province's neighbours by name, or else by id or colour
    #[arg(long, visible_alias = "neighbours", conflicts_with = "lint")]
    neighbors: bool,
    /// Report mistakes in the painting and the table instead
    #[arg(long, conflicts_with = "output")]
    lint: bool,
    #[command(flatten)]
    reporting: Reporting,
    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rules {
    Exact,
    Coilbox,
}

/// The keys of the JSON besides the trace's own.
#[derive(Serialize)]
struct Extras<'a, 'l> {
    #[serde(flatten)]
    legend: &'a Legend<'l>,
    #[serde(skip_serializing_if = "Option::is_none")]
    neighbours: Option<Neighbours<'a>>,
}

impl Trace {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let Reporting { format, deny_warnings, allow, .. } = &self.reporting;
        let is_for_lint = *format == Format::Github || *deny_warnings || !allow.is_empty();
        ensure!(self.lint || !is_for_lint, "--deny-warnings, --allow and --format github need --lint");
        let output = self
            .output
            .as_deref()
            .map(|path| self.export_format(path).map(|format| (path, format, Output::new(path, screen))))
            .transpose()?;
        let mut report = Report::default();
        let table = self.colors.as_deref().map(|path| table::read(path, self.encoding.unwrap_or_default()));
        let table = table.transpose()?.and_then(|table| table.drain_into(&mut report.findings));
        if !report.is_ok() {
            return Ok(self.print_report(screen, report));
        }
        let (file, tracing, limits) = (File::open(&self.image)?, self.tracing(table), Limits::default());
        if self.lint {
            match progress("linting", 1, |_| tracing.lint(file, &self.image.slashed(), &limits)) {
                Ok(findings) => report.findings.extend(findings),
                Err(error) => return Ok(self.fail(&error)),
            }
            return Ok(self.print_report(screen, report));
        }

        for Finding { place, message, help, code, .. } in &report.findings {
            aside(CAUTION, &format!("warning[{code}]"), format_args!("{place}: {message}; {help}"));
        }
        let trace = match progress("tracing", 1, |_| tracing.trace(file, &limits)) {
            Ok(trace) => trace,
            Err(error) => return Ok(self.fail(&error)),
        };
        let labels = tracing.labels(&report.findings, &trace).with_tolerance(self.tolerance);
        if let Some((_, format, output)) = output {
            progress("writing", 1, |_| save(&trace, format, &labels, output))?;
        }
        self.print_trace(screen, &trace, &Legend::new(&trace, &labels), tracing.table.as_ref());
        // The process ends here, which frees thousands of rings and rows faster than one by one.
        std::mem::forget(labels);
        std::mem::forget((trace, tracing));
        Ok(Verdict::Passed)
    }

    fn export_format(&self, path: &Path) -> Result<export::Format> {
        let inputs = Inputs::default();
        inputs.add(&self.image, "the image that is being traced");
        self.colors.iter().for_each(|table| inputs.add(table, "the colour table"));
        inputs.protect(path)?;
        export::Format::of_path(path)
            .with_context(|| format!("{} must end in .geojson, .topojson, .svg or .csv", path.slashed()))
    }

    fn fail(&self, error: &trace::Error) -> Verdict {
        aside(BAD, "error", format_args!("cannot trace {}: {}", self.image.slashed(), with_causes(error)));
        let limit = if let trace::Error::Limit(limit) = error { limit.name } else { None };
        if matches!(limit, Some("max_pieces" | "max_patches" | "max_junctions" | "max_owner_runs")) {
            aside(BOLD, "help", SOFT_EDGES);
        }
        if error.is_undecodable() { Verdict::Failed } else { Verdict::Unknown }
    }

    fn tracing(&self, table: Option<ColorTable>) -> Tracing {
        let mut tracing = Tracing::default();
        (tracing.table, tracing.background, tracing.wrap_x) = (table, self.background, self.wrap_x);
        (tracing.speck_size, tracing.edge_softness) = (self.speck_size, self.edge_softness);
        tracing.coilbox_rules = self.rules.map(|rules| matches!(rules, Rules::Coilbox));
        tracing.single_thread = self.threads == Some(NonZeroUsize::MIN);
        tracing
    }

    fn print_trace(
        &self,
        screen: &mut Screen,
        trace: &trace::Trace,
        legend: &Legend,
        table: Option<&ColorTable>,
    ) {
        let is_json = self.reporting.format == Format::Json;
        if !is_json && self.output.is_none() && !self.neighbors {
            return summary::trace(screen, &self.image, trace, legend.notes(), table, self.reporting.all);
        }
        legend.notes().iter().for_each(|note| aside(CAUTION, "note", note));
        let neighbours = self.neighbors.then(|| Neighbours::of_trace(trace, table));
        if is_json {
            return screen.json_with(&Extras { legend, neighbours }, |out| trace.write_json(out));
        }
        neighbours.iter().for_each(|neighbours| neighbours.show(screen));
        if let Some(path) = &self.output {
            let provinces = count(trace.provinces().iter().flatten().count(), "province");
            screen.status(GOOD, "wrote", format_args!("{provinces} to {}", path.slashed()));
        }
    }

    fn print_report(&self, screen: &mut Screen, mut report: Report) -> Verdict {
        let Reporting { format, deny_warnings, allow, .. } = &self.reporting;
        report.allow(allow);
        let is_denied = *deny_warnings && report.is_ok() && !report.findings.is_empty();
        let passes = report.is_ok() && !is_denied;
        self.reporting.show(screen, Path::new(""), &report);
        if *format == Format::Json {
            screen.json(&report);
        } else {
            let denial = if is_denied { DENIED } else { "" };
            screen.verdict(passes, format_args!("{}{denial}", tally([&report])));
        }
        Verdict::of(passes)
    }
}

fn save(
    trace: &trace::Trace,
    format: export::Format,
    options: &export::Options,
    output: Output,
) -> Result<()> {
    let scratch = output.scratch()?;
    let mut out = BufWriter::new(&scratch);
    match export::trace(trace, format, options, &mut out).and_then(|()| out.flush()) {
        Err(error) if error.get_ref().is_some_and(|cause| cause.is::<trace::LimitError>()) => {
            bail!("{error}; {SOFT_EDGES}")
        }
        written => written.context("cannot write the output")?,
    }
    drop(out);
    output.save(scratch)
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|pixels: &f64| pixels.is_finite() && *pixels >= 0.0)
        .ok_or("it must be a number, 0 or more")
}
