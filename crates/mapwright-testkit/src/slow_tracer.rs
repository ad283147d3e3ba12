//! The slow, obvious tracer: every rule applied pixel by pixel.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mapwright_trace::{Color, Image, Layout, Limits, Options, Pixel, ProvinceId, Trace};

/// `(y, x)`, so that points sort in reading order.
type Point = (i64, i64);
type Owner = i64;

const NOBODY: Owner = -1;
const OPEN: Owner = -2;

/// Traces an image both ways, and panics where they differ. `options.wrap_x` must be off.
pub fn assert_agrees(width: u32, pixels: &[[u8; 4]], options: &Options) {
    let limits = Limits::default();
    let image = Image::from_pixels(pixels.as_flattened(), width, Layout::Rgba, &limits).unwrap();
    let fast = Trace::new(&image, options, &limits).unwrap();
    let point = |pixel: Pixel| (i64::from(pixel.y), i64::from(pixel.x));
    let owner = |id: Option<ProvinceId>| id.map_or(NOBODY, |id| id.0.into());

    let paint: Vec<Option<Color>> =
        pixels.iter().map(|&[r, g, b, a]| (a >= 128).then_some(Color::new(r, g, b))).collect();
    let painted: BTreeSet<Color> =
        paint.iter().flatten().copied().filter(|&color| Some(color) != options.background).collect();
    let colors = options.colors.clone().unwrap_or_else(|| painted.into_iter().collect());
    assert_eq!(fast.colors(), colors);

    let mut picture = Picture::first_owners(width, &paint, &colors, options.background);
    for _ in 0..options.edge_softness {
        picture = picture.softened(&paint, &colors, options.background);
    }
    let patches = picture.areas().into_iter().filter(|area| picture.at(area[0]) == OPEN);
    let patches = patches.map(|area| (area[0], paint[picture.index(area[0])].unwrap(), area.len()));
    let fast_patches =
        fast.unlisted().iter().map(|patch| (point(patch.pixel), patch.color, patch.pixels as usize));
    assert_eq!(fast_patches.collect::<Vec<_>>(), patches.collect::<Vec<_>>(), "unlisted patches");
    picture.owners.iter_mut().for_each(|owner| *owner = NOBODY.max(*owner));

    let before = picture.clone();
    let stuck = picture.settle(options.speck_size as usize);
    assert_eq!(
        fast.unsettled_specks().iter().map(|&pixel| point(pixel)).collect::<Vec<_>>(),
        stuck,
        "stuck specks"
    );
    let moved =
        before.areas().into_iter().map(|area| (area[0], area.len(), before.at(area[0]), picture.at(area[0])));
    let absorbed = fast.absorbed_specks().iter();
    let absorbed = absorbed
        .map(|speck| (point(speck.pixel), speck.pixels as usize, speck.from.0.into(), owner(speck.to)));
    assert_eq!(absorbed.collect::<Vec<_>>(), moved.filter(|speck| speck.2 != speck.3).collect::<Vec<_>>());
    let rows = (0..fast.height()).flat_map(|y| fast.row(y));
    assert_eq!(
        rows.flat_map(|run| run.columns.map(move |_| owner(run.owner))).collect::<Vec<_>>(),
        picture.owners
    );

    let borders = fast.borders().iter().map(|border| (border.provinces.map(|id| id.0.into()), border.length));
    assert_eq!(borders.collect::<Vec<_>>(), Vec::from_iter(picture.borders()), "borders");
    for border in fast.borders() {
        assert_eq!(fast.owner_at(border.pixel), Some(border.provinces[0]));
        assert!(
            picture
                .beside(point(border.pixel))
                .any(|other| picture.at(other) == Owner::from(border.provinces[1].0))
        );
    }

    let ranked = picture.ranked_pieces();
    assert_eq!(fast.provinces().len(), colors.len());
    for (id, province) in (0..).zip(fast.provinces()) {
        assert_eq!(province.is_some(), ranked.contains_key(&id), "whether province {id} is painted");
        let (Some(province), Some(pieces)) = (province, ranked.get(&id)) else { continue };
        let all = pieces.concat();
        assert_eq!(province.pixels as usize, all.len());
        assert_eq!(point(province.anchor), anchor(&pieces[0]), "anchor of province {id}");
        assert_eq!(province.centroid, mean(&all).map(|mean| mean + 0.5));
        let bounds = province.bounds;
        let corners = [bounds.x, bounds.y, bounds.x + bounds.width - 1, bounds.y + bounds.height - 1];
        let (xs, ys) = (all.iter().map(|point| point.1), all.iter().map(|point| point.0));
        assert_eq!(
            corners.map(|at| Some(at.into())),
            [xs.clone().min(), ys.clone().min(), xs.max(), ys.max()]
        );
        let rings = province
            .pieces
            .iter()
            .map(|piece| piece.ring.iter().map(|at| (at.y.into(), at.x.into())).collect());
        let slow_rings: Vec<_> = pieces.iter().map(|piece| picture.ring(piece)).collect();
        assert_eq!(rings.collect::<Vec<Vec<Point>>>(), slow_rings, "rings of province {id}");
    }
}

#[derive(Clone, PartialEq)]
struct Picture {
    width: i64,
    owners: Vec<Owner>,
}

impl Picture {
    fn first_owners(
        width: u32,
        paint: &[Option<Color>],
        colors: &[Color],
        background: Option<Color>,
    ) -> Self {
        let owner = |paint: &Option<Color>| match paint {
            Some(color) if *paint != background => {
                colors.iter().rposition(|listed| listed == color).map_or(OPEN, |id| id as Owner)
            }
            _ => NOBODY,
        };
        Self { width: width.into(), owners: paint.iter().map(owner).collect() }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.owners.len() as i64).map(|index| (index / self.width, index % self.width))
    }

    fn index(&self, (y, x): Point) -> usize {
        (y * self.width + x) as usize
    }

    fn holds(&self, (y, x): Point) -> bool {
        y >= 0 && (0..self.width).contains(&x) && self.index((y, x)) < self.owners.len()
    }

    fn at(&self, point: Point) -> Owner {
        if self.holds(point) { self.owners[self.index(point)] } else { NOBODY }
    }

    fn beside(&self, point: Point) -> impl Iterator<Item = Point> {
        adjacent(point).into_iter().filter(|&point| self.holds(point))
    }

    fn softened(&self, paint: &[Option<Color>], colors: &[Color], background: Option<Color>) -> Self {
        let choose = |point| {
            if self.at(point) != OPEN {
                return self.at(point);
            }
            let cost = |&owner: &Owner| {
                let color = if owner == NOBODY { background } else { Some(colors[owner as usize]) };
                color.map_or(u32::MAX, |color| color.distance_squared(paint[self.index(point)].unwrap()))
            };
            self.beside(point)
                .map(|other| self.at(other))
                .filter(|&owner| owner != OPEN)
                .min_by_key(cost)
                .unwrap_or(OPEN)
        };
        Self { width: self.width, owners: self.points().map(choose).collect() }
    }

    /// The connected areas of one owner, in reading order, and the pixels of each too.
    fn areas(&self) -> Vec<Vec<Point>> {
        let mut seen = vec![false; self.owners.len()];
        let mut areas = Vec::new();
        for first in self.points() {
            let (mut area, mut edge) = (Vec::new(), vec![first]);
            while let Some(point) = edge.pop() {
                if self.at(point) == self.at(first) && !std::mem::replace(&mut seen[self.index(point)], true)
                {
                    area.push(point);
                    edge.extend(self.beside(point));
                }
            }
            area.sort_unstable();
            areas.extend((!area.is_empty()).then_some(area));
        }
        areas
    }

    fn ranked_pieces(&self) -> BTreeMap<Owner, Vec<Vec<Point>>> {
        let mut areas = self.areas();
        areas.sort_by_key(|area| Reverse(area.len()));
        let mut ranked = BTreeMap::<_, Vec<_>>::new();
        areas.into_iter().for_each(|area| ranked.entry(self.at(area[0])).or_default().push(area));
        ranked.remove(&NOBODY);
        ranked
    }

    fn specks(&self, size: usize) -> Vec<Vec<Point>> {
        let detached = self.ranked_pieces().into_values().flat_map(|pieces| pieces.into_iter().skip(1));
        let mut specks: Vec<_> = detached.filter(|piece| piece.len() <= size).collect();
        specks.sort();
        specks
    }

    fn pass_to_heirs(&mut self, specks: &[Vec<Point>]) {
        let before = self.clone();
        for speck in specks {
            let mut sides = BTreeMap::<Owner, u32>::new();
            for other in
                speck.iter().flat_map(|&point| before.beside(point)).filter(|other| !speck.contains(other))
            {
                *sides.entry(before.at(other)).or_default() += 1;
            }
            let (heir, _) = sides.into_iter().min_by_key(|&(_, sides)| Reverse(sides)).unwrap();
            speck.iter().for_each(|&point| self.owners[before.index(point)] = heir);
        }
    }

    /// Gives the first pixels of the specks that were stuck.
    fn settle(&mut self, size: usize) -> Vec<Point> {
        loop {
            let before = self.clone();
            self.pass_to_heirs(&self.specks(size));
            self.pass_to_heirs(&self.specks(size));
            if *self == before {
                break;
            }
        }
        let stuck = self.specks(size).iter().map(|speck| speck[0]).collect();
        while let Some(first) = self.specks(size).into_iter().next() {
            self.pass_to_heirs(&[first]);
        }
        stuck
    }

    fn borders(&self) -> BTreeMap<[Owner; 2], u32> {
        let mut borders = BTreeMap::new();
        for point in self.points().filter(|&point| self.at(point) != NOBODY) {
            for other in self.beside(point).filter(|&other| self.at(other) > self.at(point)) {
                *borders.entry([self.at(point), self.at(other)]).or_default() += 1;
            }
        }
        borders
    }

    fn is_junction(&self, corner: Point) -> bool {
        BTreeSet::from(around(corner).map(|pixel| self.at(pixel))).len() >= 3
    }

    fn vertices(&self, piece: &[Point]) -> Vec<Point> {
        let (mut vertices, mut corner, mut heading) = (vec![piece[0]], piece[0], 0);
        loop {
            let step = [(0, 1), (1, 0), (0, -1), (-1, 0)][heading];
            corner = (corner.0 + step.0, corner.1 + step.1);
            if corner == piece[0] {
                return vertices;
            }
            let holds = |quarter: usize| piece.binary_search(&around(corner)[quarter % 4]).is_ok();
            let turn = match (holds(heading), holds(heading + 3)) {
                (false, _) => 1,
                (true, true) => 3,
                (true, false) => 0,
            };
            if turn != 0 || self.is_junction(corner) {
                vertices.push(corner);
            }
            heading = (heading + turn) % 4;
        }
    }

    fn ring(&self, piece: &[Point]) -> Vec<Point> {
        let vertices = self.vertices(piece);
        let mut pins: Vec<usize> = (0..vertices.len()).filter(|&at| self.is_junction(vertices[at])).collect();
        if pins.is_empty() {
            pins.push(0);
        }
        pins.push(pins[0] + vertices.len());
        let twice = vertices.repeat(2);
        let mut ring: Vec<Point> =
            pins.windows(2).flat_map(|pins| stretch(&twice[pins[0]..=pins[1]])).collect();
        let area: i64 =
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.1 * b.0 - a.0 * b.1).sum();
        if ring.len() < 3 || area == 0 {
            ring = vertices;
        }
        let earliest = (0..ring.len()).min_by_key(|&at| ring[at]).unwrap();
        ring.rotate_left(earliest);
        ring
    }
}

/// Above, left, right and below.
fn adjacent((y, x): Point) -> [Point; 4] {
    [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]
}

/// The pixels around a corner, clockwise from the lower right.
fn around((y, x): Point) -> [Point; 4] {
    [(y, x), (y, x - 1), (y - 1, x - 1), (y - 1, x)]
}

fn mean(points: &[Point]) -> [f64; 2] {
    let sums = points.iter().fold([0, 0], |[x, y], point| [x + point.1, y + point.0]);
    sums.map(|sum| sum as f64 / points.len() as f64)
}

/// Peels the piece until only its deepest pixels are left.
fn anchor(piece: &[Point]) -> Point {
    let peel = |core: &Vec<Point>| {
        let is_inner = |&point: &Point| adjacent(point).iter().all(|other| core.binary_search(other).is_ok());
        Some(core.iter().copied().filter(is_inner).collect::<Vec<_>>()).filter(|inner| !inner.is_empty())
    };
    let deepest = std::iter::successors(Some(piece.to_vec()), peel).last().unwrap();
    let [x, y] = mean(piece);
    let offset =
        |point: &Point| [point.1 as f64 - x, point.0 as f64 - y].map(|step| step * step).iter().sum::<f64>();
    deepest.into_iter().min_by(|a, b| offset(a).total_cmp(&offset(b))).unwrap()
}

/// The survivors of a stretch, without its last.
fn stretch(line: &[Point]) -> Vec<Point> {
    let (first, last) = (line[0], line[line.len() - 1]);
    if first == last {
        let distance = |&at: &usize| Reverse((line[at].0 - first.0).pow(2) + (line[at].1 - first.1).pow(2));
        let pin = (0..line.len()).min_by_key(distance).unwrap();
        return [stretch(&line[..=pin]), stretch(&line[pin..])].concat();
    }
    let turn = |points: Vec<Point>| if first < last { points } else { points.into_iter().rev().collect() };
    [vec![first], turn(thin(&turn(line.to_vec())))].concat()
}

/// The survivors between the ends of a line.
fn thin(line: &[Point]) -> Vec<Point> {
    let distances = (1..line.len() - 1).map(|at| (at, distance(line[at], line[0], line[line.len() - 1])));
    match distances.min_by(|a, b| b.1.total_cmp(&a.1)) {
        Some((at, distance)) if distance > 1.0 => {
            [thin(&line[..=at]), vec![line[at]], thin(&line[at..])].concat()
        }
        _ => Vec::new(),
    }
}

fn distance(p: Point, a: Point, b: Point) -> f64 {
    let u = (b.0 - a.0, b.1 - a.1);
    let (along, length) = ((p.0 - a.0) * u.0 + (p.1 - a.1) * u.1, u.0 * u.0 + u.1 * u.1);
    let t = if length == 0 { 0.0 } else { (along as f64 / length as f64).clamp(0.0, 1.0) };
    let [ey, ex] =
        [(p.0, a.0, u.0), (p.1, a.1, u.1)].map(|(p, a, u)| (p as f64 - (a as f64 + t * u as f64)).abs());
    let (m, n) = (ex.max(ey), ex.min(ey));
    if m == 0.0 { 0.0 } else { (1.0 + (n / m) * (n / m)).sqrt() * m }
}
