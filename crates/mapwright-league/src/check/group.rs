use mapwright_diagnostic::Finding;

/// Further places that one finding shows. The rest are only counted.
const RELATED: usize = 10;

/// Repeats of one fault, gathered into one finding.
#[derive(Debug, Default)]
pub(crate) struct Group {
    first: Option<Finding>,
    count: usize,
}

impl Group {
    /// Counts one more, and asks for its finding only while that can still be shown.
    pub(crate) fn add(&mut self, make: impl FnOnce() -> Finding) {
        self.count += 1;
        if self.count > 1 + RELATED {
            return;
        }
        let next = make();
        self.first = Some(match self.first.take() {
            Some(first) => first.with_related(next.place, next.message),
            None => next,
        });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The first finding, with the others as its related places and their number as `count`.
    pub(crate) fn finish(self) -> Option<Finding> {
        let mut finding = self.first?.with_data("count", self.count);
        if self.count > 1 {
            finding.message += &format!(" (and {} more like it)", self.count - 1);
        }
        Some(finding)
    }
}

impl<F: FnOnce() -> Finding> FromIterator<F> for Group {
    fn from_iter<I: IntoIterator<Item = F>>(members: I) -> Self {
        let mut group = Self::default();
        members.into_iter().for_each(|make| group.add(make));
        group
    }
}
