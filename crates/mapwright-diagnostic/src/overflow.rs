use crate::{Finding, Group, Severity};

/// Takes the findings that a reader has too many of to list one by one, and makes one [`Group`] of each code.
#[derive(Clone, Debug, Default)]
pub struct Overflow(Vec<((&'static str, Severity), Group)>);

impl Overflow {
    /// Adds a finding to the group of its code and severity.
    pub fn add(&mut self, finding: Finding) {
        let key = (finding.code, finding.severity);
        match self.0.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.add(|| finding),
            None => self.0.push((key, Group::of([finding], |finding| finding))),
        }
    }

    /// Whether it has taken no finding.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One finding for each group, in the order in which they began.
    pub fn finish(self) -> impl Iterator<Item = Finding> {
        self.0.into_iter().filter_map(|((_, severity), group)| group.finish(&severity.to_string()))
    }
}
