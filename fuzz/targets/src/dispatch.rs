//! Recognising the maps among any files, and fixing them.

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
