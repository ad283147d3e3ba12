//! The stages after the manifest.

use std::sync::Arc;

use mapwright_diagnostic::{Finding, Report};
use mapwright_manifest::coilbox::codes::{
    UNKNOWN_LOCATION, WARPATH_ONE_END, WARPATH_SAME_LOCATION, WARPATH_UNKNOWN_LOCATION,
};
use mapwright_manifest::coilbox::{Document, Entry};

use super::images::{Images, Paint};
use super::{Folder, images, links, models, paint, scenarios, sizes, surround};
use crate::{Error, Layout, MANIFEST, advice, codes};

/// `report` comes with the manifest's own findings.
pub(super) fn run(document: Document, mut folder: Folder<'_>, report: &mut Report) -> Result<Layout, Error> {
    let files = &document.manifest().files;
    if let Some(cache) = folder.cache {
        cache.keep_only(files, folder.source);
    }
    let mut missing = Vec::new();
    for (key, what, name) in [
        ("files.provinces", "the province image", &files.provinces),
        ("files.picture", "the picture", &files.picture),
    ] {
        if !folder.find(name) {
            missing.push(folder.missing(&codes::FILE_MISSING, document.place(Entry::Root, key), what, name));
        }
    }
    if !missing.is_empty() {
        // Only a preview wants this, so nothing that goes wrong with it may hide the verdict.
        let paint = Paint::read(document.manifest(), &folder).ok();
        return Ok(stop(document, paint, folder, report, missing, "finds both images"));
    }
    match images::open(&document, &mut folder, &mut report.unchecked)? {
        Ok(images) => last_stage(document, images, folder, report),
        Err((unreadable, paint)) => {
            Ok(stop(document, paint, folder, report, unreadable, "can open the images"))
        }
    }
}

/// Ends the reading with `errors`. The game withholds the errors across the manifest until it gets further.
fn stop(
    document: Document,
    paint: Option<Arc<Paint>>,
    folder: Folder<'_>,
    report: &mut Report,
    errors: Vec<Finding>,
    until: &str,
) -> Layout {
    report.findings.retain(|finding| !finding.is_error());
    report.findings.extend(errors);
    report.unchecked.push(format!(
        "capitals, links, Warpath, paint, scenarios and models were not checked: Coilbox goes no further until it {until}"
    ));
    let (mut layout, _) = Layout::new(document, paint.map(|paint| Arc::clone(&paint.trace)));
    layout.files = folder.into_needed();
    layout
}

fn last_stage(
    document: Document,
    images: Images,
    mut folder: Folder<'_>,
    report: &mut Report,
) -> Result<Layout, Error> {
    let Report { findings, unchecked, .. } = report;
    let Images { paint, picture, heightmap } = images;
    let names_unknown_location = findings.iter().any(|finding| finding.is(&UNKNOWN_LOCATION));

    findings.extend(sizes::check(&document, paint.shown, picture));
    if let Some(name) = document.manifest().files.heightmap.as_ref().filter(|_| heightmap.is_none()) {
        let place = document.place(Entry::Root, "files.heightmap");
        findings.push(folder.missing(&codes::FILE_MISSING, place, "the heightmap", name));
    }
    models::check_files(&document, &mut folder, findings)?;
    if let Some(effect) = &paint.profile {
        findings.push(effect.finding(&document, &paint.trace, &folder)?);
    }
    let paint_differs = paint::check_colors(&document, &paint, &folder, findings)?;
    findings.extend(paint::check_specks(&document, &paint));
    let scenarios = scenarios::check(&document, &mut folder, findings)?;

    let ends = paint.trace.borders().iter().flat_map(|border| border.provinces);
    let id_bytes = ends.map(|end| document.manifest().locations[end.index()].id.len() as u64).sum();
    folder.repeat(id_bytes, MANIFEST)?;

    let (mut layout, idle_blocks) = Layout::new(document, Some(Arc::clone(&paint.trace)));
    layout.scenarios = scenarios;
    let in_doubt = names_unknown_location || paint_differs;
    links::check_blocked(&layout, &idle_blocks, in_doubt, &folder, findings)?;
    if in_doubt {
        unchecked.push(
            "whether every location can be reached was not checked: Coilbox waits until all colours and ids match"
                .to_owned(),
        );
    } else {
        links::check_reach(&layout, folder.limits, findings)?;
        findings.extend(links::check_route(&layout));
    }
    models::check_side_files(layout.document(), &mut folder, findings)?;

    if !findings.iter().any(Finding::is_error) {
        let sizes = (picture.size, heightmap.as_ref().map(|heightmap| heightmap.size));
        findings.extend(surround::check(layout.document(), &mut folder, sizes, unchecked));
    }
    findings.extend(advice::on_factions(&layout));
    findings.extend(heightmap.iter().flat_map(|heightmap| advice::on_heightmap(&layout, heightmap)));
    findings.extend(advice::on_paint(&layout, &paint.strips));
    if !paint_differs {
        findings.extend(advice::on_cities(&layout));
    }
    let warpath_errors =
        [WARPATH_UNKNOWN_LOCATION, WARPATH_ONE_END, WARPATH_SAME_LOCATION, codes::WARPATH_ROUTE];
    if !in_doubt && !findings.iter().any(|finding| warpath_errors.iter().any(|code| finding.is(code))) {
        findings.extend(advice::on_play(&layout));
    }
    layout.files = folder.into_needed();
    Ok(layout)
}
