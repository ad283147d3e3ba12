use std::fmt;

use crate::{Code, Fix, Place, Severity, Value};

/// One thing that is wrong with a map, or worth a second look.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether the game would refuse the map over this.
    pub severity: Severity,
    /// The name of its [`Code`].
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// How to fix it, in words.
    pub help: String,
    /// Where it is.
    pub place: Place,
    /// Other places that take part: the first holder of a repeated id, or the rest of a [`Group`](crate::Group).
    pub related: Vec<Related>,
    /// Further cases that are counted but not in `related`, because there are far too many to hold.
    pub omitted: usize,
    /// What it shares with other findings of its code, such as the colour of many patches. The game counts each
    /// of them, but people are [shown one](crate::by_cause).
    pub cause: Option<String>,
    /// The code's own fields, in the order given.
    pub data: Vec<(&'static str, Value)>,
    /// Ways to resolve it, the best first. They are alternatives, and at most one is certain.
    pub fixes: Vec<Fix>,
}

/// A further place of a [`Finding`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Related {
    /// Where it is.
    pub place: Place,
    /// What is there.
    pub label: String,
    /// Whether the same fault is there again. Otherwise the place only helps to explain it.
    pub is_repeat: bool,
    /// The code's own fields for a repeat.
    pub data: Vec<(&'static str, Value)>,
}

impl Related {
    /// One of the code's fields.
    pub fn get(&self, key: &str) -> Option<&Value> {
        field(&self.data, key)
    }
}

fn field<'a>(data: &'a [(&'static str, Value)], key: &str) -> Option<&'a Value> {
    data.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
}

impl Finding {
    /// A finding at its code's usual severity.
    pub fn new(code: &Code, place: Place, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity,
            code: code.name,
            message: message.into(),
            help: String::new(),
            place,
            related: Vec::new(),
            omitted: 0,
            cause: None,
            data: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// Sets the help.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Overrides the code's usual severity.
    #[must_use]
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Adds one of the code's fields.
    #[must_use]
    pub fn with_data(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.data.push((key, value.into()));
        self
    }

    /// Adds a fix.
    #[must_use]
    pub fn with_fix(self, fix: Fix) -> Self {
        self.with_fixes([fix])
    }

    /// Adds the fixes of a list or an `Option`.
    #[must_use]
    pub fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// Sets the [cause](Finding::cause).
    #[must_use]
    pub fn with_cause(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    /// Adds a place that helps to explain it. For further cases of the fault, use a [`Group`](crate::Group).
    #[must_use]
    pub fn with_related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push(Related { place, label: label.into(), is_repeat: false, data: Vec::new() });
        self
    }

    /// Whether the game would refuse the map over this.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether this is a finding of that code.
    pub fn is(&self, code: &Code) -> bool {
        self.code == code.name
    }

    /// One of the code's fields.
    pub fn get(&self, key: &str) -> Option<&Value> {
        field(&self.data, key)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}[{}]: {}", self.place, self.severity, self.code, self.message)
    }
}

/// What reading one file gave: its value if that could be had, and every finding.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Checked<T> {
    /// The value. Without one, `findings` holds an error that says why.
    pub value: Option<T>,
    /// Errors and warnings, in the order found.
    pub findings: Vec<Finding>,
}

impl<T> Checked<T> {
    /// No value, for one reason.
    pub fn refused(finding: Finding) -> Self {
        Self { value: None, findings: vec![finding] }
    }

    /// Whether no finding is an error.
    pub fn is_ok(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }

    /// Moves the findings to the end of `findings`, and gives the value.
    pub fn drain_into(self, findings: &mut Vec<Finding>) -> Option<T> {
        findings.extend(self.findings);
        self.value
    }
}
