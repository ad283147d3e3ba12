use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use mapwright::diagnostic::Report;
use mapwright::league::{self, FileKind, Limits, Names};
use mapwright::source::{File, Slashed};
use mapwright::{Error, Inputs, with_causes};
use serde::Serialize;

use crate::terminal::{BAD, CAUTION, GOOD, Screen, aside};
use crate::{Verdict, files, findings};

/// Print one League file as JSON, or a bin as text to edit
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright dump base.mapgeo --summary
  mapwright dump base.materials.bin --hashes hashes.binentries.txt
  mapwright dump base.materials.bin --format text -o base.materials.py")]
pub(super) struct Dump {
    /// A .bin or its text, a .mapgeo, a navigation grid or overlay, a .tex or .dds, or a .wad.client
    file: PathBuf,
    /// Print only its main figures
    #[arg(long)]
    summary: bool,
    /// A list of `hash name` lines, to print names in place of hashes; repeat for more
    #[arg(long, value_name = "FILE", conflicts_with = "summary")]
    hashes: Vec<PathBuf>,
    /// How to print it [default: text if OUT ends in .py, .rito or .ritobin, and otherwise json]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, in UTF-8 whatever the shell
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Json,
    Text,
}

impl Dump {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let format = self.format()?;
        let names = crate::files::names(&self.hashes)?;
        match self.print(screen, format, names) {
            Err(error) => match error.downcast_ref::<league::Error>().filter(|error| error.is_damage()) {
                Some(damage) => {
                    aside(BAD, "error", with_causes(damage));
                    Ok(Verdict::Failed)
                }
                None => Err(error),
            },
            Ok(()) => Ok(Verdict::Passed),
        }
    }

    /// The format, once the options are known to agree.
    fn format(&self) -> Result<Format> {
        let name = self.output.as_deref().map(Path::to_string_lossy).unwrap_or_default();
        let named = FileKind::without_text_ending(&name).map(|_| Format::Text);
        let format = self.format.or(named).unwrap_or(Format::Json);
        ensure!(!self.summary || format == Format::Json, "--summary is printed only as JSON");
        if let Some(output) = &self.output {
            let inputs = Inputs::default();
            inputs.add(&self.file, "the file to dump");
            self.hashes.iter().for_each(|list| inputs.add(list, "a list of names"));
            inputs.protect(output)?;
            let fits = named.map_or(FileKind::of_name(&name).is_none(), |named| named == format);
            ensure!(fits, Error::WrongExtension(output.clone()));
        }
        Ok(format)
    }

    fn print(&self, screen: &mut Screen, format: Format, names: Names) -> Result<()> {
        let file = File::open(&self.file)?;
        let dump = league::Dump::open(&self.file.slashed(), file, &Limits::default())?;
        let mut report = Report::default();
        report.findings = dump.findings().to_vec();
        findings::show_brief(&mut Screen::stderr(), Path::new(""), &report);
        match format {
            Format::Json if self.summary => self.json(screen, &dump.summary()?),
            Format::Json => self.json(screen, &dump.whole(names)?),
            Format::Text => {
                let printed = dump.text(names)?;
                printed.notes.iter().for_each(|note| aside(CAUTION, "warning", note));
                // Its control characters are all escapes, so it is the same on a terminal and in a file.
                let Some(path) = &self.output else {
                    screen.raw(|out| std::io::Write::write_all(out, printed.text.as_bytes()));
                    return Ok(());
                };
                files::Output::new(path, screen).write(printed.text.as_bytes())?;
                screen.status(GOOD, "wrote", path.slashed());
                Ok(())
            }
        }
    }

    fn json(&self, screen: &mut Screen, value: &impl Serialize) -> Result<()> {
        let Some(path) = &self.output else {
            screen.json(value);
            return Ok(());
        };
        let output = files::Output::new(path, screen);
        let scratch = output.scratch()?;
        let mut file = Screen::new(Box::new(scratch.try_clone()?), false);
        file.json(value);
        file.flush()?;
        output.save(scratch)?;
        screen.status(GOOD, "wrote", path.slashed());
        Ok(())
    }
}
