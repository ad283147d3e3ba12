//! Files for editors and shells.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, CommandFactory, ValueEnum};
use clap_complete::Shell;
use mapwright::manifest::{coilbox, ironlark};
use mapwright::source::Slashed;

use super::Cli;
use crate::Verdict;
use crate::files::Output;
use crate::terminal::{GOOD, Screen};

/// Print a manifest's JSON Schema, for completion in editors
#[derive(Args)]
#[command(after_help = "Example:
  mapwright schema map.json -o map.schema.json")]
pub(super) struct Schema {
    /// Coilbox's manifest, or one of Ironlark's two
    manifest: Manifest,
    /// The file to write [default: print it]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Manifest {
    #[value(name = "map.json")]
    MapJson,
    #[value(name = "map.toml")]
    MapToml,
    #[value(name = "mod.toml")]
    ModToml,
}

impl Schema {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let schema = match self.manifest {
            Manifest::MapJson => coilbox::SCHEMA,
            Manifest::MapToml => ironlark::MAP_SCHEMA,
            Manifest::ModToml => ironlark::MOD_SCHEMA,
        };
        match &self.output {
            Some(path) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let is_manifest = Manifest::from_str(&name, true).is_ok();
                ensure!(
                    !is_manifest,
                    "{} is the name of a manifest; write to map.schema.json, say",
                    path.slashed()
                );
                Output::new(path, screen).write(schema.as_bytes())?;
                screen.status(GOOD, "wrote", path.slashed());
            }
            None => screen.raw(|out| out.write_all(schema.as_bytes())),
        }
        Ok(Verdict::Passed)
    }
}

/// Print a script that completes these commands in a shell
#[derive(Args)]
#[command(after_help = "Example:
  mapwright completions bash > ~/.local/share/bash-completion/completions/mapwright")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        // The generator panics when it cannot write, so it never meets the pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "mapwright", &mut script);
        screen.raw(|out| out.write_all(&script));
        Ok(Verdict::Passed)
    }
}
