//! Where a line of text fits inside a polygon. `page/names.js` has the same for the page.

/// The stretches of the band from `top` to `bottom` that lie wholly inside the rings, from left to right.
///
/// `xy` gives a corner's place. Rings are filled by the even-odd rule, so holes are rings like any other.
pub(crate) fn stretches<'a, T: 'a>(
    rings: impl IntoIterator<Item = &'a Vec<T>>,
    xy: impl Fn(&T) -> [f64; 2],
    [top, bottom]: [f64; 2],
) -> Vec<[f64; 2]> {
    // What each edge takes of the band's length, and whether it crosses the band's middle.
    let (mut walls, middle) = (Vec::new(), (top + bottom) / 2.0);
    for ([x1, y1], [x2, y2]) in rings.into_iter().flat_map(|ring| edges(ring, &xy)) {
        if y1.max(y2) > top && y1.min(y2) < bottom {
            let x = |y: f64| x1 + (x2 - x1) * (y.max(top).min(bottom) - y1) / (y2 - y1);
            let [a, b] = if y1 == y2 { [x1, x2] } else { [x(y1), x(y2)] };
            walls.push((a.min(b), a.max(b), (y1 > middle) != (y2 > middle)));
        }
    }
    walls.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut found, mut reach, mut is_inside) = (Vec::new(), f64::NEG_INFINITY, false);
    for (left, right, crosses) in walls {
        if is_inside && left > reach {
            found.push([reach, left]);
        }
        (reach, is_inside) = (reach.max(right), is_inside != crosses);
    }
    found
}

/// The two ends of each side of a ring.
pub(crate) fn edges<T, P>(ring: &[T], xy: impl Fn(&T) -> P) -> impl Iterator<Item = (P, P)> {
    ring.last().into_iter().chain(ring).zip(ring).map(move |(from, to)| (xy(from), xy(to)))
}

#[cfg(test)]
mod tests {
    use super::stretches;

    #[test]
    fn a_stretch_keeps_clear_of_slants_and_of_holes_that_only_reach_into_the_band() {
        let outline = vec![[0.0, 0.0], [100.0, 0.0], [100.0, 20.0], [20.0, 20.0]];
        let hole = vec![[50.0, 2.0], [60.0, 2.0], [60.0, 6.0], [50.0, 6.0]];
        let at = |band| stretches([&outline, &hole], |&corner| corner, band);
        assert_eq!(at([5.0, 15.0]), [[15.0, 50.0], [60.0, 100.0]]);
        assert_eq!(at([6.0, 20.0]), [[20.0, 100.0]]);
        assert!(at([10.0, 21.0]).is_empty() && at([30.0, 40.0]).is_empty());
    }
}
