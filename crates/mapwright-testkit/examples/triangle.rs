//! Writes League geometry of one triangle, in the version asked for.

use mapwright_testkit::league::mapgeo::MapGeo;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, version, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: triangle VERSION FILE.mapgeo".into());
    };
    let mut geometry = MapGeo::new(version.parse()?);
    geometry.add_triangles("Stone", &[[0., 0., 0.], [0., 0., 1.], [1., 0., 0.]], &[0, 1, 2]);
    Ok(std::fs::write(path, geometry.to_bytes())?)
}
