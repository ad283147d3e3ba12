//! Maps of GeoJSON.

mod borders;
mod globe;
mod reading;

use std::collections::BTreeSet;

use mapwright_author::new::{self, Error, Options, Projection, Scaffold};
use mapwright_coilbox::Limits;
use mapwright_trace::{Pixel, Province, Trace};
use serde_json::{Value, json};

use crate::new::accepted;

fn ring([left, bottom, right, top]: [f64; 4]) -> Value {
    json!([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
}

fn feature(properties: Value, rings: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": rings}})
}

fn polygon(name: &str, rings: Value) -> Value {
    feature(json!({"name": name}), rings)
}

fn block(name: &str, bounds: [f64; 4]) -> Value {
    polygon(name, json!([ring(bounds)]))
}

fn make(text: &str, set: impl FnOnce(&mut Options)) -> Result<Scaffold, Error> {
    let mut options = Options::new("test");
    options.size = Some(300);
    set(&mut options);
    new::coilbox_from(text.as_bytes(), &options, &Limits::default())
}

fn collection(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

fn degrees(features: &[Value]) -> Painted {
    Painted::of(make(&collection(features), |_| ()).unwrap())
}

fn flat(features: &[Value], size: u32) -> Painted {
    let set =
        |options: &mut Options| (options.projection, options.size) = (Some(Projection::Flat), Some(size));
    Painted::of(make(&collection(features), set).unwrap())
}

/// A map as Coilbox sees it.
struct Painted {
    scaffold: Scaffold,
    names: Vec<String>,
    ids: Vec<String>,
    trace: Trace,
}

impl Painted {
    fn of(scaffold: Scaffold) -> Self {
        let map = accepted(&scaffold);
        let locations = &map.manifest().locations;
        let rules =
            mapwright_trace::Options::coilbox().with_colors(locations.iter().filter_map(|it| it.color()));
        let file = std::io::Cursor::new(scaffold.files.get("provinces.png").unwrap());
        let trace = Trace::read(file, &rules, &Default::default()).unwrap();
        let (names, ids) = locations.iter().map(|it| (it.name.clone(), it.id.clone())).unzip();
        Self { scaffold, names, ids, trace }
    }

    fn get(&self, name: &str) -> &Province {
        self.trace.provinces()[self.names.iter().position(|own| own == name).unwrap()].as_ref().unwrap()
    }

    fn neighbours(&self) -> Vec<String> {
        let pairs = self.trace.borders().iter().map(|border| {
            let mut names = border.provinces.map(|id| self.names[id.index()].as_str());
            names.sort_unstable();
            names.join("-")
        });
        pairs.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The unpainted pixels that are at least `inset` from the image's edges.
    fn water(&self, inset: u32) -> usize {
        let (width, height) = (self.trace.width(), self.trace.height());
        let pixels =
            (inset..height - inset).flat_map(|y| (inset..width - inset).map(move |x| Pixel { x, y }));
        pixels.filter(|&pixel| self.trace.owner_at(pixel).is_none()).count()
    }
}
