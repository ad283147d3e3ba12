//! Coilbox's game archives and its installed maps.

use mapwright::coilbox::game::{Fate, Game, Summary, Unlisted};
use mapwright::coilbox::library::{Library, Origin};
use mapwright::diagnostic::{Report, count};

use super::Page;
use crate::findings;
use crate::terminal::{BOLD, CAUTION, Screen};

pub(super) fn game(page: &mut Page<'_>, game: &Game) {
    let info = &game.info;
    page.overview(
        format_args!("{} (Coilbox game)", info.name),
        [
            ("shortname", info.shortname.clone()),
            ("version", info.version.clone()),
            ("depends on", info.depend.join(", ")),
            (
                "offers",
                (if game.only_own_maps { "only its own maps" } else { "generated maps too" }).to_owned(),
            ),
        ],
    );
    let rows = game.maps.iter().map(|map| row(&map.summary, map.path().to_owned()));
    page.section("Maps", Some(["id", "title", "game", "modes", "folder"]), rows);
    if !game.maps.is_empty() {
        let note = "the maps are listed by their manifests alone; `mapwright check` reads them in full";
        page.screen.status(BOLD, "note", note);
        page.screen.blank();
    }
}

pub(crate) fn library(screen: &mut Screen, library: &Library) {
    let mut page = Page { screen, all: true };
    let rows = library.maps.iter().map(|map| {
        let from = match &map.origin {
            Origin::Imported { .. } => "imported".to_owned(),
            origin => origin.to_string(),
        };
        row(&map.summary, from)
    });
    page.section("Maps", Some(["id", "title", "game", "modes", "from"]), rows);
    let styles = |hidden: bool| (if hidden { "hidden" } else { "offered" }).to_owned();
    let rows = library.games.iter().map(|game| {
        let (conquest, warpath) =
            (styles(game.only_own_maps_in_conquest), styles(game.only_own_maps_in_warpath));
        [game.name.clone(), game.maps.len().to_string(), conquest, warpath]
    });
    page.section("Games", Some(["name", "maps", "generated maps in Conquest", "in Warpath"]), rows);

    for map in &library.unlisted {
        unlisted(screen, &map.unlisted, &map.origin);
    }
    let mut report = Report::new(library.findings.clone());
    report.unchecked.clone_from(&library.unchecked);
    findings::show(screen, "".as_ref(), &report, false);
    let (listed, unlisted) = (count(library.maps.len(), "map"), count(library.unlisted.len(), "folder"));
    let folder = library.folders.data_dir.display();
    screen.status(
        BOLD,
        "Coilbox",
        format_args!("{listed} listed and {unlisted} left out; the data folder is {folder}"),
    );
}

fn row(map: &Summary, last: String) -> [String; 5] {
    let modes = if map.warpath { "Conquest, Warpath" } else { "Conquest" };
    [map.id.clone(), map.title.clone(), map.game.shortname.clone(), modes.to_owned(), last]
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
