//! From a document's meshes to decoded ones that share whatever their accessors share.

use std::sync::Arc;

use gltf_json::mesh::Mode;
use gltf_json::validation::Checked::Valid;
use mapwright_diagnostic::quote;

use super::accessor::Layout;
use super::container::cause;
use super::document::{self, Attributes};
#[cfg(feature = "draco")]
use super::draco::Decoded;
use super::log::{Item, Kind};
use super::material::UvRule;
use super::{Detail, Memo, Reader, Step, skipped};
use crate::mesh::{Shared, Topology};
use crate::{Bounds, Error, MaterialId, Mesh, Primitive};

/// Where the values of a vertex attribute come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Accessor(u32),
    #[cfg(feature = "draco")]
    Draco {
        view: u32,
        id: u32,
    },
}

/// Where the triangles of a primitive come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Joins {
    Indices {
        accessor: u32,
        mode: u32,
    },
    InOrder {
        vertices: usize,
        mode: u32,
    },
    #[cfg(feature = "draco")]
    Draco {
        view: u32,
    },
}

/// A texture transform in a form that can be hashed.
type UvTransformBits = Option<[u32; 6]>;

struct Meshes<'a> {
    reader: &'a Reader<'a>,
    uv_rules: &'a [UvRule],
    vectors: Memo<Origin, Shared<[f32; 3]>>,
    uvs: Memo<(Origin, UvTransformBits), Shared<[f32; 2]>>,
    colors: Memo<Origin, Shared<[f32; 4]>>,
    finite: Memo<Origin, ()>,
    topologies: Memo<Joins, Arc<Topology>>,
    bounds: Memo<(Origin, Joins), Option<Bounds>>,
    #[cfg(feature = "draco")]
    streams: Memo<u32, std::rc::Rc<Decoded>>,
}

/// A vertex attribute of one primitive.
struct Attribute {
    origin: Origin,
    layout: Layout,
}

impl Reader<'_> {
    /// Every mesh of the file, in its order.
    pub(super) fn meshes(&self, uv_rules: &[UvRule]) -> Result<Vec<Mesh>, Error> {
        let meshes = Meshes {
            reader: self,
            uv_rules,
            vectors: Memo::default(),
            uvs: Memo::default(),
            colors: Memo::default(),
            finite: Memo::default(),
            topologies: Memo::default(),
            bounds: Memo::default(),
            #[cfg(feature = "draco")]
            streams: Memo::default(),
        };
        self.budget.hold::<Mesh>(self.document.meshes.len())?;
        (0..).zip(&self.document.meshes).map(|(index, mesh)| meshes.mesh(index, mesh)).collect()
    }
}

impl Meshes<'_> {
    fn mesh(&self, index: u32, declared: &document::Mesh) -> Result<Mesh, Error> {
        let item = Kind::Mesh.at(index).named(declared.name.as_deref());
        self.reader.budget.hold::<Primitive>(declared.primitives.len())?;
        let mut mesh = Mesh {
            index: index as usize,
            name: declared.name.as_deref().unwrap_or_default().to_owned(),
            primitives: Vec::with_capacity(declared.primitives.len()),
            is_complete: true,
            triangle_count: 0,
            bounds: None,
        };
        for primitive in &declared.primitives {
            match skipped(self.primitive(item, primitive))? {
                None => mesh.is_complete = false,
                Some(None) => {}
                Some(Some((primitive, bounds))) => {
                    mesh.triangle_count = mesh.triangle_count.saturating_add(primitive.triangles().len());
                    mesh.bounds = mesh.bounds.into_iter().chain(bounds).reduce(Bounds::union);
                    mesh.primitives.push(primitive);
                }
            }
        }
        Ok(mesh)
    }

    /// `None` for a primitive without positions, which glTF says to pass over.
    fn primitive(
        &self,
        item: Item,
        declared: &document::Primitive,
    ) -> Step<Option<(Primitive, Option<Bounds>)>> {
        let Reader { log, budget, document, detail, .. } = self.reader;
        let attributes =
            document::attributes(&mut serde_json::Deserializer::from_str(declared.attributes.as_str()))
                .map_err(|error| {
                    log.invalid(item, format_args!("has unreadable attributes: {}", cause(&error)))
                })?;
        let material = declared
            .material
            .map(|index| log.follow(item, "material", &document.materials, index).and(Ok(index)));
        let material = skipped(material.transpose())?.flatten().map(MaterialId);
        let attribute = |name: &str| self.attribute(item, declared, &attributes, name);
        let Some(position) = attribute("POSITION")? else { return Ok(None) };
        self.check_counts(item, &attributes, position.layout.count)?;

        let positions = self.positions(item, &position)?;
        let (joins, topology) = self.topology(item, declared, &position, positions.len())?;
        let mut primitive = Primitive {
            positions,
            topology,
            normals: None,
            uvs: None,
            colors: None,
            material,
            has_indices: declared.indices.is_some(),
            has_normals: attributes.contains_key("NORMAL"),
        };
        let bounds = self.bounds.get((position.origin, joins), || {
            budget.triangles.spend(primitive.weight())?;
            Ok(primitive.bounds(|point| point))
        })?;
        if *detail == Detail::Surface {
            let rule = material.map(|material| self.uv_rules[material.index()]).unwrap_or_default();
            primitive.normals = attribute("NORMAL")?.map(|normal| self.vectors(item, &normal)).transpose()?;
            let uv = attribute(&format!("TEXCOORD_{}", rule.set))?;
            primitive.uvs = uv.map(|uv| self.uvs(item, &uv, rule)).transpose()?;
            primitive.colors = attribute("COLOR_0")?.map(|color| self.colors(item, &color)).transpose()?;
            if !primitive.is_aligned() {
                return Err(log.invalid(item, "has attributes of different lengths"));
            }
        }
        Ok(Some((primitive, bounds)))
    }

    fn check_counts(&self, item: Item, attributes: &Attributes, vertices: usize) -> Step<()> {
        for (name, &index) in attributes {
            let count = self.reader.accessor(item, index)?.count;
            if count != vertices {
                let fault = format!("has {vertices} positions, but {count} values of {}", quote(name));
                return Err(self.reader.log.invalid(item, fault));
            }
        }
        Ok(())
    }

    fn attribute(
        &self,
        item: Item,
        declared: &document::Primitive,
        attributes: &Attributes,
        name: &str,
    ) -> Step<Option<Attribute>> {
        let Some(&index) = attributes.get(name) else { return Ok(None) };
        let layout = self.reader.accessor(item, index)?;
        let origin = match declared.extensions.draco.as_deref() {
            None => Origin::Accessor(index),
            #[cfg(feature = "draco")]
            Some(draco) => (draco.attributes.get(name))
                .map_or(Origin::Accessor(index), |&id| Origin::Draco { view: draco.buffer_view, id }),
            // An accessor with data of its own is the uncompressed fallback.
            #[cfg(not(feature = "draco"))]
            Some(_) if self.reader.document.accessors[index as usize].buffer_view.is_some() => {
                Origin::Accessor(index)
            }
            #[cfg(not(feature = "draco"))]
            Some(_) => {
                return Err(self.reader.log.unchecked(
                    "geometry compressed with Draco was not examined, because this build lacks the `draco` feature",
                ));
            }
        };
        Ok(Some(Attribute { origin, layout }))
    }

    fn topology(
        &self,
        item: Item,
        declared: &document::Primitive,
        #[cfg_attr(not(feature = "draco"), expect(unused_variables))] position: &Attribute,
        vertices: usize,
    ) -> Step<(Joins, Arc<Topology>)> {
        let reader = self.reader;
        let Valid(mode): gltf_json::validation::Checked<Mode> = declared.mode else {
            return Err(reader.log.invalid(item, "has a primitive mode that glTF does not define"));
        };
        let indices = declared.indices.map(|index| reader.accessor(item, index)).transpose()?;
        let joins = match declared.indices {
            Some(accessor) => Joins::Indices { accessor, mode: mode.as_gl_enum() },
            None => Joins::InOrder { vertices, mode: mode.as_gl_enum() },
        };
        #[cfg(feature = "draco")]
        let joins =
            if let Origin::Draco { view, .. } = position.origin { Joins::Draco { view } } else { joins };
        let topology = self.topologies.get(joins, || match joins {
            #[cfg(feature = "draco")]
            Joins::Draco { view } => Ok(Arc::new(self.stream(item, view)?.topology())),
            _ => reader.topology(mode, indices.as_ref(), vertices).map(Arc::new),
        })?;
        if topology.reach > vertices {
            let fault = format!("has the index {}, but only {vertices} vertices", topology.reach - 1);
            return Err(reader.log.invalid(item, fault));
        }
        Ok((joins, topology))
    }

    fn positions(&self, item: Item, attribute: &Attribute) -> Step<Shared<[f32; 3]>> {
        let positions = self.vectors(item, attribute)?;
        self.finite.get(attribute.origin, || {
            // No early exit, so that the loop is vectorised.
            if positions.as_flattened().iter().fold(true, |all, number| all & number.is_finite()) {
                return Ok(());
            }
            let help = "find the vertex in the editor (Blender: Mesh > Clean Up), delete it and export again";
            Err(self.reader.log.invalid_with(
                item,
                "has a vertex whose position is not a finite number",
                help,
            ))
        })?;
        Ok(positions)
    }

    fn vectors(&self, item: Item, attribute: &Attribute) -> Step<Shared<[f32; 3]>> {
        self.vectors.get(attribute.origin, || self.values(item, attribute).map(Arc::new))
    }

    fn uvs(&self, item: Item, attribute: &Attribute, rule: UvRule) -> Step<Shared<[f32; 2]>> {
        self.uvs.get((attribute.origin, rule.transform.map(|numbers| numbers.map(f32::to_bits))), || {
            Ok(Arc::new(self.values(item, attribute)?.into_iter().map(|uv| rule.apply(uv)).collect()))
        })
    }

    fn colors(&self, item: Item, attribute: &Attribute) -> Step<Shared<[f32; 4]>> {
        self.colors.get(attribute.origin, || {
            if attribute.layout.width != 3 {
                return self.values(item, attribute).map(Arc::new);
            }
            let opaque = self.values(item, attribute)?;
            self.reader.budget.hold::<[f32; 4]>(opaque.len())?;
            Ok(Arc::new(opaque.into_iter().map(|[red, green, blue]| [red, green, blue, 1.0]).collect()))
        })
    }

    #[cfg_attr(not(feature = "draco"), expect(unused_variables))]
    fn values<const N: usize>(&self, item: Item, attribute: &Attribute) -> Step<Vec<[f32; N]>> {
        match attribute.origin {
            Origin::Accessor(_) => self.reader.floats(&attribute.layout),
            #[cfg(feature = "draco")]
            Origin::Draco { view, id } => {
                self.stream(item, view)?.values(self.reader, item, id, &attribute.layout)
            }
        }
    }

    #[cfg(feature = "draco")]
    fn stream(&self, item: Item, view: u32) -> Step<std::rc::Rc<Decoded>> {
        self.streams.get(view, || Decoded::new(self.reader, item, view).map(std::rc::Rc::new))
    }
}
