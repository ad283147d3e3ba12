//! The rules of the names, held against the paint of many maps.

use mapwright_source::Memory;
use serde_json::json;

use crate::coilbox::{map, preview};
use crate::look::{self, Text, paths, texts};

/// A pixel of the paint is a pixel of the preview.
const SIZE: [u32; 2] = [look::SIZE, 400];
/// Outlines may stray a pixel from the paint.
const SLACK: f32 = 1.5;

/// The province at each pixel.
type Paint<'a> = &'a dyn Fn(u32, u32) -> Option<usize>;

/// Every word starts with its province's number, so that a line of text tells whose it is.
fn name(index: usize) -> String {
    let words = ["ia", "Commonwealth", "of", "Westmarch"].iter().cycle().skip(index % 3).take(1 + index % 4);
    Vec::from_iter(words.map(|word| format!("{index}{word}"))).join(" ")
}

fn owner(text: &Text) -> usize {
    text.text.split(|letter: char| !letter.is_ascii_digit()).next().unwrap().parse().unwrap()
}

fn painted(provinces: usize, paint: Paint) -> Memory {
    let color = |index: usize| [200, (index / 256) as u8, index as u8];
    let image = look::image(SIZE, |x, y| paint(x, y).map_or([0; 3], color));
    let province = |index| {
        let [red, green, blue] = color(index);
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        json!({"name": name(index), "color": color, "owner": (["w", "e"][index % 2]), "capital": index < 2})
    };
    let source = map(|map| {
        map["size"] = json!({"width": SIZE[0], "height": SIZE[1]});
        map["background"] = json!("#000000");
        map["provinces"] = (0..provinces).map(province).collect();
    });
    source.with("art.png", image.clone()).with("provinces.png", image)
}

/// Checks each name, and gives the provinces that are named inside and those that are pointed to.
fn check(provinces: usize, paint: Paint) -> [Vec<usize>; 2] {
    let preview = preview(&painted(provinces, paint));
    let (lines, marks) = (texts(&preview, "Names"), paths(&preview, "Names"));
    let at = |[x, y]: [f32; 2]| paint(x as u32, y as u32);
    let [mut inside, mut led] = [Vec::new(), Vec::new()];
    for (index, line) in lines.iter().enumerate() {
        let [left, top, right, bottom] = line.on_map();
        assert!(left >= 0.0 && top >= 0.0 && right <= SIZE[0] as f32 && bottom <= SIZE[1] as f32, "{line:?}");
        assert!(lines[..index].iter().all(|other| other.is_apart(line)), "{line:?} covers a name");

        let holds = |plate: &[[f32; 2]], [x, y]: [f32; 2], margin: f32| {
            (plate[0][0] - margin..=plate[2][0] + margin).contains(&x)
                && (plate[0][1] - margin..=plate[2][1] + margin).contains(&y)
        };
        let middle = [(left + right) / 2.0, (top + bottom) / 2.0];
        if let Some(plate) = marks.iter().find(|mark| mark.len() == 4 && holds(mark, middle, 0.0)) {
            let mut leaders = marks.iter().filter(|mark| mark.len() == 2 && holds(plate, mark[1], 0.2));
            assert_eq!(leaders.next().and_then(|leader| at(leader[0])), Some(owner(line)), "{line:?}");
            led.push(owner(line));
        } else {
            for y in (top + SLACK) as u32..(bottom - SLACK) as u32 {
                let mut row = (left + SLACK) as u32..(right - SLACK) as u32;
                assert!(row.all(|x| paint(x, y) == Some(owner(line))), "{line:?} leaves its province");
            }
            inside.push(owner(line));
        }
    }
    [inside, led].map(|mut owners| {
        owners.dedup();
        owners
    })
}

/// An island of provinces with winding borders, which are small in the middle.
fn island(seed: u32, provinces: usize) -> impl Fn(u32, u32) -> Option<usize> {
    let random = |at: usize| ((at as f32 * 12.9898 + seed as f32 * 78.233).sin() * 437.585).rem_euclid(1.0);
    let middles = Vec::from_iter((0..provinces).map(|index| {
        let (reach, angle) = (((index + 1) as f32 / provinces as f32).powf(0.8), 6.3 * random(index));
        [320.0 + 270.0 * reach * angle.cos(), 200.0 + 160.0 * reach * angle.sin()]
    }));
    let owner = |x: f32, y: f32| {
        let [x, y] = [x + 14.0 * (y / 19.0 + seed as f32).sin(), y + 14.0 * (x / 23.0).sin()];
        let distances =
            middles.iter().map(|middle| ((middle[0] - x).powi(2) + (middle[1] - y).powi(2)) as u32);
        let nearest = distances.enumerate().min_by_key(|&(_, distance)| distance);
        nearest.filter(|&(_, distance)| distance < 60 * 60).map(|(index, _)| index)
    };
    // In squares of four pixels, which leaves no speck for the game to give away.
    let squares =
        Vec::from_iter((0..160 * 100).map(|at| owner((at % 160 * 4) as f32, (at / 160 * 4) as f32)));
    move |x, y| squares[(y / 4 * 160 + x / 4) as usize]
}

#[test]
fn a_name_is_inside_its_province_or_points_to_it() {
    let [mut inside, mut led] = [0, 0];
    for (seed, provinces) in (0..12).zip([8, 20, 45, 70].into_iter().cycle()) {
        let found = check(provinces, &island(seed, provinces)).map(|owners| owners.len());
        assert!(provinces > 20 || found[0] + found[1] == provinces, "seed {seed}: {found:?}");
        [inside, led] = [inside + found[0], led + found[1]];
    }
    assert!(inside > 50 && led > 50, "both kinds are tried: {inside} {led}");
}

#[test]
fn only_a_name_that_fits_in_no_way_gets_a_leader() {
    let paint = |x, y| match (x, y) {
        // A dot in a hole, and a strip along the edge.
        (98..102, 98..102) => Some(4),
        (634.., _) => Some(5),
        // Wide enough for its longest word in small type.
        (300..394, 100..180) => Some(3),
        // A cross, whose deepest spot has no room, and whose foot has.
        (420..470, 40..90) | (440..450, 90..300) | (440..600, 300..320) => Some(6),
        (20..200, 20..200) => Some(0),
        (..320, _) => Some(1),
        _ => Some(2),
    };
    let [mut inside, mut led] = check(7, &paint);
    inside.sort();
    led.sort();
    assert_eq!([inside, led], [vec![0, 1, 2, 3, 6], vec![4, 5]]);
}

#[test]
fn a_crowd_is_not_buried_under_leaders_and_says_what_is_left_out() {
    let paint = |x, y| Some((y / 20 * 32 + x / 20) as usize);
    assert_eq!(check(640, &paint)[1], [0, 1]);
    let notes = texts(&preview(&painted(640, &paint)), "Legend");
    assert!(notes.last().unwrap().text.starts_with("Note: no room for 6"), "{notes:?}");
}

#[test]
fn a_name_does_not_follow_its_anchor_into_another_province() {
    let source = map(|map| {
        map["provinces"][1]["anchor"] = json!([420, 60]);
        map["provinces"]
            .as_array_mut()
            .unwrap()
            .insert(0, json!({"name": "Lost", "color": "#123456", "anchor": [400, 280]}));
    });
    let names = texts(&preview(&source), "Names");
    assert_eq!(names.len(), 4);
    for (stripe, letter) in ["A", "B", "C", "D"].into_iter().enumerate() {
        let [left, _, right, _] = names.iter().find(|name| name.text == letter).unwrap().sides;
        assert_eq!([left, right].map(|x| x as usize / 160), [stripe; 2]);
    }
}
