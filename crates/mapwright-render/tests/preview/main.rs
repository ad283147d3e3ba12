//! Previews of maps that are built in code, checked by their pixels and by their SVG.

#![cfg(any(feature = "coilbox", feature = "ironlark", feature = "league"))]

#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "ironlark")]
mod ground;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "league")]
mod league;
#[allow(dead_code, reason = "each format uses some of it")]
mod look;
#[cfg(feature = "coilbox")]
mod names;
#[cfg(feature = "coilbox")]
mod relief;
#[cfg(feature = "league")]
mod textures;
#[cfg(feature = "coilbox")]
mod versions;

use mapwright_diagnostic::{Code, Finding, Group, Place, Report};
use mapwright_render::{Error, Options, Preview};

#[test]
fn options_out_of_range_are_refused() {
    let refusal = |options: &Options| Preview::of_report(&Report::default(), options).unwrap_err();
    let mut options = Options::default();
    options.layer = Some(8);
    assert_eq!(refusal(&options), Error::Layer(8));
    options.size = 0;
    assert_eq!(refusal(&options).to_string(), "the size is 0 pixels, and must be from 256 to 8192");
}

#[test]
fn thousands_of_findings_are_cut_short_with_errors_first() {
    let finding = |code: &Code| Finding::new(code, Place::file("map.zip"), "long".repeat(100));
    let mut findings = vec![finding(&Code::warning("advice")); 6_000];
    findings.push(finding(&Code::error("fault")));
    let preview = Preview::of_report(&Report::new(findings), &Options::default()).unwrap();
    let texts = look::texts(&preview, "Legend");
    assert_eq!(texts[1].text, "error[fault]");
    assert_eq!(texts.last().unwrap().text, "and 5993 more findings");
    assert!(preview.to_html().contains("and 1001 more findings"));
}

#[test]
fn places_that_are_left_out_are_counted_and_leave_room_for_other_findings() {
    let group = |cases| {
        let case =
            |x| Finding::new(&Code::warning("hole"), Place::pixel("a.png", x, 0), format!("{x} of {cases}"));
        Group::of(0..cases, case).finish("hole").unwrap()
    };
    let preview =
        Preview::of_report(&Report::new(vec![group(100_101), group(11)]), &Options::default()).unwrap();
    let notes = &look::data(&preview)["notes"];
    assert_eq!([&notes[0]["leftOut"], &notes[1]["leftOut"]], [110, 0]);
    assert_eq!(notes[1]["stops"][10]["label"], "10 of 11");
    let texts = look::texts(&preview, "Legend");
    assert!(texts.last().unwrap().text.starts_with("11 of the 11 places have no ring"));
}

#[test]
fn only_a_live_page_watches_its_file_and_its_stamp_follows_the_content() {
    let stamp = |id: &str, live: bool| {
        let (mut report, mut options) = (Report::default(), Options::default());
        (report.id, options.live) = (Some(id.to_owned()), live);
        let page = Preview::of_report(&report, &options).unwrap().to_html();
        page.split_once("data-stamp=\"").map(|(_, rest)| rest[..16].to_owned())
    };
    assert_eq!(stamp("a", false), None);
    assert_eq!(stamp("a", true), stamp("a", true));
    assert_ne!(stamp("a", true), stamp("b", true));
}
