use std::path::Path;

use mapwright::ironlark::{Install, Session};

use super::Page;
use crate::findings;
use crate::terminal::{BAD, BOLD, CAUTION, Screen};

pub(crate) fn workshop(screen: &mut Screen, install: &Install, session: &Session) {
    let (workshop, root) = (&install.workshop, install.content_root.as_deref().unwrap_or(Path::new("")));
    let rows = workshop.maps.iter().map(|map| {
        let [spawns, colliders, warnings] =
            [map.spawn_points, map.colliders, map.warnings].map(|it| it.to_string());
        [
            map.id.to_string(),
            map.version.to_string(),
            spawns,
            colliders,
            warnings,
            map.description.clone().unwrap_or_default(),
        ]
    });
    let header = ["id", "version", "spawns", "colliders", "warnings", "description"];
    Page { screen, all: true }.section("Maps", Some(header), rows);
    for refused in &workshop.refused {
        screen.status(BAD, if refused.is_map { "refused map" } else { "refused mod" }, &refused.folder);
        findings::reasons(screen, root, &refused.reasons);
    }
    for folder in &workshop.unchecked {
        screen.status(CAUTION, "not checked", format_args!("{}: {}", folder.folder, folder.reason));
    }
    findings::show_brief(screen, root, &session.report);
    let (map, decided_by) = (&session.map, session.decided_by);
    let (style, outcome) = if session.report.is_ok() {
        (BOLD, format!("a session opens on {map}, {decided_by}"))
    } else if session.is_guess {
        (BAD, "no session starts until server.toml is fixed".to_owned())
    } else {
        (BAD, format!("no session starts until the errors are fixed; it is set to {map}, {decided_by}"))
    };
    screen.status(style, "Ironlark", outcome);
}
