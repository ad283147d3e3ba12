//! A Coilbox map of any input.

use mapwright_coilbox::{Limits, MANIFEST, without_color_profile};
use mapwright_core::{Color, LimitError};
use mapwright_diagnostic::{count, quote};
use mapwright_manifest::coilbox::Files;
use mapwright_trace::{Image, Trace};

use super::art::{self, Art};
use super::artwork::Artwork;
use super::folder::Folder;
use super::painting::{Painting, Province};
use super::{Error, Options, Scaffold, ids, images, islands, setup, table};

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

/// A Coilbox map of a painted PNG or BMP.
///
/// Provinces that [`Options::colors`] does not name get placeholder names. Two factions have their capitals far
/// apart, and the shortest crossings join the islands. The map's province image is a clean one.
pub fn coilbox_from(file: &[u8], options: &Options, limits: &Limits) -> Result<Scaffold, Error> {
    let mut notes = Vec::new();
    let picture = options.picture.as_deref().map(|file| Artwork::read("picture", file, limits, &mut notes));
    let picture = picture.transpose()?;
    let mut painting = match &options.colors {
        Some(table) => table::paint(file, table, options, limits)?,
        None => {
            let Art { image, colors, notes } = art::read(file, None, options, limits)?;
            Painting { image, provinces: colors.into_iter().map(Province::unnamed).collect(), notes }
        }
    };
    painting.notes.append(&mut notes);
    make(painting, picture, options, limits)
}

fn make(
    mut painting: Painting,
    picture: Option<Artwork>,
    options: &Options,
    limits: &Limits,
) -> Result<Scaffold, Error> {
    let most = limits.manifest.max_locations;
    if painting.provinces.is_empty() {
        return Err(Error::NoPaint);
    } else if painting.provinces.len() > most {
        return Err(LimitError::new(most as u64, "provinces").named("manifest.max_locations").into());
    }
    let trace = trace(&mut painting, picture.as_ref(), limits)?;
    let Painting { image, provinces, mut notes } = painting;
    let heightmap =
        options.heightmap.as_deref().map(|file| Artwork::read("heightmap", file, limits, &mut notes));
    let heightmap = heightmap.transpose()?;

    let mut folder = Folder::new(&options.present);
    let paint = match options.present.get(PROVINCES).filter(|file| is_clean(file, &image, &trace, limits)) {
        Some(file) => file.to_vec(),
        None => images::settled_provinces(&trace),
    };
    drop(image);
    let picture = match picture {
        Some(picture) => folder.add_artwork("picture", picture),
        None => folder.add("picture", "png", images::picture(&trace)),
    };
    let mut files = Files::new(picture, folder.add("provinces", "png", paint));
    files.heightmap = heightmap.map(|heightmap| folder.add_artwork("heightmap", heightmap));
    if files.provinces != PROVINCES {
        let name = quote(&files.provinces);
        notes.push(format!("{PROVINCES} stays as it is; the map's provinces are the clean ones in {name}"));
    }

    let locations = ids::locations(&provinces, &mut notes);
    let manifest = setup::manifest(&trace, locations, files, options).ok_or(Error::NoPaint)?;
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
        Some(picture) if picture.enlarges(size) => {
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
