use mapwright_diagnostic::Finding;
use mapwright_gltf::codes;
use serde_json::{Value, json};

use crate::fixture::{document, open, package};

fn warning(changes: &[(&str, Value)]) -> Finding {
    let mut findings = open(&package(changes)).unwrap().report.findings;
    assert!(
        matches!(&findings[..], [only] if only.is(&codes::GLTF_NONCONFORMING)),
        "{changes:?}: {findings:?}"
    );
    findings.remove(0)
}

fn messages(finding: &Finding) -> Vec<&str> {
    [&*finding.message].into_iter().chain(finding.related.iter().map(|other| &*other.label)).collect()
}

#[test]
fn each_broken_rule_is_named() {
    let part = |key: &str| format!("/meshes/0/primitives/0/{key}");
    let channel = |sampler: u32, target: Value| json!([{"channels": [{"sampler": sampler, "target": target}], "samplers": [{"input": 0, "output": 9}]}]);
    let pointing =
        json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/1/scale"}}});
    let variants = json!({"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}]}});
    let sheen = json!([{"extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 2}}}}]);
    let unbounded = json!([{"bufferView": 0, "count": 4, "componentType": 5126, "type": "VEC3"}, document(&[])["accessors"][1]]);
    for (pointer, value, words) in [
        ("/nodes/0/skin", json!(7), r#"nodes[0] ("floor").skin refers to skin 7, but the file has 0 skins"#),
        ("/nodes/0/skin", json!(0), "its mesh has no joints"),
        ("/nodes/0/camera", json!(-1), "camera is not an index"),
        ("/nodes/0/rotation", json!([0, 0, 0, 0]), "not of length 1"),
        ("/nodes/0/matrix", json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]), "shear"),
        ("/skins", json!([{"joints": [0, 1]}]), "skins[0].joints[1] refers to node 1"),
        ("/skins", json!([{"skeleton": 0}]), r#"lacks "joints""#),
        ("/skins", json!([{"joints": [0], "inverseBindMatrices": 0}]), "wrong type"),
        ("/cameras", json!([{"type": "perspective", "perspective": {"yfov": 1}}]), r#"lacks "znear""#),
        ("/cameras", json!([{"type": "orthographic"}]), "but lacks that key"),
        ("/skins", json!([{"joints": []}]), "joints is empty"),
        ("/images", json!([{"bufferView": 0, "mimeType": "png"}]), "mimeType is not one of"),
        ("/cameras", json!({}), "cameras is not a list"),
        ("/animations", channel(1, json!({"node": 0, "path": "scale"})), "the animation has 1 sampler"),
        ("/animations", channel(0, json!({"node": 3, "path": "scale"})), "target.node refers to node 3"),
        ("/animations", channel(0, json!({"node": 0, "path": "size"})), "path is not one of"),
        ("/animations", channel(0, pointing), "not a pointer to anything"),
        ("/animations", channel(0, json!({"path": "scale"})), "output refers to accessor 9"),
        ("/textures", json!([{"source": 0}]), "source refers to image 0"),
        ("/textures", json!([{"sampler": 0}]), "refers to sampler 0"),
        ("/textures", json!([{"extensions": {"EXT_texture_webp": {"source": 4}}}]), "refers to image 4"),
        ("/materials", sheen, "sheenColorTexture.index refers to texture 2"),
        ("/materials", json!([{"alphaMode": "CLIP"}]), "one of OPAQUE, MASK, BLEND"),
        ("/samplers", json!([{"wrapS": 1}]), "wrapS is not a value"),
        ("/images", json!([{"bufferView": 0}]), r#"without "mimeType""#),
        ("/extensionsRequired", json!(["KHR_lights_punctual"]), "not in \"extensionsUsed\""),
        ("/accessors", unbounded, r#"POSITION refers to accessor 0, which lacks "min" or "max""#),
        ("/accessors/0/max", json!([1, 0]), "length is not 3"),
        ("/accessors/0/max", json!([0.5, 0, 1]), "vertices outside"),
        ("/accessors/0/normalized", json!(true), "is normalized"),
        ("/bufferViews/1/byteStride", json!(1), "indices refers to accessor 1"),
        (&part("targets"), json!([{"POSITION": 5}]), "targets[0].POSITION refers to accessor 5"),
        (&part("attributes/heat"), json!(0), "not one of glTF's attributes"),
        (&part("attributes/TANGENT"), json!(0), "wrong type"),
        (&part("extensions"), variants, "refers to variant 0"),
    ] {
        let finding = warning(&[(pointer, value)]);
        assert!(messages(&finding).iter().any(|message| message.contains(words)), "{words}: {finding:?}");
    }
}

#[test]
fn a_byte_order_mark_is_named() {
    let files = package(&[]).with("a.gltf", format!("\u{feff}{}", document(&[])));
    assert!(open(&files).unwrap().report.findings[0].message.contains("byte order mark"));
}

#[test]
fn the_finding_holds_every_place() {
    let finding = warning(&[("/skins", json!([{"joints": Vec::from_iter(0..500)}]))]);
    assert_eq!(finding.get("count"), Some(&499u32.into()));
    assert_eq!(messages(&finding)[498], "skins[0].joints[499] refers to node 499, but the file has 1 node");
    assert!(finding.related[497].place.span().unwrap().excerpt.contains("499]"));
}

#[test]
fn an_error_is_not_repeated_as_a_warning() {
    let report = open(&package(&[("/meshes/0/primitives/0/material", json!(3))])).unwrap().report;
    assert_eq!((report.errors().count(), report.warnings().count()), (1, 0));
}
