use mapwright_coilbox::game::Game;

use super::Summary;

pub(super) fn game(page: &mut Summary, game: &Game) {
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
    let rows = game.maps.iter().map(|map| {
        let (about, folder) = (&map.summary, map.path().to_owned());
        [
            about.id.clone(),
            about.title.clone(),
            about.game.shortname.clone(),
            about.modes().to_owned(),
            folder,
        ]
    });
    page.section("Maps", Some(["id", "title", "game", "modes", "folder"]), rows);
    let broken = game.maps.iter().map(|map| &map.summary);
    let errors =
        broken.flat_map(|map| map.errors.iter().map(|error| [map.id.clone(), error.message.clone()]));
    page.section(
        "Listed, but failing when opened",
        Some(["id", "error"]),
        Vec::from_iter(errors).into_iter(),
    );
    page.note = Some("the maps are listed by their manifests alone; a check reads them in full")
        .filter(|_| !game.maps.is_empty());
}
