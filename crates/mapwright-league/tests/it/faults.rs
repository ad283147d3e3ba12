//! Each fault within one pair, and the oddities of shipped maps that are none.

use mapwright_diagnostic::{Code, Value as Data};
use mapwright_league::codes::*;
use mapwright_source::Memory;
use mapwright_testkit::league::Name;
use mapwright_testkit::league::bin::{Bin, Struct, Value};

use crate::fixture::*;

type Change = fn(&mut Arena);

fn stationary(name: &str) -> Value {
    placed("MapDynamicPointLight", name, [1.0, 2.0, 3.0]).with("type", 0_u8).pointed()
}

/// Files that raise the code, if one pair can. The faults of mods have tests of their own.
fn raising(code: &Code) -> Option<Memory> {
    let changed = |change: Change| Arena::changed(change).files();
    let valid = Arena::new().files();
    Some(match *code {
        PAIR_MISSING => Memory::new().with(BIN, Arena::new().bin()),
        CONTAINER_COUNT => valid.with(BIN, Arena::new().rest.to_bytes()),
        MAP_PATH_MISMATCH => changed(|arena| arena.map_path = "Maps/MapGeometry/Map11/Base"),
        MATERIAL_MISSING => changed(|arena| _ = arena.add_mesh("Rock")),
        INDEX_OUT_OF_RANGE => changed(|arena| arena.geometry.index_buffers[0][2] = 3),
        MAPGEO_INVALID => valid.with(GEOMETRY, &Arena::new().geometry.to_bytes()[..200]),
        MAPGEO_VERSION => changed(|arena| arena.geometry.version = 21),
        BIN_INVALID => valid.with(BIN, &Arena::new().bin()[..100]),
        SKIN_UNRESOLVED => valid.with("map11.bin", skins(&[&PATH.to_lowercase()])),
        NAVGRID_INVALID => valid.with("arena.aimesh_ngrid", [7, 0, 0]),
        COMPONENT_SHADOWED => changed(|arena| arena.components.push(arena.components[0].clone())),
        NAVGRID_ABSENT => changed(|arena| arena.components.truncate(2)),
        REGION_UNRESOLVED => changed(|arena| arena.geometry.meshes[0].region = 8),
        LIGHT_UNASSIGNED => changed(|arena| arena.items.push((8, stationary("Torch")))),
        MAP_PATH_DUPLICATE => Arena::new().added_to(valid, "copy/"),
        CHUNK_UNRESOLVED => changed(|arena| arena.chunks.push("Chunks/Gone")),
        CONTROLLER_UNRESOLVED => changed(|arena| arena.geometry.meshes[0].controller = 9),
        FIELD_MISTYPED => {
            changed(|arena| arena.container = Struct::new("MapContainer").with("boundsMax", [1.0; 3]))
        }
        BUFFER_OVERSIZED => changed(|arena| arena.geometry.vertex_buffers[0].push(0)),
        SCENE_GRAPH_ABSENT => changed(|arena| arena.geometry.ends_after_meshes = true),
        FILE_SKIPPED => valid.with("yard.mapgeo.txt", Arena::new().geometry.to_bytes()),
        TRAILING_BYTES => valid.with(BIN, [Arena::new().bin(), b"spare".to_vec()].concat()),
        MESH_NOT_FINITE => changed(|arena| arena.geometry.meshes[0].transform[0] = f32::NAN),
        MESH_BOX_WRONG => changed(|arena| arena.geometry.meshes[0].transform[12] = 3000.0),
        _ => return None,
    })
}

#[test]
fn every_code_is_raised_alone_and_explained() {
    for code in ALL {
        assert!([code.what, code.why, code.bad, code.good].iter().all(|text| !text.is_empty()));
        let Some(files) = raising(code) else { continue };
        let reading = all(&files).pop().unwrap();
        let finding = sole(&reading, code);
        assert_eq!(finding.severity, code.severity, "{finding}");
        assert!(!finding.help.is_empty() && !finding.message.ends_with('.'), "{finding}");
    }
}

#[test]
fn a_valid_pair_is_clean_in_every_version() {
    for version in 5..=20 {
        let reading = Arena::changed(|arena| arena.geometry.version = version).read();
        assert_eq!(verdict(&reading), CLEAN, "version {version}");
        assert_eq!(reading.report.id.as_deref(), Some(PATH));
    }
}

#[test]
fn the_oddities_of_shipped_maps_are_no_faults() {
    let reading = Arena::changed(|arena| {
        arena.components.splice(0..0, [Value::NULL, Value::NULL, Struct::new(0x1234).pointed()]);
        arena.chunks.extend([CHUNK, "Chunks/Bare"]);
        arena.add_object("Chunks/Bare", Struct::new("MapPlaceableContainer"));
        arena.items.extend([(1, Value::NULL), arena.items[0].clone()]);
        arena.items.push((2, placed("MapDynamicPointLight", "Moving", [0.0; 3]).pointed()));
        arena.items.push((3, placed("GdsMapObject", "NoLight", [0.0; 3]).with("type", 0_u8).pointed()));
        arena.items.push((4, Struct::new("VfxEntityTemplate").with("name", Value::Hash(5)).pointed()));
        arena.add_object("Wide", Struct::new("StaticMaterialDef").with("name", Value::WideHash(u64::MAX)));
        arena.add_mesh("WIDE").region = 1;
        arena.add_mesh(GRASS).bounds = [-9e4, 0.0, -9e4, 9e4, 0.0, 9e4];
        arena.geometry.vertex_buffers.push(vec![0; 12]);
    })
    .read();
    assert_eq!(verdict(&reading), CLEAN);
}

#[test]
fn places_point_at_the_faulty_bytes() {
    let starts_with = |code: &Code, bytes: &[u8]| {
        let files = raising(code).unwrap();
        assert!(bytes_at(&files, &sole(&only(&files), code)).starts_with(bytes), "{}", code.name);
    };
    starts_with(&INDEX_OUT_OF_RANGE, &[3, 0]);
    starts_with(&TRAILING_BYTES, b"spare");
    starts_with(&MAPGEO_VERSION, &[21, 0, 0, 0]);
    starts_with(&MATERIAL_MISSING, b"\0\0\0\0\x04\0\0\0Rock");
    starts_with(&MAP_PATH_MISMATCH, b"\x1b\0Maps/MapGeometry/Map11/Base");
    starts_with(&SKIN_UNRESOLVED, b"\x1c\0maps/");
    starts_with(&CHUNK_UNRESOLVED, &"Chunks/Gone".name_hash().to_le_bytes());
    starts_with(&COMPONENT_SHADOWED, &"MapSunProperties".name_hash().to_le_bytes());
    starts_with(&LIGHT_UNASSIGNED, &"MapDynamicPointLight".name_hash().to_le_bytes());
}

#[test]
fn faults_in_the_world_have_a_position() {
    let position = |files: Memory| only(&files).report.findings[0].get("position").cloned();
    assert_eq!(position(raising(&LIGHT_UNASSIGNED).unwrap()), Some(Data::from([1.0, 2.0, 3.0])));
    assert_eq!(position(raising(&MATERIAL_MISSING).unwrap()), Some(Data::from([50.0, 0.0, 100.0])));
    let in_region = Arena::changed(|arena| {
        arena.geometry.meshes[0].region = 8;
        arena.geometry.meshes[0].transform[12] = 1000.0;
    });
    assert_eq!(position(in_region.files()), Some(Data::from([1050.0, 0.0, 100.0])));
}

#[test]
fn a_missing_material_is_told_once_with_a_suggestion() {
    for typed in ["Maps/Materials/Gras_MAT", "Grass_MAT", "Other/Grass_MAT"] {
        let arena = Arena::changed(|arena| (0..30).for_each(|_| _ = arena.add_mesh(typed)));
        let finding = sole(&arena.read(), &MATERIAL_MISSING);
        assert!(finding.help.starts_with(&format!("did you mean \"{GRASS}\"")), "{}", finding.help);
        assert_eq!((finding.get("count"), finding.related.len()), (Some(&Data::Whole(30)), 29));
        let last = &finding.related[28];
        assert!(
            last.label.starts_with("mesh 30 uses the material") && last.get("position").is_some(),
            "{last:?}"
        );
    }
}

#[test]
fn a_material_is_found_by_its_path_and_class_only() {
    let misfiled = Arena::changed(|arena| {
        arena.add_object("Elsewhere", Struct::new("StaticMaterialDef").with("name", "Rock"));
        arena.add_mesh("Rock");
    });
    assert!(sole(&misfiled.read(), &MATERIAL_MISSING).help.contains("rename the object"));
    let chunk = sole(&Arena::changed(|arena| _ = arena.add_mesh(CHUNK)).read(), &MATERIAL_MISSING);
    assert!(chunk.message.contains("is a MapPlaceableContainer"), "{chunk}");
}

#[test]
fn a_material_that_may_come_from_elsewhere_is_only_a_warning() {
    let stand_in = Arena::changed(|arena| _ = arena.add_mesh("-missing@environment-"));
    assert_eq!(verdict(&stand_in.read()), ["warning[material-missing]"]);

    let swaps = Value::map([("Rock".into(), Value::link(GRASS))]);
    let swapping = skin("Default", PATH)
        .with("MaterialSwap", Struct::new("MapMaterialSwap").with("Swaps", swaps).pointed());
    let files =
        raising(&MATERIAL_MISSING).unwrap().with("map11.bin", Bin::new().with(1, swapping).to_bytes());
    assert_eq!(verdict(&only(&files)), ["warning[material-missing]"]);

    let linking = Arena::changed(|arena| {
        arena.rest.linked.push("DATA/Maps/Shared.bin".into());
        arena.add_mesh("Rock");
    });
    let shared = |path| Bin::new().with(path, Struct::new("StaticMaterialDef")).to_bytes();
    assert_eq!(verdict(&linking.read()), ["warning[material-missing]"]);
    assert_eq!(verdict(&only(&linking.files().with("shared.bin", shared("Rock")))), CLEAN);
    assert_eq!(
        verdict(&only(&linking.files().with("shared.bin", shared("Sand")))),
        ["error[material-missing]"]
    );
}

#[test]
fn meshes_that_the_game_cannot_load_are_errors_and_the_rest_stays_drawable() {
    let cases: [(Change, &Code); 6] = [
        (|arena| arena.geometry.meshes[0].index_buffer = 5, &MAPGEO_INVALID),
        (|arena| arena.geometry.meshes[0].first_declaration = 5, &MAPGEO_INVALID),
        (|arena| arena.geometry.vertex_buffers[0].truncate(35), &MAPGEO_INVALID),
        (|arena| arena.geometry.declarations[0][0].1 = 9, &MAPGEO_INVALID),
        (|arena| arena.geometry.meshes[0].submeshes[0].first_index = 1, &INDEX_OUT_OF_RANGE),
        (
            |arena| {
                let parts = &mut arena.geometry.meshes[0].submeshes;
                parts.resize(65, parts[0].clone());
            },
            &MAPGEO_INVALID,
        ),
    ];
    for (change, code) in cases {
        let reading = Arena::changed(change).read();
        assert!(sole(&reading, code).is_error());
        assert_eq!(reading.geometry().unwrap().meshes().len(), 1);
    }
}

#[test]
fn a_subclass_shadows_its_base_but_not_the_other_way_round() {
    let with = |classes: [&str; 2]| {
        verdict(
            &Arena::changed(|arena| {
                arena.components.extend(classes.map(|class| Struct::new(class).pointed()))
            })
            .read(),
        )
    };
    assert_eq!(
        with(["TftMapTransitionPositions", "MapTransitionPositions"]),
        ["warning[component-shadowed]"]
    );
    assert_eq!(with(["MapTransitionPositions", "TftMapTransitionPositions"]), CLEAN);
    assert_eq!(with(["MapSSAO", "MapClouds"]), CLEAN);
}

#[test]
fn links_are_followed_from_objects_components_and_controllers() {
    let under = |controller: &str| Value::link(controller);
    let reading = Arena::changed(|arena| {
        arena.items.push((
            8,
            placed("MapParticle", "Fire", [0.0; 3]).with("VisibilityController", under("Gone")).pointed(),
        ));
        let parents = Value::list([under("Child"), under(GRASS)]);
        arena.add_object("Child", Struct::new("ChildMapVisibilityController").with("Parents", parents));
        let control =
            Struct::new(0x6355_dd6f).with("chunk", under("Gone")).with("VisibilityController", under("Gone"));
        arena
            .components
            .push(Struct::new("MapChunkVisibility").with(0x6355_dd6f, Value::list([control])).pointed());
        arena
            .components
            .push(Struct::new("MapContainsOtherMaps").with("MapContainerLocations", under(GRASS)).pointed());
        arena.geometry.meshes[0].controller = "Child".name_hash();
    })
    .read();
    let counts: Vec<_> =
        reading.report.findings.iter().map(|each| (each.code, each.get("count").cloned())).collect();
    assert_eq!(
        counts,
        [("chunk-unresolved", Some(Data::Whole(2))), ("controller-unresolved", Some(Data::Whole(3)))]
    );
}

#[test]
fn of_two_containers_the_one_that_fits_the_files_is_checked() {
    let other = Struct::new("MapContainer").with("mapPath", "Maps/MapGeometry/Map11/Base");
    let reading = Arena::changed(|arena| arena.add_object("Other", other)).read();
    assert_eq!(sole(&reading, &CONTAINER_COUNT).get("count"), Some(&Data::Whole(2)));
    assert_eq!(reading.report.id.as_deref(), Some(PATH));
}

#[test]
fn a_file_of_the_wrong_kind_is_named_as_such() {
    let help = |bytes: &[u8]| sole(&only(&Arena::new().files().with(BIN, bytes)), &BIN_INVALID).help;
    assert!(help(b"\xef\xbb\xbf#PROP_text\r\n").contains("--to bin"));
    assert!(help(b"").contains("empty"));
    assert!(help(&Arena::new().geometry.to_bytes()).contains("holds geometry"));
}
