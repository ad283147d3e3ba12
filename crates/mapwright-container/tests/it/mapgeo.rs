use mapwright_container::mapgeo::{DefectKind, MapGeo, Meaning};
use mapwright_container::{Error, NameHash};
use mapwright_testkit::league::mapgeo as kit;
use proptest::prelude::*;

use crate::{assert_cuts_fail, limits, runner, with_damage};

const CORNERS: [[f32; 3]; 3] = [[0., 1., 2.], [3., 4., 5.], [6., 7., 8.]];

/// Two meshes, with every field of every version set.
pub(crate) fn sample(version: u32) -> kit::MapGeo {
    let mut file = kit::MapGeo {
        point_lights: true,
        samplers: vec!["A".into(), "B".into()],
        ..kit::MapGeo::new(version)
    };
    file.add_triangles("First", &CORNERS, &[0, 1, 2]);
    let mesh = file.add_triangles("Second", &CORNERS, &[2, 1, 0]);
    (mesh.layers, mesh.region, mesh.controller, mesh.two_sided) = (3, 4, 5, true);
    (mesh.quality, mesh.transition, mesh.render_flags, mesh.transform[12]) = (28, 2, 0x0109, 9.);
    (mesh.point_light, mesh.light_probe, mesh.extension) = ([6.; 3], [7.; 27], vec![1, 2, 3]);
    mesh.channels = ["light", "shadow", "paint"].map(|texture| (texture.into(), [1., 2., 3., 4.]));
    mesh.texture_overrides.push((1, "override".into()));
    let bucket = kit::Bucket { base_vertex: 1, inside: 1, ..Default::default() };
    let (vertices, indices, buckets) = (CORNERS.to_vec(), vec![0, 1, 1], vec![bucket]);
    let face_layers = Some(vec![8]);
    let graph = kit::SceneGraph {
        region: 1,
        controller: 2,
        side: 1,
        vertices,
        indices,
        buckets,
        face_layers,
        ..Default::default()
    };
    file.scene_graphs = vec![graph.clone(), kit::SceneGraph { disabled: true, ..graph }];
    file.reflectors.push((kit::IDENTITY, [0.; 6], [0., 1., 0.]));
    file
}

#[test]
fn meshes_of_every_version_read_back() {
    for version in 5..=20 {
        let bytes = sample(version).to_bytes();
        let file = MapGeo::parse(&bytes, &limits()).unwrap();
        file.verify().unwrap();
        let (mesh, from) = (file.mesh(1).unwrap(), |first| version >= first);
        assert_eq!(mesh.name.is_some_and(|name| name == "MapGeo_Instance_1"), !from(12));
        assert_eq!((mesh.two_sided, mesh.layers), (from(6), if from(7) { 3 } else { 255 }));
        assert_eq!(
            (mesh.region, mesh.controller),
            (from(18).then_some(NameHash(4)), from(15).then_some(NameHash(5)))
        );
        assert_eq!((mesh.quality, mesh.transform[12], mesh.bounds.max), (28, 9., CORNERS[2]));
        assert_eq!(mesh.transition, 2 * u8::from(from(14)));
        assert_eq!(mesh.render_flags, 9 * u16::from(from(11)) + 0x100 * u16::from(from(16)));
        assert_eq!(
            (mesh.point_light == Some([6.; 3]), mesh.light_probe() == Some([7.; 27])),
            (!from(7), !from(8))
        );
        assert_eq!(mesh.lightmap.texture, "light");
        assert_eq!(mesh.stationary_light.is_some_and(|channel| channel.texture == "shadow"), from(9));
        assert_eq!(mesh.baked_paint.map(|channel| channel.offset), from(12).then_some([3., 4.]));
        assert_eq!(mesh.texture_overrides().any(|texture| texture.texture == "override"), from(17));
        assert_eq!(mesh.submeshes().next().unwrap().material, "Second");
        assert!(file.attribute(&mesh, Meaning::Position).unwrap().iter().eq(CORNERS));
        assert!(file.indices(&mesh).unwrap().triangles().eq([[2, 1, 0]]));
    }
}

#[test]
fn the_rest_of_every_version_reads_back() {
    for version in 5..=20 {
        let bytes = sample(version).to_bytes();
        let file = MapGeo::parse(&bytes, &limits()).unwrap();
        let (graph, from) = (file.scene_graphs()[0], |first| usize::from(version >= first));
        assert_eq!(file.samplers().len(), from(9) + from(10));
        assert_eq!((file.scene_graphs().len(), file.reflectors().len()), (1 + from(15), from(13)));
        assert_eq!(file.index_buffers()[1].layers, [255, 3][from(13)]);
        assert_eq!(
            [graph.region, graph.controller].map(|hash| hash.map_or(0, |hash| hash.0 as usize)),
            [from(18), 2 * from(15)]
        );
        assert_eq!((graph.vertex(2), graph.face_layers), (Some(CORNERS[2]), Some(&[8][..])));
        assert_eq!((graph.bucket(0, 0).unwrap().base_vertex, graph.bucket(1, 0)), (1, None));
    }
}

#[test]
fn every_cut_is_refused_but_the_one_after_the_meshes() {
    for version in 5..=20 {
        let (file, short) = (
            sample(version).to_bytes(),
            kit::MapGeo { ends_after_meshes: true, ..sample(version) }.to_bytes(),
        );
        let lengths = (0..file.len()).filter(|len| *len != short.len());
        assert_cuts_fail(&file, lengths, |bytes| MapGeo::parse(bytes, &limits()).err());
        assert!(MapGeo::parse(&short, &limits()).unwrap().ends_after_meshes());
    }
    for version in [4, 21] {
        assert!(matches!(
            MapGeo::parse(&sample(version).to_bytes(), &limits()),
            Err(Error::Version { offset: 4, .. })
        ));
    }
}

#[test]
fn a_second_stream_decodes_halves_and_colours() {
    let mut file = kit::MapGeo::new(18);
    file.add_triangles("M", &CORNERS[..1], &[]).vertex_buffers.push(1);
    file.declarations.push(vec![(2, 8), (4, 4), (14, 7)]);
    let words = [0x3c00_u16, 0xc100, 0x0001, 0x7c00, 0x00ff, 0xff33, 0x7bff, kit::half(0.25)];
    file.vertex_buffers.push(words.map(u16::to_le_bytes).concat());
    let bytes = file.to_bytes();
    let file = MapGeo::parse(&bytes, &limits()).unwrap();
    let get = |meaning, vertex| file.attribute(&file.mesh(0)?, meaning)?.get(vertex);
    assert_eq!(get(Meaning::Normal, 0), Some([1., -2.5, 1. / 16_777_216., f32::INFINITY]));
    assert_eq!(get(Meaning::PrimaryColor, 0), Some([0.2, 0., 1., 1.]));
    assert_eq!(get(Meaning::Texcoord(7), 0), Some([65504., 0.25, 0., 0.]));
    assert_eq!((get(Meaning::Normal, 1), get(Meaning::Tangent, 0)), (None, None));
}

#[test]
fn each_defect_is_named_at_its_place() {
    type Change = fn(&mut kit::MapGeo);
    // The change, the message, and the first byte at the place given.
    let cases: [(Change, &str, Option<u8>); 12] = [
        (|file| file.meshes[1].first_declaration = 77, "vertex declaration 77", Some(77)),
        (|file| file.meshes[1].vertex_buffers[0] = 77, "vertex buffer 77", Some(77)),
        (|file| file.meshes[1].index_buffer = 77, "index buffer 77", Some(77)),
        (|file| file.declarations[0].push((7, 9)), "format 9", Some(9)),
        (|file| file.declarations[0][0].0 = 2, "no position", None),
        (|file| file.meshes[1].vertex_count = 4, "take 48 bytes, but vertex buffer 1 has 36", None),
        (|file| file.meshes[1].index_count = 6, "take 12 bytes, but index buffer 1 has 6", Some(2)),
        (|file| file.index_buffers[1][2] = 3, "mesh 1, index 2 is 3", Some(3)),
        (|file| file.meshes[1].submeshes[0].first_index = u32::MAX, "submesh 0 takes 3", None),
        (|file| file.meshes[1].submeshes.resize(65, Default::default()), "65 submeshes", None),
        (|file| file.scene_graphs[0].buckets[0].overhanging = 1, "bucket 0 takes 6", None),
        (|file| file.scene_graphs[0].indices[1] = 2, "graph 0, index 1 is 3", Some(2)),
    ];
    for ((change, message, byte), version) in cases.into_iter().flat_map(|case| [(case, 9), (case, 18)]) {
        let mut file = sample(version);
        change(&mut file);
        let bytes = file.to_bytes();
        let error = MapGeo::parse(&bytes, &limits()).unwrap().verify().unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert!(byte.is_none_or(|byte| bytes[error.offset().unwrap() as usize] == byte), "{error}");
    }
}

#[test]
fn a_shared_buffer_is_checked_for_each_mesh() {
    let cases =
        (proptest::collection::vec((0..140_000_usize, 1..u16::MAX), 1..6), 0..140_000_u32, 1..70_000_u32);
    let mut file = kit::MapGeo::new(18);
    file.add_triangles("M", &CORNERS, &[0; 140_000]);
    let clean = file.to_bytes();
    let parsed = MapGeo::parse(&clean, &limits()).unwrap();
    let start = parsed.index_buffers()[0].offset as usize;
    let mut runner =
        proptest::test_runner::TestRunner::new(ProptestConfig { cases: 40, ..runner().config().clone() });
    let outcome = runner.run(&cases, |(spikes, index_count, vertex_count)| {
        let (mut bytes, mut mesh) = (clean.clone(), parsed.mesh(0).unwrap());
        spikes
            .iter()
            .for_each(|(at, index)| bytes[start + 2 * at..][..2].copy_from_slice(&index.to_le_bytes()));
        (mesh.index_count, mesh.vertex_count) = (index_count, vertex_count);
        let file = MapGeo::parse(&bytes, &limits()).unwrap();
        let found = file.defects(&mesh).into_iter().find_map(|defect| match defect.kind {
            DefectKind::IndexOutOfRange { position, .. } => Some(position),
            _ => None,
        });
        prop_assert_eq!(
            found,
            file.indices(&mesh).unwrap().iter().position(|index| u32::from(index) >= vertex_count)
        );
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn whatever_verifies_can_be_drawn() {
    let mut file = sample(18);
    file.vertex_buffers[0].push(0);
    with_damage(&file.to_bytes(), |bytes| {
        let Some(file) = MapGeo::parse(bytes, &limits()).ok().filter(|file| file.verify().is_ok()) else {
            return;
        };
        for mesh in file.meshes() {
            let position = |index: u16| file.attribute(&mesh, Meaning::Position)?.get::<3>(index.into());
            assert!(file.indices(&mesh).unwrap().iter().all(|index| position(index).is_some()));
        }
    });
    let bytes = file.to_bytes();
    let file = MapGeo::parse(&bytes, &limits()).unwrap();
    assert!(file.defects(&file.mesh(0).unwrap())[0].is_harmless() && file.verify().is_ok());
}

#[test]
fn the_length_of_a_table_is_limited() {
    let mut one = limits();
    one.max_entries = 1;
    let error = MapGeo::parse(&sample(8).to_bytes(), &one).unwrap_err();
    assert_eq!(error.to_string(), "the input exceeds the limit of 1 entries in one table (max_entries)");
}

#[test]
fn the_newest_versions_add_bytes_only_at_the_end_of_a_mesh() {
    let mut file = kit::MapGeo::new(18);
    file.add_triangles("M", &CORNERS, &[0, 1, 2]);
    let shipped = file.to_bytes();
    // The file ends with two counts: no scene graphs and no reflectors.
    let (meshes, tail) = shipped.split_at(shipped.len() - 8);
    for (version, added) in [(19, &b"\x01"[..]), (20, b"\x01\x03\0\0\0abc")] {
        let mut bytes = [meshes, added, tail, b"spare"].concat();
        bytes[4] = version;
        let file = MapGeo::parse(&bytes, &limits()).unwrap();
        assert_eq!((file.verify().is_ok(), file.trailing_bytes()), (true, 5));
    }
}
