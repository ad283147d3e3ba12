//! The maps in `docs/samples`, drawn the same way every time.

mod art;
mod coilbox;
mod ironlark;
mod keep;
mod league;

use mapwright_source::Memory;

/// Every sample's files, by their paths below `docs`.
pub(crate) fn files() -> crate::Result<Memory> {
    let samples = [
        ("art", art::files()),
        ("coilbox", coilbox::files()?),
        ("export", keep::files()?),
        ("ironlark", ironlark::files()?),
        ("league", league::files()?),
    ];
    let files = samples.iter().flat_map(|(folder, files)| {
        files.iter().map(move |(name, bytes)| (format!("samples/{folder}/{name}"), bytes))
    });
    Ok(files.collect())
}
