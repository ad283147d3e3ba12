//! Any bin that the writer makes comes back from its text, and no edit of that text makes the compiler panic.

use mapwright_bintext::Limits;
use mapwright_bintext::container::prop::{Data, Kind, Type, Writer};
use mapwright_bintext::container::{NameHash, PathHash};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{compile, print};

/// Makes a bin's choices from a list of numbers, so that a failing case shrinks.
struct Maker {
    writer: Writer,
    choices: std::vec::IntoIter<u64>,
}

impl Maker {
    fn bits(&mut self) -> u64 {
        self.choices.next().unwrap_or(0)
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    fn hash(&mut self) -> NameHash {
        NameHash(self.bits() as u32)
    }

    fn kind(&mut self, keep: fn(Kind) -> bool) -> Kind {
        let kinds: Vec<Kind> = Kind::all().filter(|kind| keep(*kind)).collect();
        kinds[self.below(kinds.len())]
    }

    fn ty(&mut self) -> Type {
        let is_item = |kind: Kind| !kind.is_collection() && kind != Kind::None;
        match self.kind(|_| true) {
            Kind::Map => Type::map(self.kind(Kind::is_key), self.kind(is_item)),
            kind if kind.is_collection() => Type::holding(kind, self.kind(is_item)),
            kind => kind.into(),
        }
    }

    fn floats<const N: usize>(&mut self) -> [f32; N] {
        [(); N].map(|()| match (self.below(4), self.bits() as u32) {
            (0, bits) => (bits as i32 >> 6) as f32,
            // Infinite, not a number, or nearly zero.
            (1, bits) => f32::from_bits(bits | 0x7f80_0000),
            (2, bits) => f32::from_bits(bits & 0x8000_0003),
            (_, bits) => f32::from_bits(bits),
        })
    }

    fn text(&mut self) -> String {
        let letter = |maker: &mut Self| {
            let bound = [0x30, 0x100, 0x11_0000][maker.below(3)];
            char::from_u32(maker.below(bound) as u32).unwrap_or('\\')
        };
        (0..self.below(6)).map(|_| letter(self)).collect()
    }

    fn fields(&mut self, depth: usize) {
        for _ in 0..self.below(6 - depth) {
            let (name, ty, is_wide) = (self.hash(), self.ty(), self.below(4) == 0);
            self.writer.field(name, ty);
            self.value(ty, is_wide, depth + 1);
        }
        self.writer.end();
    }

    fn value(&mut self, ty: Type, is_wide: bool, depth: usize) {
        let text;
        let data = match ty.kind {
            Kind::None => Data::None,
            Kind::Bool | Kind::Flag => Data::Bool(self.below(2) == 1),
            Kind::F32 => Data::F32(self.floats::<1>()[0]),
            Kind::Vec2 => Data::Vec2(self.floats()),
            Kind::Vec3 => Data::Vec3(self.floats()),
            Kind::Vec4 => Data::Vec4(self.floats()),
            Kind::Matrix => Data::Matrix(self.floats()),
            Kind::Rgba => Data::Rgba(self.hash().0.to_le_bytes()),
            Kind::String => {
                text = self.text();
                Data::String(text.as_str().into())
            }
            Kind::Hash if is_wide => Data::WideHash(self.bits()),
            Kind::Hash => Data::Hash(self.hash()),
            Kind::Link => Data::Link(self.hash()),
            Kind::File => Data::File(PathHash(self.bits())),
            Kind::Pointer if is_wide => Data::Null,
            Kind::Pointer | Kind::Embed => {
                let class = NameHash(self.hash().0 | u32::from(ty.kind == Kind::Pointer));
                self.writer.begin_struct(class);
                return self.fields(depth);
            }
            kind if kind.is_collection() => {
                self.writer.begin_items();
                for _ in 0..self.below(if kind == Kind::Option { 2 } else { 4 }) {
                    if kind == Kind::Map {
                        self.value(ty.key.into(), is_wide, depth);
                    }
                    self.value(ty.item.into(), is_wide, depth);
                }
                return self.writer.end();
            }
            kind => {
                let range = kind.range().unwrap();
                match range.start() + i128::from(self.bits()) % (range.end() - range.start() + 1) {
                    value @ ..0 => Data::Signed(value as i64),
                    value => Data::Unsigned(value as u64),
                }
            }
        };
        self.writer.value(data);
    }

    fn bin(choices: Vec<u64>) -> Vec<u8> {
        let mut maker = Self { writer: Writer::new(), choices: choices.into_iter() };
        let version = 1 + maker.below(3);
        for _ in 0..maker.below(version) {
            let path = maker.text();
            maker.writer.link(path.as_str().into());
        }
        for _ in 0..maker.below(2) * maker.below(2) * version / 3 * 2 {
            let (object, path, ty) = (maker.hash(), maker.text(), maker.ty());
            maker.writer.delete(object);
            maker.writer.begin_record(object, path.as_str().into(), ty);
            maker.value(ty, false, 1);
            maker.writer.end();
        }
        for _ in 0..maker.below(6) {
            let (path, class) = (maker.hash(), maker.hash());
            maker.writer.begin_object(path, class);
            maker.fields(0);
        }
        maker.writer.finish(version as u32, &Limits::default().container).unwrap()
    }
}

fn bins() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u64>(), 0..400).prop_map(Maker::bin)
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn a_bin_comes_back_from_its_text(bin in bins()) {
        let printed = print(&bin);
        prop_assert!(printed.notes.is_empty() && !printed.text.contains(|letter: char| letter.is_control() && letter != '\n'));
        prop_assert_eq!(compile(&printed.text).value, Some(bin), "{}", printed.text);
    }

    #[test]
    fn an_edited_text_compiles_or_says_where_it_cannot(
        bin in bins(),
        edits in prop::collection::vec((any::<usize>(), 0..3_usize, "[{}\\[\\]\"'“\u{a0}\\\\,;:=#\n x0-]{0,2}"), 1..4),
    ) {
        let mut text = print(&bin).text;
        for (at, len, typed) in edits {
            let start = text.floor_char_boundary(at % text.len());
            text.replace_range(start..text.ceil_char_boundary(start + len), &typed);
        }
        let checked = compile(&text);
        prop_assert_eq!(checked.value.is_some(), checked.is_ok());
        for finding in &checked.findings {
            prop_assert!(finding.place.span().is_some());
            prop_assert!(String::from_utf8(crate::fixed(text.as_bytes(), std::slice::from_ref(finding))).is_ok());
        }
    }
}
