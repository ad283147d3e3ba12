use crate::cursor::{Cursor, floats};
use crate::error::Fault;
use crate::{NameHash, Str};

/// One placed mesh. Its vertices and indices are reached through [`MapGeo`](super::MapGeo).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mesh<'a> {
    /// Its position among the file's meshes, from 0.
    pub index: usize,
    /// Where it starts, in bytes from the start of the file.
    pub offset: u64,
    /// Its name, up to version 11.
    pub name: Option<Str<'a>>,
    /// The number of vertices in each of its streams.
    pub vertex_count: u32,
    /// The declaration of its first stream. Each further stream has the next one.
    pub first_declaration: u32,
    /// The number of indices, from the start of its index buffer.
    pub index_count: u32,
    /// The number of its index buffer.
    pub index_buffer: u32,
    /// It shows when this shares a bit with the match's active layers. 255 before version 7.
    pub layers: u8,
    /// The key of the placed item that positions it, from version 18.
    pub region: Option<NameHash>,
    /// The path hash of its visibility controller, from version 15.
    pub controller: Option<NameHash>,
    /// Whether back faces are drawn.
    pub two_sided: bool,
    /// Its box in the world. For a mesh with a region, the box before the transform.
    pub bounds: Bounds,
    /// From its own space to the world, in glTF's order: numbers 12 to 14 are the translation.
    pub transform: [f32; 16],
    /// The graphics settings at which it shows: bits 0 to 4 for very low to very high.
    pub quality: u8,
    /// On a change of layers: 0 for nothing special, 1 going out, 2 coming in. From version 14.
    pub transition: u8,
    /// 1 decal, 2 distortion, 4 only with eye candy, 8 only without it. From version 11.
    pub render_flags: u16,
    /// The position of its point light, in versions 5 and 6 if the file has them.
    pub point_light: Option<[f32; 3]>,
    /// The baked light.
    pub lightmap: Channel<'a>,
    /// The shadow mask of stationary lights, from version 9.
    pub stationary_light: Option<Channel<'a>>,
    /// Baked paint, from version 12. From 17 it names no texture, and places the texture overrides.
    pub baked_paint: Option<Channel<'a>>,
    streams: &'a [[u8; 4]],
    submeshes: Counted<'a>,
    overrides: Counted<'a>,
    light_probe: Option<&'a [u8; 108]>,
}

/// A box along the axes. Some tools store infinities.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bounds {
    /// The least x, y and z.
    pub min: [f32; 3],
    /// The greatest x, y and z.
    pub max: [f32; 3],
}

/// A texture laid over a mesh at texture coordinate 7 × `scale` + `offset`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Channel<'a> {
    /// The game path of the texture, empty for none.
    pub texture: Str<'a>,
    /// The factor for u and v.
    pub scale: [f32; 2],
    /// What is added to u and v.
    pub offset: [f32; 2],
}

/// The part of a mesh that is drawn with one material.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Submesh<'a> {
    /// Where it starts, in bytes from the start of the file.
    pub offset: u64,
    /// The path of a material in the paired bin.
    pub material: Str<'a>,
    /// The position of its first index among the mesh's.
    pub first_index: u32,
    /// The number of its indices.
    pub index_count: u32,
    /// The least index that it says it uses. This is not a base to add.
    pub lowest_vertex: u32,
    /// The greatest index that it says it uses.
    pub highest_vertex: u32,
}

/// A texture that one mesh binds to one of the file's samplers.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TextureOverride<'a> {
    /// The [index](super::Sampler::index) of the sampler.
    pub sampler: u32,
    /// The game path of the texture.
    pub texture: Str<'a>,
}

/// What the file's header says about the layout of its meshes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) version: u32,
    pub(super) point_lights: bool,
}

impl<'a> Mesh<'a> {
    /// A mesh of any version takes more than this.
    pub(super) const LEAST_SIZE: usize = 128;

    // Inlined so that opening a file, which drops the result, only steps over the fields.
    #[inline(always)]
    pub(super) fn read(cursor: &mut Cursor<'a>, layout: Layout, index: usize) -> Result<Self, Fault> {
        let Layout { version, point_lights } = layout;
        macro_rules! within {
            ($versions:pat, $read:expr) => {
                if matches!(version, $versions) { Some($read?) } else { None }
            };
        }
        let offset = cursor.offset() as u64;
        let name = within!(5..=11, cursor.str32("a mesh's name"));
        let vertex_count = cursor.u32("a mesh's vertex count")?;
        let stream_count = cursor.u32("a mesh's stream count")?;
        let first_declaration = cursor.u32("a mesh's first declaration")?;
        let streams = cursor.records(stream_count.into(), "a mesh's vertex buffers")?;
        let index_count = cursor.u32("a mesh's index count")?;
        let index_buffer = cursor.u32("a mesh's index buffer")?;
        let layers = within!(13.., cursor.u8("a mesh's layers"));
        let region = within!(18.., cursor.u32("a mesh's region"));
        let controller = within!(15.., cursor.u32("a mesh's controller"));
        let submeshes = Counted::read(cursor, 24, "a mesh's submeshes", Submesh::read)?;
        let two_sided = within!(6.., cursor.u8("whether a mesh is two-sided"));
        let bounds = Bounds::new(cursor.floats("a mesh's bounds")?);
        let transform = cursor.floats("a mesh's transform")?;
        let quality = cursor.u8("a mesh's quality")?;
        let old_layers = within!(7..=12, cursor.u8("a mesh's layers"));
        let transition = within!(14.., cursor.u8("a mesh's transition"));
        let old_flags = within!(11..=15, cursor.u8("a mesh's render flags"));
        let flags = within!(16.., cursor.u16("a mesh's render flags"));
        let point_light = if point_lights { Some(cursor.floats("a mesh's point light")?) } else { None };
        let light_probe = within!(5..=7, cursor.array("a mesh's light probe"));
        let lightmap = Channel::read(cursor, "a mesh's lightmap")?;
        let stationary_light = within!(9.., Channel::read(cursor, "a mesh's stationary light"));
        let old_paint = within!(12..=16, Channel::read(cursor, "a mesh's baked paint"));
        let overrides = within!(17.., Counted::read(cursor, 8, "a mesh's textures", TextureOverride::read));
        let paint = within!(17.., Channel::place(cursor, Str::default(), "a mesh's baked paint"));
        within!(19.., cursor.u8("a mesh's last byte"));
        within!(20.., cursor.sized("a mesh's extension"));
        Ok(Self {
            index,
            offset,
            name,
            vertex_count,
            first_declaration,
            index_count,
            index_buffer,
            layers: layers.or(old_layers).unwrap_or(u8::MAX),
            region: region.and_then(NameHash::non_zero),
            controller: controller.and_then(NameHash::non_zero),
            two_sided: two_sided.is_some_and(|byte| byte != 0),
            bounds,
            transform,
            quality,
            transition: transition.unwrap_or(0),
            render_flags: flags.or(old_flags.map(u16::from)).unwrap_or(0),
            point_light,
            lightmap,
            stationary_light,
            baked_paint: paint.or(old_paint),
            streams,
            submeshes,
            overrides: overrides.unwrap_or_default(),
            light_probe,
        })
    }

    /// The number of the vertex buffer of each of its streams.
    pub fn vertex_buffers(&self) -> impl ExactSizeIterator<Item = u32> + Clone + use<'a> {
        self.streams.iter().copied().map(u32::from_le_bytes)
    }

    /// Its parts, one for each material.
    pub fn submeshes(&self) -> impl ExactSizeIterator<Item = Submesh<'a>> + Clone + use<'a> {
        self.submeshes.iter(Submesh::read)
    }

    /// The textures that it binds to the file's samplers, from version 17.
    pub fn texture_overrides(&self) -> impl ExactSizeIterator<Item = TextureOverride<'a>> + Clone + use<'a> {
        self.overrides.iter(TextureOverride::read)
    }

    /// The paths of the textures that it names itself: those of its channels, then its overrides. Some may be empty.
    pub fn textures(&self) -> impl Iterator<Item = Str<'a>> + use<'a> {
        let channels = [Some(self.lightmap), self.stationary_light, self.baked_paint].into_iter().flatten();
        channels.map(|channel| channel.texture).chain(self.texture_overrides().map(|own| own.texture))
    }

    /// Its spherical harmonics, up to version 7.
    pub fn light_probe(&self) -> Option<[f32; 27]> {
        self.light_probe.map(|bytes| floats(bytes))
    }

    /// Where the list of its vertex buffers starts. Its counts lie just before and after that.
    pub(super) fn streams_offset(&self) -> u64 {
        self.offset + self.name.map_or(0, |name| 4 + name.as_bytes().len() as u64) + 12
    }
}

/// Records of varying size that have been read once, and so can be read again without failing.
#[derive(Clone, Copy, Debug, Default)]
struct Counted<'a> {
    first: Cursor<'a>,
    count: usize,
}

impl<'a> Counted<'a> {
    #[inline(always)]
    fn read<T>(
        cursor: &mut Cursor<'a>,
        least: usize,
        reading: &'static str,
        read: impl Fn(&mut Cursor<'a>) -> Result<T, Fault>,
    ) -> Result<Self, Fault> {
        let count = cursor.count(least, reading)?;
        let first = *cursor;
        for _ in 0..count {
            read(cursor)?;
        }
        Ok(Self { first, count })
    }

    fn iter<T>(
        mut self,
        read: impl Fn(&mut Cursor<'a>) -> Result<T, Fault> + Clone,
    ) -> impl ExactSizeIterator<Item = T> + Clone {
        (0..self.count)
            .map(move |_| read(&mut self.first).expect("these bytes were read when the file was opened"))
    }
}

impl Bounds {
    #[inline(always)]
    pub(super) fn new([a, b, c, d, e, f]: [f32; 6]) -> Self {
        Self { min: [a, b, c], max: [d, e, f] }
    }
}

impl<'a> Channel<'a> {
    #[inline(always)]
    fn read(cursor: &mut Cursor<'a>, reading: &'static str) -> Result<Self, Fault> {
        let texture = cursor.str32(reading)?;
        Self::place(cursor, texture, reading)
    }

    #[inline(always)]
    fn place(cursor: &mut Cursor<'a>, texture: Str<'a>, reading: &'static str) -> Result<Self, Fault> {
        let [a, b, c, d] = cursor.floats(reading)?;
        Ok(Self { texture, scale: [a, b], offset: [c, d] })
    }
}

impl<'a> Submesh<'a> {
    #[inline(always)]
    fn read(cursor: &mut Cursor<'a>) -> Result<Self, Fault> {
        let offset = cursor.offset() as u64;
        // A slot for the hash of the material, which is always 0 on disk.
        cursor.u32("a submesh")?;
        Ok(Self {
            offset,
            material: cursor.str32("a submesh's material")?,
            first_index: cursor.u32("a submesh's first index")?,
            index_count: cursor.u32("a submesh's index count")?,
            lowest_vertex: cursor.u32("a submesh's lowest vertex")?,
            highest_vertex: cursor.u32("a submesh's highest vertex")?,
        })
    }
}

impl<'a> TextureOverride<'a> {
    #[inline(always)]
    fn read(cursor: &mut Cursor<'a>) -> Result<Self, Fault> {
        Ok(Self { sampler: cursor.u32("a mesh's texture")?, texture: cursor.str32("a mesh's texture")? })
    }
}
