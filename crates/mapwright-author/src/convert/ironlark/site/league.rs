use mapwright_container::navgrid::{CellFlags, NavGrid};
use mapwright_gltf::{Alpha, Bounds, Material, Primitive, Scene};
use mapwright_league::Reading;
use mapwright_league::component::Sun;
use mapwright_manifest::ironlark::Environment;

use super::{Site, Starts, faces};
use crate::convert::ironlark::field::{Area, Field, NOTHING, SPOTS};
use crate::convert::league::MIRROR;
use crate::convert::{Error, World};

/// League units above the navigation grid from which a surface is overhead, as an arch or a crown is.
const OVERHEAD: f64 = 150.0;

impl Site {
    /// The game is seen from above, so its ground is the top surface, but for foliage and what is overhead.
    pub(crate) fn of_league(reading: &Reading, drawn: &Scene, world: &World) -> Result<Self, Error> {
        let (container, grid) =
            (reading.map.as_ref().and_then(|map| map.container.as_ref()), reading.nav_grid());
        let bounds = drawn.bounds(&drawn.nodes).ok_or(Error::NoGround)?;
        let played = grid.as_ref().map(|grid| [grid.min, grid.max].map(|[x, _, z]| [x, z]));
        let played = played.or(container.map(|container| [container.bounds.min, container.bounds.max]));
        let area = playing_area(bounds, played, world.scale)?;

        let walked = |spot| grid.as_ref().and_then(|grid| walking_height(grid, area.spot(spot), world.scale));
        let walked: Vec<_> = (0..SPOTS).map(walked).collect();
        let ceiling =
            |spot: usize| walked[spot].map_or(f64::INFINITY, |height| (height + OVERHEAD) * world.scale);
        let is_foliage = |material: &Material| material.double_sided || material.alpha != Alpha::Opaque;
        let is_solid = |part: &Primitive| part.material().is_none_or(|id| !is_foliage(&drawn[id]));
        let top = Field::top(area, faces(drawn, |_| true), |_| f64::INFINITY, world.limits)?;
        let mut ground = Field::top(area, faces(drawn, is_solid), ceiling, world.limits)?;
        let bare = ground.heights.iter_mut().zip(&top.heights).filter(|(height, _)| **height == NOTHING);
        bare.for_each(|(height, top)| *height = *top);

        let is_unguided = walked.iter().all(Option::is_none);
        let name = container.map_or("A map", |container| container.map_path.name());
        Ok(Self {
            ground: ground.filled()?,
            top,
            bounds,
            starts: Starts::Apart(walked.iter().map(|height| is_unguided || height.is_some()).collect()),
            environment: container
                .and_then(|it| it.components.sun.as_ref())
                .map(sunlight)
                .unwrap_or_default(),
            description: format!("{name}, converted from League of Legends"),
        })
    }
}

/// What is drawn inside the game's own bounds, since a backdrop can be many times as wide. Else all of it.
fn playing_area(drawn: Bounds, played: Option<[[f32; 2]; 2]>, scale: f64) -> Result<Area, Error> {
    let whole = Area { min: [drawn.min[0], drawn.min[2]], max: [drawn.max[0], drawn.max[2]] };
    let inside = played.and_then(|corners| {
        let [[left, near], [right, far]] = corners.map(|corner| corner.map(|part| f64::from(part) * scale));
        whole.overlap(Area { min: [left, -far], max: [right, -near] }).walkable().ok()
    });
    inside.map_or_else(|| whole.walkable(), Ok)
}

/// The grid's height in its own units, where both teams can walk.
fn walking_height(grid: &NavGrid, [x, z]: [f64; 2], scale: f64) -> Option<f64> {
    let [x, z] = [x / scale, -z / scale].map(|part| part as f32);
    let [column, row] = grid.locate(x, z)?;
    let cell = grid.cell(column, row)?;
    let is_open = cell.flags.is_walkable() && !cell.flags.contains(CellFlags::OBSTACLE);
    is_open.then(|| grid.ground_height(x, z).unwrap_or(cell.height).into())
}

/// League gives the way to the sun, and Ironlark the way from it. What would light nothing is passed over.
fn sunlight(sun: &Sun) -> Environment {
    let mut environment = Environment::default();
    let travel = MIRROR.vector(sun.sun_direction.map(|part| -f64::from(part)));
    let travel = travel.map(|part| (part * 1e4).round() / 1e4 + 0.0);
    if travel[1] < 0.0 && travel.iter().all(|&part| (part as f32).is_finite()) {
        environment.sun_direction = travel;
    }
    let illuminance = (environment.sun_illuminance * f64::from(sun.sun_intensity_scale)).round();
    if illuminance > 0.0 && (illuminance as f32).is_finite() {
        environment.sun_illuminance = illuminance;
    }
    environment
}
