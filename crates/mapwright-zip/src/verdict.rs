use mapwright_diagnostic::{Checked, Finding};

use crate::Error;

/// What ends a check early: Coilbox reports only a zip's first fault.
pub(crate) enum Stop {
    Refused(Box<Finding>),
    Failed(Error),
}

impl Stop {
    pub(crate) fn verdict<T>(self) -> Result<Checked<T>, Error> {
        match self {
            Self::Refused(finding) => Ok(Checked::refused(*finding)),
            Self::Failed(error) => Err(error),
        }
    }
}

impl From<Box<Finding>> for Stop {
    fn from(finding: Box<Finding>) -> Self {
        Self::Refused(finding)
    }
}

impl From<Finding> for Stop {
    fn from(finding: Finding) -> Self {
        Self::Refused(Box::new(finding))
    }
}

impl From<mapwright_source::Error> for Stop {
    fn from(error: mapwright_source::Error) -> Self {
        Self::Failed(error.into())
    }
}
