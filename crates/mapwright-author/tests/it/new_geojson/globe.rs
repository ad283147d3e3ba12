use super::*;
use crate::new::noted;

fn aspect(province: &Province) -> f64 {
    f64::from(province.bounds.width) / f64::from(province.bounds.height)
}

#[test]
fn a_square_on_the_ground_is_square_and_north_is_up() {
    let map = degrees(&[block("south", [10.0, 59.5, 12.0, 60.5]), block("north", [10.0, 60.5, 11.0, 60.7])]);
    assert!((aspect(map.get("south")) - 1.0).abs() < 0.03);
    let [north, south] = ["north", "south"].map(|name| map.get(name).centroid);
    assert!(north[0] < south[0] && north[1] < south[1]);
}

#[test]
fn land_across_the_antimeridian_is_whole_however_it_is_written() {
    let east = block("east", [-178.0, -18.0, -177.0, -16.0]);
    let split = [block("isle", [178.0, -18.0, 180.0, -16.0]), block("isle", [-180.0, -18.0, -178.0, -16.0])];
    let (jumping, beyond) =
        (block("isle", [178.0, -18.0, -178.0, -16.0]), block("isle", [178.0, -18.0, 182.0, -16.0]));
    for isle in [&split[..], &[jumping], &[beyond]] {
        let map = degrees(&[isle, std::slice::from_ref(&east)].concat());
        assert_eq!((map.get("isle").pieces.len(), map.neighbours()), (1, vec!["east-isle".to_owned()]));
        assert!((aspect(map.get("isle")) - 1.92).abs() < 0.06);
        assert!(map.get("isle").centroid[0] < map.get("east").centroid[0]);
    }
}

#[test]
fn a_polar_cap_is_round_alone_and_a_band_on_a_world_map() {
    let coast: Vec<[i32; 2]> = (-6..6).map(|step| [step * 30, -70]).collect();
    for cap in [block("cap", [-180.0, -90.0, 180.0, -70.0]), polygon("cap", json!([coast]))] {
        let map = degrees(std::slice::from_ref(&cap));
        let Province { pixels, bounds, pieces, .. } = map.get("cap");
        let filled = f64::from(*pixels) / f64::from(bounds.width * bounds.height);
        assert!((filled - std::f64::consts::FRAC_PI_4).abs() < 0.02 && pieces.len() == 1, "{filled}");

        let map = degrees(&[
            cap,
            block("old", [-10.0, 0.0, 150.0, 60.0]),
            block("new", [-130.0, -50.0, -50.0, 60.0]),
        ]);
        noted(&map.scaffold, "world map");
        assert!(aspect(map.get("cap")) > 10.0 && map.get("cap").pieces.len() == 1);
        assert!(map.get("new").centroid[0] < map.get("old").centroid[0]);
    }
}

#[test]
fn a_world_is_cut_where_there_is_no_land() {
    let map = degrees(&[
        block("old", [-20.0, 0.0, 180.0, 70.0]),
        block("old", [-180.0, 60.0, -170.0, 70.0]),
        block("new", [-165.0, -50.0, -35.0, 70.0]),
        block("bridge", [-40.0, 75.0, -10.0, 80.0]),
    ]);
    assert_eq!(map.get("old").pieces.len(), 1);
    assert!(map.get("new").centroid[0] < map.get("old").centroid[0]);
}

#[test]
fn planar_coordinates_are_only_scaled_and_an_option_overrules_the_guess() {
    let metres = collection(&[block("low", [4e5, 5e6, 6e5, 5.1e6]), block("high", [4e5, 5.1e6, 6e5, 5.2e6])]);
    for (projection, is_upright) in [(None, true), (Some(Projection::Pixels), false)] {
        let map = Painted::of(make(&metres, |options| options.projection = projection).unwrap());
        assert_eq!(aspect(map.get("low")), 2.0);
        assert_eq!(map.get("high").centroid[1] < map.get("low").centroid[1], is_upright);
    }
    let refusal = make(&metres, |options| options.projection = Some(Projection::World)).unwrap_err();
    assert!(refusal.to_string().contains("not longitude and latitude"));

    let crs = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}});
    let small =
        json!({"type": "FeatureCollection", "crs": crs, "features": [block("a", [0.0, 60.0, 20.0, 70.0])]});
    assert_eq!(aspect(Painted::of(make(&small.to_string(), |_| ()).unwrap()).get("a")).round(), 2.0);
}
