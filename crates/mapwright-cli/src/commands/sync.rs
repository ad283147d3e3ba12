use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mapwright::author::sync::{self, Synced, Undecided};
use mapwright::diagnostic::count;
use mapwright::source::{Slashed, Source};
use mapwright::trace::Color;
use mapwright::{Error, Options};

use super::changing::{self, Changed};
use super::guesses::Guesses;
use crate::options::{OneMap, Style, color, explained};
use crate::terminal::{BOLD, CAUTION, GOOD, Screen, progress};
use crate::{Verdict, files, findings};

/// Lines of one kind before the rest are counted.
const SHOWN: usize = 20;

/// Bring a Coilbox map up to date after its province image was repainted
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright sync my-map --dry-run
  mapwright sync my-map --from drawing.png
  mapwright sync my-map --same aldermere=#3a7bd5 --remove")]
pub(super) struct Sync {
    #[command(flatten)]
    map: OneMap,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Remove the provinces that are painted nowhere, their links, and blocked borders that no longer touch
    #[arg(long)]
    remove: bool,
    /// The province ID has this colour now; repeat for more
    #[arg(long, value_name = "ID=#rrggbb", value_delimiter = ',', value_parser = same)]
    same: Vec<(String, Color)>,
    /// This colour is a new province; repeat for more
    #[arg(long, value_name = "#rrggbb", value_delimiter = ',', value_parser = color)]
    new: Vec<Color>,
    #[command(flatten)]
    style: Style,
    /// Make the province image again from this drawing first, as `new` does
    #[arg(long, value_name = "IMAGE", help_heading = "From a drawing")]
    from: Option<PathBuf>,
    #[command(flatten, next_help_heading = "From a drawing")]
    guesses: Guesses,
}

fn same(text: &str) -> Result<(String, Color), String> {
    let (id, new) = text.split_once('=').ok_or("give an id, = and a colour, such as aldermere=#3a7bd5")?;
    Ok((id.to_owned(), color(new)?))
}

impl Sync {
    pub(super) fn run(self, screen: &mut Screen) -> Result<Verdict> {
        let (options, mut asked) = (Options::default(), sync::Options::default());
        (asked.remove, asked.same, asked.new) = (self.remove, self.same, self.new);
        (asked.drawing, asked.art) =
            (self.from.as_deref().map(files::read).transpose()?, self.guesses.options());
        let map = self.map.open(&options)?;
        let synced = match progress("comparing", 1, |_| map.sync(&asked, &options.limits)) {
            Err(Error::Sync(sync::Error::Manifest(_))) if map.as_coilbox()?.layout().is_none() => {
                return Ok(findings::refuse(screen, &map, &self.style, "nothing was changed"));
            }
            other => other.map_err(explained)?,
        };
        if let Some(from) = &self.from {
            let is_it = |name: &String| map.root().join(name).canonicalize().ok() == from.canonicalize().ok();
            ensure!(
                !synced.fixed.files.names().iter().any(is_it),
                "{} would be written over; keep your drawing under another name",
                from.slashed()
            );
        }
        let changed = changing::checked(&map, &synced.fixed, &options)?;
        let written = changed.is_some() && !self.dry_run;
        if written {
            changing::save(&map, &synced.fixed)?;
        }

        let now = changed.as_ref().unwrap_or(&map);
        if self.style.is_json() {
            screen.json(&Changed { map: now.into(), changes: &synced, written });
        } else if let Some(undecided) = &synced.undecided {
            ask(screen, undecided);
        } else {
            // The lines that a dry run's findings point at are not on disk.
            if changed.is_none() || written {
                findings::show_brief(screen, now.root(), now.report());
            } else {
                lines(
                    screen,
                    CAUTION,
                    "would remain",
                    now.report().errors().map(|error| &error.message).collect(),
                );
            }
            tell(screen, &synced, self.dry_run);
            let lead = match (&changed, written) {
                (None, _) => "nothing to change; ",
                (_, false) => "nothing was written; with these changes, ",
                (_, true) => "",
            };
            changing::verdict(screen, now, lead);
        }
        Ok(Verdict::of(now.report().is_ok() && synced.undecided.is_none()))
    }
}

fn tell(screen: &mut Screen, synced: &Synced, is_dry: bool) {
    let mut did = |done: &str, verb: &str, texts: Vec<String>| {
        lines(screen, GOOD, &if is_dry { format!("would {verb}") } else { done.to_owned() }, texts)
    };
    did("repainted", "repaint", Vec::from_iter(synced.repainted.then(|| "the province image".to_owned())));
    let recolored =
        synced.recolored.iter().map(|entry| format!("{}, which was {}", entry.province, entry.from));
    did("followed", "follow", recolored.collect());
    did(
        "took",
        "take",
        Vec::from_iter(synced.background.map(|sea| format!("{sea} for the sea, as the \"background\""))),
    );
    did("added", "add", synced.added.iter().map(ToString::to_string).collect());
    did("removed", "remove", synced.removed.iter().map(ToString::to_string).collect());
    did(
        "unblocked",
        "unblock",
        synced.unblocked.iter().map(|[a, b]| format!("{a} and {b}, which no longer touch")).collect(),
    );
    did(
        "joined",
        "join",
        synced.crossings.iter().map(|[a, b]| format!("{a} and {b} by a crossing")).collect(),
    );
    did("redrew", "redraw", Vec::from_iter(synced.redrawn.then(|| "the picture".to_owned())));

    lines(
        screen,
        CAUTION,
        "gone",
        synced.gone.iter().map(|gone| format!("{gone} is painted nowhere")).collect(),
    );
    lines(screen, CAUTION, "passed over", synced.passed_over.iter().collect());
    let hints = [
        (synced.gone.is_empty(), "paint what is gone again, or remove it with --remove"),
        (synced.passed_over.is_empty(), "--new COLOUR makes a province of what was passed over"),
    ];
    let hints = hints.into_iter().filter(|(is_idle, _)| !is_idle).map(|(_, hint)| hint);
    lines(screen, BOLD, "note", synced.notes.iter().map(String::as_str).chain(hints).collect());
}

fn ask(screen: &mut Screen, Undecided { provinces, colors, .. }: &Undecided) {
    lines(
        screen,
        CAUTION,
        "gone",
        provinces.iter().map(|gone| format!("{gone} has lost its paint")).collect(),
    );
    lines(
        screen,
        CAUTION,
        "new",
        colors.iter().map(|(color, [x, y])| format!("{color} at pixel {x}, {y}")).collect(),
    );
    if let (Some(province), Some((color, _))) = (provinces.first(), colors.first()) {
        let (id, digits) = (&province.id, format!("{:06x}", color.to_u32()));
        let help = format!(
            "for each colour, say whose it is, as in `--same {id}={digits}`, or that it is a new province, as in `--new {digits}`"
        );
        screen.status(BOLD, "help", help);
    }
    let provinces = count(provinces.len(), "province");
    screen.verdict(false, format_args!("cannot tell what became of {provinces}, so nothing was changed"));
}

fn lines(screen: &mut Screen, style: anstyle::Style, word: &str, texts: Vec<impl Display>) {
    texts.iter().take(SHOWN).for_each(|text| screen.status(style, word, text));
    if texts.len() > SHOWN {
        screen.status(style, word, format_args!("{} more, which `--format json` lists", texts.len() - SHOWN));
    }
}
