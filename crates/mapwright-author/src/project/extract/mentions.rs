//! The files that a bin or geometry may refer to.

use std::collections::BTreeMap;

use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::{Data, Struct, Value};
use mapwright_container::{PathHash, Str};

/// Every string by its hash as a path, and every `file` value, which has no path.
#[derive(Default)]
pub(super) struct Mentions(pub(super) BTreeMap<PathHash, Option<String>>);

impl Mentions {
    /// The recursion is bounded by the depth limit under which the bin was verified.
    pub(super) fn add_struct(&mut self, body: Struct<'_>) {
        body.fields().for_each(|field| self.add_value(field.value));
    }

    pub(super) fn add_geometry(&mut self, geometry: &MapGeo<'_>) {
        geometry.meshes().flat_map(|mesh| mesh.textures()).for_each(|path| self.add_text(path));
    }

    pub(super) fn add_text(&mut self, text: Str<'_>) {
        let text = text.to_str();
        if text.contains(['/', '.']) {
            self.0.entry(PathHash::of(&text)).or_default().get_or_insert_with(|| text.to_ascii_lowercase());
        }
    }

    fn add_value(&mut self, value: Value<'_>) {
        match value.decode() {
            Data::String(text) => self.add_text(text),
            Data::File(hash) if hash.0 != 0 => _ = self.0.entry(hash).or_default(),
            Data::Struct(body) => self.add_struct(body),
            Data::Option(Some(value)) => self.add_value(value),
            // A list of numbers may be long, and one of nothing may claim any length.
            Data::List(list) => list.iter().take_while(may_mention).for_each(|item| self.add_value(item)),
            Data::Map(map) => map.iter().flat_map(<[_; 2]>::from).for_each(|each| self.add_value(each)),
            _ => {}
        }
    }
}

fn may_mention(item: &Value<'_>) -> bool {
    matches!(item.decode(), Data::String(_) | Data::File(_) | Data::Struct(_) | Data::Null)
}
