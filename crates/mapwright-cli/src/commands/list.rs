use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use mapwright::coilbox::game;
use mapwright::coilbox::library::Folders;
use mapwright::ironlark::{Error, Install, InstallOptions, Limits, ModId, Session, Workshop};
use serde::Serialize;

use crate::options::{Coilbox, Style};
use crate::terminal::{Screen, progress};
use crate::{Verdict, summary};

/// Show the maps that Coilbox or Ironlark offers, and why it leaves out the others
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright list
  mapwright list --game games/quarry.sdz
  mapwright list ironlark/assets --map acme:quay")]
pub(super) struct List {
    /// An Ironlark install, content root or workshop; or Coilbox's data or app folder, or a game archive
    /// [default: Coilbox's own library]
    path: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    coilbox: Coilbox,
    #[command(flatten)]
    host: Host,
}

/// The flags with which Ironlark is started.
#[derive(Args)]
#[command(next_help_heading = "Ironlark's own flags")]
pub(super) struct Host {
    /// The session's map, whatever the configuration says
    #[arg(long, value_name = "AUTHOR:MOD")]
    pub(super) map: Option<ModId>,
    /// The configuration [default: config/server.toml in the install]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder that holds workshop/, whatever the configuration says
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
}

impl Host {
    pub(super) fn install(&self, path: &Path) -> Result<Install> {
        let mut options = InstallOptions::default();
        (options.config, options.content) = (self.config.clone(), self.content.clone());
        Ok(progress("reading", 1, |_| Install::open(path, &options, &Limits::default()))?)
    }

    fn is_given(&self) -> bool {
        self.map.is_some() || self.config.is_some() || self.content.is_some()
    }
}

#[derive(Serialize)]
struct Listing<'a> {
    #[serde(flatten)]
    workshop: &'a Workshop,
    session: &'a Session,
}

impl List {
    pub(super) fn run(mut self, screen: &mut Screen) -> Result<Verdict> {
        match self.path.take() {
            None if self.host.is_given() => return self.ironlark(screen, Path::new(".")),
            None => {}
            Some(path) if game::is_archive(&path) => self.coilbox.games.archives.push(path),
            Some(path) if Folders::is_data_dir(&path) => self.coilbox.data_dir = Some(path),
            Some(path) if Folders::is_app_dir(&path) => self.coilbox.app_dir = Some(path),
            Some(path) => {
                return self.ironlark(screen, &path).map_err(|error| match error.downcast_ref() {
                    Some(Error::NoWorkshop { .. }) if !self.host.is_given() => {
                        anyhow!("{error}; for Coilbox, give --data-dir or --app-dir")
                    }
                    _ => error,
                });
            }
        }
        ensure!(!self.host.is_given(), "--map, --config and --content are for an Ironlark install");
        let library = self.coilbox.library()?;
        if self.style.is_json() {
            screen.json(&library)
        } else {
            summary::library(screen, &library)
        }
        Ok(Verdict::Passed)
    }

    fn ironlark(&self, screen: &mut Screen, path: &Path) -> Result<Verdict> {
        let install = self.host.install(path)?;
        let session = install.session(self.host.map.as_ref());
        if self.style.is_json() {
            screen.json(&Listing { workshop: &install.workshop, session: &session });
        } else {
            summary::workshop(screen, &install, &session);
        }
        Ok(Verdict::Passed)
    }
}
