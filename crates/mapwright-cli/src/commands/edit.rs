use anyhow::Result;
use clap::Args;
use mapwright::Inputs;
use mapwright_editor::{Editor, Error, Settings};

use crate::options::{BodyArgs, Games, OneMap, explained, or_gltf};
use crate::terminal::{BOLD, Screen, aside, progress};
use crate::{Verdict, interrupt};

/// Edit a map in the browser, with the game's verdict after every change
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright edit my-map
  mapwright edit my-map --no-open --port 8123")]
#[command(mut_arg("path", or_gltf))]
pub(super) struct Edit {
    #[command(flatten)]
    map: OneMap,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    body: BodyArgs,
}

impl Edit {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let mut settings = Settings::default();
        settings.options = self.games.options(Inputs::default())?;
        settings.options.body = self.body.body()?;
        (settings.map, settings.port) = (self.map.map.clone(), self.port.unwrap_or(0));
        let editor = progress("reading", 1, |_| Editor::start(&self.map.path, settings));
        let editor = editor.map_err(|error| match error {
            Error::Map(error) => explained(error),
            other => other.into(),
        })?;
        let deferred = interrupt::defer();
        screen.line(editor.address());
        screen.flush()?;
        aside(BOLD, "editing", "each change is saved at once; press Ctrl-C to stop");
        if !self.no_open && open::that_detached(editor.address()).is_err() {
            aside(BOLD, "note", "no browser could be opened; paste the address above into one");
        }
        deferred.wait();
        // A change that is being saved is finished before the signal acts.
        drop(editor);
        Ok(Verdict::Passed)
    }
}
