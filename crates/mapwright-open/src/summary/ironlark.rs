use mapwright_diagnostic::count;
use mapwright_ironlark::Map;

use super::{Summary, number, phrase, point};

pub(super) fn map(page: &mut Summary, map: &Map, digest: String) {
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
