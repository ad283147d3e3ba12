use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use mapwright::diagnostic::{Report, count};
use mapwright::ironlark::{self, AnnouncedMod, Announcement, Install, InstallOptions, Limits};
use mapwright::source::Slashed;
use serde::Serialize;

use super::list::Host;
use crate::Verdict;
use crate::findings::{self, tally};
use crate::options::Style;
use crate::terminal::{BAD, GOOD, Screen};

/// Say whether an Ironlark install could join a host
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright join my-install --host their-install
  mapwright join my-install --map acme:quay --mod acme:quay@1.2.0")]
pub(super) struct Join {
    /// The joiner's install, content root or workshop
    path: PathBuf,
    /// The host's install, content root or workshop
    #[arg(long = "host", value_name = "PATH", required_unless_present = "map")]
    host_path: Option<PathBuf>,
    /// A mod that the host has enabled, when its install is not at hand; repeat for more
    #[arg(long = "mod", value_name = "AUTHOR:MOD@VERSION", conflicts_with = "host_path")]
    mods: Vec<AnnouncedMod>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    host: Host,
}

#[derive(Serialize)]
struct Joining<'a> {
    ok: bool,
    announcement: &'a Announcement,
    /// Whether the host's session starts at all.
    host: &'a Report,
    /// Absent where the host's map cannot be told.
    joiner: Option<&'a ironlark::Verdict>,
}

impl Join {
    pub(super) fn run(self, screen: &mut Screen) -> Result<Verdict> {
        let (announcement, hosting, host_root, is_guess) = match &self.host_path {
            Some(path) => {
                let install = self.host.install(path)?;
                let session = install.session(self.host.map.as_ref());
                (session.announcement, session.report, install.content_root, session.is_guess)
            }
            None => {
                let map =
                    self.host.map.context("give the host's install with --host, or its map with --map")?;
                (Announcement::new(map, self.mods), Report::default(), None, false)
            }
        };
        let joiner = Install::open(&self.path, &InstallOptions::default(), &Limits::default())?;
        let joining = (!is_guess).then(|| joiner.workshop.join(&announcement));
        let joined = joining.as_ref().map(|verdict| verdict.report.clone()).unwrap_or_default();
        let ok = hosting.is_ok() && joined.is_ok();
        if self.style.is_json() {
            screen.json(&Joining {
                ok,
                announcement: &announcement,
                host: &hosting,
                joiner: joining.as_ref(),
            });
            return Ok(Verdict::of(ok));
        }

        for (root, report) in [(&host_root, &hosting), (&joiner.content_root, &joined)] {
            findings::show_brief(screen, root.as_deref().unwrap_or(Path::new("")), report);
        }
        let (who, map, tally) = (self.path.slashed(), &announcement.map, tally([&hosting, &joined]));
        if ok {
            let mods = count(announcement.mods.len(), "mod");
            screen.status(
                GOOD,
                "ok",
                format_args!("{who} can join {map} and its session of {mods}, with {tally}"),
            );
        } else if hosting.is_ok() {
            screen.status(BAD, "failed", format_args!("{who} cannot join {map}: {tally}"));
        } else {
            screen.status(BAD, "failed", format_args!("the host's session does not start: {tally}"));
        }
        Ok(Verdict::of(ok))
    }
}
