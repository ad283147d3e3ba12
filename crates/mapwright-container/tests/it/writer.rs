use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, Data, Kind, Type, Writer};
use mapwright_testkit::league::bin::{self, Struct, Value};

use crate::limits;

const NAME: NameHash = NameHash(1);

#[test]
fn a_bin_that_is_copied_has_the_same_bytes() {
    let inner = Struct::new("Inner").with("at", [-0.0_f32; 3]).with("maybe", Value::some(2_f32));
    let body = Struct::new("Outer")
        .with("list", Value::list([inner.clone(), inner.clone()]))
        .with(
            "map",
            Value::map([
                (Value::hash("a"), Value::pointer(inner.clone())),
                (Value::hash("a"), Value::pointer(inner)),
            ]),
        )
        .with("flag", Value::Flag(true))
        .with("name", "é");
    let file = bin::Bin::new().with("B", body).with("A", Struct::new("Empty")).to_bytes();

    let (bin, mut writer) = (Bin::parse(&file, &limits()).unwrap(), Writer::new());
    for object in bin.objects() {
        writer.begin_object(object.path, object.class());
        writer.copy_fields(object.body);
        writer.end();
    }
    assert_eq!(writer.finish(bin.version(), &limits()).unwrap(), file);
}

#[test]
fn what_a_bin_cannot_hold_is_refused() {
    let refusal = |version, ty: Type, write: &dyn Fn(&mut Writer)| {
        let mut writer = Writer::new();
        writer.begin_object(NAME, NAME);
        writer.field(NAME, ty);
        write(&mut writer);
        writer.end();
        writer.finish(version, &limits()).unwrap_err().to_string()
    };
    let two_items = |writer: &mut Writer| {
        writer.begin_items();
        (0..2).for_each(|item| writer.value(Data::Unsigned(item)));
        writer.end();
    };
    let linked = |writer: &mut Writer| {
        writer.value(Data::None);
        writer.link("a.bin".into());
    };
    let long = "a".repeat(65_536);
    let cases = [
        (refusal(3, Kind::U8.into(), &|writer| writer.value(Data::Unsigned(256))), "outside the range"),
        (refusal(3, Kind::U8.into(), &|writer| writer.value(Data::F32(1.0))), "not of the type"),
        (
            refusal(3, Kind::String.into(), &|writer| writer.value(Data::String(long.as_str().into()))),
            "65,535 bytes",
        ),
        (refusal(3, Kind::U8.into(), &|_| {}), "out of order"),
        (refusal(3, Type::holding(Kind::Option, Kind::U8), &two_items), "more than one"),
        (refusal(1, Kind::None.into(), &linked), "need version 2"),
        (refusal(4, Kind::None.into(), &linked), "version 4"),
    ];
    for (refusal, says) in cases {
        assert!(refusal.contains(says), "{refusal}");
    }
}
