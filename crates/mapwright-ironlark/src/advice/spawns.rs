//! Spawn points at which a body would not stand.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mapwright_diagnostic::{Code, Finding, Fix, Group, Value};
use mapwright_manifest::ironlark::{Draft, MapManifest};

use super::{in_blender, name_of, rounded};
use crate::codes::{
    FALLBACK_NO_GROUND, SPAWN_INSIDE_COLLIDER, SPAWN_LONG_FALL, SPAWN_NO_GROUND, SPAWN_VISUAL_GROUND,
};
use crate::probe::{Around, Hit, Surfaces};
use crate::{CheckedSpawn, Error, SpawnFault};

/// Metres of a fall that no author means. The game's own map drops bodies by 5.
const LONG_FALL: f64 = 20.0;
/// Metres above the ground at which authors put a point.
const USUAL_DROP: RangeInclusive<f64> = 0.01..=5.0;
/// Metres by which a visual surface may stand above its collider, as grass and rubble do.
const SINK: f64 = 1.0;
/// Characters of a name that each point keeps, so that memory is not their product. Blender allows 255.
const LONGEST_NAME: usize = 256;

/// A bad point, and the words for it.
struct Case {
    index: usize,
    /// Goes on from "the spawn point".
    what: String,
    help: String,
}

pub(crate) fn on_fallback(draft: &Draft<MapManifest>) -> Finding {
    let message =
        "the map has no spawn points, so bodies appear above the origin, where there is no collider";
    Finding::new(&FALLBACK_NO_GROUND, draft.place("map.spawn_points"), message)
        .with_help("add `spawn_points` below `[map]`, or put a collider at Blender's X 0, Y 0")
        .with_data("position", [0.0; 3])
}

/// Fills in what lies around each point, and gives one finding for each kind of fault.
///
/// Only a draft that `is_whole` counts its points as the file does.
pub(crate) fn on_spawns(
    points: &mut [CheckedSpawn],
    draft: &Draft<MapManifest>,
    is_whole: bool,
    colliders: &mut Surfaces,
    visuals: &mut Surfaces,
) -> Result<Vec<Finding>, Error> {
    let mut groups: BTreeMap<SpawnFault, Vec<Case>> = BTreeMap::new();
    for (index, point) in points.iter_mut().enumerate() {
        let position = point.to_spawn().position.map(f64::from);
        let around = colliders.around(position)?;
        point.ground_below = around.below.map(|hit| hit.height);
        point.inside_collider = around.inside.map(|hit| hit.node.name.chars().take(LONGEST_NAME).collect());
        if let Some((fault, what, help)) = diagnose(position[1], &around, visuals.around(position)?.below) {
            point.fault = Some(fault);
            groups.entry(fault).or_default().push(Case { index, what, help });
        }
    }
    let mut findings = Vec::new();
    for (fault, cases) in groups {
        let Some(mut finding) = group(fault, &cases, points, draft) else { continue };
        let first = cases[0].index;
        if matches!(fault, SpawnFault::NoGround | SpawnFault::LongFall)
            && let Some(meant) = unconverted(points[first].position, colliders)?
        {
            finding.help +=
                &format!("; if these are Blender's X, Y and Z, write {meant:?}, since here y is up");
            let path = format!("map.spawn_points[{first}].position");
            let edits = is_whole.then(|| draft.editor().set_vector(&path, meant)).flatten();
            finding.fixes.extend(
                edits.map(|edits| Fix::suggested(format!("change the position to {meant:?}"), edits)),
            );
        }
        findings.push(finding);
    }
    Ok(findings)
}

/// The fault of a point at that height, what it is, and the help for it.
fn diagnose(height: f64, solid: &Around, drawn: Option<Hit>) -> Option<(SpawnFault, String, String)> {
    let raise = |hit: Hit| format!("raise its second number, the height, above {}", rounded(hit.height));
    let proxy = |hit: Hit| format!("give {} a `col_` plane or box, or move the point", name_of(hit.node));
    let (fault, what, help) = match (solid.inside, solid.below, drawn, solid.above) {
        (Some(exit), ..) => {
            let help = format!("move it clear of that object, or {}", raise(exit));
            (SpawnFault::InsideCollider, format!("is inside {}", name_of(exit.node)), help)
        }
        (_, None, Some(floor), above) if above.is_none_or(|hit| hit.height - floor.height > SINK) => {
            let what = format!("has no collider below it, only the visual {}", name_of(floor.node));
            (SpawnFault::NoGround, what, proxy(floor))
        }
        (_, None, _, Some(roof)) => (
            SpawnFault::NoGround,
            format!("is under {}, with no collider below it", name_of(roof.node)),
            raise(roof),
        ),
        (_, None, ..) => {
            let help = "move it over a collider, or close the gap with a `col_` object".to_owned();
            (SpawnFault::NoGround, "has no collider below it".to_owned(), help)
        }
        (_, Some(ground), Some(floor), _) if floor.height - ground.height > SINK => {
            let (name, depth) = (name_of(floor.node), rounded(floor.height - ground.height));
            let what = format!("is above the visual {name}, through which a body drops {depth} m");
            (SpawnFault::VisualGround, what, proxy(floor))
        }
        (_, Some(ground), ..) if height - ground.height > LONG_FALL => {
            let what = format!("is {} m above {}", rounded(height - ground.height), name_of(ground.node));
            let help =
                format!("lower its second number, the height, to about {}", rounded(ground.height + 2.0));
            (SpawnFault::LongFall, what, help)
        }
        _ => return None,
    };
    Some((fault, what, help))
}

/// The point converted from Blender's axes, if that makes it a good one.
fn unconverted([x, y, z]: [f64; 3], colliders: &mut Surfaces) -> Result<Option<[f64; 3]>, Error> {
    let meant = [x, z, 0.0 - y];
    let around = colliders.around(meant)?;
    let stands = around.inside.is_none()
        && around.below.is_some_and(|ground| USUAL_DROP.contains(&(z - ground.height)));
    Ok(stands.then_some(meant))
}

fn code(fault: SpawnFault) -> &'static Code {
    match fault {
        SpawnFault::InsideCollider => &SPAWN_INSIDE_COLLIDER,
        SpawnFault::NoGround => &SPAWN_NO_GROUND,
        SpawnFault::VisualGround => &SPAWN_VISUAL_GROUND,
        SpawnFault::LongFall => &SPAWN_LONG_FALL,
    }
}

fn group(
    fault: SpawnFault,
    cases: &[Case],
    points: &[CheckedSpawn],
    draft: &Draft<MapManifest>,
) -> Option<Finding> {
    let group = Group::of(cases, |Case { index, what, help }| {
        let (place, position) = (draft.place(&format!("map.spawn_points[{index}]")), points[*index].position);
        Finding::new(code(fault), place, format!("the spawn point at {} {what}", in_blender(position)))
            .with_help(help)
            .with_data("position", position)
    });
    let finding = group
        .finish("point")?
        .with_data("spawns", cases.iter().map(|case| case.index).collect::<Value>())
        .with_data("positions", cases.iter().map(|case| points[case.index].position).collect::<Value>());
    Some(finding)
}
