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

use std::process::ExitCode;

use clap::Parser;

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
    let cli = Cli::parse();
    let mut screen = Screen::stdout();
    let outcome = cli.run(&mut screen);
    let written = screen.flush();
    let verdict = outcome.and_then(|verdict| Ok(written.map(|()| verdict)?)).unwrap_or_else(|failure| {
        terminal::aside(BAD, "error", format_args!("{failure:#}"));
        Verdict::Unknown
    });
    ExitCode::from(verdict as u8)
}
