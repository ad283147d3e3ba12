//! What glTF 2.0 and its extensions ask of each value, less what the reader refuses by itself.

use self::Rule::{Accessor, Any, Codes, Each, Extensions, Index, Number, Object, Text, Whole, Words};
use super::members::{self, Facts, Use};

pub(super) enum Rule {
    Any,
    Text,
    Number,
    Whole,
    /// One of these strings.
    Words(&'static [&'static str]),
    /// One of these integers.
    Codes(&'static [u64]),
    /// A rotation of unit length.
    Quaternion,
    /// A JSON pointer into the document.
    Pointer,
    Index(List),
    /// The index of an accessor that suits that use.
    Accessor(Use),
    /// A list that is not empty.
    Each(&'static Rule),
    /// Any other key is free, but for `extensions`.
    Object(&'static [Field]),
    /// An object whose keys are in `extensionsUsed`.
    Extensions(&'static [Field]),
    /// A value that may not be there, for that reason.
    Never(&'static str),
}

/// What an index counts in.
#[derive(Clone, Copy)]
pub(super) struct List {
    /// Its key at the top of the document, or in the object that holds it.
    pub(super) key: &'static str,
    pub(super) noun: &'static str,
}

pub(super) struct Field {
    /// A `*` at either end stands for any text. The first field that fits a key counts.
    pub(super) key: &'static str,
    pub(super) rule: Rule,
    pub(super) need: Need,
}

pub(super) enum Need {
    Optional,
    Required,
    /// Required if the object's `type` is this key.
    ByType,
    /// Only together with that key.
    With(&'static str),
    /// Never together with that key.
    Without(&'static str),
}

impl Field {
    pub(super) fn fits(&self, key: &str) -> bool {
        match (self.key.strip_prefix('*'), self.key.strip_suffix('*')) {
            (Some(end), _) => key.ends_with(end),
            (_, Some(start)) => key.starts_with(start),
            _ => key == self.key,
        }
    }
}

const fn may(key: &'static str, rule: Rule) -> Field {
    Field { key, rule, need: Need::Optional }
}

const fn must(key: &'static str, rule: Rule) -> Field {
    Field { key, rule, need: Need::Required }
}

const fn by_type(key: &'static str, rule: Rule) -> Field {
    Field { key, rule, need: Need::ByType }
}

const fn with(key: &'static str, rule: Rule, other: &'static str) -> Field {
    Field { key, rule, need: Need::With(other) }
}

const fn without(key: &'static str, rule: Rule, other: &'static str) -> Field {
    Field { key, rule, need: Need::Without(other) }
}

const fn index(key: &'static str, noun: &'static str) -> Rule {
    Index(List { key, noun })
}

pub(super) const ACCESSORS: List = List { key: "accessors", noun: "accessor" };
/// The samplers of the animation that is being walked.
pub(super) const OWN_SAMPLERS: List = List { key: "animation samplers", noun: "sampler" };
pub(super) const VARIANTS: List = List { key: "variants", noun: "variant" };
const TO_IMAGE: Rule = index("images", "image");
const TO_MATERIAL: Rule = index("materials", "material");
const TO_NODE: Rule = index("nodes", "node");
const TO_VIEW: Rule = index("bufferViews", "buffer view");
const TO_BUFFER: Rule = index("buffers", "buffer");

/// A list at the top of the document.
pub(super) struct Section {
    pub(super) key: &'static str,
    pub(super) fields: &'static [Field],
    /// What else is wrong with the member at an index.
    pub(super) check: fn(&Facts, usize) -> Option<String>,
}

const fn section(key: &'static str, fields: &'static [Field]) -> Section {
    Section { key, fields, check: |_, _| None }
}

pub(super) const SECTIONS: [Section; 13] = [
    section("scenes", &[]),
    Section { check: members::node, ..section("nodes", NODE) },
    Section { check: members::mesh, ..section("meshes", MESH) },
    Section { check: members::accessor, ..section("accessors", ACCESSOR) },
    Section { check: members::view, ..section("bufferViews", VIEW) },
    Section { check: members::buffer, ..section("buffers", &[]) },
    section("materials", MATERIAL),
    section("textures", TEXTURE),
    section("samplers", SAMPLER),
    section("images", IMAGE),
    section("cameras", CAMERA),
    section("skins", SKIN),
    section("animations", ANIMATION),
];

/// The value of `extensions` at the top of the document.
pub(super) const ROOT_EXTENSIONS: Rule = Extensions(&[
    may("KHR_lights_punctual", Object(&[must("lights", Each(&Object(&[by_type("spot", Object(&[]))])))])),
    may("KHR_materials_variants", Object(&[must("variants", Each(&Object(&[must("name", Text)])))])),
]);

const NODE: &[Field] = &[
    may("mesh", Whole),
    may("camera", index("cameras", "camera")),
    with("skin", index("skins", "skin"), "mesh"),
    with("weights", Each(&Number), "mesh"),
    may("matrix", Any),
    without("translation", Any, "matrix"),
    without("rotation", Rule::Quaternion, "matrix"),
    without("scale", Any, "matrix"),
    may(
        "extensions",
        Extensions(&[
            may(
                "EXT_mesh_gpu_instancing",
                Object(&[may("attributes", Object(&[may("*", Index(ACCESSORS))]))]),
            ),
            may("MSFT_lod", Object(&[may("ids", Each(&TO_NODE))])),
        ]),
    ),
];

const MESH: &[Field] = &[may("primitives", Each(&Object(PRIMITIVE))), may("weights", Each(&Number))];

const PRIMITIVE: &[Field] = &[
    may("attributes", Object(ATTRIBUTES)),
    may("indices", Accessor(members::indices)),
    may("material", TO_MATERIAL),
    may("targets", Each(&Object(&[may("POSITION", Accessor(members::bounded)), may("*", Index(ACCESSORS))]))),
    may(
        "extensions",
        Extensions(&[
            may("KHR_draco_mesh_compression", Object(&[may("bufferView", TO_VIEW)])),
            may("KHR_materials_variants", Object(&[must("mappings", Each(&Object(MAPPING)))])),
        ]),
    ),
];

const MAPPING: &[Field] = &[must("material", TO_MATERIAL), must("variants", Each(&Index(VARIANTS)))];

const ATTRIBUTES: &[Field] = &[
    may("POSITION", Accessor(members::positions)),
    may("NORMAL", Accessor(members::direction::<3>)),
    may("TANGENT", Accessor(members::direction::<4>)),
    may("TEXCOORD_*", Accessor(members::uvs)),
    may("COLOR_*", Accessor(members::colors)),
    with("JOINTS_*", Accessor(members::joints), "WEIGHTS_*"),
    with("WEIGHTS_*", Accessor(members::weights), "JOINTS_*"),
    may("_*", Index(ACCESSORS)),
    may("KHR_*", Index(ACCESSORS)),
    may("*", Rule::Never("is not one of glTF's attributes, and does not start with \"_\"")),
];

const ACCESSOR: &[Field] = &[
    may("bufferView", Whole),
    with("byteOffset", Any, "bufferView"),
    may("min", Each(&Number)),
    may("max", Each(&Number)),
];

const VIEW: &[Field] = &[may("buffer", TO_BUFFER), may("target", Codes(&[34962, 34963]))];

const TEXTURE_USE: Rule = Object(&[must("index", index("textures", "texture")), may("texCoord", Whole)]);
const HAS_TEXTURES: Rule = Object(&[may("*Texture", TEXTURE_USE)]);

const MATERIAL: &[Field] = &[
    may("pbrMetallicRoughness", HAS_TEXTURES),
    may("*Texture", TEXTURE_USE),
    may("alphaMode", Words(&["OPAQUE", "MASK", "BLEND"])),
    may(
        "extensions",
        Extensions(&[
            may("KHR_materials_*", HAS_TEXTURES),
            may("MSFT_lod", Object(&[may("ids", Each(&TO_MATERIAL))])),
        ]),
    ),
];

const TEXTURE: &[Field] = &[
    may("source", TO_IMAGE),
    may("sampler", index("samplers", "sampler")),
    may("extensions", Extensions(&[may("*", Object(&[may("source", TO_IMAGE)]))])),
];

const WRAPPING: Rule = Codes(&[10497, 33071, 33648]);

const SAMPLER: &[Field] = &[
    may("magFilter", Codes(&[9728, 9729])),
    may("minFilter", Codes(&[9728, 9729, 9984, 9985, 9986, 9987])),
    may("wrapS", WRAPPING),
    may("wrapT", WRAPPING),
];

const IMAGE_TYPES: &[&str] =
    &["image/png", "image/jpeg", "image/webp", "image/avif", "image/ktx2", "image/vnd-ms.dds"];

const IMAGE: &[Field] = &[
    without("uri", Any, "bufferView"),
    with("bufferView", TO_VIEW, "mimeType"),
    may("mimeType", Words(IMAGE_TYPES)),
];

const CAMERA: &[Field] = &[
    must("type", Words(&["perspective", "orthographic"])),
    by_type(
        "perspective",
        Object(&[
            must("yfov", Number),
            must("znear", Number),
            may("zfar", Number),
            may("aspectRatio", Number),
        ]),
    ),
    by_type(
        "orthographic",
        Object(&[must("xmag", Number), must("ymag", Number), must("znear", Number), must("zfar", Number)]),
    ),
];

const SKIN: &[Field] = &[
    must("joints", Each(&TO_NODE)),
    may("skeleton", TO_NODE),
    may("inverseBindMatrices", Accessor(members::matrices)),
];

const ANIMATION: &[Field] = &[
    must("channels", Each(&Object(&[must("sampler", Index(OWN_SAMPLERS)), must("target", Object(TARGET))]))),
    must(
        "samplers",
        Each(&Object(&[
            must("input", Accessor(members::times)),
            must("output", Index(ACCESSORS)),
            may("interpolation", Words(&["LINEAR", "STEP", "CUBICSPLINE"])),
        ])),
    ),
];

const TARGET: &[Field] = &[
    may("node", TO_NODE),
    must("path", Words(&["translation", "rotation", "scale", "weights", "pointer"])),
    may("extensions", Extensions(&[may("KHR_animation_pointer", Object(&[must("pointer", Rule::Pointer)]))])),
];
