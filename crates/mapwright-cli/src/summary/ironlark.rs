use std::path::Path;

use mapwright::diagnostic::count;
use mapwright::ironlark::{Install, Map, Session};

use super::{Page, number, phrase, point};
use crate::findings;
use crate::terminal::{BAD, BOLD, CAUTION, Screen};

pub(super) fn map(page: &mut Page<'_>, map: &Map, digest: String) {
    let name = map.id.as_ref().map_or_else(|| "A map outside a workshop".to_owned(), ToString::to_string);
    let solid: u64 = map.colliders.iter().map(|collider| collider.triangles).sum();
    let sun = &map.environment;
    let shadows = if sun.shadows { "shadows" } else { "no shadows" };
    let fallback = map.spawn_points.is_empty().then(|| {
        format!(
            "none declared, so above the origin, at about {}",
            point(map.spawns(None).points()[0].position)
        )
    });
    page.overview(
        format_args!("{name} (Ironlark map, version {})", map.version),
        [
            ("description", map.description.clone().unwrap_or_default()),
            ("digest", digest),
            (
                "geometry",
                phrase([Some(map.geometry.clone()), (map.lights > 0).then(|| count(map.lights, "light"))]),
            ),
            ("triangles", format!("{} drawn, {solid} solid", map.visual_triangles)),
            (
                "bounds",
                map.bounds.map(|it| format!("{} to {}", point(it.min), point(it.max))).unwrap_or_default(),
            ),
            (
                "sun",
                format!(
                    "shines along {}, {} lux, {shadows}",
                    point(sun.sun_direction),
                    number(sun.sun_illuminance)
                ),
            ),
            ("spawn", fallback.unwrap_or_default()),
            ("requires", map.extensions_required.join(", ")),
        ],
    );
    let rows = map.spawn_points.iter().map(|spawn| {
        let ground = match (&spawn.inside_collider, spawn.ground_below) {
            (Some(collider), _) => format!("inside {collider}"),
            (None, Some(ground)) => format!("{} m below", number(spawn.position[1] - ground)),
            (None, None) => (if map.is_complete { "none" } else { "unknown" }).to_owned(),
        };
        [point(spawn.position), format!("{}°", number(spawn.yaw)), ground]
    });
    page.section("Spawn points", Some(["position", "yaw", "ground"]), rows);
    let rows = map.colliders.iter().map(|collider| [collider.name.clone(), collider.triangles.to_string()]);
    page.section("Colliders", Some(["object", "triangles"]), rows);
}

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
    findings::show(screen, root, &session.report, false);
    let (map, decided_by) = (&session.map, session.decided_by);
    let (style, outcome) = if session.report.is_ok() {
        (BOLD, format!("a session opens on {map}, {decided_by}"))
    } else if session.is_guess {
        (BAD, "no session starts until server.toml is mended".to_owned())
    } else {
        (BAD, format!("no session starts until the errors are mended; it is set to {map}, {decided_by}"))
    };
    screen.status(style, "Ironlark", outcome);
}
