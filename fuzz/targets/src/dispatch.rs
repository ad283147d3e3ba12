//! Recognising the maps among any files, and fixing and changing them.

use mapwright::{Opened, Options, find_in};

use crate::bundle;

/// Fixes of one map that are tried.
const MOST_FIXES: usize = 8;

/// Every fix must fit the files that it was made for, and the certain ones must settle.
pub fn any_map(input: &[u8]) {
    let options = Options::default();
    for package in find_in(bundle::split(input), "workshop/acme/quay").packages {
        package.read(&options, |map| try_fixes(&map, &options));
    }
}

fn try_fixes(map: &Opened, options: &Options) {
    if map.source().names().is_empty() {
        return;
    }
    for fix in map.report().findings.iter().flat_map(|finding| &finding.fixes).take(MOST_FIXES) {
        map.apply([fix]).unwrap_or_else(|error| panic!("{fix:?}: {error}"));
    }
    let Some(fixed) = map.fix(options).ok().filter(|fixed| !fixed.fixes.is_empty()) else { return };
    let again = map.with_files(fixed.files.clone(), options).and_then(|map| map.fix(options));
    if let Ok(again) = again {
        let is_repeat = again.files.iter().any(|(name, bytes)| fixed.files.get(name) == Some(bytes));
        // A long file may need more rounds than one run has.
        assert!(!is_repeat && (again.fixes.is_empty() || fixed.fixes.len() >= 50), "{:?}", again.fixes);
    }
}

/// The changes in `changes.json` leave a manifest's syntax valid, and the cache changes no verdict.
pub fn edits(input: &[u8]) {
    let (mut files, plain) = (bundle::split(input), Options::default());
    let Ok(changes) = serde_json::from_slice(&files.remove("changes.json").unwrap_or_default()) else {
        return;
    };
    let cached = plain.clone().with_cache();
    let change = |map: Opened| {
        let fixed = map.edit(&changes, &cached.limits).ok().filter(|_| map.is_readable())?;
        let [changed, afresh] =
            [&cached, &plain].map(|options| map.with_files(fixed.files.clone(), options).ok());
        let (changed, afresh) = (changed?, afresh?);
        assert_eq!(changed.report().findings, afresh.report().findings);
        let mut own =
            changed.report().errors().filter(|error| Some(&*error.place.file) == map.manifest_name());
        assert!(!own.any(|error| matches!(error.code, "manifest-json" | "manifest-toml")));
        crate::visit(&(changed.form_values(), changed.fingerprint(), map.losses(&changed)));
        Some(())
    };
    for package in find_in(files, "workshop/acme/quay").packages {
        package.read(&cached, change);
    }
}
