use std::num::NonZeroU32;

use mapwright_coilbox::Limits;
use mapwright_coilbox::play::{Fight, Level, Placement, Run, Skirmish, Stop, Summary, Terrain, Threat, Tier};
use mapwright_manifest::coilbox::{Battle, Location, Model, ModelSource, Point, Size};
use serde_json::{Value, json};

use crate::fixture::{Fixture, SCENARIO, png};

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-5
}

#[test]
fn the_ground_is_flat_triangles() {
    let heights = png(4, png::ColorType::Grayscale, &[0, 0, 0, 0, 0, 255, 102, 0, 0, 51, 0, 0], |_| {});
    let fixture = Fixture::new().set("size", json!({ "width": 480, "height": 320 }));
    let fixture = fixture.set("files/heightmap", "h.png").file("h.png", heights);
    let terrain = fixture.map().terrain(&fixture.source(), &Limits::default()).unwrap();
    for (x, y, height) in [
        (160, 160, 24.0),
        (80, 80, 0.0),
        (120, 120, 12.0),
        (240, 80, 12.0),
        (200, 200, 15.6),
        (240, 240, 7.2),
        (160, 999, 4.8),
    ] {
        assert!(close(terrain.height_at(Point { x: x.into(), y: y.into() }), height), "{x}, {y}");
    }
    let vertices: Vec<_> = terrain.vertices().collect();
    assert_eq!(terrain.triangles().count(), 12);
    for corners in terrain.triangles().map(|triangle| triangle.map(|corner| vertices[corner as usize])) {
        let mean = |part: fn((Point, f32)) -> f64| corners.map(part).iter().sum::<f64>() / 3.0;
        let middle = Point { x: mean(|(pos, _)| pos.x), y: mean(|(pos, _)| pos.y) };
        assert!(close(terrain.height_at(middle), mean(|(_, height)| height.into())));
    }
}

#[test]
fn a_large_heightmap_gives_the_ground_of_all_its_pixels() {
    let red = |x: u32, y: u32| (x * x + 31 * y + x * y) as u8;
    for [width, height] in [[1201, 700], [258, 1], [3, 900]] {
        let samples = Vec::from_iter((0..width * height).map(|at| red(at % width, at / width)));
        let heights = png(width, png::ColorType::Grayscale, &samples, |_| {});
        let fixture = Fixture::new().set("files/heightmap", "h.png").file("h.png", heights);
        let terrain = fixture.map().terrain(&fixture.source(), &Limits::default()).unwrap();
        let pixels = [width, height].map(|side| side.try_into().unwrap());
        assert!(terrain == mapwright_coilbox::play::Terrain::new(terrain.size(), None, pixels, red));
        assert_eq!(terrain.height_scale(), 9.0);
    }
}

#[test]
fn a_height_is_the_red_channel_at_256_levels() {
    let height = |heights: Option<Vec<u8>>| {
        let fixture = Fixture::new().set("heightScale", 255);
        let fixture =
            heights.into_iter().fold(fixture, |it, png| it.set("files/heightmap", "h").file("h", png));
        fixture.map().terrain(&fixture.source(), &Limits::default()).unwrap().height_at(Point::default())
    };
    let rgba = |pixel: [u8; 4]| Some(png(1, png::ColorType::Rgba, &pixel, |_| {}));
    let mut deep = Vec::new();
    let mut encoder = png::Encoder::new(&mut deep, 1, 1);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_image_data(&[51, 99]).unwrap();
    let heights = [rgba([102, 9, 9, 255]), rgba([102, 9, 9, 0]), Some(deep), None].map(height);
    assert_eq!(heights, [102.0, 0.0, 51.0, 0.0]);
}

#[test]
fn the_grid_has_at_most_256_cells_a_side() {
    let cells = |width, height, pixels: [u32; 2]| {
        Terrain::new(
            Size { width, height },
            None,
            pixels.map(|side| NonZeroU32::new(side).unwrap()),
            |_, _| 0,
        )
        .cells()
    };
    assert_eq!(cells(1600.0, 960.0, [160, 96]), [159, 95]);
    assert_eq!(cells(1600.0, 960.0, [2048, 2048]), [256, 154]);
    assert_eq!(cells(500.0, 500.0, [1, 1]), [1, 1]);
    assert_eq!(cells(1e308, 1e308, [9999, 9999]), [256, 256]);
}

#[test]
fn a_quarter_turn_makes_a_model_face_right() {
    let size = Size { width: 100.0, height: 60.0 };
    let mut model = Model::new(ModelSource::Game("tower".into()), Point { x: 10.0, y: 20.0 });
    (model.rotation, model.scale, model.height) = (Some(90.0), Some(2.0), Some(5.0));
    let placement = Placement::new(&model, &Terrain::flat(size));
    let (pos, height) = placement.apply([0.0, 1.0, 1.0]);
    assert!(close(pos.x, 12.0) && close(pos.y, 20.0) && close(height, 7.0));
    let [_, up, front, origin] = placement.matrix(size);
    assert!((0..3).all(|axis| close(up[axis] + front[axis] + origin[axis], [-38.0, 7.0, -10.0][axis])));
}

#[test]
fn a_model_stands_on_the_ground_unless_it_has_a_height() {
    let hill =
        Terrain::new(Size { width: 100.0, height: 60.0 }, Some(40.0), [NonZeroU32::MIN; 2], |_, _| 255);
    let mut model = Model::new(ModelSource::Game("tower".into()), Point { x: 10.0, y: 20.0 });
    let Placement { height, rotation, scale, .. } = Placement::new(&model, &hill);
    assert_eq!([height, rotation, scale], [40.0, 0.0, 1.0]);
    model.height = Some(5.0);
    assert!(close(Placement::new(&model, &hill).height, 5.0));
}

#[test]
fn a_scenario_has_levels_only_if_it_depends_on_them_and_lends_its_map_to_skirmishes() {
    let graded = SCENARIO.replace(
        r#""setup""#,
        r#""triggers":[{"id":"t","actions":[],"difficulty":{"atLeast":"hard"}}],"setup""#,
    );
    let fixture =
        Fixture::new().set("provinces/1/scenario", "plain.json").set("provinces/2/scenario", "graded.json");
    let map = fixture.file("plain.json", SCENARIO).file("graded.json", graded).map();
    let summary = json!(Summary::new(&map, &Terrain::flat(map.manifest().size), Run::default()));
    for places in [&summary["conquest"]["locations"], &summary["warpath"]["stops"]] {
        assert_eq!([1, 2].map(|at| places[at]["scenarioLevels"].is_array()), [false, true]);
        assert_eq!(places[1]["skirmish"]["mapName"], "Gulch");
    }
}

#[test]
fn all_45_scenario_levels() {
    let row = |level: &dyn Fn(u8) -> Level| {
        (1..=5).map(|column| level(column).to_string().remove(0)).collect::<String>()
    };
    let conquest = Threat::ALL.map(|threat| row(&|difficulty| Level::in_conquest(threat, difficulty)));
    assert_eq!(conquest, ["eeenn", "eennh", "nnnhh", "nnhhh"]);
    let warpath = |run: Run| row(&|tier| Level::in_warpath(run, Tier::new(tier)));
    assert_eq!(
        [1, 2, 3, 4, 5].map(|difficulty| warpath(Run::new(difficulty, 0))),
        ["eeenn", "eennn", "ennnh", "nnnhh", "nnhhh"]
    );
    assert_eq!(warpath(Run::new(1, 99)), "nnhhh");
}

#[test]
fn tiers_and_aggression() {
    let tiers = |length| (0..=length).map(|rank| Tier::at(rank, length).get()).collect::<Vec<_>>();
    assert_eq!([tiers(1), tiers(2), tiers(6)], [&[1, 1][..], &[1, 3, 5], &[1, 1, 2, 3, 4, 5, 5]]);
    assert!(close(Threat::new(0).aggression(None), 0.35) && close(Threat::new(1).aggression(Some(0.4)), 0.6));
}

#[test]
fn an_authored_battle_overrides_key_by_key() {
    let numbers = |skirmish: Skirmish| (skirmish.enemy_ai_count, skirmish.handicap);
    let mut location = Location::point("P", Point::default());
    location.difficulty = 4;
    assert_eq!(numbers(Skirmish::in_conquest(&location, None)), (2, 25));
    assert_eq!(numbers(Skirmish::in_warpath(&location, Run::new(1, 0), Tier::new(1), Fight::Battle)), (1, 0));
    assert_eq!(numbers(Skirmish::in_warpath(&location, Run::new(4, 1), Tier::new(3), Fight::Elite)), (4, 50));
    assert_eq!(
        numbers(Skirmish::in_warpath(&location, Run::new(5, 99), Tier::new(5), Fight::Boss)),
        (8, 300)
    );
    location.battle.insert(Box::new(Battle::new("M"))).handicap = Some(0);
    assert_eq!(numbers(Skirmish::in_warpath(&location, Run::default(), Tier::new(5), Fight::Boss)), (5, 0));
}

#[test]
fn the_game_fixes_the_first_battle_and_the_last_shop() {
    let points: Value = ["P", "Q", "R"].map(|name| json!({ "name": name, "pos": [0, 0] })).to_vec().into();
    let fixture = Fixture::new()
        .set("locations", points)
        .set("roads", json!([["d", "p"], ["p", "r"], ["d", "q"], ["q", "r"]]));
    let fixture = fixture.set("warpath/goal", "r").set("provinces/2/warpath/kind", "event");
    let roles = |fixture: &Fixture| {
        let map = fixture.map();
        Stop::along(map.route().unwrap(), map.manifest())
            .iter()
            .map(|stop| stop.role.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(roles(&fixture), "start battle event drawn shop drawn boss");
    assert_eq!(
        roles(&fixture.clone().set("provinces/3/warpath/kind", "shop")),
        "start battle event shop drawn drawn boss"
    );

    let map = fixture.map();
    let summary =
        serde_json::to_value(Summary::new(&map, &Terrain::flat(map.manifest().size), Run::default()))
            .unwrap();
    assert_eq!(summary["warpath"]["stops"][6]["skirmish"]["handicap"], 70);
}
