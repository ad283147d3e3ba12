use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::{Bucket, IDENTITY, MapGeo, SceneGraph, half};

/// The file that an environment variable names, to measure on a real map.
fn given(variable: &str) -> Option<Vec<u8>> {
    std::env::var_os(variable).map(|path| std::fs::read(path).expect("the file can be read"))
}

/// 15 MB of version 17 geometry: 1,300 meshes on 150 index buffers, and a scene graph. Or `$MAPGEO`.
pub fn geometry() -> Vec<u8> {
    given("MAPGEO").unwrap_or_else(|| {
        let mut file = MapGeo::new(17);
        file.declarations.push(vec![(0, 2), (2, 8), (7, 7), (14, 7)]);
        (0..1300).for_each(|number| add_tile(&mut file, number));
        file.index_buffers.truncate(150);
        file.scene_graphs.push(scene_graph(128));
        file.to_bytes()
    })
}

/// A square of 16 to 22 vertices a side.
fn add_tile(file: &mut MapGeo, number: u32) {
    let side = 16 + (number % 150 % 7) as u16;
    let position = |vertex: u16| [f32::from(vertex % side), number as f32, f32::from(vertex / side)];
    let positions: Vec<_> = (0..side * side).map(position).collect();
    let corners = (0..side * (side - 1)).filter(|vertex| vertex % side < side - 1).step_by(3);
    let indices: Vec<_> =
        corners.flat_map(|at| [at, at + side, at + 1, at + 1, at + side, at + side + 1]).collect();
    let mesh = file.add_triangles(
        &format!("Maps/KitPieces/Yard/Materials/Ground_{}_MAT", number % 60),
        &positions,
        &indices,
    );
    (mesh.first_declaration, mesh.index_buffer) = (0, number % 150);
    mesh.channels[0].0 = format!("ASSETS/Maps/Lightmaps/Yard/{}.tex", number % 4);
    let vertex = |&[x, y, z]: &[f32; 3]| {
        let halves = [0.0, 1.0, 0.0, 0.0, x, z, x / 32.0, z / 32.0].map(|value| half(value).to_le_bytes());
        [[x, y, z].map(f32::to_le_bytes).as_flattened(), halves.as_flattened()].concat()
    };
    file.vertex_buffers[number as usize] = positions.iter().flat_map(vertex).collect();
}

/// Two triangles in each bucket.
fn scene_graph(side: u16) -> SceneGraph {
    let count = u32::from(side).pow(2);
    let bucket =
        |number| Bucket { first_index: 6 * number, base_vertex: 4 * number, inside: 2, ..Bucket::default() };
    SceneGraph {
        side,
        vertices: vec![[0.0; 3]; 4 * count as usize],
        indices: [0, 2, 1, 1, 2, 3].repeat(count as usize),
        buckets: (0..count).map(bucket).collect(),
        face_layers: Some(vec![255; 2 * count as usize]),
        ..SceneGraph::default()
    }
}

/// A bin of 2 MB: materials, particle systems and placed items. Or `$BIN`.
pub fn bin() -> Vec<u8> {
    given("BIN").unwrap_or_else(|| {
        let mut bin = Bin::new();
        for number in 0..450 {
            bin = bin.with(format!("Materials/{number}"), material(number));
            bin = bin.with(format!("Particles/{number}"), particles(number));
            bin = bin.with(format!("Chunks/{number}"), chunk(number));
        }
        bin.to_bytes()
    })
}

fn material(number: u32) -> Struct {
    let sampler = |slot| {
        let texture = format!("ASSETS/Maps/KitPieces/Yard/Textures/Ground_{number}_{slot}.tex");
        Struct::new("Sampler").with("name", "DiffuseTexture").with("path", texture).with("addressW", 1_u32)
    };
    let parameter = |_| Struct::new("Parameter").with("name", "Tint_Color").with("value", [0.5_f32; 4]);
    Struct::new("StaticMaterialDef")
        .with("name", format!("Maps/KitPieces/Yard/Materials/Ground_{number}_MAT"))
        .with("samplerValues", Value::list((0..1 + number % 3).map(sampler)))
        .with("paramValues", Value::list((0..2 + number % 7).map(parameter)))
        .with("shaderMacros", Value::map([("NO_BAKED_LIGHTING".into(), "1".into())]))
        .with("shader", Value::link("Shaders/Environment/Default"))
}

fn particles(number: u32) -> Struct {
    let curve = |keys: u32| {
        let times = Value::list((0..keys).map(|key| key as f32));
        let dynamics = Struct::new("Curve")
            .with("times", times)
            .with("values", Value::list((0..keys).map(|_| [1_f32; 3])));
        Struct::new("ValueVector3")
            .with("constantValue", [1_f32; 3])
            .with("dynamics", Value::pointer(dynamics))
    };
    let emitter = |index: u32| {
        let emitter = Struct::new("Emitter")
            .with("emitterName", format!("Glow{index}"))
            .with("rate", Struct::new("ValueFloat").with("constantValue", 4_f32))
            .with("lifetime", Value::some(2_f32))
            .with("blendMode", 1_u8)
            .with("isUniformScale", Value::Flag(true))
            .with("texture", format!("ASSETS/Maps/Particles/Yard/Glow_{number}.tex"));
        let curves = 0..2 + (number + index) % 4;
        Value::pointer(
            curves.fold(emitter, |emitter, name| emitter.with(name, curve(1 + (index + name) % 4))),
        )
    };
    Struct::new("VfxSystemDefinitionData").with("emitters", Value::list((0..3 + number % 8).map(emitter)))
}

fn chunk(number: u32) -> Struct {
    let item = |key| {
        let particle = Struct::new("MapParticle")
            .with("transform", IDENTITY)
            .with("name", format!("Torch_{number}_{key}"))
            .with("system", Value::link(key));
        (Value::Hash(key), Value::pointer(particle))
    };
    Struct::new("MapPlaceableContainer").with("items", Value::map((0..1 + number % 9).map(item)))
}
