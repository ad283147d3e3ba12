//! Reading for an engine, for a pack, and from an archive.

use mapwright_gltf::{Material, Matrix, Texture};
use mapwright_ironlark::{
    Body, Budget, Cache, Detail, Error, Install, Limits, read, read_cached, read_next, read_with,
};
use mapwright_source::Memory;

use crate::build::{HOME, Level, MOD, Shape, check, quay};

#[test]
fn one_reading_has_all_that_drawing_takes() {
    let (mut level, shape) = (Level::with_ground(), Shape::grid(1.0, 1));
    let mut grass = Material::new("grass", [1.0; 4]);
    grass.base_color_texture = Some(Texture::new(*b"\x89PNG\r\n\x1a\n"));
    let part = shape.part().with_uvs(&[[0.5; 2]; 4]).with_colors(&[[1.0; 4]; 4]);
    let part = part.with_material(level.glb.add_material(&grass).unwrap());
    let mesh = level.glb.add_mesh("lawn", &[part]).unwrap();
    level.node(None, "lawn", Matrix::IDENTITY, Some(mesh));
    let files = level.into_mod(&[[0.0, 2.0, 0.0]]);

    let reading = read_with(&files, &HOME, Detail::Surface, &Limits::default()).unwrap();
    assert_eq!(reading.report.findings, []);
    let scene = reading.scene.unwrap();
    let lawn = &scene.meshes[1].primitives[0];
    assert_eq!((lawn.normals().unwrap()[0], lawn.uvs().unwrap()[0]), ([0.0, 1.0, 0.0], [0.5; 2]));
    assert_eq!((lawn.colors().unwrap()[0], &scene[lawn.material().unwrap()]), ([1.0; 4], &grass));
    assert_eq!(check(&files).scene.unwrap().meshes[1].primitives[0].normals(), None);
}

#[test]
fn only_the_code_that_the_game_loads_is_needed() {
    let code = |declares: &str, names: &str| {
        let files = quay().with("mod.toml", [MOD, declares].concat());
        let files = names.split(' ').fold(files, |files, name| files.with(name, ""));
        let reading = read(&files, &["workshop", "acme", "old-quay"], &Limits::default()).unwrap();
        assert_eq!(reading.pack_folder(), "workshop/acme/old-quay");
        reading.needed_files.join(" ").replace("map.toml mod.toml ", "").replace(" quay.glb", "")
    };
    let strays = ".hidden.proto draft.proto old-backup.wasm ._old_quay_server.wasm old_quay_client.wasm";
    let all = format!("{strays} backup_server.wasm old_quay_server.wasm protocol.proto");
    assert_eq!(code("[declares.server]", &all), "old_quay_server.wasm protocol.proto");
    assert_eq!(code("", &all), "protocol.proto");
    assert_eq!(code("[declares.server]", &format!("{strays} port_server.wasm")), "port_server.wasm");
}

#[test]
fn an_archive_has_room_for_many_maps_but_not_for_endless_work() {
    let (files, limits) = (quay(), Limits::default());
    let mut budget = Budget::for_archive(0);
    assert!(
        (0..200)
            .all(|_| read_next(&files, &HOME, Detail::Shape, &limits, &mut budget).unwrap().map.is_some())
    );

    // A hundred million placed triangles in a few bytes.
    let mut level = Level::with_ground();
    let mesh = level.mesh("field", &Shape::grid(1.0, 316));
    (0..500).for_each(|_| _ = level.node(None, "field", Matrix::IDENTITY, Some(mesh)));
    let costly = level.into_mod(&[]);
    let mut readings = (0..30).map(|_| read_next(&costly, &HOME, Detail::Shape, &limits, &mut budget));
    assert!(readings.next().unwrap().is_ok());
    assert!(matches!(readings.find_map(Result::err), Some(Error::Limit(_))));
}

#[test]
fn a_configuration_is_checked_from_memory() {
    let files = Memory::new().with("config/server.toml", "session.addons = []");
    let report = Install::check_config(&files, "config/server.toml", &Limits::default()).unwrap();
    assert_eq!(report.findings[0].place.to_string(), "config/server.toml:1:9");
    assert!(matches!(Install::read(&files, &Limits::default()), Err(Error::NoWorkshop { .. })));
}

#[test]
fn a_cache_never_changes_a_reading() {
    let level = |x: f64, spawn: [f64; 3]| {
        Level::with_ground().with("col_crate", &Shape::cube(), [x, 0.5, 0.0]).into_mod(&[spawn])
    };
    let (usual, wide) = (Body::default(), Body { radius: 0.6, ..Body::default() });
    let (fine, mut coarse, cache) = (Limits::default(), Limits::default(), Cache::default());
    coarse.walk.max_tiles = 20;
    // Each differs from the one before in one way.
    for (files, body, limits) in [
        (level(4.0, [0.0, 1.0, 0.0]), usual, &fine),
        (level(4.0, [4.0, 1.0, 0.0]), usual, &fine),
        (level(6.0, [4.0, 1.0, 0.0]), usual, &fine),
        (level(6.0, [4.0, 1.0, 0.0]), wide, &fine),
        (level(6.0, [4.0, 1.0, 0.0]), wide, &coarse),
    ] {
        let readings =
            [read_cached(&files, &HOME, body, limits, &cache), read_with(&files, &HOME, body, limits)];
        let [cached, plain] = readings.map(|reading| {
            let reading = reading.unwrap();
            (format!("{reading:?}"), Vec::from_iter(reading.walk.unwrap().ground.patches()))
        });
        assert_eq!(cached, plain);
    }
}
