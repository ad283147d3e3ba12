use std::fmt;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The game refuses the map or breaks on it.
    Error,
    /// Advice. The game takes the map all the same.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// A kind of finding, with the text that explains it. Declare each as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Code {
    /// The stable kebab-case name.
    pub name: &'static str,
    /// The severity that findings of this kind start with.
    pub severity: Severity,
    /// What was found.
    pub what: &'static str,
    /// Why it matters.
    pub why: &'static str,
    /// Input that raises it.
    pub bad: &'static str,
    /// The same input, fixed.
    pub good: &'static str,
}

impl Code {
    /// A code for something that the game refuses or breaks on.
    pub const fn error(name: &'static str) -> Self {
        Self { name, severity: Severity::Error, what: "", why: "", bad: "", good: "" }
    }

    /// A code for advice.
    pub const fn warning(name: &'static str) -> Self {
        Self { severity: Severity::Warning, ..Self::error(name) }
    }

    /// Says what was found.
    pub const fn what(self, what: &'static str) -> Self {
        Self { what, ..self }
    }

    /// Says why it matters.
    pub const fn why(self, why: &'static str) -> Self {
        Self { why, ..self }
    }

    /// Gives input that raises the code, and the same input fixed.
    pub const fn example(self, bad: &'static str, good: &'static str) -> Self {
        Self { bad, good, ..self }
    }
}
