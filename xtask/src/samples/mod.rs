//! The maps in `docs/samples`, drawn the same way every time.

mod coilbox;
mod ironlark;
mod league;

use std::fs;
use std::path::Path;

pub(crate) fn write() -> crate::Result {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/samples");
    for (folder, files) in
        [("coilbox", coilbox::files()?), ("ironlark", ironlark::files()?), ("league", league::files()?)]
    {
        for (name, bytes) in files.iter() {
            let path = samples.join(folder).join(name);
            fs::create_dir_all(path.parent().unwrap_or(&samples))?;
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}
