//! Coilbox's installed maps.

use mapwright::coilbox::game::{Fate, Unlisted};
use mapwright::coilbox::library::{Library, Origin};
use mapwright::diagnostic::{Report, count};
use mapwright::source::Slashed;

use super::Page;
use crate::findings;
use crate::terminal::{BAD, BOLD, CAUTION, Screen};

pub(crate) fn library(screen: &mut Screen, library: &Library) {
    let mut page = Page { screen, all: true };
    let rows = library.maps.iter().map(|map| {
        let from = match &map.origin {
            Origin::Imported { .. } => "imported".to_owned(),
            origin => origin.to_string(),
        };
        let about = &map.summary;
        [about.id.clone(), about.title.clone(), about.game.shortname.clone(), about.modes().to_owned(), from]
    });
    page.section("Maps", Some(["id", "title", "game", "modes", "from"]), rows);
    let styles = |hidden: bool| (if hidden { "hidden" } else { "offered" }).to_owned();
    let rows = library.games.iter().map(|game| {
        let (conquest, warpath) =
            (styles(game.only_own_maps_in_conquest), styles(game.only_own_maps_in_warpath));
        [game.name.clone(), game.maps.len().to_string(), conquest, warpath]
    });
    page.section("Games", Some(["name", "maps", "generated maps in Conquest", "in Warpath"]), rows);

    let broken = Vec::from_iter(library.maps.iter().filter(|map| !map.summary.errors.is_empty()));
    for map in &broken {
        let (id, origin) = (&map.summary.id, &map.origin);
        screen.status(BAD, "broken", format_args!("{id}, {origin}, is listed but fails when it is opened"));
        findings::reasons(screen, "".as_ref(), &map.summary.errors);
    }
    for map in &library.unlisted {
        unlisted(screen, &map.unlisted, &map.origin);
    }
    let mut report = Report::new(library.findings.clone());
    report.unchecked.clone_from(&library.unchecked);
    findings::show_brief(screen, "".as_ref(), &report);
    let (listed, unlisted) = (count(library.maps.len(), "map"), count(library.unlisted.len(), "folder"));
    let broken = if broken.is_empty() { String::new() } else { format!(" ({} with errors)", broken.len()) };
    let folder = library.folders.data_dir.slashed();
    screen.status(
        BOLD,
        "Coilbox",
        format_args!("{listed} listed{broken} and {unlisted} left out; the data folder is {folder}"),
    );
}

fn unlisted(screen: &mut Screen, folder: &Unlisted, origin: &Origin) {
    let fate = match folder.fate {
        Fate::Hidden => "hidden",
        Fate::Unreadable => "unreadable",
        _ => "passed over",
    };
    screen.status(CAUTION, fate, format_args!("{}, {origin}", folder.folder));
    findings::reasons(screen, "".as_ref(), &folder.findings);
}
