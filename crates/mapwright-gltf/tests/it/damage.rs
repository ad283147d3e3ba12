use mapwright_gltf::{Error, codes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::fixture::{open, package};

#[test]
fn every_code_has_a_fixture() {
    let fixtures = [
        ("gltf-invalid", ("/scenes", json!([]))),
        ("file-missing", ("/buffers/0/uri", json!("b.bin"))),
        ("gltf-image-missing", ("/images", json!([{"uri": "a.png"}, {"uri": "b.png"}]))),
        ("gltf-file-case", ("/buffers/0/uri", json!("A.BIN"))),
        ("gltf-nonconforming", ("/nodes/0/camera", json!(0))),
    ];
    for code in codes::ALL {
        let (_, change) = fixtures.iter().find(|(name, _)| *name == code.name).unwrap().clone();
        let findings = open(&package(&[change])).unwrap().report.findings;
        assert!(matches!(&findings[..], [only] if only.is(code) && !only.help.is_empty()), "{findings:?}");
    }
}

#[test]
fn damage_is_named() {
    for (pointer, value, words) in [
        ("/nodes/0/children", json!([0]), "cycle"),
        ("/nodes/0/mesh", json!(7), "refers to mesh 7"),
        ("/nodes/0/mesh", json!(1u64 << 32), "cannot be read"),
        ("/accessors/0/count", json!(3), "has the index 3"),
        ("/accessors/0/count", json!(u32::MAX), "runs past"),
        ("/buffers/0/byteLength", json!(99), "should hold 99"),
        ("/buffers/0/uri", json!("%2e%2e/a.bin"), "out of the package"),
        ("/buffers/0/uri", json!("..\\a.bin"), "out of the package"),
        ("/buffers/0/uri", json!("file:a.bin"), "out of the package"),
        ("/buffers/0/uri", json!("%ff"), "not UTF-8"),
    ] {
        let report = open(&package(&[(pointer, value)])).unwrap().report;
        assert!(report.errors().any(|error| error.message.contains(words)), "{words}: {report:?}");
    }
}

#[test]
fn a_huge_count_without_data_names_the_limit() {
    let outcome =
        open(&package(&[("/accessors/0/bufferView", json!(null)), ("/accessors/0/count", json!(u32::MAX))]));
    assert!(matches!(outcome, Err(Error::Limit(limit)) if limit.name == Some("max_decoded_bytes")));
}

#[test]
fn long_json_and_turned_meshes_are_bounded() {
    let within = |change, lower: fn(&mut mapwright_gltf::Limits)| {
        let mut limits = mapwright_gltf::Limits::default();
        lower(&mut limits);
        mapwright_gltf::read(&package(&[change]), "a.gltf", mapwright_gltf::Detail::Shape, &limits).is_ok()
    };
    let data = json!(format!("data:,{}", "a".repeat(999)));
    assert!(within(("/buffers/0/uri", data.clone()), |limits| limits.max_json_bytes = 999));
    assert!(!within(("/nodes/0/name", data), |limits| limits.max_json_bytes = 999));
    assert!(within(("/nodes/0/scale", json!([2, 2, 2])), |limits| limits.max_placed_triangles = 3));
    assert!(!within(("/nodes/0/rotation", json!([0, 0.6, 0, 0.8])), |limits| limits.max_placed_triangles = 3));
}

#[test]
fn no_long_string_is_repeated_in_an_error() {
    let read = |change| {
        let mut limits = mapwright_gltf::Limits::default();
        limits.max_string_bytes = 99;
        mapwright_gltf::read(&package(&[change]), "a.gltf", mapwright_gltf::Detail::Shape, &limits)
    };
    for text in ["a".repeat(100), "\"".repeat(50), "\\".repeat(50)] {
        let outcome = read(("/nodes/0/mesh", json!(text)));
        assert!(
            matches!(outcome, Err(Error::Limit(limit)) if limit.name == Some("max_string_bytes")),
            "{text}"
        );
    }
    let data = json!(format!("data:,{}", "a".repeat(999)));
    assert!(read(("/buffers/0/uri", data.clone())).is_ok());
    let report = read(("/meshes/0/primitives/0/attributes/uri", data)).unwrap().report;
    assert!(report.findings[0].message.ends_with("an attribute is not an index"), "{report:?}");
}

#[test]
fn compressed_data_that_is_not_decoded_leaves_the_mesh_unknown() {
    let draco = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    let stream = json!({"buffer": 0, "byteLength": 48, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"});
    let view = json!({"EXT_meshopt_compression": stream});
    let draco = [("/meshes/0/primitives/0/extensions", draco), ("/accessors/0/bufferView", json!(null))];
    let meshopt = [
        ("/buffers", json!([{"uri": "a.bin", "byteLength": 54}, {"byteLength": 48}])),
        ("/bufferViews/0/buffer", json!(1)),
        ("/bufferViews/0/extensions", view),
    ];
    for (changes, has_decoder) in
        [(&draco[..], cfg!(feature = "draco")), (&meshopt, cfg!(feature = "meshopt"))]
    {
        let reading = open(&package(changes)).unwrap();
        assert_eq!(
            (reading.report.is_ok(), reading.report.unchecked.is_empty()),
            (!has_decoder, has_decoder)
        );
        assert!(!reading.scene.unwrap().is_complete());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_changed_digit_gives_a_report_and_a_usable_scene(at: prop::sample::Index, digit in b'0'..=b'9') {
        let mut text = package(&[]).remove("a.gltf").unwrap();
        let digits: Vec<_> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
        text[*at.get(&digits)] = digit;
        let reading = open(&package(&[]).with("a.gltf", text)).unwrap();
        prop_assert!(reading.scene.is_some() || !reading.report.is_ok());
        let scene = reading.scene.unwrap_or_default();
        for node in &scene.nodes {
            prop_assert_eq!(scene.triangles(node).count() as u64, scene.triangle_count(node));
        }
    }
}

#[test]
fn errors_past_the_first_twenty_share_a_finding_that_holds_them_all() {
    let nodes = vec![json!({"mesh": 7}); 100];
    let changes = [("/nodes", json!(nodes)), ("/scenes/0/nodes", json!(Vec::from_iter(0..100)))];
    let findings = open(&package(&changes)).unwrap().report.findings;
    assert_eq!((findings.len(), findings[20].related.len()), (21, 79));
    assert!(findings[20].related[78].label.starts_with("node 99 refers to mesh 7"));
}
