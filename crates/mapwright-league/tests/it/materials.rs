use mapwright_league::{AssetPath, Material, PathHash, Wrap};
use mapwright_testkit::league::Name;
use mapwright_testkit::league::bin::{Struct, Value};

use crate::fixture::Arena;

fn read(material: Struct) -> Material {
    let map = Arena::changed(|arena| arena.add_object("M", material)).read().map.unwrap();
    map.material("m").unwrap().clone()
}

fn with_samplers(samplers: &[&[(&str, Value)]]) -> Material {
    let sampler = |fields: &&[(&str, Value)]| {
        let empty = Struct::new("StaticMaterialShaderSamplerDef");
        fields.iter().cloned().fold(empty, |own, (name, value)| own.with(name, value))
    };
    read(Struct::new("StaticMaterialDef").with("samplerValues", Value::list(samplers.iter().map(sampler))))
}

fn with_pass(pass: impl FnOnce(Struct) -> Struct, parameter: &str, value: [f32; 4]) -> Material {
    let passes = Value::list([pass(Struct::new("StaticMaterialPassDef"))]);
    let technique = Struct::new("StaticMaterialTechniqueDef").with("passes", passes);
    let parameter = Struct::new("StaticMaterialShaderParamDef").with("name", parameter).with("value", value);
    let material = Struct::new("StaticMaterialDef").with("techniques", Value::list([technique]));
    read(material.with("paramValues", Value::list([parameter])))
}

#[test]
fn each_layout_gives_the_base_texture() {
    let (slot, path) = (|| Value::from("DiffuseTexture"), || Value::from("a/b.tex"));
    let layouts: [(&[(&str, Value)], bool); 5] = [
        (&[("samplerName", slot()), ("TextureName", path())], true),
        (&[("samplerName", slot()), ("texturePath", path())], true),
        (&[("TextureName", slot()), ("texturePath", path())], false),
        (&[("samplerName", slot()), ("TextureName", slot()), ("texturePath", path())], false),
        (&[("TextureName", slot()), ("texturePath", Value::File(PathHash::of("a/b.tex").0))], false),
    ];
    for (fields, is_old) in layouts {
        let material = with_samplers(&[fields]);
        assert_eq!(material.base_color_texture.unwrap().path_hash(), PathHash::of("A/B.tex"));
        let [sampler] = &material.samplers[..] else { panic!("one sampler was written") };
        assert_eq!((sampler.slot.as_str(), sampler.is_old_layout), (Some("DiffuseTexture"), is_old));
        assert!(sampler.is_base && sampler.slot_offset < sampler.offset);
    }
}

#[test]
fn the_base_is_the_likeliest_slot_that_has_a_texture() {
    let base = |slots: &[&str]| {
        let sampler = |&slot: &&str| [("TextureName", slot.into()), ("texturePath", slot.into())];
        let samplers: Vec<_> = slots.iter().map(sampler).collect();
        let bare = [("TextureName", Value::from("DiffuseTexture"))];
        let all: Vec<&[_]> = samplers.iter().map(|fields| &fields[..]).chain([&bare[..]]).collect();
        with_samplers(&all).base_color_texture
    };
    for slot in ["diffusetexture", "Diffuse_Texture", "ColorTexture", "_MainTex", "Glass_Diffuse_Texture"] {
        assert_eq!(base(&["Noise_Texture", slot]), Some(AssetPath::Text(slot.into())));
    }
    assert_eq!(base(&["ColorTexture", "Diffuse_Texture"]), Some(AssetPath::Text("Diffuse_Texture".into())));
    assert_eq!(base(&["Mask_Tex", "Decal_Texture"]), None);
}

#[test]
fn wrapping_is_that_of_the_base() {
    let sampler = |slot: &str, u: u32, v: u32| {
        let names = [("TextureName", slot.into()), ("texturePath", "a.tex".into())];
        [names, [("addressU", u.into()), ("addressV", v.into())]].concat()
    };
    let material = with_samplers(&[&sampler("Mask_Tex", 3, 0), &sampler("DiffuseTexture", 1, 2)]);
    assert_eq!(material.wrap, [Wrap::Clamp, Wrap::Mirror]);
    assert_eq!(material.samplers[0].wrap, [Wrap::Border, Wrap::Repeat]);
}

#[test]
fn only_default_env_shaders_double_the_tint() {
    let tint = |shader: &str, value| {
        let link = Value::Link(format!("Shaders/StaticMesh/{shader}").name_hash());
        with_pass(|pass| pass.with("shader", link), "TintColor", value).tint.unwrap()
    };
    for shader in ["Flat", "Flat_AlphaTest", "Flat_AlphaTest_DoubleSided", "Flat_BakedTerrain", "Glow"] {
        assert_eq!(tint(&format!("DefaultEnv_{shader}"), [0.5, 0.25, 0.75, 0.0]), [1.0, 0.5, 1.5]);
    }
    assert_eq!(tint("VertexDeform", [0.5, -1.0, f32::NAN, 0.0]), [0.5, 0.0, 1.0]);
}

#[test]
fn blending_alone_does_not_let_the_ground_show_through() {
    let blended = |pass: Struct| pass.with("blendEnable", true).with("cullEnable", false);
    let leaf = with_pass(blended, "AlphaTestValue", [0.3, 0.0, 0.0, 0.0]);
    assert_eq!((leaf.two_sided, leaf.blend, leaf.see_through), (true, true, false));
    assert_eq!((leaf.alpha_cutoff, leaf.tint), (Some(0.3), None));
    assert!(
        with_pass(|pass| blended(pass).with("dstColorBlendFactor", 7_u32), "Other", [0.0; 4]).see_through
    );
}
