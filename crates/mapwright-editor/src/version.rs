use std::sync::Arc;

use mapwright::Opened;
use mapwright::diagnostic::Report;
use mapwright::render::Preview;

/// What the files held at one time.
pub(crate) struct Version {
    pub(crate) revision: u64,
    /// The hash of the manifest.
    pub(crate) base: String,
    /// The map, or why it cannot be checked.
    pub(crate) map: Result<Arc<Opened>, String>,
    /// The findings alone.
    pub(crate) findings: Preview,
    /// The last map that was readable, which may be this one.
    pub(crate) good: Option<Arc<Opened>>,
}

impl Version {
    pub(crate) fn new(previous: Option<&Self>, base: String, map: Result<Arc<Opened>, String>) -> Self {
        let list = |report: &Report| {
            Preview::of_report(report, &Default::default()).expect("the defaults are valid")
        };
        let findings = match &map {
            Ok(map) => list(map.report()),
            Err(reason) => list(&Report::default()).without_verdict(reason),
        };
        let good = map.clone().ok().filter(|map| map.is_readable()).or_else(|| previous?.good.clone());
        Self { revision: previous.map_or(0, |previous| previous.revision + 1), base, map, findings, good }
    }
}
