/// Little-endian output.
#[derive(Default)]
pub(super) struct Bytes(pub(super) Vec<u8>);

macro_rules! numbers {
    ($($number:ident),*) => {$(
        pub(super) fn $number(&mut self, value: $number) -> &mut Self {
            self.raw(&value.to_le_bytes())
        }
    )*};
}

impl Bytes {
    numbers!(u8, u16, u32, u64);

    pub(super) fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub(super) fn zeros(&mut self, len: usize) -> &mut Self {
        self.0.resize(self.0.len() + len, 0);
        self
    }

    pub(super) fn count(&mut self, count: usize) -> &mut Self {
        self.u32(count.try_into().expect("a count fits in 32 bits"))
    }

    pub(super) fn floats(&mut self, floats: &[f32]) -> &mut Self {
        floats.iter().fold(self, |out, float| out.u32(float.to_bits()))
    }

    pub(super) fn str16(&mut self, text: &str) -> &mut Self {
        self.u16(text.len().try_into().expect("a string fits in 65,535 bytes")).raw(text.as_bytes())
    }

    pub(super) fn str32(&mut self, text: &str) -> &mut Self {
        self.count(text.len()).raw(text.as_bytes())
    }

    pub(super) fn each<T>(
        &mut self,
        items: &[T],
        write: impl for<'a> Fn(&'a mut Self, &T) -> &'a mut Self,
    ) -> &mut Self {
        items.iter().fold(self, write)
    }

    /// A count, then the items.
    pub(super) fn list<T>(
        &mut self,
        items: &[T],
        write: impl for<'a> Fn(&'a mut Self, &T) -> &'a mut Self,
    ) -> &mut Self {
        self.count(items.len()).each(items, write)
    }

    /// The size of what `write` writes, then that.
    pub(super) fn sized(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let start = self.u32(0).0.len();
        let size = write(self).0.len() - start;
        self.0[start - 4..start].copy_from_slice(&(size as u32).to_le_bytes());
        self
    }
}
