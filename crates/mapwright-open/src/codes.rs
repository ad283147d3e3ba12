//! The codes of every format in one list, and those that belong to none.

use mapwright_diagnostic::{Code, WINDOWS_NAME};

/// A map lies inside another map's folder.
pub const NESTED_MAP: Code = Code::warning("nested-map")
    .what("A map lies inside the folder of another map, or in a game but not in its coilbox/maps folder.")
    .why("The game does not look for a map there. It is checked all the same, and is often a forgotten backup.")
    .example("isle/map.json\nisle/backup/map.json", "isle/map.json\nisle-backup/map.json");

const LISTS: &[(&str, &[&Code])] = &[
    ("Any map", &[&NESTED_MAP, &WINDOWS_NAME]),
    #[cfg(feature = "coilbox")]
    ("Coilbox maps", mapwright_manifest::coilbox::codes::ALL),
    #[cfg(feature = "coilbox")]
    ("Coilbox maps", mapwright_coilbox::codes::ALL),
    #[cfg(feature = "coilbox")]
    ("Coilbox zips", mapwright_zip::codes::ALL),
    #[cfg(feature = "coilbox")]
    ("Coilbox games", mapwright_coilbox::game::codes::ALL),
    #[cfg(feature = "coilbox")]
    ("Coilbox's library", mapwright_coilbox::library::codes::ALL),
    #[cfg(feature = "ironlark")]
    ("Ironlark maps", mapwright_manifest::ironlark::codes::ALL),
    #[cfg(feature = "ironlark")]
    ("Ironlark maps", mapwright_ironlark::gltf::codes::ALL),
    #[cfg(feature = "ironlark")]
    ("Ironlark maps", mapwright_ironlark::codes::ALL),
    #[cfg(feature = "league")]
    ("League maps", mapwright_league::codes::ALL),
    #[cfg(feature = "league")]
    ("League maps", mapwright_league::bintext::codes::ALL),
    #[cfg(feature = "coilbox")]
    ("Province images", mapwright_manifest::colors::codes::ALL),
    #[cfg(feature = "coilbox")]
    ("Province images", mapwright_coilbox::trace::codes::ALL),
];

/// Every code of every crate, each with the topic that it belongs to, in the order of the reference.
///
/// Two topics can declare the same name, as both Coilbox and Ironlark do with `file-missing`.
pub fn codes() -> impl Iterator<Item = (&'static str, &'static Code)> {
    LISTS.iter().flat_map(|&(topic, codes)| codes.iter().map(move |&code| (topic, code)))
}
