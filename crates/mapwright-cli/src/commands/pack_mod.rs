//! `pack` for a League project.

use std::path::Path;

use anyhow::{Context, Result};
use mapwright::author::project::{LeftOut, Reason};
use mapwright::diagnostic::count;
use mapwright::league::Game;
use mapwright::source::Slashed;
use mapwright::{Options, PackedMod, Project};

use crate::files::Output;
use crate::findings::{self, tally};
use crate::options::{Style, explained};
use crate::terminal::{BAD, BOLD, GOOD, Screen, progress};
use crate::{Verdict, summary};

/// More files than this that equal the game's are only counted.
const MOST_UNCHANGED: usize = 8;

pub(super) fn run(
    path: &Path,
    to: &Path,
    game: Option<&Path>,
    style: &Style,
    screen: &mut Screen,
) -> Result<Verdict> {
    let (mut options, output) = (Options::default(), Output::new(to, screen));
    let open = |game: &Path| {
        Game::open(game, &options.limits.league)
            .with_context(|| format!("cannot use the game {}", game.slashed()))
    };
    options.league_game = game.map(open).transpose()?;
    let project = Project::open(path, &options).map_err(explained)?;
    project.protect(to, &options)?;
    let mut zip = output.scratch()?;
    let packing = progress("packing", 1, |_| project.pack(&mut zip, &options)).map_err(explained)?;
    if packing.ok {
        output.save(zip)?;
    }
    if style.is_json() {
        screen.json(&packing);
        return Ok(Verdict::of(packing.ok));
    }
    packing.maps.iter().for_each(|map| findings::show_brief(screen, &map.root, &map.report));
    match &packing.packed {
        Some(packed) => show(packed, to, screen),
        None => {
            let reports = packing.maps.iter().map(|map| &map.report);
            screen.status(BAD, "failed", format_args!("nothing was packed: {}", tally(reports)));
        }
    }
    Ok(Verdict::of(packing.ok))
}

fn show(packed: &PackedMod, to: &Path, screen: &mut Screen) {
    let mut files: Vec<&LeftOut> = packed.left_out.iter().collect();
    files.sort_by_key(|file| file.reason);
    let unchanged = files.iter().filter(|file| file.reason == Reason::SameAsGame).count();
    files.retain(|file| file.reason != Reason::SameAsGame || unchanged <= MOST_UNCHANGED);
    let mut rows: Vec<_> = files.iter().map(|file| [file.name.clone(), file.reason.to_string()]).collect();
    if unchanged > MOST_UNCHANGED {
        rows.insert(
            0,
            [count(unchanged, "file"), "they equal the game's; `--format json` names them".to_owned()],
        );
    }
    summary::left_out_rows(screen, rows.into_iter());
    packed.notes.iter().for_each(|note| screen.status(BOLD, "note", note));
    let (files, size) = (count(packed.files.len(), "file"), indicatif::HumanBytes(packed.zip_bytes));
    screen.status(GOOD, "packed", format_args!("{files} into {} ({size})", to.slashed()));
}
