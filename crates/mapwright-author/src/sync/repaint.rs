//! The province image as it is now, beside the manifest as it was.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use mapwright_coilbox::{Limits, without_color_profile};
use mapwright_core::Color;
use mapwright_diagnostic::{closest, quote};
use mapwright_manifest::coilbox::Manifest;
use mapwright_source::Source;
use mapwright_trace::{Image, Layout, Trace};

use super::{Error, Options, Synced, colors, paint};

pub(super) struct Repaint<'a> {
    pub(super) manifest: &'a Manifest,
    /// Its provinces are the listed ones, in the colours that the author says they have, and then the new colours.
    pub(super) trace: Trace,
    /// How many are listed.
    pub(super) listed: usize,
}

pub(super) fn read(source: &dyn Source, manifest: &Manifest, limits: &Limits) -> Result<Image, Error> {
    let file = &manifest.files.provinces;
    let unfit = |problem| Error::Image { file: file.clone(), problem };
    if !source.contains(file) {
        return Err(unfit("is not in the map's folder"));
    }
    let bytes = source.read(file, limits.max_total_bytes).map_err(mapwright_coilbox::Error::from)?;
    if bytes.starts_with(b"\xff\xd8") {
        return Err(unfit("is a JPEG, which changes colours; save it as a PNG from the original"));
    }
    if without_color_profile(&bytes).len() < bytes.len() {
        let reading = mapwright_coilbox::read(source, limits)?;
        if reading
            .layout()
            .and_then(|layout| layout.trace())
            .is_some_and(|seen| seen.colors() != colors(manifest))
        {
            return Err(unfit("has a colour profile that shifts the listed colours; save it without one"));
        }
    }
    match Image::parse(&bytes, &limits.trace) {
        Err(mapwright_trace::Error::Limit(limit)) => Err(Error::Limit(limit.in_file(file))),
        // The game opens more formats, and its reader names the file in an error.
        Err(_) => {
            let image = mapwright_coilbox::Image::read(source, file, limits)?;
            Ok(Image::from_pixels(
                image.pixels.as_flattened(),
                image.size.width,
                Layout::Rgba,
                &limits.trace,
            )?)
        }
        Ok(image) => Ok(image),
    }
}

impl<'a> Repaint<'a> {
    pub(super) fn new(
        image: &Image,
        manifest: &'a Manifest,
        options: &Options,
        limits: &Limits,
        synced: &mut Synced,
    ) -> Result<Self, Error> {
        let painted = image.colors();
        let mut all = told_colors(manifest, &painted, options)?;
        let (listed, mut known) =
            (all.len(), HashSet::from_iter(all.iter().copied().chain(manifest.background)));
        all.extend(options.new.iter().filter(|&&color| known.insert(color)));
        if painted.iter().any(|color| !known.contains(color)) {
            let (new, passed_over) = paint::new_colors(image, &known, &limits.trace)?;
            all.extend(new);
            synced.passed_over = passed_over;
        }
        all[listed..].sort_unstable();
        let trace = trace(image, all, manifest, limits)?;
        if listed > 0 && trace.provinces().iter().all(Option::is_none) {
            let problem = "has no province painted on it";
            return Err(Error::Image { file: manifest.files.provinces.clone(), problem });
        }
        Ok(Self { manifest, trace, listed })
    }

    /// The listed provinces that are painted nowhere.
    pub(super) fn gone(&self) -> impl Iterator<Item = usize> {
        (0..self.listed).filter(|&index| self.trace.provinces()[index].is_none())
    }

    pub(super) fn new_colors(&self) -> Range<usize> {
        self.listed..self.trace.colors().len()
    }

    /// The same, with more new colours.
    pub(super) fn with(
        &self,
        more: impl Iterator<Item = Color>,
        image: &Image,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let colors = self.trace.colors().iter().copied().chain(more).collect();
        Ok(Self { trace: trace(image, colors, self.manifest, limits)?, ..*self })
    }

    /// The trace for the changed manifest.
    pub(super) fn into_trace(
        self,
        image: &Image,
        changed: &Manifest,
        limits: &Limits,
    ) -> Result<Trace, Error> {
        let colors = colors(changed);
        if colors == self.trace.colors() { Ok(self.trace) } else { trace(image, colors, changed, limits) }
    }
}

fn trace(image: &Image, colors: Vec<Color>, manifest: &Manifest, limits: &Limits) -> Result<Trace, Error> {
    let options =
        mapwright_trace::Options::coilbox().with_colors(colors).with_background(manifest.background);
    Ok(Trace::new(image, &options, &limits.trace)?)
}

/// The colour of each listed province, once the author's word is taken.
fn told_colors(manifest: &Manifest, painted: &[Color], options: &Options) -> Result<Vec<Color>, Error> {
    let mut colors = colors(manifest);
    let provinces = &manifest.locations[..colors.len()];
    let by_id: HashMap<&str, usize> =
        provinces.iter().map(|province| province.id.as_str()).zip(0..).collect();
    let refused = |color, problem: &str| Err(Error::Color { color, problem: problem.to_owned() });
    let mut told = HashMap::new();
    for (id, color) in &options.same {
        let Some(&index) = by_id.get(id.as_str()) else {
            let meant = closest(id, provinces.iter().map(|province| province.id.as_str())).map(String::from);
            return Err(Error::UnknownProvince { id: id.clone(), meant });
        };
        if *told.entry(index).or_insert(color) != color {
            return refused(*color, &format!("is a second colour for {}", quote(id)));
        } else if options.new.contains(color) {
            return refused(*color, &format!("cannot be both a new province and {}", quote(id)));
        }
        colors[index] = *color;
    }
    for &color in options.same.iter().map(|(_, color)| color).chain(&options.new) {
        if painted.binary_search(&color).is_err() {
            return refused(color, "is painted nowhere on the province image");
        } else if manifest.background == Some(color) {
            return refused(color, "is the background");
        }
    }
    let mut holders = HashMap::new();
    for (province, &color) in provinces.iter().zip(&colors) {
        if let Some(first) = holders.insert(color, &province.id) {
            return refused(color, &format!("cannot be both {} and {}", quote(first), quote(&province.id)));
        }
    }
    Ok(colors)
}
