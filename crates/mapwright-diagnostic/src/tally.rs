use std::collections::HashSet;
use std::fmt;

use crate::{Finding, Report, count};

/// How many findings some reports have. It is shown as `2 errors and 1 warning`, without the kind of which there is
/// none, or as `13 errors from 2 causes` where [some share one](crate::by_cause).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    errors: Count,
    warnings: Count,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Count {
    findings: usize,
    causes: usize,
}

impl Tally {
    /// Counts the findings of all the reports.
    pub fn of<'a>(reports: impl IntoIterator<Item = &'a Report>) -> Self {
        let mut tally = Self::default();
        for report in reports {
            tally.errors.add(report.errors());
            tally.warnings.add(report.warnings());
        }
        tally
    }
}

impl Count {
    fn add<'a>(&mut self, findings: impl Iterator<Item = &'a Finding>) {
        let mut seen = HashSet::new();
        for Finding { code, cause, .. } in findings {
            self.findings += 1;
            self.causes += usize::from(cause.is_none() || seen.insert((code, cause)));
        }
    }

    fn words(self, noun: &str) -> Option<String> {
        let findings = (self.findings > 0).then(|| count(self.findings, noun))?;
        let is_shared = self.causes < self.findings;
        Some(if is_shared { format!("{findings} from {}", count(self.causes, "cause")) } else { findings })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.errors.words("error"), self.warnings.words("warning")) {
            (Some(errors), Some(warnings)) => write!(f, "{errors} and {warnings}"),
            (Some(words), None) | (None, Some(words)) => f.write_str(&words),
            (None, None) => f.write_str("no warnings"),
        }
    }
}
