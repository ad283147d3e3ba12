use mapwright_core::LimitError;

/// How much compiling or printing one file may spend.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The size of a text, read or printed. The default is 256 MiB, and more than 2 GiB counts as that.
    pub max_text_bytes: usize,
    /// The values in an [`Outline`](crate::Outline). The default is 4,000,000.
    pub max_text_values: usize,
    /// The limits of the bin, such as how deep its structures may nest.
    pub container: mapwright_container::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_text_bytes: 256 << 20, max_text_values: 4_000_000, container: Default::default() }
    }
}

impl Limits {
    /// An outline keeps its offsets in 32 bits.
    pub(crate) fn admit_text(&self, len: usize) -> Result<(), LimitError> {
        let most = self.max_text_bytes.min(i32::MAX as usize);
        if len > most {
            Err(LimitError::new(most as u64, "bytes of text").named("max_text_bytes"))
        } else {
            Ok(())
        }
    }
}
