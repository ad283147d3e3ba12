//! What is wrong with one spawn point.

use mapwright_walk::{Ground, Spot, slope};

use crate::advice::{name_of, rounded};
use crate::probe::{Around, Enclosure, Hit, PILLAR, Shell, Steps, Surfaces, Underfoot};
use crate::{Body, Error, Node, Scene, SpawnFault, is_collider};

/// Metres of a fall that no author means. The game's own map drops bodies by 5.
const LONG_FALL: f64 = 20.0;
/// Metres by which a visual surface may stand above its collider, as grass and rubble do.
const SINK: f64 = 1.0;
/// Metres across the largest drawn thing that is not a sky.
const SKY: f64 = 50.0;

/// A level, ready for questions about points in it.
pub(crate) struct Surroundings<'a> {
    pub colliders: Surfaces<'a>,
    pub visuals: Surfaces<'a>,
    pub ground: Option<&'a Ground>,
    pub body: Body,
}

pub(super) struct Diagnosis<'a> {
    pub below: Option<Hit<'a>>,
    pub inside: Option<&'a Node>,
    /// Where a body comes to stand.
    pub landing: Option<Spot>,
    pub problem: Option<Problem>,
}

pub(super) struct Problem {
    pub fault: SpawnFault,
    /// Goes on from "the spawn point".
    pub what: String,
    pub help: String,
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(scene: &'a Scene, ground: Option<&'a Ground>, body: Body, steps: &'a Steps) -> Self {
        let [colliders, visuals] =
            [true, false].map(|kind| Surfaces::new(scene, |node| is_collider(node) == kind, steps));
        Self { colliders, visuals, ground, body }
    }

    pub(super) fn diagnose(&mut self, point: [f64; 3]) -> Result<Diagnosis<'a>, Error> {
        let (mut solid, drawn) = (self.colliders.around(point)?, self.visuals.around(point)?);
        let straight_below = solid.below.map(|below| below.hit);
        solid.below = self.across_crack(point, straight_below)?.or(solid.below);
        let landing = self.landing(point, &solid);
        let inside = solid
            .inside
            .filter(|enclosure| self.is_trapped(enclosure, landing))
            .map(|enclosure| enclosure.top);
        let mut problem = of_ground(point[1], inside, &solid, drawn.below.map(|below| below.hit));
        if let (None, Some(below)) = (&problem, solid.below) {
            problem = self.of_body(point, &below, drawn.inside)?;
        }
        Ok(Diagnosis { below: straight_below, inside: inside.map(|top| top.node), landing, problem })
    }

    /// The ground that carries a body whose axis is over a crack between two colliders.
    fn across_crack(
        &mut self,
        [x, y, z]: [f64; 3],
        below: Option<Hit>,
    ) -> Result<Option<Underfoot<'a>>, Error> {
        let (body, bottom) = (self.body, below.map_or(f64::NEG_INFINITY, |hit| hit.height));
        if self
            .ground
            .and_then(|ground| ground.landing([x, y, z]))
            .is_none_or(|spot| spot.position[1] - bottom <= body.step)
        {
            return Ok(None);
        }
        for [across, down] in [[0.5, 0.0], [0.0, 0.5], [0.4, 0.4], [0.4, -0.4]] {
            let mut beside = |way: f64| {
                Ok::<_, Error>(
                    self.colliders
                        .around([x + way * across * body.radius, y, z + way * down * body.radius])?
                        .below,
                )
            };
            if let (Some(a), Some(b)) = (beside(1.0)?, beside(-1.0)?)
                && a.hit.height.min(b.hit.height) - bottom > body.step
                && (a.hit.height - b.hit.height).abs() <= body.step
            {
                return Ok(Some(a));
            }
        }
        Ok(None)
    }

    /// Where a body comes to stand from a point with that around it.
    pub(crate) fn landing(&self, [x, _, z]: [f64; 3], solid: &Around) -> Option<Spot> {
        self.ground?.landing([x, solid.below?.hit.height + self.body.height / 2.0, z])
    }

    /// An open mesh holds a body only if that cannot walk out of it, as it can from a hut or a tent.
    fn is_trapped(&self, enclosure: &Enclosure, landing: Option<Spot>) -> bool {
        let region = self.ground.zip(landing).map(|(ground, spot)| ground.regions()[spot.region]);
        match enclosure.shell {
            Shell::Closed => true,
            Shell::Open => region.is_none_or(|region| region.is_inside),
            Shell::Partial => region.map_or(self.ground.is_some(), |region| region.is_inside),
            Shell::Tube => region.is_none_or(|region| region.area <= PILLAR * PILLAR),
        }
    }

    /// The faults of a point that has ground below it.
    fn of_body(
        &mut self,
        point: [f64; 3],
        below: &Underfoot,
        drawn: Option<Enclosure>,
    ) -> Result<Option<Problem>, Error> {
        let ([x, y, z], ground, body) = (point, below.hit.height, self.body);
        let problem = |fault, what, help: &str| Ok(Some(Problem { fault, what, help: help.to_owned() }));
        let has_footing = body.can_stand_on(below.triangle) || {
            let heights = [ground - body.step, ground + body.step];
            self.colliders
                .find([x, z], body.radius, heights, |it| body.rests_on(it, [x, ground, z]))?
                .is_some()
        };
        if !has_footing {
            let (name, degrees) = (name_of(below.hit.node), slope(below.triangle).round());
            let what = format!(
                "is over {name}, which slopes by {degrees}° there; a player stands on {}° at most",
                rounded(body.slope)
            );
            return problem(SpawnFault::Steep, what, "move it over level ground");
        }
        // The game does not say whether the point is a body's feet or its middle, so both must fail.
        let mut obstacle = |feet: f64| {
            let heights = [feet.max(ground + body.step), feet + body.height];
            self.colliders.find([x, z], body.radius, heights, |it| body.is_cut_by(it, [x, feet, z], ground))
        };
        if let Some(node) = obstacle(ground.max(y - body.height / 2.0))?
            && obstacle(y)?.is_some()
        {
            let (width, height) = (rounded(2.0 * body.radius), rounded(body.height));
            let what =
                format!("is too close to {} for a player {width} m wide and {height} m tall", name_of(node));
            return problem(SpawnFault::Cramped, what, "move it into the open");
        }
        match drawn {
            Some(enclosure) if self.is_thing(&enclosure, below)? => {
                let what = format!("is inside the visual {}", name_of(enclosure.top.node));
                problem(SpawnFault::InsideVisual, what, "move it clear of that object")
            }
            _ => Ok(None),
        }
    }

    /// Whether a drawn mesh around a point stands on the ground there, and is no room, building or sky.
    fn is_thing(&mut self, enclosure: &Enclosure, below: &Underfoot) -> Result<bool, Error> {
        let (outer, floor) = (enclosure.bounds, below.bounds);
        let width = (outer.max[0] - outer.min[0]).min(outer.max[2] - outer.min[2]);
        let holds_floor = [0, 2]
            .iter()
            .all(|&i| outer.min[i] - SINK <= floor.min[i] && floor.max[i] <= outer.max[i] + SINK);
        if enclosure.shell == Shell::Partial || width > SKY || width > PILLAR && holds_floor {
            return Ok(false);
        }
        let mut solid_walls = 0;
        for [x, y, z] in enclosure.sides.into_iter().flatten() {
            let (y, body) = (y.max(below.hit.height + self.body.height / 2.0), self.body);
            let is_wall = |triangle| {
                body.is_cut_by(triangle, [x, y, z], below.hit.height) && !body.can_stand_on(triangle)
            };
            solid_walls += usize::from(self.colliders.find([x, z], body.radius, [y, y], is_wall)?.is_some());
        }
        Ok(solid_walls < 5)
    }
}

/// The faults that show straight above and below a point at that height.
fn of_ground(height: f64, inside: Option<Hit>, solid: &Around, drawn: Option<Hit>) -> Option<Problem> {
    let raise = |hit: Hit| format!("raise its second number, the height, above {}", rounded(hit.height));
    let proxy = |hit: Hit| format!("give {} a `col_` plane or box, or move the point", name_of(hit.node));
    let (fault, what, help) = match (inside, solid.below.map(|below| below.hit), drawn, solid.above) {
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
    Some(Problem { fault, what, help })
}
