//! Inputs of the size and make-up of shipped League maps, and the work that is measured on them.

mod inputs;
mod race;

use std::hint::black_box;

pub use inputs::{bin, geometry};
use mapwright_container::Limits;
use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::{Bin, Data, Struct, Value};
pub use race::{Runners, race};

/// Opens map geometry.
pub fn open(bytes: &[u8]) -> MapGeo<'_> {
    MapGeo::parse(bytes, &Limits::default()).expect("the geometry is valid")
}

/// Opens map geometry and verifies every index of every mesh and scene graph.
pub fn verify(bytes: &[u8]) {
    open(bytes).verify().expect("every index is valid");
}

/// Verifies a bin, decodes each of its values, and counts those that hold no others.
pub fn visit(bytes: &[u8]) -> usize {
    let bin = Bin::parse(bytes, &Limits::default()).expect("the bin is valid");
    bin.objects().map(|object| visit_fields(object.body)).sum()
}

fn visit_fields(body: Struct<'_>) -> usize {
    let mut leaves = 0;
    for field in body.fields() {
        leaves += match field.value.decode() {
            Data::List(list) => list.iter().map(visit_item).sum(),
            Data::Map(map) => map.iter().map(|(key, value)| visit_item(key) + visit_item(value)).sum(),
            Data::Option(item) => item.map_or(0, visit_item),
            data => visit_data(data),
        };
    }
    leaves
}

#[inline(always)]
fn visit_item(value: Value<'_>) -> usize {
    visit_data(value.decode())
}

#[inline(always)]
fn visit_data(data: Data<'_>) -> usize {
    match data {
        Data::Struct(body) => visit_fields(body),
        Data::Null => 0,
        _ => {
            black_box(&data);
            1
        }
    }
}
