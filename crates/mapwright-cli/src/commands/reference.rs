//! Files for editors and shells.

use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory, ValueEnum};
use clap_complete::Shell;
use mapwright::manifest::{coilbox, ironlark};

use super::Cli;
use crate::Verdict;
use crate::terminal::Screen;

/// Print a manifest's JSON Schema, for completion in editors
#[derive(Args)]
#[command(after_help = "Example:
  mapwright schema map.json > map.schema.json")]
pub(super) struct Schema {
    /// Coilbox's manifest, or one of Ironlark's two
    manifest: Manifest,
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
        screen.raw(|out| out.write_all(schema.as_bytes()));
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
