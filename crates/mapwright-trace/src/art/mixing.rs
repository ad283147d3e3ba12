//! The colours that smoothing or resizing can make of a few others.

use crate::Color;

/// How far Lanczos and bicubic filters overshoot at an edge, as a share of its contrast.
const OVERSHOOT: f32 = 0.2;
pub(super) const BLACK: Color = Color::from_u32(0);
pub(super) const WHITE: Color = Color::from_u32(0xff_ffff);

type Point = [f32; 3];

fn point(color: Color) -> Point {
    color.rgb().map(f32::from)
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn length(a: Point) -> f32 {
    dot(a, a).sqrt()
}

pub(super) fn distance(a: Color, b: Color) -> f32 {
    (a.distance_squared(b) as f32).sqrt()
}

/// The ingredients of a mixture. Where paint fades out, programs mix it with black or with white.
pub(super) fn ingredients(colors: impl IntoIterator<Item = Option<Color>>) -> Vec<Color> {
    let mut all: Vec<Color> =
        colors.into_iter().flat_map(|color| color.map_or([BLACK, WHITE], |it| [it; 2])).collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// How far a colour is from any plain mixture of two ingredients.
pub(super) fn from_two(color: Color, ingredients: &[Color]) -> f32 {
    let pairs =
        ingredients.iter().enumerate().flat_map(|(at, &a)| ingredients[at..].iter().map(move |&b| [a, b]));
    pairs.map(|pair| from_edge(point(color), pair.map(point), 0.0)).fold(f32::INFINITY, f32::min)
}

/// How far a colour is from all that a filter can make of up to three ingredients.
pub(super) fn from_any(color: Color, ingredients: &[Color]) -> f32 {
    let (color, mut least) = (point(color), f32::INFINITY);
    for (first, a) in ingredients.iter().copied().map(point).enumerate() {
        for (second, b) in ingredients.iter().copied().map(point).enumerate().skip(first) {
            // Mixing in linear light bends the way from one colour to the other through this.
            let bend = [0, 1, 2]
                .map(|channel| f32::midpoint(a[channel] * a[channel], b[channel] * b[channel]).sqrt());
            let edges = [([a, b], OVERSHOOT), ([a, bend], 0.0), ([bend, b], 0.0)];
            let thirds = ingredients[second + 1..].iter().map(|&third| point(third)).chain([bend]);
            least = (edges.into_iter().map(|(ends, overshoot)| from_edge(color, ends, overshoot)))
                .chain(thirds.filter_map(|third| from_face(color, [a, b, third])))
                .fold(least, f32::min);
        }
    }
    least
}

fn from_edge(color: Point, [a, b]: [Point; 2], overshoot: f32) -> f32 {
    let way = minus(b, a);
    let share = (dot(minus(color, a), way) / dot(way, way).max(1.0)).clamp(-overshoot, 1.0 + overshoot);
    length(minus(color, [0, 1, 2].map(|channel| (a[channel] + share * way[channel]).clamp(0.0, 255.0))))
}

/// `None` if the nearest point of the triangle's plane is outside it.
fn from_face(color: Point, [a, b, c]: [Point; 3]) -> Option<f32> {
    let (u, v, w) = (minus(b, a), minus(c, a), minus(color, a));
    let area = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
    let s = (dot(v, v) * dot(w, u) - dot(u, v) * dot(w, v)) / area;
    let t = (dot(u, u) * dot(w, v) - dot(u, v) * dot(w, u)) / area;
    (area > 1.0 && s >= 0.0 && t >= 0.0 && s + t <= 1.0)
        .then(|| length([0, 1, 2].map(|channel| w[channel] - s * u[channel] - t * v[channel])))
}
