//! The province image, as the runs of colour that the tracer takes.

use image::ImageFormat;
use mapwright_source::Source;
use mapwright_trace::{Image, ImageBuilder, Layout};

use super::{Held, recognise};
use crate::{Error, Limits};

/// The runs, and whether they came from a format that changes colours.
pub(crate) fn read_runs(source: &dyn Source, name: &str, limits: &Limits) -> Result<(Image, bool), Error> {
    let failed = |cause| Error::from_trace(name, cause);
    let (format, file) = recognise(source, name, limits)?;
    if matches!(format, ImageFormat::Png | ImageFormat::Bmp) {
        return Ok((Image::read(file, &limits.trace).map_err(failed)?, false));
    }
    let image = Held::open(file, format, name, limits)?;
    let mut builder = ImageBuilder::new(image.size.width, Layout::Rgba, &limits.trace).map_err(failed)?;
    let mut pushed = Ok(());
    image.strips(|row| {
        if pushed.is_ok() {
            pushed = builder.push_row(row.pixels.as_flattened());
        }
    })?;
    pushed.map_err(failed)?;
    Ok((builder.finish(), format == ImageFormat::Jpeg))
}
