//! One module for each command: its arguments, and how its result is printed.

mod challenge;
mod changing;
mod check;
mod convert;
mod convert_file;
mod diff;
mod dump;
mod edit;
mod explain;
mod extract;
mod guesses;
mod import;
mod inspect;
mod join;
mod list;
mod new;
mod new_level;
mod pack;
mod pack_mod;
mod preview;
mod reference;
mod remove;
mod rename;
mod reporting;
mod sync;
mod trace;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::terminal::Screen;
use crate::{Verdict, threads};

/// Checks, fixes, previews and ships maps for Coilbox, Ironlark and League of Legends
#[derive(Parser)]
#[command(name = "mapwright", version, max_term_width = 110, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "Start with:
  mapwright new coilbox my-map
  mapwright edit my-map
  mapwright check my-map

Exit codes: 0 no error, 1 the input has errors, 2 the command could not do its job.";

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Inspect(inspect::Inspect),
    New(new::New),
    Edit(edit::Edit),
    Rename(rename::Rename),
    Sync(sync::Sync),
    Preview(preview::Preview),
    Diff(diff::Diff),
    Convert(convert::Convert),
    Trace(trace::Trace),
    Dump(dump::Dump),
    Extract(extract::Extract),
    Pack(pack::Pack),
    Import(import::Import),
    List(list::List),
    Remove(remove::Remove),
    #[command(subcommand)]
    Challenge(challenge::Challenge),
    Join(join::Join),
    Explain(explain::Explain),
    Schema(reference::Schema),
    Completions(reference::Completions),
}

impl Cli {
    pub(crate) fn run(self, screen: &mut Screen) -> Result<Verdict> {
        threads::start(if let Command::Trace(trace) = &self.command { trace.threads } else { None })?;
        match self.command {
            Command::Check(command) => command.run(screen),
            Command::Inspect(command) => command.run(screen),
            Command::New(command) => command.run(screen),
            Command::Edit(command) => command.run(screen),
            Command::Rename(command) => command.run(screen),
            Command::Sync(command) => command.run(screen),
            Command::Preview(command) => command.run(screen),
            Command::Diff(command) => command.run(screen),
            Command::Convert(command) => command.run(screen),
            Command::Trace(command) => command.run(screen),
            Command::Dump(command) => command.run(screen),
            Command::Extract(command) => command.run(screen),
            Command::Pack(command) => command.run(screen),
            Command::Import(command) => command.run(screen),
            Command::List(command) => command.run(screen),
            Command::Remove(command) => command.run(screen),
            Command::Challenge(command) => command.run(screen),
            Command::Join(command) => command.run(screen),
            Command::Explain(command) => command.run(screen),
            Command::Schema(command) => command.run(screen),
            Command::Completions(command) => command.run(screen),
        }
    }
}
