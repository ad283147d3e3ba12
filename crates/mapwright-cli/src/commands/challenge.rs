use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use mapwright::coilbox::Limits;
use mapwright::coilbox::challenge::{self, Conquest, Rules, Warpath};
use mapwright::coilbox::play::Threat;
use mapwright::diagnostic::count;
use mapwright::{Opened, Options};
use serde_json::json;

use crate::options::{Coilbox, OneMap, Style, explained};
use crate::terminal::{BAD, Screen, progress};
use crate::{Verdict, files, findings};

/// Make or read a Coilbox challenge code
#[derive(Subcommand)]
#[command(after_help = "Examples:
  mapwright challenge make my-map --threat 2
  mapwright challenge read cbz1.CODE --against my-map")]
pub(super) enum Challenge {
    Make(Make),
    Read(Read),
}

/// Print the code of a Conquest or a Warpath run on a map
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright challenge make my-map --threat 2 --fog
  mapwright challenge make my-map --warpath --seed 42 --difficulty 3")]
pub(super) struct Make {
    #[command(flatten)]
    map: OneMap,
    /// Conquest: how hard the other factions press, from 0 to 3
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=3))]
    threat: u8,
    /// Conquest: hide distant locations
    #[arg(long)]
    fog: bool,
    /// Make a Warpath run instead of a Conquest
    #[arg(long, conflicts_with_all = ["threat", "fog"])]
    warpath: bool,
    /// Warpath: what the run is drawn from
    #[arg(long, value_name = "N", default_value_t = 0, requires = "warpath")]
    seed: u32,
    /// Warpath: from 1 to 5
    #[arg(long, value_name = "N", default_value_t = 2, requires = "warpath")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=5))]
    difficulty: u8,
    /// Warpath: from 0 to 99
    #[arg(long, value_name = "N", default_value_t = 0, requires = "warpath")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=99))]
    ascension: u8,
    #[command(flatten)]
    style: Style,
}

/// Decode a code, and say whether it starts with a map or with Coilbox's library
#[derive(Args)]
#[command(after_help = "Example:
  mapwright challenge read cbz1.CODE --against my-map")]
pub(super) struct Read {
    /// A code, a share link, or a file that holds either or an exported challenge
    code: String,
    /// The map to check it against, or a game or folder that has it [default: the one that Coilbox's library has for its id]
    #[arg(long, value_name = "PATH", visible_alias = "map")]
    against: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    coilbox: Coilbox,
}

impl Challenge {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        match self {
            Self::Make(command) => command.run(screen),
            Self::Read(command) => command.run(screen),
        }
    }
}

impl Make {
    fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let opened = self.map.open(&Options::default())?;
        let Some(map) = &opened.as_coilbox().map_err(explained)?.map else {
            return Ok(findings::refuse(screen, &opened, &self.style, "no code was made"));
        };
        let challenge = if self.warpath {
            let mut run = Warpath::new(self.seed);
            (run.difficulty, run.ascension) = (self.difficulty, self.ascension);
            challenge::Challenge::warpath(map, run).context("the map has no Warpath start and goal")?
        } else {
            let mut conquest = Conquest::default();
            (conquest.threat_level, conquest.fog_of_war) = (Threat::new(self.threat), self.fog);
            challenge::Challenge::conquest(map, conquest)
        };
        if self.style.is_json() {
            screen.json(
                &json!({"code": challenge.to_code(), "link": challenge.to_link(), "challenge": challenge}),
            );
        } else {
            screen.line(challenge.to_code());
        }
        Ok(Verdict::Passed)
    }
}

impl Read {
    fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let path = Path::new(&self.code);
        // No code ends so, and a mistyped file name is better reported as one.
        let text = if path.is_file() || matches!(files::extension(path).as_str(), "json" | "txt") {
            fs::read_to_string(&self.code).with_context(|| format!("cannot read {}", self.code))?
        } else {
            self.code.clone()
        };
        let challenge = match challenge::Challenge::decode(&text, None, &Limits::default())? {
            Ok(challenge) => challenge,
            Err(refusal) if self.style.is_json() => {
                screen.json(&json!({"ok": false, "challenge": null, "refusal": refusal, "verdict": null}));
                return Ok(Verdict::Failed);
            }
            Err(refusal) => {
                screen.status(BAD, "failed", refusal.message);
                return Ok(Verdict::Failed);
            }
        };
        let verdict = self.check(&challenge)?;
        if self.style.is_json() {
            screen.json(
                &json!({"ok": verdict.is_ok(), "challenge": challenge, "refusal": null, "verdict": verdict}),
            );
        } else {
            describe(screen, &challenge);
            screen.verdict(verdict.is_ok(), &verdict);
        }
        Ok(Verdict::of(verdict.is_ok()))
    }

    fn check(&self, challenge: &challenge::Challenge) -> Result<challenge::Verdict> {
        let Some(wanted) = &challenge.map else { return Ok(challenge.judge(None)) };
        if let Some(path) = &self.against {
            let open = || mapwright::find(path)?.open_only_or(&wanted.id, &Options::default());
            let opened = progress("reading", 1, |_| open()).map_err(explained)?;
            return Ok(
                challenge.judge(opened.as_ref().map(Opened::as_coilbox).transpose().map_err(explained)?)
            );
        }
        let library = self.coilbox.library()?;
        let listed = library.find(&wanted.id);
        Ok(challenge.judge(listed.map(|map| map.read(&Limits::default())).transpose()?.as_ref()))
    }
}

fn describe(screen: &mut Screen, challenge: &challenge::Challenge) {
    screen.heading(format_args!(
        "{} challenge: {}",
        challenge.mode(),
        challenge.title().unwrap_or("a generated map")
    ));
    let settings = match &challenge.rules {
        Rules::Conquest(conquest) => {
            let fog = if conquest.fog_of_war { "on" } else { "off" };
            format!("threat level {}, fog of war {fog}", conquest.threat_level.get())
        }
        Rules::Warpath(run) => {
            format!("seed {}, difficulty {}, ascension {}", run.seed, run.difficulty, run.ascension)
        }
        _ => String::new(),
    };
    let (game, map) = (&challenge.game, challenge.map.as_ref());
    screen.fields([
        ("game", game.pinned_name.clone().unwrap_or_else(|| game.shortname.clone())),
        ("map", map.map(|map| map.id.clone()).unwrap_or_default()),
        (
            "fingerprint",
            map.map(|map| map.fingerprint.as_deref().unwrap_or("any").to_owned()).unwrap_or_default(),
        ),
        ("settings", settings),
        ("picks", count(challenge.node_maps.len(), "battle map")),
    ]);
    screen.blank();
}
