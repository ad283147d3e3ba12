//! What a mod's place says: its id, or how to move it.

use mapwright_core::WindowsFault;
use mapwright_diagnostic::{Finding, Place, WINDOWS_NAME, quote};

use crate::ModId;
use crate::codes::{MOD_ID, OLDER_LAYOUT, OUTSIDE_WORKSHOP};

pub(crate) const WORKSHOP: &str = "workshop";

pub(crate) struct Layout {
    /// `author:mod` as the folders spell it, valid or not.
    pub name: Option<String>,
    pub id: Option<ModId>,
    pub finding: Option<Finding>,
}

impl Layout {
    /// Checks the folder names down to the mod's own.
    pub(crate) fn of(steps: &[&str]) -> Self {
        let [.., WORKSHOP, author, name] = *steps else {
            return Self { name: None, id: None, finding: Some(misplaced(steps)) };
        };
        let id = ModId::new(author, name);
        let finding = id.as_ref().err().map(|fault| {
            Finding::new(&MOD_ID, folder(), format!("the folders give no valid id: {}", fault.problem))
                .with_help(format!("use only a-z, 0-9 and hyphens, as in {}", home(author, name)))
        });
        let finding = finding.or_else(|| [author, name].into_iter().find_map(not_on_windows));
        Self { name: Some(format!("{author}:{name}")), id: id.ok(), finding }
    }
}

fn not_on_windows(step: &str) -> Option<Finding> {
    let message =
        format!("the folder {} cannot be installed on Windows: {}", quote(step), WindowsFault::of(step)?);
    let finding = Finding::new(&WINDOWS_NAME, folder(), message).with_data("name", step);
    Some(finding.with_help("rename it, which gives the mod another id"))
}

/// The mod's own folder.
fn folder() -> Place {
    Place::file(".")
}

/// Where a mod of about those names belongs.
fn home(author: &str, name: &str) -> String {
    let author = ModId::nearest_name(author).unwrap_or_else(|| "<author>".into());
    format!("{WORKSHOP}/{author}/{}/", ModId::nearest_name(name).unwrap_or_else(|| "<mod>".into()))
}

fn misplaced(steps: &[&str]) -> Finding {
    let outside = |message: String, home: String| {
        let help = format!("put the folder at {home} below the game's content root, which is `assets/`");
        Finding::new(&OUTSIDE_WORKSHOP, folder(), message).with_help(help)
    };
    match *steps {
        [.., WORKSHOP, author, "maps", name] | [.., WORKSHOP, author, _, "maps", name] => {
            older("in an addon's `maps` folder", home(author, name))
        }
        [.., WORKSHOP, author, _, name] => older("three folders below `workshop/`", home(author, name)),
        [.., top, author, name] if top.eq_ignore_ascii_case(WORKSHOP) => outside(
            format!("the mod has no id: on Linux, {} is not the folder `workshop`", quote(top)),
            home(author, name),
        ),
        [.., WORKSHOP, name] => outside(
            "the mod has no id: its author's folder is missing below `workshop/`".into(),
            home("", name),
        ),
        _ => outside(
            "the mod has no id: it is not two folders below `workshop/`".into(),
            home("", steps.last().unwrap_or(&"")),
        ),
    }
}

fn older(place: &str, home: String) -> Finding {
    let help = format!(
        "move the folder to {home}, give it a mod.toml with the version from addon.toml below `[mod]`, drop \
         addon.toml, and write the id as `author:mod` in server.toml"
    );
    Finding::new(&OLDER_LAYOUT, folder(), format!("the map lies {place}, where the game no longer looks"))
        .with_help(help)
        .with_data("to", home)
}
