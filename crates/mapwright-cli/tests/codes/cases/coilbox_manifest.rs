//! `map.json` on its own.

use super::Case;
use super::isle::{ENDS, after, birch, edited, isle, with};

pub(super) const CASES: &[Case] = &[
    ("manifest-json", || edited(r#""dale" }"#, r#""dale" },"#)),
    ("manifest-json", || isle().prepend("map.json", "\u{feff}")),
    ("manifest-json", || edited(r#""The Isle","#, r#""The Isle", // for now"#)),
    ("manifest-json", || edited(r#""The Isle""#, "“The Isle”")),
    ("manifest-json", || edited(r#""The Isle","#, r#""The Isle""#)),
    ("manifest-field", || birch(r#""difficulty": "3""#)),
    ("manifest-field", || birch(r#""blurb": null"#)),
    ("manifest-field", || edited(r#""title""#, r#""titel""#)),
    ("manifest-field", || edited("#00c800", "00c800")),
    ("manifest-field", || birch(r#""owner": "embr""#)),
    ("manifest-field", || birch(r#""owner": "Neutral""#)),
    ("manifest-field", || with(r#""playerFaction": "Ember""#)),
    ("duplicate-id", || edited("Cedar", "Birch")),
    ("duplicate-color", || edited("#c8c800", "#00C800")),
    ("warpath-kind", || birch(r#""warpath": { "kind": "Shop" }"#)),
    ("warpath-kind", || birch(r#""warpath": { "kind": "tavern" }"#)),
    ("capital-count", || edited(r#", "capital": true"#, "")),
    ("capital-count", || birch(r#""owner": "ember", "capital": true"#)),
    ("unknown-location", || with(r#""roads": [["Birch", "cedar"]]"#)),
    ("unknown-location", || with(r#""crossings": [["birch", "cedra"]]"#)),
    ("link-conflict", || {
        with(r#""blockedBorders": [["alder", "birch"]], "roads": [["birch", "alder"]]"#)
            .edit("map.json", ENDS, "")
    }),
    ("warpath-unknown-location", || edited(r#""alder""#, r#""adler""#)),
    ("warpath-one-end", || edited(r#", "goal": "dale""#, "")),
    ("warpath-same-location", || edited(r#""dale""#, r#""alder""#)),
    ("warpath-kind-on-end", || after("#640000", r#""warpath": { "kind": "elite" }"#)),
    ("mistyped-key", || with(r#""blockedborders": []"#)),
    ("mistyped-key", || birch(r#""battle": { "mapName": "Dry Gulch", "aiKey": "raider" }"#)),
    ("mistyped-key", || birch(r#""kind": "shop""#)),
    ("mistyped-key", || edited(r#""goal""#, r#""end""#)),
    ("repeated-key", || with(r#""title": "Isle of Four""#)),
    ("mangled-id", || edited("Birch", "Überwald")),
];
