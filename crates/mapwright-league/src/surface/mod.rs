//! What an export or a preview puts on a submesh.

mod textures;

use mapwright_container::mapgeo::{Attribute, MapGeo, Meaning, Mesh, Submesh};

pub use self::textures::Textures;
use crate::{AssetPath, Map, Material, Wrap};

/// The colour of a surface that has neither a texture nor a tint.
const GREY: [f32; 3] = [0.7; 3];
/// Each submesh gets a copy of its path, so a longer one is given as its hash.
const LONGEST_PATH: usize = 512;

/// The look of a submesh: that of its material, but for what its mesh overrides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surface<'a> {
    /// The paint that is baked for the mesh, or else the material's base texture.
    pub texture: Option<AssetPath>,
    /// Where that lies on each vertex, if the mesh says.
    pub uvs: Option<Uvs<'a>>,
    /// What lies past the texture's edges, across and down.
    pub wrap: [Wrap; 2],
    /// The material's [tint](Material::tint).
    pub tint: Option<[f32; 3]>,
    /// What the texture's alpha does.
    pub alpha: Alpha,
    /// Whether the mesh or the material has its back drawn.
    pub two_sided: bool,
}

/// What the alpha of a surface's texture does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// The surface is cut away where alpha is below this.
    Cutoff(f32),
    /// What lies behind shows through.
    Blend,
}

/// The texture coordinates of a mesh, with (0, 0) at the texture's top left.
#[derive(Clone, Copy, Debug)]
pub struct Uvs<'a> {
    attribute: Attribute<'a>,
    /// The scale and the offset that place baked paint. [`get`](Self::get) applies them.
    pub placement: Option<[[f32; 2]; 2]>,
}

impl Uvs<'_> {
    /// Those of one vertex.
    pub fn get(self, vertex: u16) -> Option<[f32; 2]> {
        let stored: [f32; 2] = self.attribute.get(vertex.into())?;
        let placed =
            |[scale, offset]: [[f32; 2]; 2]| [0, 1].map(|axis| stored[axis] * scale[axis] + offset[axis]);
        Some(self.placement.map_or(stored, placed))
    }
}

impl<'a> Surface<'a> {
    /// Its colour where its texture cannot be had: the tint, or else grey.
    pub fn plain_color(&self) -> [f32; 3] {
        self.tint.unwrap_or(GREY)
    }

    fn new(
        material: Option<&Material>,
        mesh: &Mesh<'a>,
        baked: Option<AssetPath>,
        uvs: Option<Uvs<'a>>,
    ) -> Self {
        Self {
            texture: baked.or_else(|| match &material?.base_color_texture {
                Some(AssetPath::Text(path)) if path.len() > LONGEST_PATH => {
                    material?.base_hash.map(AssetPath::Hash)
                }
                path => path.clone(),
            }),
            uvs,
            wrap: material.map(|material| material.wrap).unwrap_or_default(),
            tint: material.and_then(|material| material.tint),
            alpha: match material.map(|material| (material.alpha_cutoff, material.see_through)) {
                Some((Some(cutoff), _)) if cutoff > 0.0 => Alpha::Cutoff(cutoff),
                Some((_, true)) => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            two_sided: mesh.two_sided || material.is_some_and(|material| material.two_sided),
        }
    }
}

impl Map {
    /// Each submesh of a mesh, with its look. One whose material is missing is plain grey.
    pub fn surfaces<'a>(
        &self,
        geometry: &MapGeo<'a>,
        mesh: &Mesh<'a>,
    ) -> impl Iterator<Item = (Submesh<'a>, Surface<'a>)> {
        let own = mesh.texture_overrides().find(|one| one.sampler == 0).map(|one| one.texture);
        let path = own.or(mesh.baked_paint.map(|paint| paint.texture)).filter(|path| !path.is_empty());
        let (baked, uvs) = match path.zip(geometry.attribute(mesh, Meaning::Texcoord(7))) {
            Some((path, attribute)) => {
                let text = AssetPath::Text(path.to_str().into_owned());
                let is_long = path.as_bytes().len() > LONGEST_PATH;
                let placement = mesh.baked_paint.map(|paint| [paint.scale, paint.offset]);
                (
                    Some(if is_long { AssetPath::Hash(text.path_hash()) } else { text }),
                    Some(Uvs { attribute, placement }),
                )
            }
            None => {
                let first = geometry.attribute(mesh, Meaning::Texcoord(0));
                (None, first.map(|attribute| Uvs { attribute, placement: None }))
            }
        };
        mesh.submeshes().map(move |submesh| {
            let material = self.materials.get(&submesh.material.name_hash());
            (submesh, Surface::new(material, mesh, baked.clone(), uvs))
        })
    }
}
