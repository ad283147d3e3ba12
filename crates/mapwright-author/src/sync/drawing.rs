//! The province image, made again from the drawing that the author goes on working in.

use std::collections::{BTreeMap, HashMap, HashSet};

use mapwright_coilbox::Limits;
use mapwright_core::Color;
use mapwright_manifest::coilbox::Manifest;
use mapwright_source::Source;
use mapwright_trace::art::{self, Art, spare_colors};
use mapwright_trace::{Image, Options, Pixel, Trace};

use super::{Error, colors, repaint};
use crate::new::{self, artwork, images};

/// The new province image, unless it shows what the present one does, and what was guessed in making it.
pub(super) fn redraw(
    source: &dyn Source,
    manifest: &Manifest,
    drawing: &[u8],
    guesses: &art::Options,
    limits: &Limits,
) -> Result<(Option<Vec<u8>>, Vec<String>), Error> {
    let present = repaint::read(source, manifest, limits)?;
    let (art, notes) = new::art::read(drawing, guesses, limits).map_err(Error::Drawing)?;
    let rules = Options::coilbox().with_colors(art.colors.clone());
    let mut trace = Trace::new(&art.image, &rules, &limits.trace)?;
    // `new` enlarges the provinces to fit a larger picture.
    let size = [present.width(), present.height()];
    if size != [trace.width(), trace.height()] && artwork::is_enlarged(size, [trace.width(), trace.height()])
    {
        trace = Trace::new(&images::scaled(&trace, size, &limits.trace)?, &rules, &limits.trace)?;
    }
    let file = images::recolored_provinces(&trace, &inherited(&art, &trace, &present, manifest));
    let is_same = Image::parse(&file, &limits.trace)? == present;
    let name = &manifest.files.provinces;
    if !is_same
        && *source.read(name, limits.max_total_bytes).map_err(mapwright_coilbox::Error::from)? == *drawing
    {
        let problem = "is the drawing itself, and would be written over; keep the drawing under another name";
        return Err(Error::Image { file: name.clone(), problem });
    }
    Ok((Some(file).filter(|_| !is_same), notes))
}

/// The provinces' colours. An area of line art has none of its own, and takes that of the province that lay there.
fn inherited(art: &Art, trace: &Trace, present: &Image, manifest: &Manifest) -> Vec<Color> {
    let own = art.colors.len() - art.shared.iter().map(|&(_, areas)| areas).sum::<usize>();
    let mut chosen = art.colors[..own].to_vec();
    let listed = colors(manifest);
    let free: HashSet<Color> =
        listed.iter().copied().filter(|color| chosen.binary_search(color).is_err()).collect();

    let is_scaled =
        artwork::is_enlarged([trace.width(), trace.height()], [present.width(), present.height()]);
    let scale = |at: u32| {
        if is_scaled {
            (u64::from(at) * u64::from(present.width()) / u64::from(trace.width())) as u32
        } else {
            at
        }
    };
    let (mut overlaps, mut sizes) = (BTreeMap::<(usize, Color), u32>::new(), vec![0; art.colors.len()]);
    for (y, run) in (0..trace.height()).flat_map(|y| trace.row(y).map(move |run| (y, run))) {
        let Some(area) = run.owner.map(|owner| owner.index()).filter(|&area| area >= own) else { continue };
        for x in run.columns.step_by(4) {
            sizes[area] += 1;
            if let Some(color) =
                present.color_at(Pixel { x: scale(x), y: scale(y) }).filter(|it| free.contains(it))
            {
                *overlaps.entry((area, color)).or_default() += 1;
            }
        }
    }
    // Of a province that was split, the larger part goes on, and of two that were joined, the larger one.
    let mut overlaps: Vec<_> =
        overlaps.into_iter().filter(|&((area, _), shared)| 4 * shared >= sizes[area]).collect();
    overlaps.sort_by_key(|&(_, shared)| std::cmp::Reverse(shared));
    let (mut heirs, mut taken) = (HashMap::new(), HashSet::new());
    for ((area, color), _) in overlaps {
        if !heirs.contains_key(&area) && taken.insert(color) {
            heirs.insert(area, color);
        }
    }
    let mut spare = spare_colors([&listed[..], &chosen, manifest.background.as_slice()].concat());
    chosen.extend(
        (own..art.colors.len()).filter_map(|area| heirs.get(&area).copied().or_else(|| spare.next())),
    );
    chosen
}
