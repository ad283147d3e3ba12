//! The readers beside `ltk_mapgeo` and `ltk_meta`. The ratios are printed first: the first three are meant
//! to be at least 20, 5 and 4.

use std::hint::black_box;
use std::io::Cursor;

use bench_league::{Runners, bin, geometry, open, race, verify, visit};
use criterion::Criterion;
use ltk_hash::BinHash;
use ltk_mapgeo::EnvironmentAsset;
use ltk_meta::stream::ValueView;
use ltk_meta::walk::{ChildSegment, Node, RawValue, TreeValue, Visit, Visitor};
use ltk_meta::{BinStream, Error};

/// Decodes and counts the values that hold no others. The walk itself reaches every structure.
struct Leaves(usize);

impl Leaves {
    fn count(&mut self, value: RawValue<'_>) -> Result<bool, Error> {
        let is_leaf = black_box(&value.as_leaf()?).is_some();
        self.0 += usize::from(is_leaf);
        Ok(is_leaf)
    }
}

impl<'a> Visitor<'a, RawValue<'a>> for Leaves {
    type Error = Error;

    fn enter_property(
        &mut self,
        _: BinHash,
        value: RawValue<'a>,
        _: &Node<'_, 'a, RawValue<'a>>,
    ) -> Result<Visit, Error> {
        if !self.count(value)? {
            for child in value.children()? {
                let (segment, item) = child?;
                if let ChildSegment::Key(key) = segment {
                    self.count(key)?;
                }
                self.count(item)?;
            }
        }
        Ok(Visit::Continue)
    }
}

fn peer_visit(bytes: &[u8]) -> usize {
    let mut leaves = Leaves(0);
    BinStream::mount(Cursor::new(bytes))
        .and_then(|mut stream| stream.walk(&mut leaves))
        .expect("the bin is valid");
    leaves.0
}

/// The same count by recursion over the peer's views, which skips the bookkeeping of its walk.
fn peer_views(bytes: &[u8]) -> Result<usize, Error> {
    fn count(value: Result<ValueView<'_>, Error>) -> Result<usize, Error> {
        match value? {
            ValueView::Container(list) | ValueView::UnorderedContainer(list) => list.iter().map(count).sum(),
            ValueView::Map(map) => map
                .iter()
                .map(|entry| entry.and_then(|(key, value)| Ok(count(Ok(key))? + count(Ok(value))?)))
                .sum(),
            ValueView::Optional(option) => option.get().transpose().map_or(Ok(0), count),
            ValueView::Struct(body) | ValueView::Embedded(body) => {
                body.properties().map(|field| count(field?.value_view())).sum()
            }
            leaf => {
                black_box(&leaf);
                Ok(1)
            }
        }
    }
    let (mut stream, mut leaves) = (BinStream::mount(Cursor::new(bytes))?, 0);
    let mut objects = stream.objects();
    while let Some(mut object) = objects.next()? {
        for field in object.view()?.properties() {
            leaves += count(field?.value_view())?;
        }
    }
    Ok(leaves)
}

fn peer_parse(bytes: &[u8]) -> EnvironmentAsset {
    EnvironmentAsset::from_reader(&mut Cursor::new(bytes)).expect("the geometry is valid")
}

fn main() {
    let (geometry, bin) = (geometry(), bin());
    assert_eq!(open(&geometry).meshes().len(), peer_parse(&geometry).mesh_count());
    assert_eq!(visit(&bin), peer_visit(&bin));
    assert_eq!(Some(visit(&bin)), peer_views(&bin).ok());
    println!("geometry: {} bytes; bin: {} bytes, {} values", geometry.len(), bin.len(), visit(&bin));

    let parse = || drop(black_box(peer_parse(&geometry)));
    let contests: [(&str, Runners); 4] = [
        ("open geometry", [&|| drop(black_box(open(&geometry))), &parse]),
        ("verify every index", [&|| verify(black_box(&geometry)), &parse]),
        ("visit every value", [&|| _ = black_box(visit(&bin)), &|| _ = black_box(peer_visit(&bin))]),
        ("visit against views", [&|| _ = black_box(visit(&bin)), &|| _ = black_box(peer_views(&bin))]),
    ];
    for (name, runners) in contests {
        let [ours, peer] = race(runners, 20);
        println!("{name}: {ours:.1?} against {peer:.1?}, {:.1} times faster", peer.div_duration_f64(ours));
    }

    let mut criterion = Criterion::default().configure_from_args();
    for (name, [ours, peer]) in contests {
        let mut group = criterion.benchmark_group(name);
        group.bench_function("mapwright", |bencher| bencher.iter(ours));
        group.bench_function("ltk", |bencher| bencher.iter(peer));
    }
    criterion.final_summary();
}
