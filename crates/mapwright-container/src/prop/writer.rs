use super::{Bin, Data, Kind, Numbering, Struct, Type, encode};
use crate::error::Fault;
use crate::{Error, Limits, NameHash, Str};

/// Writes a property bin with today's type numbers, in the order of the calls. Nothing is sorted or left out.
///
/// Each `begin_…` needs its [`end`](Self::end). The first mistake is kept for [`finish`](Self::finish), which
/// never gives a file that [`Bin::parse`] would refuse.
///
/// ```
/// use mapwright_container::prop::{Bin, Data, Kind, Writer};
/// use mapwright_container::{Limits, NameHash};
///
/// let mut writer = Writer::new();
/// writer.begin_object(NameHash::of("Sun"), NameHash::of("MapSunProperties"));
/// writer.field(NameHash::of("skyLightScale"), Kind::F32.into());
/// writer.value(Data::F32(0.5));
/// writer.end();
/// let bytes = writer.finish(3, &Limits::default())?;
///
/// let sun = Bin::parse(&bytes, &Limits::default())?.object(NameHash::of("Sun")).unwrap();
/// assert_eq!(sun.get(NameHash::of("skyLightScale")).unwrap().as_f32(), Some(0.5));
/// # Ok::<(), mapwright_container::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Writer {
    is_patch: bool,
    linked: Table,
    deleted: Table,
    classes: Table,
    records: Table,
    /// The objects, and behind them the record that is being written.
    out: Vec<u8>,
    open: Vec<Open>,
    /// The type of the field or record whose value comes next.
    declared: Option<Type>,
    mistake: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
struct Table {
    count: usize,
    bytes: Vec<u8>,
}

/// Something whose size and count are still to be written.
#[derive(Clone, Copy, Debug)]
struct Open {
    part: Part,
    /// Where its size is, or an option's count.
    at: usize,
    count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Object,
    Struct,
    Record,
    Items(Type),
}

const OUT_OF_ORDER: &str = "the calls are out of order";

impl Writer {
    /// An empty PROP file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes it a PTCH file, as [`delete`](Self::delete) and [`begin_record`](Self::begin_record) do too.
    pub fn make_patch(&mut self) {
        self.is_patch = true;
    }

    /// Adds the path of a bin that the game is to load with this one. That needs version 2.
    pub fn link(&mut self, path: Str<'_>) {
        let written = encode::string(self.linked.add(), path.as_bytes());
        self.note(written);
    }

    /// Adds an object for the patch to delete.
    pub fn delete(&mut self, object: NameHash) {
        self.make_patch();
        self.deleted.add().extend(object.0.to_le_bytes());
    }

    /// Starts an object. Its fields follow.
    pub fn begin_object(&mut self, path: NameHash, class: NameHash) {
        self.require(self.open.is_empty(), OUT_OF_ORDER);
        self.classes.add().extend(class.0.to_le_bytes());
        self.begin(Part::Object, 4);
        self.out.extend(path.0.to_le_bytes());
        self.out.extend([0; 2]);
    }

    /// Starts a change to the place `path` of another bin's object. Its value follows. That needs version 3.
    pub fn begin_record(&mut self, object: NameHash, path: Str<'_>, ty: Type) {
        self.require(self.open.is_empty(), OUT_OF_ORDER);
        self.make_patch();
        self.records.add().extend(object.0.to_le_bytes());
        self.begin(Part::Record, 4);
        self.out.push(ty.kind.number());
        let written = encode::string(&mut self.out, path.as_bytes());
        self.note(written);
        self.declared = Some(ty);
    }

    /// Starts a field of the open object or structure. Its value follows.
    #[inline]
    pub fn field(&mut self, name: NameHash, ty: Type) {
        match (self.open.last_mut(), self.declared.replace(ty)) {
            (Some(Open { part: Part::Object | Part::Struct, count, .. }), None) => *count += 1,
            _ => self.note(Err(OUT_OF_ORDER)),
        }
        let [a, b, c, d] = name.0.to_le_bytes();
        self.out.extend([a, b, c, d, ty.kind.number()]);
    }

    /// Writes the next value: a field's, a record's, an item, or a map's key or value in turn.
    /// A collection or a structure of another bin is copied whole.
    #[inline(always)]
    pub fn value(&mut self, data: Data<'_>) {
        if matches!(data, Data::Struct(_) | Data::List(_) | Data::Option(_) | Data::Map(_)) {
            return self.copy(data);
        }
        let kind = self.next_type().kind;
        let written = encode::leaf(&mut self.out, kind, data);
        self.note(written);
    }

    /// Writes all the fields of a structure of another bin.
    pub fn copy_fields(&mut self, body: Struct<'_>) {
        for field in body.fields() {
            self.field(field.name, field.value.full_type());
            self.value(field.value.decode());
        }
    }

    /// Starts the next value, an embed or a pointer that is not null. Its fields follow.
    #[inline]
    pub fn begin_struct(&mut self, class: NameHash) {
        let kind = self.next_type().kind;
        self.require(kind == Kind::Embed || kind == Kind::Pointer && class.0 != 0, encode::MISTYPED);
        self.out.extend(class.0.to_le_bytes());
        self.begin(Part::Struct, 6);
    }

    /// Starts the next value, a list, an option or a map. Its items follow.
    #[inline]
    pub fn begin_items(&mut self) {
        let ty = self.next_type();
        self.require(ty.kind.is_collection(), encode::MISTYPED);
        self.out.extend((ty.kind == Kind::Map).then_some(ty.key.number()));
        self.out.push(ty.item.number());
        self.begin(Part::Items(ty), if ty.kind == Kind::Option { 1 } else { 8 });
    }

    /// Ends what was begun last.
    pub fn end(&mut self) {
        let (Some(Open { part, at, count }), None) = (self.open.pop(), self.declared.take()) else {
            return self.note(Err(OUT_OF_ORDER));
        };
        match part {
            Part::Items(Type { kind: Kind::Option, .. }) => {
                self.require(count <= 1, "an option has more than one item");
                return self.out[at] = count as u8;
            }
            Part::Items(Type { kind: Kind::Map, .. }) => {
                self.require(count % 2 == 0, "a map's key has no value");
                self.fill::<4>(at + 4, count / 2);
            }
            Part::Items(_) => self.fill::<4>(at + 4, count),
            Part::Object => self.fill::<2>(at + 8, count),
            Part::Struct => self.fill::<2>(at + 4, count),
            Part::Record => {}
        }
        self.fill::<4>(at, self.out.len() - at - 4);
        if part == Part::Record && self.open.is_empty() {
            self.records.bytes.extend(self.out.drain(at..));
        }
    }

    /// How many bytes of objects there are so far: where the next goes, counted from the first object.
    #[inline]
    pub fn objects_len(&self) -> usize {
        self.out.len()
    }

    /// The file, as version 1, 2 or 3.
    pub fn finish(mut self, version: u32, limits: &Limits) -> Result<Vec<u8>, Error> {
        self.require(self.open.is_empty(), OUT_OF_ORDER);
        self.require(version >= 2 || self.linked.count == 0, "linked files need version 2");
        self.require(version >= 3 || self.records.count == 0, "patch records need version 3");
        let refused = |problem| Error::from(Fault::invalid(0, "the bin to be written", problem));
        if let Some(mistake) = self.mistake {
            return Err(refused(mistake));
        }
        let mut file = Vec::with_capacity(self.out.len() + self.classes.bytes.len() + 16);
        if self.is_patch {
            file.extend(b"PTCH\x01\0\0\0");
            self.deleted.write(&mut file);
        }
        file.extend(b"PROP");
        file.extend(version.to_le_bytes());
        if version >= 2 {
            self.linked.write(&mut file);
        }
        self.classes.write(&mut file);
        file.extend(self.out);
        if self.is_patch && version >= 3 {
            self.records.write(&mut file);
        }
        // A file does not record how wide its hashes are, so not all that can be written can be read.
        match Bin::parse(&file, limits)?.numbering() {
            Numbering::Current => Ok(file),
            Numbering::Old => Err(refused("it reads only with the old type numbers")),
        }
    }

    #[inline(never)]
    fn copy(&mut self, data: Data<'_>) {
        match data {
            Data::Struct(body) => self.begin_struct(body.class()),
            _ => self.begin_items(),
        }
        match data {
            Data::Struct(body) => self.copy_fields(body),
            Data::List(list) => list.iter().for_each(|item| self.value(item.decode())),
            Data::Option(Some(item)) => self.value(item.decode()),
            Data::Map(map) => map.iter().flat_map(<[_; 2]>::from).for_each(|half| self.value(half.decode())),
            _ => {}
        }
        self.end();
    }

    #[inline(always)]
    fn next_type(&mut self) -> Type {
        if let Some(Open { part: Part::Items(ty), count, .. }) = self.open.last_mut() {
            *count += 1;
            return if ty.kind == Kind::Map && *count % 2 == 1 { ty.key } else { ty.item }.into();
        }
        self.require(self.declared.is_some(), OUT_OF_ORDER);
        self.declared.take().unwrap_or(Kind::None.into())
    }

    #[inline(always)]
    fn begin(&mut self, part: Part, reserved: usize) {
        self.open.push(Open { part, at: self.out.len(), count: 0 });
        self.out.extend_from_slice(&[0; 8][..reserved]);
    }

    #[inline(always)]
    fn fill<const WIDTH: usize>(&mut self, at: usize, number: usize) {
        let too_many =
            if WIDTH == 2 { "a structure has more than 65,535 fields" } else { "a value passes 4 GiB" };
        self.require((number as u64) >> (8 * WIDTH) == 0, too_many);
        self.out[at..at + WIDTH].copy_from_slice(&number.to_le_bytes()[..WIDTH]);
    }

    #[inline(always)]
    fn require(&mut self, holds: bool, otherwise: &'static str) {
        self.note(if holds { Ok(()) } else { Err(otherwise) });
    }

    #[inline(always)]
    fn note(&mut self, outcome: Result<(), &'static str>) {
        if let Err(mistake) = outcome {
            self.mistake.get_or_insert(mistake);
        }
    }
}

impl Table {
    fn add(&mut self) -> &mut Vec<u8> {
        self.count += 1;
        &mut self.bytes
    }

    fn write(&self, file: &mut Vec<u8>) {
        file.extend((self.count as u32).to_le_bytes());
        file.extend_from_slice(&self.bytes);
    }
}
