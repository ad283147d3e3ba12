//! Scales a picture down row by row, so that the large one is never held.

pub(crate) struct Shrinker {
    from: [usize; 2],
    to: [usize; 2],
    /// The first column that each new pixel covers, and then the width.
    edges: Vec<usize>,
    /// For each pixel of the row being made: the sums of its colours by their weights, of alpha, and of pixels.
    sums: Vec<[u64; 5]>,
    rows_taken: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Shrinker {
    /// No side of `to` may be zero, or longer than that of `from`.
    pub(crate) fn new(from: [u32; 2], to: [u32; 2]) -> Self {
        let [from, to] = [from, to].map(|size| size.map(|side| side as usize));
        let edges = (0..=to[0]).map(|column| edge(column, from[0], to[0])).collect();
        let pixels = Vec::with_capacity(to[0] * to[1]);
        Self { from, to, edges, sums: vec![[0; 5]; to[0]], rows_taken: 0, pixels }
    }

    pub(crate) fn take(&mut self, row: &[[u8; 4]]) {
        for (sums, edges) in self.sums.iter_mut().zip(self.edges.windows(2)) {
            for pixel in &row[edges[0]..edges[1]] {
                let [red, green, blue, alpha] = pixel.map(u64::from);
                // What cannot be seen must not darken the edge of a cut-out, but keeps its colour when alone.
                let weight = alpha * 16 + 1;
                let parts = [red * weight, green * weight, blue * weight, alpha, 1];
                sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
            }
        }
        self.rows_taken += 1;
        if self.rows_taken == edge(self.pixels.len() / self.to[0] + 1, self.from[1], self.to[1]) {
            self.pixels.extend(self.sums.iter_mut().map(|sums| {
                let [red, green, blue, alpha, count] = std::mem::take(sums);
                let mean = |sum: u64, of: u64| ((sum + of / 2) / of) as u8;
                let weight = alpha * 16 + count;
                [mean(red, weight), mean(green, weight), mean(blue, weight), mean(alpha, count)]
            }));
        }
    }
}

/// The first old row or column of a new one.
fn edge(new: usize, from: usize, to: usize) -> usize {
    (new as u64 * from as u64 / to as u64) as usize
}
