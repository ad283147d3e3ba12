use std::fmt;
use std::str::FromStr;

use mapwright_diagnostic::quote;

use super::ParseError;

/// A full semantic version, such as `1.4.0` or `0.3.0-beta.1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(semver::Version);

impl Version {
    /// The version `major.minor.patch`.
    pub fn new(major: u64, minor: u64, patch: u64) -> Self {
        Self(semver::Version::new(major, minor, patch))
    }
}

impl FromStr for Version {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self).map_err(|cause: semver::Error| {
            let bare = text.trim().trim_start_matches(['v', 'V']);
            let padded = ["", ".0", ".0.0"].map(|zeros| format!("{bare}{zeros}"));
            let meant = padded.iter().find(|text| semver::Version::parse(text).is_ok());
            ParseError {
                problem: match text {
                    "" => "no version is given".to_owned(),
                    _ => format!("{} is not a full semantic version ({cause})", quote(text)),
                },
                help: format!("write all three numbers, as in {}", quote(meant.map_or("1.0.0", |text| text))),
                meant: meant.cloned(),
            }
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The versions of another mod that a mod can work with, such as `^1.2` or `>=2, <4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement(semver::VersionReq);

impl Requirement {
    /// Whether that version will do.
    pub fn matches(&self, version: &Version) -> bool {
        self.0.matches(&version.0)
    }

    /// Whether it has the form `=x.y.z`.
    pub(super) fn is_pinned(&self) -> bool {
        matches!(&self.0.comparators[..], [only] if only.op == semver::Op::Exact && only.patch.is_some())
    }
}

impl FromStr for Requirement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self).map_err(|cause: semver::Error| ParseError {
            problem: format!("{} is not a version requirement ({cause})", quote(text)),
            help: "write one like \"^1.2\", \">=2, <4\" or \"=1.4.1\"".into(),
            meant: None,
        })
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
