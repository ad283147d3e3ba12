//! A pass over every field of a bin, however deep.

use mapwright_container::prop::{Bin, Data, Field, Kind, Object, Struct, Value};

/// Calls `visit` with each field, the structure that has it and the object that this lies in.
pub(super) fn each_field<'a>(bin: &Bin<'a>, mut visit: impl FnMut(Object<'a>, Struct<'a>, Field<'a>)) {
    for object in bin.objects() {
        within(object.body, &mut |owner, field| visit(object, owner, field));
    }
}

/// The recursion is bounded by the depth limit under which the bin was verified.
fn within<'a>(body: Struct<'a>, visit: &mut impl FnMut(Struct<'a>, Field<'a>)) {
    for field in body.fields() {
        visit(body, field);
        each_item(field.value, &[Kind::Pointer, Kind::Embed], &mut |item| {
            item.as_struct().into_iter().for_each(|inner| within(inner, visit));
        });
    }
}

/// Calls `visit` with the value, or with what its list, option or map holds, if that is of one of the `kinds`.
pub(super) fn each_item<'a>(value: Value<'a>, kinds: &[Kind], visit: &mut dyn FnMut(Value<'a>)) {
    match value.kind() {
        kind if kinds.contains(&kind) => visit(value),
        Kind::List | Kind::List2 | Kind::Option | Kind::Map => match value.decode() {
            Data::List(list) if kinds.contains(&list.item_kind()) => list.iter().for_each(visit),
            Data::Map(map) if kinds.contains(&map.value_kind()) => {
                map.iter().for_each(|(_, item)| visit(item))
            }
            Data::Option(Some(item)) if kinds.contains(&item.kind()) => visit(item),
            _ => {}
        },
        _ => {}
    }
}
