/// Where the vertical through `point` meets a triangle: the height, and the turn.
///
/// Edges and corners count as part of the triangle, so a vertical cannot slip between two. The turn is 1 or
/// -1 by the way the triangle faces, and 0 if a vertical a hair's breadth away misses it. So a surface gives
/// exactly one turn, also where the vertical runs through an edge or a corner that its triangles share.
pub(super) fn meet(corners: [[f64; 3]; 3], point: [f64; 3]) -> Option<(f64, i64)> {
    let [a, b, c] = corners.map(|corner| [corner[0] - point[0], corner[2] - point[2]]);
    let edges = [(b, c), (c, a), (a, b)];
    // Swapping an edge's ends negates its weight exactly, so the triangles on its two sides agree.
    let weights = edges.map(|(from, to)| from[0] * to[1] - from[1] * to[0]);
    let area: f64 = weights.iter().sum();
    if area == 0.0 || weights.iter().any(|weight| weight * area < 0.0) {
        return None;
    }
    let rise = |index: usize| weights[index] * (corners[index][1] - corners[0][1]);
    let height = corners[0][1] + (rise(1) + rise(2)) / area;
    let owns = |(from, to): ([f64; 2], [f64; 2])| ((from[1], to[0]) > (to[1], from[0])) == (area > 0.0);
    let is_crossed = weights.iter().zip(edges).all(|(weight, edge)| *weight != 0.0 || owns(edge));
    Some((height, if is_crossed { area.signum() as i64 } else { 0 }))
}
