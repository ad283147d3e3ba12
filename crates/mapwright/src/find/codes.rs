use mapwright_diagnostic::Code;

/// Every code of every crate, each with the topic that it belongs to, in the order of the reference.
///
/// Two topics can declare the same name, as both Coilbox and Ironlark do with `file-missing`.
pub fn codes() -> impl Iterator<Item = (&'static str, &'static Code)> {
    let lists: [(&str, &[&Code]); 11] = [
        ("Coilbox maps", mapwright_manifest::coilbox::codes::ALL),
        ("Coilbox maps", mapwright_coilbox::codes::ALL),
        ("Coilbox zips", mapwright_zip::codes::ALL),
        ("Coilbox games", mapwright_coilbox::game::codes::ALL),
        ("Coilbox's library", mapwright_coilbox::library::codes::ALL),
        ("Ironlark maps", mapwright_manifest::ironlark::codes::ALL),
        ("Ironlark maps", mapwright_gltf::codes::ALL),
        ("Ironlark maps", mapwright_ironlark::codes::ALL),
        ("League maps", mapwright_league::codes::ALL),
        ("Province images", mapwright_manifest::colors::codes::ALL),
        ("Province images", mapwright_trace::codes::ALL),
    ];
    lists.into_iter().flat_map(|(topic, codes)| codes.iter().map(move |&code| (topic, code)))
}
