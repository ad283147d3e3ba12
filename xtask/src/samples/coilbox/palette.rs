//! Reduces a picture to 256 colours, which makes its file a third of the size.

use std::collections::BTreeMap;

/// Colours, each with the number of pixels that have it.
struct Bucket {
    colors: Vec<([u8; 3], u64)>,
    mean: [u8; 3],
    /// The largest squared error of a channel, and that channel.
    spread: (u64, usize),
}

impl Bucket {
    fn new(colors: Vec<([u8; 3], u64)>) -> Self {
        let sum = |term: &dyn Fn([u8; 3]) -> u64| {
            colors.iter().map(|&(color, pixels)| term(color) * pixels).sum::<u64>()
        };
        let pixels = sum(&|_| 1);
        let mean = [0, 1, 2].map(|channel| (sum(&|color| color[channel].into()) / pixels) as u8);
        let error = |channel: usize| sum(&|color| u64::from(color[channel].abs_diff(mean[channel])).pow(2));
        let spread = (0..3).map(|channel| (error(channel), channel)).fold((0, 0), Ord::max);
        Self { colors, mean, spread }
    }
}

/// The palette, and each pixel's place in it. The bucket with the largest error is split until there are 256.
pub(super) fn reduce(pixels: &[[u8; 3]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let mut counts = BTreeMap::new();
    pixels.iter().for_each(|&color| *counts.entry(color).or_insert(0) += 1);
    let mut buckets = vec![Bucket::new(counts.into_iter().collect())];
    while buckets.len() < 256 {
        buckets.sort_by_key(|bucket| bucket.spread);
        let Some(Bucket { colors, mean, spread: (_, channel) }) =
            buckets.pop_if(|bucket| bucket.spread.0 > 0)
        else {
            break;
        };
        let (low, high) = colors.into_iter().partition(|(color, _)| color[channel] <= mean[channel]);
        buckets.extend([Bucket::new(low), Bucket::new(high)]);
    }
    let places = buckets.iter().zip(0..=u8::MAX);
    let places: BTreeMap<_, _> = places
        .flat_map(|(bucket, place)| bucket.colors.iter().map(move |&(color, _)| (color, place)))
        .collect();
    (buckets.iter().map(|bucket| bucket.mean).collect(), pixels.iter().map(|color| places[color]).collect())
}
