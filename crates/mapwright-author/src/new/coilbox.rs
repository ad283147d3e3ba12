//! A Coilbox map of any input.

use mapwright_coilbox::{Limits, MANIFEST, without_color_profile};
use mapwright_core::{Color, LimitError};
use mapwright_diagnostic::{count, quote};
use mapwright_manifest::coilbox::Files;
use mapwright_trace::{Image, Trace};

use super::artwork::{Artwork, is_enlarged};
use super::folder::Folder;
use super::painting::{Painting, Province};
use super::{Error, Options, Scaffold, art, crossings, geojson, ids, images, islands, setup, table};

const PROVINCES: &str = "provinces.png";

/// A small Coilbox map: eight provinces on two islands, two factions, a crossing and a Warpath.
///
/// Of the options, only the name and the shortname count.
pub fn coilbox(options: &Options) -> Result<Scaffold, Error> {
    let options = Options { shortname: options.shortname.clone(), ..Options::new(&options.name) };
    let limits = Limits::default();
    let image = islands::image(&limits.trace)?;
    let provinces = image.colors().into_iter().map(Province::unnamed).collect();
    make(Painting { image, provinces, notes: Vec::new() }, None, &options, &limits)
}

/// A Coilbox map of a drawing, or of GeoJSON. The kind of file is recognised by its content.
///
/// Provinces that the input does not name get placeholder names. Two factions have their capitals far
/// apart, and the shortest crossings join the islands. The map's province image is a clean one.
pub fn coilbox_from(file: &[u8], options: &Options, limits: &Limits) -> Result<Scaffold, Error> {
    let mut notes = Vec::new();
    let picture = options.picture.as_deref().map(|file| Artwork::read("picture", file, limits, &mut notes));
    let picture = picture.transpose()?;
    let is_geojson = geojson::is_json(file);
    if !is_geojson && str::from_utf8(file).is_ok() && !mapwright_core::is_lfs_pointer(file) {
        return Err(Error::WrongInput("the file is no image, and no GeoJSON either, which starts with {"));
    }
    check_options(options, is_geojson)?;
    let mut painting = match &options.colors {
        _ if is_geojson => geojson::paint(file, picture.as_ref().map(|it| it.size), options, limits)?,
        Some(table) => table::paint(file, table, options, limits)?,
        None => {
            let (art, notes) = art::read(file, &options.art, limits)?;
            Painting {
                image: art.image,
                provinces: art.colors.into_iter().map(Province::unnamed).collect(),
                notes,
            }
        }
    };
    painting.notes.append(&mut notes);
    make(painting, picture, options, limits)
}

/// An option that would have no effect is refused, since its user expects one.
fn check_options(options: &Options, is_geojson: bool) -> Result<(), Error> {
    let Options { colors, art, name_property, id_property, projection, size, .. } = options;
    let has_property = name_property.is_some() || id_property.is_some();
    if is_geojson && (colors.is_some() || *art != Default::default()) {
        Err(Error::WrongInput("a colour table, a sea, lines and noise are for an image, and this is GeoJSON"))
    } else if !is_geojson && (has_property || projection.is_some() || size.is_some()) {
        Err(Error::WrongInput("properties, a projection and a size are for GeoJSON, and this is none"))
    } else {
        Ok(())
    }
}

pub(super) fn admit(provinces: usize, limits: &Limits) -> Result<(), LimitError> {
    let most = limits.manifest.max_locations;
    if provinces <= most {
        Ok(())
    } else {
        Err(LimitError::new(most as u64, "provinces").named("manifest.max_locations"))
    }
}

fn make(
    mut painting: Painting,
    picture: Option<Artwork>,
    options: &Options,
    limits: &Limits,
) -> Result<Scaffold, Error> {
    if painting.provinces.is_empty() {
        return Err(Error::NoPaint);
    }
    admit(painting.provinces.len(), limits)?;
    let trace = trace(&mut painting, picture.as_ref(), limits)?;
    let Painting { image, provinces, mut notes } = painting;
    let heightmap =
        options.heightmap.as_deref().map(|file| Artwork::read("heightmap", file, limits, &mut notes));
    let heightmap = heightmap.transpose()?;

    let kept = options.present.get(PROVINCES).filter(|file| is_clean(file, &image, &trace, limits));
    drop(image);
    let paint = || kept.map_or_else(|| images::settled_provinces(&trace), <[u8]>::to_vec);
    let draw = || if picture.is_some() { Vec::new() } else { images::picture(&trace) };
    let (crossings, (paint, drawn)) = join(|| crossings::shortest(&trace), || join(paint, draw));

    let mut folder = Folder::new(&options.present);
    let picture = match picture {
        Some(picture) => folder.add_artwork("picture", picture),
        None => folder.add("picture", "png", drawn),
    };
    let mut files = Files::new(picture, folder.add("provinces", "png", paint));
    files.heightmap = heightmap.map(|heightmap| folder.add_artwork("heightmap", heightmap));
    if files.provinces != PROVINCES {
        let name = quote(&files.provinces);
        notes.push(format!("{PROVINCES} stays as it is; the map's provinces are the clean ones in {name}"));
    }

    let locations = ids::locations(&provinces, &mut notes);
    let manifest = setup::manifest(&trace, locations, crossings, files, options).ok_or(Error::NoPaint)?;
    drop(trace);
    let crossings = count(manifest.crossings.len(), "crossing");
    notes.insert(0, format!("the map has {} and {crossings}", count(provinces.len(), "province")));
    if manifest.game.shortname == setup::PLACEHOLDER_GAME {
        notes.push(format!("set game.shortname in {MANIFEST} to that of your game"));
    }

    let files = folder.files.with(MANIFEST, manifest.to_json());
    let report = mapwright_coilbox::read(&files, limits)?.report;
    if let Some(error) = report.errors().next() {
        return Err(Error::Check(error.to_string()));
    }
    Ok(Scaffold { files, notes, report: Some(report) })
}

/// The provinces as Coilbox will see them, at the size of the picture.
fn trace(painting: &mut Painting, picture: Option<&Artwork>, limits: &Limits) -> Result<Trace, Error> {
    let colors: Vec<Color> = painting.provinces.iter().map(|province| province.color).collect();
    let rules = mapwright_trace::Options::coilbox().with_colors(colors);
    let trace = Trace::new(&painting.image, &rules, &limits.trace)?;
    if !trace.absorbed_specks().is_empty() {
        let (specks, most) = (count(trace.absorbed_specks().len(), "stray piece"), rules.speck_size);
        painting.notes.push(format!("painted over {specks} of up to {most} pixels, as Coilbox would"));
    }
    let size = [trace.width(), trace.height()];
    match picture.filter(|picture| picture.size != size) {
        None => Ok(trace),
        Some(picture) if is_enlarged(picture.size, size) => {
            let ([width, height], [across, down]) = (size, picture.size);
            painting.notes.push(format!(
                "enlarged the provinces from {width} by {height} pixels to the picture's {across} by {down}"
            ));
            painting.image = images::scaled(&trace, picture.size, &limits.trace)?;
            Ok(Trace::new(&painting.image, &rules, &limits.trace)?)
        }
        Some(picture) => Err(Error::PictureSize { picture: picture.size, provinces: size }),
    }
}

/// Whether an author's file shows what ours would, so that it can stay the one to paint in.
fn is_clean(file: &[u8], image: &Image, trace: &Trace, limits: &Limits) -> bool {
    file.starts_with(b"\x89PNG")
        && trace.absorbed_specks().is_empty()
        && trace.unsettled_specks().is_empty()
        && without_color_profile(file).len() == file.len()
        && Image::parse(file, &limits.trace).is_ok_and(|held| held == *image)
}

fn join<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(feature = "parallel")]
    return rayon::join(a, b);
    #[cfg(not(feature = "parallel"))]
    (a(), b())
}
