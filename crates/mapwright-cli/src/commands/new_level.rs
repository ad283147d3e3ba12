//! `new ironlark --from`.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use mapwright::ironlark::walk::Body;
use mapwright::source::{Slashed, Source};
use mapwright::{Error, Options, Playable};

use super::new::announce;
use crate::terminal::{BOLD, Screen, progress};
use crate::{Verdict, interrupt};

pub(super) fn run(
    screen: &mut Screen,
    level: &Path,
    dir: &Path,
    update: bool,
    body: Body,
) -> Result<Verdict> {
    let mut options = Options::default();
    options.body = body;
    let made = progress("fitting", 1, |_| match update {
        true => Playable::update(level, dir, &options),
        false => Playable::new(level, dir, &options),
    });
    let made = made.map_err(explained).with_context(|| match update {
        true => format!("cannot update {} from {}", dir.slashed(), level.slashed()),
        false => format!("cannot make a map of {}", level.slashed()),
    })?;
    let deferred = interrupt::defer();
    let map = made.write(dir, &options)?;
    drop(deferred);

    let verb = if update { "updated" } else { "created" };
    let verdict = announce(screen, verb, made.files.names().iter().collect(), dir, map.report(), &made.notes);
    if !update && map.report().is_ok() {
        let next =
            "`mapwright edit` shows where players can walk; after a new export, repeat this with --update";
        screen.status(BOLD, "next", next);
    }
    Ok(verdict)
}

fn explained(error: Error) -> anyhow::Error {
    match error {
        Error::Occupied { path, .. } => {
            anyhow!(
                "{} holds a map already, and nothing is overwritten; --update rebuilds its level",
                path.slashed()
            )
        }
        Error::OutputIsInput { path, .. } => {
            anyhow!(
                "{} is the mod's own level, and an input is never changed; export to another file",
                path.slashed()
            )
        }
        other => other.into(),
    }
}
