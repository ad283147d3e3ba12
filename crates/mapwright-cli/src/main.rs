//! The `mapwright` program: arguments in, text out, and no rules of its own.

mod commands;
mod files;
mod findings;
mod interrupt;
mod options;
mod summary;
mod terminal;
mod threads;
mod watch;
mod wildcards;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::commands::Cli;
use crate::terminal::{BAD, Screen};

/// How a command ended. The numbers are the exit codes, and of several verdicts the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Passed = 0,
    Failed = 1,
    /// The command could not do its job.
    Unknown = 2,
}

impl Verdict {
    fn of(is_ok: bool) -> Self {
        if is_ok { Self::Passed } else { Self::Failed }
    }
}

fn main() -> ExitCode {
    let matches = wildcards::for_paths_of(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut screen = Screen::stdout();
    let outcome = cli.run(&mut screen);
    let written = screen.flush();
    let verdict = outcome.and_then(|verdict| Ok(written.map(|()| verdict)?)).unwrap_or_else(|failure| {
        terminal::aside(BAD, "error", format_args!("{failure:#}"));
        Verdict::Unknown
    });
    ExitCode::from(verdict as u8)
}
