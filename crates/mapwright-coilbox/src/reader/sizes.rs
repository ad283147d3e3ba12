//! The sizes of the province image and the picture, which must be the same.

use mapwright_diagnostic::{Finding, Value, quote};
use mapwright_manifest::coilbox::{Document, Entry};

use crate::{PixelSize, codes};

/// An image's size in the game.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub(super) size: PixelSize,
    /// Whether EXIF data swaps the sides that are stored.
    pub(super) is_turned: bool,
}

pub(super) fn check(document: &Document, provinces: Shown, picture: Shown) -> Option<Finding> {
    if provinces.size == picture.size {
        return None;
    }
    let files = &document.manifest().files;
    let tell = |Shown { size, is_turned }, unit| match is_turned {
        true => format!("{size}{unit} once its EXIF orientation has turned it"),
        false => format!("{size}{unit}"),
    };
    let message = format!(
        "the province image {} is {}, but the picture {} is {}",
        quote(&files.provinces),
        tell(provinces, " pixels"),
        quote(&files.picture),
        tell(picture, "")
    );
    let is_sideways =
        (provinces.size.width, provinces.size.height) == (picture.size.height, picture.size.width);
    let turned =
        [(provinces, &files.provinces), (picture, &files.picture)].into_iter().find(|(it, _)| it.is_turned);
    let help = match turned.filter(|_| is_sideways) {
        Some((_, name)) => format!("save {} the right way up and without EXIF data", quote(name)),
        None => "resize one to match the other; scale the province image without smoothing".to_owned(),
    };
    let data =
        |size: PixelSize| Value::Object(vec![("width", size.width.into()), ("height", size.height.into())]);
    let finding =
        Finding::new(&codes::SIZE_MISMATCH, document.place(Entry::Root, "files.provinces"), message);
    Some(
        finding
            .with_help(help)
            .with_data("provinces", data(provinces.size))
            .with_data("picture", data(picture.size)),
    )
}
