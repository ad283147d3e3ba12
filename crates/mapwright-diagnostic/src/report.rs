use crate::Finding;
use crate::group::weight;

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

    /// Roughly the memory that the further places of its findings take.
    pub fn place_bytes(&self) -> usize {
        self.findings.iter().flat_map(|finding| &finding.related).map(weight).sum()
    }

    /// Keeps further cases up to about that many [bytes](Self::place_bytes), and counts the rest as
    /// [omitted](Finding::omitted). It is for a caller that holds many reports.
    pub fn limit_places(&mut self, bytes: usize) {
        let mut used = 0;
        for finding in &mut self.findings {
            let past = finding.related.iter().position(|other| {
                used += weight(other);
                other.is_repeat && used > bytes
            });
            if let Some(past) = past {
                finding.omitted += finding.related.drain(past..).filter(|other| other.is_repeat).count();
                finding.related.shrink_to_fit();
            }
        }
    }

    /// Takes out the warnings of those codes. Errors stay.
    pub fn allow(&mut self, codes: &[impl AsRef<str>]) {
        let is_allowed = |code: &str| codes.iter().any(|allowed| allowed.as_ref() == code);
        self.findings.retain(|finding| finding.is_error() || !is_allowed(finding.code));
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
