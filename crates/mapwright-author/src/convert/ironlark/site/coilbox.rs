use mapwright_coilbox::Layout;
use mapwright_coilbox::play::Terrain;
use mapwright_gltf::Scene;
use mapwright_manifest::coilbox::{Point, Size};
use mapwright_manifest::ironlark::Environment;

use super::{Site, Starts, faces};
use crate::convert::ironlark::field::{Area, Field};
use crate::convert::{Error, World};

impl Site {
    pub(crate) fn of_coilbox(
        map: &Layout,
        terrain: &Terrain,
        drawn: &Scene,
        world: &World,
    ) -> Result<Self, Error> {
        let (Size { width, height }, scale) = (terrain.size(), world.scale);
        let metres = |Point { x, y }| [(x - width / 2.0) * scale, (y - height / 2.0) * scale];
        let units = |[x, z]: [f64; 2]| Point { x: x / scale + width / 2.0, y: z / scale + height / 2.0 };
        let area =
            Area { min: metres(Point::default()), max: metres(Point { x: width, y: height }) }.walkable()?;
        let capitals = map.locations().filter(|(_, location)| location.capital);
        Ok(Self {
            ground: Field::sample(area, |at| terrain.height_at(units(at)) * scale),
            top: Field::top(area, faces(drawn, |_| true), |_| f64::INFINITY, world.limits)?,
            bounds: drawn.bounds(&drawn.nodes).ok_or(Error::NoGround)?,
            starts: Starts::Near(capitals.filter_map(|(index, _)| map.position(index)).map(metres).collect()),
            environment: Environment::default(),
            description: format!("{}, converted from Coilbox", map.manifest().title),
        })
    }
}
