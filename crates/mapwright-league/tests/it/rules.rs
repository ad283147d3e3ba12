//! The game's rules as typed values.

use mapwright_container::prop::Bin as Parsed;
use mapwright_league::*;
use mapwright_testkit::league::bin::{Bin, Struct, Value};

use crate::fixture::*;

fn container(change: impl FnOnce(&mut Arena)) -> MapContainer {
    let bytes = Arena::changed(change).bin();
    MapContainer::all_in(&Parsed::parse(&bytes, &Default::default()).unwrap()).next().unwrap()
}

#[test]
fn absent_fields_have_their_defaults() {
    let container = container(|_| ());
    assert_eq!(container.bounds, Bounds { min: [0.0; 2], max: [14820.0, 14881.0] });
    assert!(container.convert_streams_to_half_float);
    assert_eq!((container.lowest_walkable_height, container.mesh_combine_radius), (0.0, 0.0));
    assert_eq!(container.components.sun.unwrap().sun_direction, [0.0, 0.707, 0.707]);
    assert_eq!(container.components.minimap, None);
}

#[test]
fn authored_fields_are_kept_and_the_unused_ones_change_no_verdict() {
    let authored = |arena: &mut Arena| {
        arena.container =
            (Struct::new("MapContainer").with("boundsMin", [-100.0, 20.0]).with("boundsMax", [300.0, 80.0]))
                .with("lowestWalkableHeight", -220.0)
                .with("MeshCombineRadius", 900.0)
                .with("ConvertStreamsToHalfFloat", false);
        arena.components[1] =
            Struct::new("MapBakeProperties").with("lightGridFileName", "a/light.dat").pointed();
    };
    assert_eq!(Arena::changed(authored).read().report.findings, []);
    let container = container(authored);
    assert_eq!(container.bounds.center(), [100.0, 50.0]);
    assert_eq!((container.lowest_walkable_height, container.mesh_combine_radius), (-220.0, 900.0));
    assert!(!container.convert_streams_to_half_float);
    assert_eq!(container.components.bake.unwrap().light_grid, Some(AssetPath::Text("a/light.dat".into())));
}

#[test]
fn each_component_is_the_first_of_its_class() {
    let components = container(|arena| {
        let more = [
            Struct::new("MapSunProperties").with("fogEnabled", false),
            Struct::new("MapMinimap").with("texturePath", Value::File(5)),
            Struct::new("MapTerrainPaint").with("TerrainPaintTexturePath", "paint.tex"),
            Struct::new("MapLightingV2").with("BounceLightFalloffDistance", 9.0),
            Struct::new("MapThemeMusic").with("MusicSwitches", Value::map([("a".into(), "b".into())])),
            Struct::new("MapAntiAliasing").with("Mode", 2_u8),
            Struct::new("MapSSAO"),
        ];
        arena.components.extend(more.map(Value::pointer));
    })
    .components;
    assert_eq!(
        components.first(NameHash::of("MapGraphicsFeature")).unwrap().class,
        NameHash::of("MapTerrainPaint")
    );
    assert!(components.sun.unwrap().fog_enabled && components.ssao.is_some());
    assert_eq!(components.minimap.unwrap().texture, Some(AssetPath::Hash(PathHash(5))));
    assert_eq!(components.terrain_paint.unwrap().texture, Some(AssetPath::Text("paint.tex".into())));
    assert_eq!(components.lighting.unwrap().bounce_light_falloff_distance, 9.0);
    assert_eq!(components.theme_music.unwrap().switches["a"], "b");
    assert_eq!(components.anti_aliasing.unwrap().mode, 2);
}

#[test]
fn the_geometry_key_changes_only_at_the_listed_qualities() {
    let lod = Struct::new("MapQualityLodComponent").with("LodQualities", 0b10_u8);
    let container = container(|arena| arena.components.push(lod.pointed()));
    assert_eq!(container.geometry_key(Quality::Low, 1).as_str(), format!("{PATH}.LOD1"));
    assert_eq!(container.geometry_key(Quality::VeryLow, 1).as_str(), PATH);
}

#[test]
fn a_light_channel_goes_by_the_name_of_a_stationary_light() {
    let lights = |arena: &mut Arena| {
        let light = |class, name, kind: u8| placed(class, name, [0.0; 3]).with("type", kind).pointed();
        arena.items = vec![
            (1, light("MapDynamicSpotlight", "Listed", 0)),
            (2, light("MapDynamicPointLight", "Unlisted", 0)),
            (3, light("MapDynamicPointLight", "Listed", 1)),
        ];
    };
    let lighting =
        |container: MapContainer| container.placeables.iter().map(|item| item.lighting).collect::<Vec<_>>();
    let baked = container(|arena| {
        lights(arena);
        let table = Value::map([(Value::hash("listed"), Value::U8(2)), (Value::Hash(2), Value::U8(0))]);
        arena.components[1] =
            Struct::new("MapBakeProperties").with("StationaryLightChannelAssignments", table).pointed();
    });
    assert_eq!(lighting(baked), [Lighting::Channel(2), Lighting::Removed, Lighting::Unaffected]);
    let unbaked = container(|arena| {
        lights(arena);
        arena.components.clear();
    });
    assert_eq!(lighting(unbaked), [Lighting::Unaffected; 3]);
}

#[test]
fn chunks_flatten_into_one_sorted_table() {
    let container = container(|arena| {
        let item = |key, name| (Value::Hash(key), placed("MapLocator", name, [0.0; 3]).pointed());
        let items =
            Value::map([item(9, "Nine"), item(7, "Again"), item(1, "One"), (Value::Hash(4), Value::NULL)]);
        arena.add_object("More", Struct::new("MapPlaceableContainer").with("items", items));
        arena.chunks.extend(["More", "More"]);
        arena.components.push(
            Struct::new("MapContainsOtherMaps").with("MapContainerLocations", Value::link("More")).pointed(),
        );
    });
    let names = |items: &[Placeable]| items.iter().map(|item| item.name.to_string()).collect::<Vec<_>>();
    let table = &container.placeables;
    assert_eq!(names(table), ["One", "Spawn", "Again", "Nine"]);
    assert_eq!(names(&container.locations), ["Nine", "Again", "One"]);
    assert_eq!(table.find(NameHash(7)).unwrap().position(), [10.0, 20.0, 30.0]);
    assert!(table.find(NameHash(4)).is_none() && table.has_key(NameHash(4)) && !table.has_key(NameHash(5)));
    assert_eq!(
        container.chunks.iter().map(|chunk| chunk.items).collect::<Vec<_>>(),
        [Some(1), Some(3), Some(3)]
    );
}

#[test]
fn a_skin_reaches_the_first_container_with_exactly_its_link() {
    let bytes =
        Bin::new().with(1, skin("Default", PATH)).with(2, skin("Event", &PATH.to_lowercase())).to_bytes();
    let skins: Vec<_> = MapSkin::all_in(&Parsed::parse(&bytes, &Default::default()).unwrap()).collect();
    let mut registry = Registry::new();
    registry.extend([container(|arena| arena.map_path = "Other"), container(|_| ()), container(|_| ())]);
    let reached = |name| registry.find(&MapSkin::select(&skins, name).unwrap().container);
    assert_eq!(
        [reached("Default"), reached("event"), reached("Event")],
        [Some(ContainerId(1)), Some(ContainerId(1)), None]
    );
    assert_eq!(MapSkin::select(&skins[1..], "Winter"), None);
}

#[test]
fn instances_have_their_own_objects_and_boxes() {
    let sized = |side: f32| {
        container(|arena| arena.container = Struct::new("MapContainer").with("boundsMax", [side; 2]))
    };
    let mut registry = Registry::new();
    assert!(registry.instance_at([0.0; 3]).is_none());
    let (host, board) = (registry.register(sized(1000.0)), registry.register(sized(100.0)));
    assert_eq!(registry.instances().iter().map(|each| each.container).collect::<Vec<_>>(), [host]);

    let instance = registry.instantiate(board, [1050.0, 5.0, 450.0]).unwrap();
    assert_eq!(instance.bounds, Bounds { min: [1050.0, 450.0], max: [1150.0, 550.0] });
    let spawn = instance.placeables.find(NameHash(7)).unwrap();
    assert_eq!((spawn.position(), spawn.instance), ([1060.0, 25.0, 480.0], InstanceId(1)));
    assert_eq!(instance.minimap_point([1075.0, 0.0, 550.0]), Some(MapPoint { x: 0.25, z: 1.0 }));
    assert_eq!(registry.container(board).unwrap().placeables[0].position(), [10.0, 20.0, 30.0]);

    // Inside the host's box, but nearer to the board's centre; then the tie between the two.
    let owner = |x| registry.instance_at([x, 9e9, 500.0]).unwrap().id;
    assert_eq!([owner(900.0), owner(800.0)], [InstanceId(1), InstanceId::BASE]);
    assert!(registry.instantiate(ContainerId(2), [0.0; 3]).is_none());
}

#[test]
fn map_space_is_unclamped_and_needs_an_extent() {
    let bounds = Bounds { min: [-100.0, 0.0], max: [100.0, 50.0] };
    assert_eq!(bounds.normalize([0.0, 7.0, 100.0]), Some(MapPoint { x: 0.5, z: 2.0 }));
    assert_eq!(Bounds { min: [0.0; 2], max: [5.0, 0.0] }.normalize([0.0; 3]), None);
}

#[test]
fn controllers_follow_their_parents() {
    let map = Arena::changed(|arena| {
        for (mode, name) in (0_u32..).zip(["All", "Any", "One", "None"]) {
            let parents = Value::list([Value::link("Base"), Value::link("Event")]);
            arena.add_object(
                name,
                Struct::new("ChildMapVisibilityController").with("ParentMode", mode).with("Parents", parents),
            );
        }
        arena.add_object("Base", Struct::new(0xc406_a533).with(0x2763_9032, 1_u8));
        arena.add_object("Event", Struct::new("MutatorMapVisibilityController").with("MutatorName", "Party"));
        arena.add_object(
            "Loop",
            Struct::new("ChildMapVisibilityController").with("Parents", Value::list([Value::link("Loop")])),
        );
    });
    let map = map.read().map.unwrap();
    let states = |layers, mutators: &[&str]| {
        let mut conditions = Conditions::default();
        (conditions.layers, conditions.mutators) =
            (layers, mutators.iter().map(ToString::to_string).collect());
        let visibility = map.visibility(&conditions);
        ["All", "Any", "One", "None"].map(|name| visibility.is_on(NameHash::of(name)))
    };
    assert_eq!(states(1, &[]), [false, true, true, false]);
    assert_eq!(states(1, &["Party"]), [true, true, false, false]);
    assert_eq!(states(2, &[]), [false, false, false, true]);

    let start = map.visibility(&Conditions::default());
    assert!(start.shows(255, 31, None) && start.shows(3, 16, Some(NameHash::of("Loop"))));
    assert!(
        !start.shows(2, 31, None)
            && !start.shows(1, 15, None)
            && !start.shows(1, 31, Some(NameHash::of("Event")))
    );
}
