use mapwright_diagnostic::count;
use mapwright_ironlark::walk::Body;
use mapwright_ironlark::{Map, SpawnFault};

use super::{Summary, number, phrase, point};
use crate::geometry::Geometry;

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
            (
                "ground",
                ground(
                    [map.walkable_area, map.reachable_area, map.cell_size],
                    "can be reached from the spawn points",
                ),
            ),
            ("body", body(&map.body)),
            ("requires", map.extensions_required.join(", ")),
        ],
    );
    let rows = map.spawn_points.iter().map(|spawn| {
        let ground = match (&spawn.inside_collider, spawn.ground_below) {
            (Some(collider), _) => format!("inside {collider}"),
            (None, Some(ground)) => format!("{} m below", number(spawn.position[1] - ground)),
            (None, None) => (if map.is_complete { "none" } else { "unknown" }).to_owned(),
        };
        [point(spawn.position), format!("{}°", number(spawn.yaw)), ground, fault(spawn.fault).to_owned()]
    });
    page.section("Spawn points", Some(["position", "yaw", "ground", "fault"]), rows);
    let rows = map.colliders.iter().map(|collider| [collider.name.clone(), collider.triangles.to_string()]);
    page.section("Colliders", Some(["object", "triangles"]), rows);
}

pub(super) fn geometry(page: &mut Summary, level: &Geometry<'_>) {
    let solid: u64 = level.colliders.iter().map(|collider| collider.triangles).sum();
    let areas = [level.walkable_area, level.reachable_area, level.cell_size];
    page.overview(
        format_args!("{} (glTF file, as an Ironlark level)", level.geometry),
        [
            ("triangles", format!("{} drawn, {solid} solid", level.visual_triangles)),
            ("lights", if level.lights > 0 { level.lights.to_string() } else { String::new() }),
            (
                "bounds",
                level.bounds.iter().map(|it| format!("{} to {}", point(it.min), point(it.max))).collect(),
            ),
            ("ground", ground(areas, "can be reached from its largest part")),
            ("body", level.body.iter().map(body).collect()),
            ("requires", level.extensions_required.join(", ")),
        ],
    );
    let rows = level.colliders.iter().map(|it| [it.name.to_owned(), it.triangles.to_string()]);
    page.section("Colliders", Some(["object", "triangles"]), rows);
}

fn ground(figures: [Option<f64>; 3], reached: &str) -> String {
    let [Some(walkable), Some(reachable), Some(cell)] = figures else { return String::new() };
    let [walkable, reachable] =
        [walkable, reachable].map(|area| number(if area < 10.0 { area } else { area.round() }));
    format!("{walkable} m² walkable, of which {reachable} m² {reached}; in cells of {} m", number(cell))
}

fn body(body: &Body) -> String {
    let [radius, height, step, slope] = [body.radius, body.height, body.step, body.slope];
    format!("radius {radius} m, height {height} m, step {step} m, slope {slope}°")
}

fn fault(fault: Option<SpawnFault>) -> &'static str {
    fault.map_or("none", SpawnFault::describe)
}
