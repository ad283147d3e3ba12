//! Generated rows of rooms, joined by doors and stairs that a body does or does not pass.

use mapwright_walk::Body;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::level::Level;

const ROOM: f32 = 4.0;
const HALF: f32 = 2.0;

#[derive(Clone, Debug)]
enum Link {
    /// A wall of that thickness with an opening. Its width and height are what the body has to spare.
    Door { wall: f32, width: f32, height: f32, at: f32 },
    /// Each step rises by so much more than the body's step.
    Stairs { excess: f32, tread: f32, steps: u8 },
    /// So many degrees steeper than the body's slope.
    Ramp { excess: f32, rise: f32 },
    /// A gap in the floor, in widths of the body.
    Gap { width: f32 },
    /// A low wall across the room, so much higher than the body's step.
    Kerb { excess: f32, thickness: f32 },
}

fn link() -> impl Strategy<Value = Link> {
    let wall = prop_oneof![Just(0.0), 0.02..1.5_f32];
    let width = prop_oneof![3 => 0.001..0.1_f32, 2 => 0.1..1.0_f32, 2 => -0.4..-0.215_f32];
    let height = prop_oneof![4 => 0.0..0.6_f32, 1 => -0.5..-0.02_f32];
    let step = || prop_oneof![3 => -0.15..=0.0_f32, 1 => Just(0.0), 2 => 0.02..0.5_f32];
    prop_oneof![
        3 => (wall.clone(), width, height, -0.9..0.9_f32).prop_map(|(wall, width, height, at)| Link::Door { wall, width, height, at }),
        3 => (step(), 0.26..0.6_f32, 1..9_u8).prop_map(|(excess, tread, steps)| Link::Stairs { excess, tread, steps }),
        1 => (prop_oneof![-25.0..=0.0_f32, 2.0..35.0_f32], 1.2..3.0_f32).prop_map(|(excess, rise)| Link::Ramp { excess, rise }),
        1 => prop_oneof![0.0..0.4_f32, 1.15..3.0_f32].prop_map(|width| Link::Gap { width }),
        1 => (step(), wall).prop_map(|(excess, thickness)| Link::Kerb { excess, thickness }),
    ]
}

/// Builds the link from `start` along x. Gives where it ends, and whether a body passes onwards and back.
fn build(level: Level, link: &Link, [x, y]: [f32; 2], body: &Body) -> (Level, [f32; 2], [bool; 2]) {
    let slab =
        |level: Level, from: f32, to: f32, top: f32| level.block([from, top - 0.6, -HALF], [to, top, HALF]);
    match *link {
        Link::Door { wall, width, height, at } => {
            let (half, lintel) = (body.radius as f32 + width / 2.0, y + body.height as f32 + height);
            let level = slab(level, x, x + wall, y)
                .block([x, y, -HALF], [x + wall, y + 3.0, at - half])
                .block([x, y, at + half], [x + wall, y + 3.0, HALF])
                .block([x, lintel, at - half], [x + wall, y + 3.0, at + half]);
            (level, [x + wall, y], [width > 0.0 && height >= 0.0; 2])
        }
        Link::Stairs { excess, tread, steps } => {
            let rise = body.step as f32 + excess;
            let tread = tread.max(rise).max(if excess > 0.0 { 2.0 * body.radius as f32 } else { 0.0 });
            let step = |level, index: u8| {
                let (from, top) = (x + f32::from(index) * tread, y + f32::from(index + 1) * rise);
                Level::block(level, [from, y - 0.5, -HALF], [from + tread, top, HALF])
            };
            (
                (0..steps).fold(level, step),
                [x + f32::from(steps) * tread, y + f32::from(steps) * rise],
                [excess <= 0.0, true],
            )
        }
        Link::Ramp { excess, rise } => {
            let end = x + rise / (body.slope as f32 + excess).to_radians().tan();
            (level.ramp([x, -HALF], [end, HALF], [y, y + rise]), [end, y + rise], [excess <= 0.0, true])
        }
        Link::Gap { width } => (level, [x + width * 2.0 * body.radius as f32, y], [width < 1.0; 2]),
        Link::Kerb { excess, thickness } => {
            let top = y + body.step as f32 + excess;
            (
                level.block([x, y - 0.6, -HALF], [x + thickness, top, HALF]),
                [x + thickness, y],
                [excess <= 0.0; 2],
            )
        }
    }
}

fn body() -> impl Strategy<Value = Body> {
    let any = (0.25..0.5, 1.2..2.0, 0.16..0.45, 35.0..50.0).prop_map(|(radius, height, step, slope)| Body {
        radius,
        height,
        step,
        slope,
    });
    prop_oneof![2 => Just(Body::default()), 1 => any]
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_link_is_passed_as_its_measures_say(
        storeys in prop::collection::vec(prop::collection::vec(link(), 1..5), 1..3),
        body in body(),
        turn in prop_oneof![Just(0.0), 0.0..6.3],
        offset in prop::array::uniform3(-50.0..50.0),
    ) {
        let (mut level, mut expected) = (Level { turn, offset, ..Level::default() }, Vec::new());
        for (storey, links) in storeys.iter().enumerate() {
            let [mut x, mut y] = [0.0, storey as f32 * 40.0];
            let room = |level: Level, x: f32, y: f32| level.block([x, y - 0.6, -HALF], [x + ROOM, y, HALF]);
            let middle = |x: f32, y: f32| [x + ROOM / 2.0, y + 0.5, 0.0].map(f64::from);
            level = room(level, x, y);
            for link in links {
                let before = middle(x, y);
                let passes;
                (level, [x, y], passes) = build(level, link, [x + ROOM, y], &body);
                level = room(level, x, y);
                expected.push((link, [before, middle(x, y)], passes));
            }
            // Side walls, so that no body gets round a link by dropping.
            let bottom = storey as f32 * 40.0 - 1.0;
            for z in [-HALF - 0.2, HALF] {
                level = level.block([0.0, bottom, z], [x + ROOM, y + 4.0, z + 0.2]);
            }
        }
        let ground = level.ground_for(body);
        for (link, rooms, passes) in expected {
            prop_assert_eq!(level.ways(&ground, rooms), passes, "{:?}", link);
        }
    }
}
