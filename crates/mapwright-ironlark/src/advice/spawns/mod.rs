//! Spawn points at which a body would not stand, or from which it would never meet the others.

mod aim;
mod apart;
mod candidates;
mod diagnose;
mod fixes;

use std::collections::BTreeMap;

use mapwright_diagnostic::{Code, Finding, Fix, Group, Report, Value, count};
use mapwright_manifest::ironlark::{Draft, MapManifest};

pub use self::aim::Aim;
pub(crate) use self::diagnose::Surroundings;
use self::diagnose::{Diagnosis, Problem};
use super::{in_blender, short_name};
use crate::codes::{
    FALLBACK_NO_GROUND, SPAWN_CRAMPED, SPAWN_INSIDE_COLLIDER, SPAWN_INSIDE_VISUAL, SPAWN_LONG_FALL,
    SPAWN_NO_GROUND, SPAWN_STEEP, SPAWN_VISUAL_GROUND, SPAWNS_DISCONNECTED,
};
use crate::ground::sees_doors;
use crate::probe::Steps;
use crate::{CheckedSpawn, Error, SpawnFault};

/// Points that the fix of one finding moves. Checking again moves the next.
const MOST_MOVED: usize = 16;

/// A bad point, and the words for it.
struct Case {
    index: usize,
    problem: Problem,
    /// The nearest good position.
    moved: Option<[f64; 3]>,
}

pub(crate) fn on_fallback(draft: &Draft<MapManifest>) -> Finding {
    let message =
        "the map has no spawn points, so bodies appear above the origin, where there is no collider";
    Finding::new(&FALLBACK_NO_GROUND, draft.place("map.spawn_points"), message)
        .with_help("add `spawn_points` below `[map]`, or put a collider at Blender's X 0, Y 0")
        .with_data("position", [0.0; 3])
}

/// Fills in what lies around each point. Reports one finding for each kind of fault, and the regions that bodies land in.
///
/// Only a draft that `is_whole` counts its points as the file does.
pub(crate) fn on_spawns(
    points: &mut [CheckedSpawn],
    draft: &Draft<MapManifest>,
    is_whole: bool,
    level: &mut Surroundings,
    steps: &Steps,
) -> Result<(Report, Vec<usize>), Error> {
    let (mut problems, mut starts) = (Vec::new(), Vec::new());
    for (index, point) in points.iter_mut().enumerate() {
        let Diagnosis { below, inside, landing, problem } =
            level.diagnose(point.to_spawn().position.map(f64::from))?;
        (point.ground_below, point.inside_collider) = (below.map(|hit| hit.height), inside.map(short_name));
        starts
            .extend(landing.filter(|_| inside.is_none()).map(|spot| (index, spot.region, problem.is_none())));
        problems.extend(problem.map(|problem| (index, problem)));
    }
    let (mut home, mut report) = (None, Report::default());
    if let Some(ground) = level.ground {
        let groups =
            apart::by_region(ground, starts.iter().filter(|start| start.2).map(|start| (start.0, start.1)));
        home = groups.first().map(|&(region, _)| region);
        let cut_off = if sees_doors(ground) {
            steps.aside(|| apart::cut_off(ground, &groups, steps))
        } else {
            Ok(BTreeMap::new())
        };
        let cut_off = cut_off.unwrap_or_else(|limit| {
            report.unchecked.push(format!("it was not checked whether the spawn points are joined: {limit}"));
            BTreeMap::new()
        });
        problems
            .extend(cut_off.into_iter().map(|(index, other)| (index, disconnected(points[other].position))));
    }
    let mut groups: BTreeMap<SpawnFault, Vec<Case>> = BTreeMap::new();
    for (index, problem) in problems {
        points[index].fault = Some(problem.fault);
        groups.entry(problem.fault).or_default().push(Case { index, problem, moved: None });
    }
    let mut taken = Vec::new();
    for (fault, mut cases) in groups {
        let first = cases[0].index;
        let may_be_unconverted = matches!(fault, SpawnFault::NoGround | SpawnFault::LongFall);
        let meant = if may_be_unconverted { level.unconverted(points[first].position)? } else { None };
        if let Some(meant) = meant {
            cases[0].problem.help +=
                &format!("; if these are Blender's X, Y and Z, write {meant:?}, since here y is up");
        }
        for case in cases.iter_mut().take(MOST_MOVED).skip(usize::from(meant.is_some())) {
            case.moved = steps.aside(|| level.nearest_good(points[case.index].position, home, &taken));
            taken.extend(case.moved);
        }
        let fixes = is_whole.then(|| fixes(draft, meant, &cases)).into_iter().flatten();
        report.findings.extend(group(fault, &cases, points, draft).map(|finding| finding.with_fixes(fixes)));
    }
    Ok((report, starts.into_iter().map(|(_, region, _)| region).collect()))
}

fn disconnected(other: [f64; 3]) -> Problem {
    Problem {
        fault: SpawnFault::Disconnected,
        what: format!(
            "is cut off from the one at {}: a player gets from neither to the other without a jump",
            in_blender(other)
        ),
        help: "look in the preview for a collider across a doorway, a gap or too high a step".to_owned(),
    }
}

/// One that writes what the first point `meant`, and one that moves the points to good spots.
fn fixes(draft: &Draft<MapManifest>, meant: Option<[f64; 3]>, cases: &[Case]) -> Vec<Fix> {
    let path = |case: &Case| format!("map.spawn_points[{}].position", case.index);
    let moves: Vec<_> = cases.iter().filter_map(|case| Some((path(case), case.moved?))).collect();
    let title = match &moves[..] {
        [(_, position)] => format!("move the point to {position:?}"),
        _ => format!("move {} to the nearest good spots", count(moves.len(), "point")),
    };
    let editor = draft.editor();
    let convert = |meant| {
        Some(Fix::suggested(
            format!("change the position to {meant:?}"),
            editor.set_vector(&path(&cases[0]), meant)?,
        ))
    };
    let edits = (!moves.is_empty()).then(|| editor.set_vectors(&moves)).flatten();
    meant.and_then(convert).into_iter().chain(edits.map(|edits| Fix::suggested(title, edits))).collect()
}

fn code(fault: SpawnFault) -> &'static Code {
    match fault {
        SpawnFault::InsideCollider => &SPAWN_INSIDE_COLLIDER,
        SpawnFault::NoGround => &SPAWN_NO_GROUND,
        SpawnFault::VisualGround => &SPAWN_VISUAL_GROUND,
        SpawnFault::LongFall => &SPAWN_LONG_FALL,
        SpawnFault::Steep => &SPAWN_STEEP,
        SpawnFault::Cramped => &SPAWN_CRAMPED,
        SpawnFault::InsideVisual => &SPAWN_INSIDE_VISUAL,
        SpawnFault::Disconnected => &SPAWNS_DISCONNECTED,
    }
}

fn group(
    fault: SpawnFault,
    cases: &[Case],
    points: &[CheckedSpawn],
    draft: &Draft<MapManifest>,
) -> Option<Finding> {
    let group = Group::of(cases, |Case { index, problem: Problem { what, help, .. }, moved }| {
        let nearest =
            moved.map(|moved| format!("; the nearest good position is {moved:?}")).unwrap_or_default();
        let (place, position) = (draft.place(&format!("map.spawn_points[{index}]")), points[*index].position);
        Finding::new(code(fault), place, format!("the spawn point at {} {what}", in_blender(position)))
            .with_help(format!("{help}{nearest}"))
            .with_data("position", position)
    });
    let finding = group
        .finish("point")?
        .with_data("spawns", cases.iter().map(|case| case.index).collect::<Value>())
        .with_data("positions", cases.iter().map(|case| points[case.index].position).collect::<Value>());
    Some(finding)
}
