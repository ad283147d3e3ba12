//! The province image, made again from a drawing.

use mapwright_coilbox::Limits;
use mapwright_manifest::coilbox::Manifest;
use mapwright_source::Source;
use mapwright_trace::art::spare_colors;
use mapwright_trace::{Image, Trace};

use super::{Error, Options, colors, heirs, repaint};
use crate::new::{self, artwork, images};

pub(super) struct Redrawn {
    /// The new province image, unless it shows what the present one does.
    pub(super) file: Option<Vec<u8>>,
    /// The author's, and what the present image tells of each colour that is not listed.
    pub(super) options: Options,
    /// What was guessed about the drawing.
    pub(super) notes: Vec<String>,
}

pub(super) fn redraw(
    source: &dyn Source,
    manifest: &Manifest,
    drawing: &[u8],
    options: &Options,
    limits: &Limits,
) -> Result<Redrawn, Error> {
    if str::from_utf8(drawing).is_ok_and(|text| text.contains('{')) {
        return Err(Error::Drawing(new::Error::WrongInput(
            "only a new map is made from GeoJSON; give an image",
        )));
    }
    let present = repaint::read(source, manifest, limits)?;
    let (art, notes) = new::art::read(drawing, &options.art, limits).map_err(Error::Drawing)?;
    let rules = |colors| mapwright_trace::Options::coilbox().with_colors(colors);
    let mut trace = Trace::new(&art.image, &rules(art.colors.clone()), &limits.trace)?;
    // `new` enlarges the provinces to fit a larger picture.
    let (size, drawn) = ([present.width(), present.height()], [trace.width(), trace.height()]);
    if size != drawn && artwork::is_enlarged(size, drawn) {
        trace = Trace::new(
            &images::scaled(&trace, size, &limits.trace)?,
            &rules(art.colors.clone()),
            &limits.trace,
        )?;
    }

    // Areas of line art come last, and have no colours of their own.
    let own = art.colors.len() - art.shared.iter().map(|&(_, areas)| areas).sum::<usize>();
    let (listed, mut chosen, mut options) = (colors(manifest), art.colors[..own].to_vec(), options.clone());
    let old = Trace::new(&present, &rules(listed.clone()), &limits.trace)?;
    let heirs = heirs::find(&old, &trace, own);
    let is_known = |area: usize| heirs[area].is_some() || area < own && listed.contains(&chosen[area]);
    if own < art.colors.len()
        && 2 * (0..heirs.len()).filter(|&area| is_known(area)).count() < listed.len().min(heirs.len())
    {
        return Err(Error::Drawing(new::Error::WrongInput(UNLIKE)));
    }
    let mut spare = spare_colors([&listed[..], &chosen, manifest.background.as_slice()].concat());
    for (area, heir) in heirs.into_iter().enumerate() {
        let Some(&color) = chosen.get(area) else {
            chosen.extend(heir.map(|province| listed[province]).or_else(|| spare.next()));
            options.new.extend(chosen.last().filter(|_| heir.is_none()));
            continue;
        };
        let is_told = |id: &str| {
            options.new.contains(&color) || options.same.iter().any(|told| told.0 == id || told.1 == color)
        };
        if let Some(id) = heir.map(|province| &manifest.locations[province].id).filter(|id| !is_told(id)) {
            options.same.push((id.clone(), color));
        }
    }
    let file = images::recolored_provinces(&trace, &chosen);
    let is_changed = Image::parse(&file, &limits.trace)? != present;
    Ok(Redrawn { file: is_changed.then_some(file), options, notes })
}

const UNLIKE: &str = "most of its areas lie on no province of the map, so there is no telling which is which; \
                      move or scale it in one step, and change borders in another";
