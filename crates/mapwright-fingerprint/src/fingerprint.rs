use std::fmt::{self, Write};

/// Coilbox's hash of a text: *cyrb53* with seed 0 and all 64 bits kept, shown as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// The hash of whatever `text` displays as. The text is never held in memory.
    pub fn of(text: impl fmt::Display) -> Self {
        let mut lanes = Lanes { p: 0xdead_beef, q: 0x41c6_ce57 };
        // The lanes take any text, and a `Display` may only fail when its writer does.
        let _ = write!(lanes, "{text}");
        let low = mix_wide(lanes.p) ^ mix_narrow(lanes.q);
        let high = mix_wide(lanes.q) ^ mix_narrow(low);
        Self(u64::from(high) << 32 | u64::from(low))
    }
}

struct Lanes {
    p: u32,
    q: u32,
}

impl Write for Lanes {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for unit in text.encode_utf16().map(u32::from) {
            self.p = (self.p ^ unit).wrapping_mul(0x9e37_79b1);
            self.q = (self.q ^ unit).wrapping_mul(0x5f35_6495);
        }
        Ok(())
    }
}

fn mix_wide(lane: u32) -> u32 {
    (lane ^ lane >> 16).wrapping_mul(0x85eb_ca6b)
}

fn mix_narrow(lane: u32) -> u32 {
    (lane ^ lane >> 13).wrapping_mul(0xc2b2_ae35)
}

impl From<Fingerprint> for u64 {
    fn from(fingerprint: Fingerprint) -> Self {
        fingerprint.0
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Fingerprint {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
