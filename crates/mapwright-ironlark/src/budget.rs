use mapwright_core::LimitError;

/// What any archive may cost: about as much as one map that comes near its limits.
const FREE_WORK: u64 = 1 << 31;
/// What each byte of an archive adds. Deflate unpacks a byte to 1,032 at most, so plain data pays for itself.
const WORK_PER_BYTE: u64 = 4096;
const WORK_PER_MANIFEST_BYTE: u64 = 32;
const WORK_PER_STEP: u64 = 4;

/// The work that the maps of one archive may cost together, for [`read_next`](crate::read_next).
///
/// A few packed bytes can come near every one of the [`Limits`](crate::Limits), and an archive can repeat them.
/// So each map draws what it really cost, and none is started once nothing is left. A map that is started has the
/// whole limits, and gets the same verdict as in a folder.
#[derive(Clone, Debug)]
pub struct Budget {
    total: u64,
    used: u64,
}

impl Budget {
    /// The budget of an archive that is so many bytes long.
    pub fn for_archive(bytes: u64) -> Self {
        Self { total: bytes.saturating_mul(WORK_PER_BYTE).saturating_add(FREE_WORK), used: 0 }
    }

    pub(crate) fn check(&self) -> Result<(), LimitError> {
        if self.used <= self.total {
            return Ok(());
        }
        Err(LimitError::new(self.total, "steps of work that the maps of one archive share; unpack it first"))
    }

    pub(crate) fn draw(&mut self, cost: &Cost) {
        let parts = [
            cost.geometry.work(),
            cost.sound_bytes,
            cost.manifest_bytes.saturating_mul(WORK_PER_MANIFEST_BYTE),
            cost.steps.saturating_mul(WORK_PER_STEP),
        ];
        self.used = parts.into_iter().fold(self.used, u64::saturating_add);
    }
}

/// What reading one mod has cost so far.
#[derive(Default)]
pub(crate) struct Cost {
    /// A mod may name any number of glTF files, so they share one set of limits.
    pub geometry: mapwright_gltf::Spent,
    pub manifest_bytes: u64,
    pub sound_bytes: u64,
    /// Those of the spawn points and of the ground.
    pub steps: u64,
}
