use std::io::{self, BufRead, Seek, Write};

use crate::grid::NONE;
use crate::image::Decoder;
use crate::measure::{Measures, measure};
use crate::outline::{Outlines, add_up, outline};
use crate::owners::{Areas, Owners, OwnersBuilder};
use crate::threads::Threads;
use crate::{
    Border, Bounds, Color, Error, Image, Limits, Options, Patch, Piece, Pixel, Polygons, Province,
    ProvinceId, Run, Speck, Strip, blends, json,
};

/// The provinces of an image: their pieces, outlines, anchors and neighbours.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    colors: Vec<Color>,
    background: Option<Color>,
    provinces: Vec<Option<Province>>,
    borders: Vec<Border>,
    arcs: usize,
    unlisted: Vec<Patch>,
    soft_edge_pixels: u32,
    absorbed: Vec<Speck>,
    unsettled: Vec<Pixel>,
    pub(crate) pieces: Areas,
}

impl Trace {
    /// Traces an image. The only error is [`Error::Limit`].
    pub fn new(image: &Image, options: &Options, limits: &Limits) -> Result<Self, Error> {
        let mut owners = OwnersBuilder::new(image.width(), options, limits);
        image.grid.rows().try_for_each(|row| owners.push(row))?;
        Self::from_owners(owners.finish()?, options, limits)
    }

    /// Decodes and traces a PNG or a BMP. Faster and leaner than [`Image::read`] followed by
    /// [`new`](Self::new), where the image itself is not needed.
    pub fn read(reader: impl BufRead + Seek, options: &Options, limits: &Limits) -> Result<Self, Error> {
        let decoder = Decoder::open(reader, limits)?;
        let mut owners = OwnersBuilder::new(decoder.width(), options, limits);
        decoder.for_each_row(Threads::new(options), limits, |row| owners.push(row))?;
        Self::from_owners(owners.finish()?, options, limits)
    }

    fn from_owners(owners: Owners, options: &Options, limits: &Limits) -> Result<Self, Error> {
        let Owners { colors, pieces, unlisted, soft_edge_pixels, absorbed, unsettled } = owners;
        let ranked = pieces.ranked();
        let by_province = || ranked.chunk_by(|&a, &b| pieces.value(a) == pieces.value(b));
        let mut is_main = vec![false; ranked.len()];
        by_province().for_each(|own| is_main[own[0] as usize] = true);

        let threads = Threads::new(options).for_runs(pieces.grid.runs.len());
        let (outlines, measures) =
            threads.join(|| outline(&pieces, threads, limits), || measure(&pieces, &is_main, threads));
        let Outlines { mut rings, mut borders, arcs } = outlines?;

        let mut provinces = vec![None; colors.len()];
        for own in by_province() {
            let (id, own) = (pieces.value(own[0]), own.iter().map(|&piece| piece as usize));
            let parts = own.clone().map(|piece| Piece {
                pixels: pieces.list[piece].pixels,
                first: pieces.list[piece].first,
                bounds: measures[piece].bounds,
                ring: std::mem::take(&mut rings[piece]),
            });
            let wrap = options.wrap_x.then_some(pieces.grid.width);
            let province = province(parts.collect(), own.map(|piece| &measures[piece]), wrap);
            provinces[id as usize] = province;
        }
        if options.wrap_x {
            borders.extend(seam_borders(&pieces));
        }
        let (background, borders) = (options.background, add_up(borders));
        Ok(Self {
            colors,
            background,
            provinces,
            borders,
            arcs,
            unlisted,
            soft_edge_pixels,
            absorbed,
            unsettled,
            pieces,
        })
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.pieces.grid.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.pieces.grid.height()
    }

    /// The colour of each province, by [`ProvinceId::index`].
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The background that was given.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// One entry for each colour: `None` where it has no pixels.
    pub fn provinces(&self) -> &[Option<Province>] {
        &self.provinces
    }

    /// One province, if it has pixels.
    pub fn province(&self, id: ProvinceId) -> Option<&Province> {
        self.provinces.get(id.index())?.as_ref()
    }

    /// Every pair of neighbours once, sorted.
    pub fn borders(&self) -> &[Border] {
        &self.borders
    }

    /// The patches of unlisted paint, in reading order.
    pub fn unlisted(&self) -> &[Patch] {
        &self.unlisted
    }

    /// The pixels of all [`unlisted`](Self::unlisted) patches.
    pub fn unlisted_pixels(&self) -> u32 {
        self.unlisted.iter().map(|patch| patch.pixels).sum()
    }

    /// The pixels of unlisted colours that [`Options::edge_softness`] gave to an owner beside them.
    pub fn soft_edge_pixels(&self) -> u32 {
        self.soft_edge_pixels
    }

    /// The pixels of all [`absorbed_specks`](Self::absorbed_specks).
    pub fn speck_pixels(&self) -> u32 {
        self.absorbed.iter().map(|speck| speck.pixels).sum()
    }

    /// The specks that ended with another owner, in reading order.
    pub fn absorbed_specks(&self) -> &[Speck] {
        &self.absorbed
    }

    /// The first pixel of each speck that would change hands for ever, in reading order.
    ///
    /// Coilbox hangs on such an image. Here those specks were then settled one at a time.
    pub fn unsettled_specks(&self) -> &[Pixel] {
        &self.unsettled
    }

    /// Unlisted paint in the traced `image` that was too thin to make a patch and is not a blend of the
    /// colours around it, such as a drawn border or a river. One entry per colour, the largest first.
    pub fn absorbed_strips(&self, image: &Image) -> Vec<Strip> {
        blends::strips(image, self)
    }

    /// The final owner of a pixel: `None` for nobody, and outside the image.
    pub fn owner_at(&self, pixel: Pixel) -> Option<ProvinceId> {
        ProvinceId::from_owner(self.pieces.value(self.pieces.grid.value_at(pixel)))
    }

    /// The final owners of a row, from its left edge to its right. Nothing for a row outside the image.
    pub fn row(&self, y: u32) -> impl Iterator<Item = Run> {
        let spans = (y < self.height()).then(|| self.pieces.grid.spans(y)).into_iter().flatten();
        spans.map(|(columns, piece)| Run { columns, owner: ProvinceId::from_owner(self.pieces.value(piece)) })
    }

    /// Valid polygons with holes, whose shared borders coincide.
    ///
    /// No edge strays from the painted one by more than `tolerance` pixels. With 0, or anything that is
    /// not a positive number, the polygons follow the pixels exactly.
    pub fn polygons(&self, tolerance: f64) -> Polygons {
        Polygons::new(&self.pieces, self.colors.len(), tolerance)
    }

    /// Roughly the memory that [`polygons`](Self::polygons) needs, for a caller that traces strangers' images.
    pub fn polygon_bytes(&self) -> u64 {
        let pieces = self.provinces.iter().flatten().flat_map(|province| &province.pieces);
        let edges = 160 * self.arcs as u64 + 16 * self.pieces.grid.runs.len() as u64;
        edges + pieces.map(|piece| 160 + 16 * piece.ring.len() as u64).sum::<u64>()
    }

    /// Writes the trace as one line of JSON, in large blocks, so that `out` needs no buffer.
    ///
    /// ```text
    /// {"width", "height", "colors": ["#rrggbb", …], "background": null | "#rrggbb",
    ///  "provinces": [null | {"pixels", "anchor": [x, y], "centroid": [x, y],
    ///                        "bounds": [x, y, width, height], "pieces": [[[x, y], …], …]}, …],
    ///  "borders": [[i, j], …], "borderLengths": [n, …], "unlisted": [{"color", "x", "y"}, …],
    ///  "unlistedPixels", "softEdgePixels", "speckPixels"}
    /// ```
    ///
    /// Centroids are rounded to a thousandth of a pixel.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        json::write(self, &mut out)
    }
}

/// Adds up the pieces of a province. With a `wrap` width, each counts on the side nearest the main piece.
fn province<'a>(
    pieces: Vec<Piece>,
    measures: impl Iterator<Item = &'a Measures>,
    wrap: Option<u32>,
) -> Option<Province> {
    let middle = |bounds: Bounds| f64::from(bounds.x) + f64::from(bounds.width) / 2.0;
    let (mut anchor, mut pixels, mut sums) = (None, 0, [0, 0]);
    let (mut left, mut right, mut top, mut bottom) = (i64::MAX, i64::MIN, u32::MAX, 0);
    for (piece, measures) in pieces.iter().zip(measures) {
        let Bounds { x, y, width, height } = piece.bounds;
        let away = middle(pieces[0].bounds) - middle(piece.bounds);
        let shift = wrap.map_or(0, |wrap| (away / f64::from(wrap)).round() as i64 * i64::from(wrap));
        anchor.get_or_insert(measures.anchor);
        pixels += piece.pixels;
        sums[0] += measures.sums[0] as i64 + shift * i64::from(piece.pixels);
        sums[1] += measures.sums[1] as i64;
        (left, right) = (left.min(i64::from(x) + shift), right.max(i64::from(x + width) + shift));
        (top, bottom) = (top.min(y), bottom.max(y + height));
    }
    let mut centroid = sums.map(|sum| sum as f64 / f64::from(pixels) + 0.5);
    let mut width = (right - left) as u32;
    if let Some(wrap) = wrap {
        centroid[0] = centroid[0].rem_euclid(wrap.into());
        (left, width) = if width < wrap { (left.rem_euclid(wrap.into()), width) } else { (0, wrap) };
    }
    let bounds = Bounds { x: left as u32, y: top, width, height: bottom - top };
    Some(Province { pixels, anchor: anchor?, centroid, bounds, pieces })
}

fn seam_borders(pieces: &Areas) -> impl Iterator<Item = Border> {
    pieces.grid.seam().filter_map(|(y, sides)| {
        let [right, left] = sides.map(|piece| pieces.value(piece));
        let (provinces, x) =
            if right < left { ([right, left], pieces.grid.width - 1) } else { ([left, right], 0) };
        let border = Border { provinces: provinces.map(ProvinceId), length: 1, pixel: Pixel { x, y } };
        (right != left && provinces[1] != NONE).then_some(border)
    })
}
