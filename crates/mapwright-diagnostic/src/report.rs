use crate::Finding;

/// The verdict on one map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The map's id, where it could be read.
    pub id: Option<String>,
    /// Errors and warnings, in the order found.
    pub findings: Vec<Finding>,
    /// What the check did not reach and why, one sentence each.
    pub unchecked: Vec<String>,
}

impl Report {
    /// A report of these findings, with no id and nothing left unchecked.
    pub fn new(findings: Vec<Finding>) -> Self {
        Self { findings, ..Self::default() }
    }

    /// Whether the game takes the map. Warnings make no difference.
    pub fn is_ok(&self) -> bool {
        self.errors().next().is_none()
    }

    /// The findings over which the game refuses the map.
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_error())
    }

    /// The findings that are only advice.
    pub fn warnings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.is_error())
    }
}
