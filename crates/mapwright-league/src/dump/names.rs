use std::sync::LazyLock;

use mapwright_container::prop::Bin;
use mapwright_container::{NameHash, Names, Str};

use crate::kind::base_name;
use crate::model::class;

const KNOWN: &str = include_str!("names.txt");

/// The name behind a hash, if it is one of the classes and fields of a map's bins.
///
/// ```
/// use mapwright_league::{NameHash, known_name};
///
/// assert_eq!(known_name(NameHash(0xdde8_c114)), Some("MapContainer"));
/// ```
pub fn known_name(hash: NameHash) -> Option<&'static str> {
    static TABLE: LazyLock<Names> = LazyLock::new(|| with_known(Names::new()));
    TABLE.name(hash)
}

/// The known name, or else the hash.
pub(crate) fn label(hash: NameHash) -> String {
    known_name(hash).map_or_else(|| hash.to_string(), str::to_owned)
}

pub(super) fn with_known(mut names: Names) -> Names {
    KNOWN.lines().for_each(|name| names.add_name(name));
    names
}

/// `names` with the known ones, and with those that the bin spells out.
///
/// Materials, chunks and particle systems hold their own path, and a chunk's key is the last part of that.
pub fn names_for(bin: &Bin<'_>, names: Names) -> Names {
    let mut names = with_known(names);
    for object in bin.objects() {
        let mut texts = object.body.fields().filter_map(|field| field.value.as_str());
        if let Some(path) = texts.find(|text| text.name_hash() == object.path).map(Str::to_str) {
            names.add_name(&path);
            if object.class() == class::CHUNK {
                names.add_name(base_name(&path));
            }
        }
    }
    names
}
