//! A new map of GeoJSON.

use mapwright::author::new::{self, Error, Options, Projection};

/// Whatever is painted passes its check. The image is small, so that regions crowd and runs are quick.
pub fn geojson(input: &[u8]) {
    let mut options = Options::new("fuzz");
    options.size = Some(16 + input.len() as u32 % 113);
    let forced = [Projection::Regional, Projection::World, Projection::Pixels];
    options.projection = forced.get(input.len() % 8).copied();
    match new::coilbox_from(input, &options, &Default::default()) {
        Err(error @ (Error::Check(_) | Error::NoPaint | Error::Image(_))) => panic!("{error}"),
        made => drop(made),
    }
}
