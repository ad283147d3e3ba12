use serde::{Serialize, Serializer};

use super::{Dump, Label, Seq, record};
use crate::prop::{Bin, Data, Numbering, Struct, Value};
use crate::{Names, PathHash};

impl Serialize for Dump<'_, Bin<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (bin, names) = (self.file, self.names);
        let objects = bin.objects().map(|object| {
            record! {
                path: self.name(object.path),
                class: self.name(object.class()),
                offset: object.offset(),
                fields: fields(object.body, names),
            }
        });
        let patch = bin.patch().map(|patch| {
            let records = patch.records().iter().map(|change| {
                record! {
                    object: self.name(change.object),
                    path: change.path,
                    r#type: change.value.full_type(),
                    value: Named(change.value, names),
                }
            });
            record! { deleted: Seq(patch.deleted().map(|path| self.name(path))), records: Seq(records) }
        });
        let file = record! {
            kind: if patch.is_some() { "PTCH" } else { "PROP" },
            version: bin.version(),
            numbering: if bin.numbering() == Numbering::Current { "current" } else { "old" },
            linked: Seq(bin.linked()),
            objects: Seq(objects),
            patch: patch,
        };
        file.serialize(serializer)
    }
}

/// A list rather than a map, since a field may be repeated.
fn fields<'a>(body: Struct<'a>, names: &'a Names) -> impl Serialize {
    Seq(body.fields().map(move |field| {
        let name = Label(names.name(field.name), field.name);
        record! { name: name, r#type: field.value.full_type(), value: Named(field.value, names) }
    }))
}

struct Named<'a>(Value<'a>, &'a Names);

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let dump = Dump::new(&self.0, self.1);
        let named = |value| Named(value, self.1);
        match self.0.decode() {
            Data::None | Data::Null | Data::Link(crate::NameHash(0)) => serializer.serialize_none(),
            Data::Bool(value) => value.serialize(serializer),
            Data::Signed(value) => value.serialize(serializer),
            Data::Unsigned(value) => value.serialize(serializer),
            Data::F32(value) => value.serialize(serializer),
            Data::Vec2(value) => value.serialize(serializer),
            Data::Vec3(value) => value.serialize(serializer),
            Data::Vec4(value) => value.serialize(serializer),
            Data::Matrix(value) => value.serialize(serializer),
            Data::Rgba(value) => value.serialize(serializer),
            Data::String(text) => text.serialize(serializer),
            Data::Hash(hash) | Data::Link(hash) => dump.name(hash).serialize(serializer),
            // The function is unknown, but a list of 64-bit hashes may name the value all the same.
            Data::WideHash(hash) => dump.path(PathHash(hash)).serialize(serializer),
            Data::File(hash) => dump.path(hash).serialize(serializer),
            Data::List(list) => serializer.collect_seq(list.iter().map(named)),
            Data::Option(item) => item.map(named).serialize(serializer),
            Data::Struct(body) => {
                record! { class: dump.name(body.class()), fields: fields(body, self.1) }.serialize(serializer)
            }
            Data::Map(map) => serializer
                .collect_seq(map.iter().map(|(key, value)| record! { key: named(key), value: named(value) })),
        }
    }
}
