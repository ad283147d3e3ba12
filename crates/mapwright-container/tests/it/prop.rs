use mapwright_container::prop::{Bin, Data, Kind, LazyBin, Numbering, Struct, Value};
use mapwright_container::{Error, NameHash};
use mapwright_testkit::league::bin as kit;
use mapwright_testkit::league::bin::Value as V;

use crate::{assert_cuts_fail, limits, with_damage};

fn number(kind: Kind) -> u8 {
    let index = kind as u8;
    if index < Kind::List as u8 { index } else { index - Kind::List as u8 + 0x80 }
}

fn owned_struct(body: Struct<'_>) -> kit::Struct {
    let fields: Vec<_> = body.fields().map(|field| (field.name.0, owned(field.value))).collect();
    assert_eq!(fields.len(), body.len());
    kit::Struct { class: body.class().0, fields }
}

/// What the writer must have been given.
fn owned(value: Value<'_>) -> V {
    match (value.kind(), value.decode()) {
        (Kind::None, Data::None) => V::None,
        (Kind::Bool, Data::Bool(value)) => V::Bool(value),
        (Kind::Flag, Data::Bool(value)) => V::Flag(value),
        (Kind::I8, Data::Signed(value)) => V::I8(value.try_into().unwrap()),
        (Kind::I16, Data::Signed(value)) => V::I16(value.try_into().unwrap()),
        (Kind::I32, Data::Signed(value)) => V::I32(value.try_into().unwrap()),
        (Kind::I64, Data::Signed(value)) => V::I64(value),
        (Kind::U8, Data::Unsigned(value)) => V::U8(value as u8),
        (Kind::U16, Data::Unsigned(value)) => V::U16(value as u16),
        (Kind::U32, Data::Unsigned(value)) => V::U32(value as u32),
        (Kind::U64, Data::Unsigned(value)) => V::U64(value),
        (_, Data::F32(value)) => value.into(),
        (_, Data::Vec2(value)) => value.into(),
        (_, Data::Vec3(value)) => value.into(),
        (_, Data::Vec4(value)) => value.into(),
        (_, Data::Matrix(value)) => value.into(),
        (_, Data::Rgba(value)) => V::Rgba(value),
        (_, Data::String(text)) => text.to_string().into(),
        (_, Data::Hash(hash)) => V::Hash(hash.0),
        (_, Data::WideHash(hash)) => V::WideHash(hash),
        (_, Data::File(hash)) => V::File(hash.0),
        (_, Data::Link(hash)) => V::Link(hash.0),
        (_, Data::Null) => V::NULL,
        (Kind::Pointer, Data::Struct(body)) => V::pointer(owned_struct(body)),
        (Kind::Embed, Data::Struct(body)) => V::Embed(owned_struct(body)),
        (Kind::List, Data::List(list)) => V::List(number(list.item_kind()), list.iter().map(owned).collect()),
        (Kind::List2, Data::List(list)) => {
            V::List2(number(list.item_kind()), list.iter().map(owned).collect())
        }
        (_, Data::Option(item)) => {
            V::Option(number(value.option_kind().unwrap()), item.map(owned).map(Box::new))
        }
        (_, Data::Map(map)) => {
            let entries = map.iter().map(|(key, value)| (owned(key), owned(value))).collect();
            V::Map(number(map.key_kind()), number(map.value_kind()), entries)
        }
        other => panic!("{other:?}"),
    }
}

fn objects(bin: &Bin<'_>) -> Vec<(u32, kit::Struct)> {
    bin.objects().map(|object| (object.path.0, owned_struct(object.body))).collect()
}

fn holding(values: impl IntoIterator<Item = V>) -> kit::Struct {
    kit::Struct { class: 7, fields: (1..).zip(values).collect() }
}

fn file_of(values: impl IntoIterator<Item = V>) -> kit::Bin {
    kit::Bin::new().with("thing", holding(values))
}

/// Every type that the old numberings have: bare, in a list, in an option and in a map.
fn every_old_type() -> kit::Bin {
    let inner = holding(["é".into()]);
    #[rustfmt::skip]
    let items = [
        V::Bool(true), V::I8(-2), V::U8(200), V::I16(-300), V::U16(60_000), V::I32(-70_000), V::U32(u32::MAX),
        V::I64(i64::MIN), V::U64(u64::MAX), V::F32(0.5), V::Vec2([1., 2.]), V::Vec3([1., 2., 3.]),
        V::Vec4([1., 2., 3., 4.]), V::Matrix(std::array::from_fn(|index| index as f32)), V::Rgba([1, 2, 3, 4]),
        "text".into(), V::Hash(9), V::NULL, V::pointer(inner.clone()), V::Embed(inner), V::Link(5), V::Flag(false),
    ];
    let forms = |item: V| {
        let map = V::map([(V::U8(1), item.clone()), (V::U8(1), item.clone())]);
        holding([
            V::list([item.clone(), item.clone()]),
            V::some(item.clone()),
            V::Option(item.kind(), None),
            map,
            item,
        ])
    };
    kit::Bin { objects: (1..).zip(items.map(forms)).collect(), ..file_of([]) }
}

fn assert_reads_back(file: &kit::Bin) {
    assert_eq!(objects(&Bin::parse(&file.to_bytes(), &limits()).unwrap()), file.objects);
}

fn refusal(bytes: &[u8]) -> String {
    Bin::parse(bytes, &limits()).unwrap_err().to_string()
}

#[test]
fn every_version_and_numbering_reads_back() {
    for version in 1..=3 {
        for numbering in [kit::Numbering::A, kit::Numbering::B, kit::Numbering::C] {
            let file =
                kit::Bin { version, numbering, linked: vec!["a.bin".into(), "".into()], ..every_old_type() };
            let bytes = file.to_bytes();
            let bin = Bin::parse(&bytes, &limits()).unwrap();
            assert_eq!((bin.version(), objects(&bin)), (version, file.objects));
            assert_eq!(bin.numbering() == Numbering::Current, numbering == kit::Numbering::C);
            assert_eq!(bin.linked().collect::<Vec<_>>(), ["a.bin", ""][..if version > 1 { 2 } else { 0 }]);
        }
    }
    assert_reads_back(&file_of([
        V::None,
        V::File(1 << 60),
        V::List2(3, vec![V::U8(1)]),
        kit::Struct::new(0).into(),
    ]));
}

#[test]
fn wide_hashes_are_found_wherever_they_lie() {
    let (wide, narrow) = (|| V::WideHash(0x0123_4567_89ab_cdef), || V::Hash(3));
    assert_reads_back(&file_of([
        narrow(),
        wide(),
        V::some(wide()),
        V::Option(17, None),
        holding([wide(), "name".into(), narrow()]).into(),
        V::list([wide(), wide()]),
        V::list([narrow(), narrow()]),
        V::map([(wide(), "a".into()), (wide(), "bc".into())]),
        V::map([("a".into(), wide())]),
        V::map([(wide(), wide())]),
        V::map([(narrow(), V::pointer(holding([wide()])))]),
    ]));
    // No byte of this name is a type, so only one set of widths fits.
    let many = kit::Struct { class: 7, fields: vec![(0x7777_7777, wide()); 80] };
    assert_reads_back(&kit::Bin::new().with(1, many));
    assert!(refusal(&file_of([V::map([(wide(), narrow())])]).to_bytes()).contains("nothing tells which"));
}

#[test]
fn the_search_for_widths_gives_up() {
    // Every byte reads as the type of a hash and no widths fit, which leaves 2^60 ways to try.
    let fields = vec![(0x1111_1111, V::WideHash(0x1111_1111_1111_1111)); 60];
    let mut bytes = kit::Bin::new().with(1, kit::Struct { class: 7, fields }).to_bytes();
    bytes[28] = 61;
    assert!(matches!(Bin::parse(&bytes, &limits()), Err(Error::Invalid { .. })));
}

fn patch() -> kit::Patch {
    let records = vec![(1, "a[0].b".into(), V::list([1_f32])), (2, "name".into(), V::WideHash(8))];
    kit::Patch { deleted: vec![5, 6], body: file_of([V::U8(1)]), records }
}

#[test]
fn a_patch_reads_back() {
    let (mut file, bytes) = (patch(), patch().to_bytes());
    let bin = Bin::parse(&bytes, &limits()).unwrap();
    let read = bin.patch().unwrap();
    assert_eq!(objects(&bin), file.body.objects);
    assert!(read.deleted().eq([NameHash(5), NameHash(6)]));
    let records =
        read.records().iter().map(|record| (record.object.0, record.path.to_string(), owned(record.value)));
    assert_eq!(records.collect::<Vec<_>>(), file.records);
    file.body.version = 2;
    assert!(Bin::parse(&file.to_bytes(), &limits()).unwrap().patch().unwrap().records().is_empty());
}

#[test]
fn every_cut_is_refused() {
    for file in [every_old_type().to_bytes(), patch().to_bytes()] {
        assert_cuts_fail(&file, 0..file.len(), |bytes| Bin::parse(bytes, &limits()).err());
    }
}

#[test]
fn whatever_is_accepted_can_be_read_whole() {
    with_damage(&every_old_type().to_bytes(), |bytes| {
        if let Ok(bin) = Bin::parse(bytes, &limits()) {
            assert_eq!(objects(&bin).len(), bin.objects().len());
        }
    });
}

#[test]
fn a_lazy_bin_skips_damage_in_other_objects() {
    let mut bytes = file_of([V::U8(1)]).with("second", holding([V::U32(9)])).to_bytes();
    bytes[38] = 0x77;
    assert_eq!(refusal(&bytes), "cannot read a field's type at byte 38: no type has the number 0x77");
    let lazy = LazyBin::parse(&bytes, &limits()).unwrap();
    let second = lazy.object(NameHash::of("second")).unwrap().unwrap();
    let value = second.get(NameHash(1)).unwrap();
    assert_eq!((second.offset(), value.offset(), value.as_u64()), (40, 55, Some(9)));
    assert!(lazy.object(NameHash::of("thing")).is_err());
    assert!(lazy.object(NameHash::of("absent")).unwrap().is_none());
    assert_eq!(LazyBin::parse(&bytes[..24], &limits()).unwrap().classes().len(), 2);
}

#[test]
fn the_first_object_of_a_path_is_found() {
    let bytes = kit::Bin::new()
        .with(9, kit::Struct::new(1))
        .with(2, kit::Struct::new(2))
        .with(9, holding([]))
        .to_bytes();
    let bin = Bin::parse(&bytes, &limits()).unwrap();
    let classes = [9, 2, 5].map(|path| bin.object(NameHash(path)).map(|object| object.class().0));
    assert_eq!(classes, [Some(1), Some(2), None]);
}

#[test]
fn versions_limits_and_damage_are_told_apart() {
    let parse = |file: kit::Bin| Bin::parse(&file.to_bytes(), &limits()).map(drop);
    assert!(matches!(parse(kit::Bin { version: 4, ..file_of([]) }), Err(Error::Version { version: 4, .. })));
    let nested = |depth| file_of([(1..depth).fold(V::NULL, |inner, _| V::pointer(holding([inner])))]);
    assert!(parse(nested(64)).is_ok());
    assert!(matches!(parse(nested(65)), Err(Error::Limit(limit)) if limit.name == Some("max_depth")));
    assert!(refusal(&file_of([V::list([V::some(1_u8)])]).to_bytes()).contains("option is not allowed"));
    assert!(refusal(&file_of([V::map([(V::Link(1), V::U8(1))])]).to_bytes()).contains("link is not allowed"));
    let mut endless = file_of([V::List(0, Vec::new())]).to_bytes();
    endless[40..].fill(0xff);
    assert!(refusal(&endless).contains("a count of 4294967295 does not fit"));
}

#[test]
fn bytes_after_the_last_object_are_counted() {
    let padded = [file_of([]).to_bytes(), vec![0; 3]].concat();
    assert_eq!(Bin::parse(&padded, &limits()).unwrap().trailing_bytes(), 3);
}

#[test]
fn the_tables_of_the_header_are_limited() {
    let mut small = limits();
    small.max_entries = 1;
    let linking = kit::Bin { linked: vec![String::new(); 2], ..file_of([]) };
    for file in [linking, file_of([]).with(2, holding([]))] {
        assert!(matches!(
            Bin::parse(&file.to_bytes(), &small),
            Err(Error::Limit(limit)) if limit.name == Some("max_entries")
        ));
    }
}
