use std::cmp::Ordering;

/// A pixel, counted from 0 at the top left. Pixels sort in reading order: by `y`, then by `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pixel {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

/// A point where pixels meet. Pixel (x, y) reaches from corner (x, y) to corner (x + 1, y + 1).
/// Corners sort in reading order: by `y`, then by `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Corner {
    /// Pixels from the left edge.
    pub x: u32,
    /// Pixels from the top edge.
    pub y: u32,
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns. On a map that wraps, `x + width` can pass the right edge.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Pixel {
    /// The middle of the pixel, in the coordinates of corners.
    pub fn center(self) -> [f64; 2] {
        [f64::from(self.x) + 0.5, f64::from(self.y) + 0.5]
    }
}

impl Corner {
    /// The step from `origin` to here.
    pub(crate) fn minus(self, origin: Self) -> [i64; 2] {
        [i64::from(self.x) - i64::from(origin.x), i64::from(self.y) - i64::from(origin.y)]
    }
}

macro_rules! in_reading_order {
    ($($point:ty),*) => {$(
        impl Ord for $point {
            fn cmp(&self, other: &Self) -> Ordering {
                (self.y, self.x).cmp(&(other.y, other.x))
            }
        }

        impl PartialOrd for $point {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
    )*};
}

in_reading_order!(Pixel, Corner);

/// Twice the area of a triangle: positive when it runs clockwise on screen.
pub(crate) fn turn(a: Corner, b: Corner, c: Corner) -> i64 {
    let ([bx, by], [cx, cy]) = (b.minus(a), c.minus(a));
    bx * cy - by * cx
}

/// Twice the area of a ring: positive when it runs clockwise on screen.
pub(crate) fn doubled_area(ring: &[Corner]) -> i64 {
    // Partial sums can pass the range that the total is within.
    ring.windows(2).map(|side| turn(ring[0], side[0], side[1])).fold(0, i64::wrapping_add)
}
