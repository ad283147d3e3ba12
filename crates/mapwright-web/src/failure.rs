//! Why a call gave no result. JavaScript gets it as an exception.

use std::fmt::Display;

use mapwright::{Error, source, trace, with_causes};
use serde::Serialize;
use serde_json::Value;

/// The kind of a [`Failure`], which is the exception's `code`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// The call is wrong, whatever the files hold.
    InvalidArgument,
    /// None of the files is a map.
    NoMap,
    /// One map is needed, and there are more.
    SeveralMaps,
    /// No map has the name that was asked for.
    NoSuchMap,
    /// A file's name is almost that of a manifest.
    Misnamed,
    /// A file is missing, or is not what its name says.
    Unreadable,
    /// The table of colours has errors.
    InvalidColors,
    /// The job does not apply to this map.
    Unsupported,
    /// One of the limits was passed.
    Limit,
    /// The module ran out of memory, or met a bug of its own.
    Crashed,
}

/// Why a call gave no result. What is wrong with a map is a finding instead.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// Its kind.
    pub code: Code,
    /// What failed and why, in one line.
    pub message: String,
    /// What the program prints in this case, if it prints any JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
}

impl Failure {
    pub(crate) fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string(), result: None }
    }

    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(Code::InvalidArgument, message)
    }

    pub(crate) fn with(self, result: &impl Serialize) -> Self {
        Self { result: serde_json::to_value(result).ok(), ..self }
    }

    pub(crate) fn of_image(name: &str, error: &trace::Error) -> Self {
        let code = if matches!(error, trace::Error::Limit(_)) { Code::Limit } else { Code::Unreadable };
        Self::new(code, format_args!("cannot trace {name}: {}", with_causes(error)))
    }
}

impl From<&Error> for Code {
    fn from(error: &Error) -> Self {
        match error {
            Error::NoMap { .. } => Self::NoMap,
            Error::SeveralMaps { .. } => Self::SeveralMaps,
            Error::NoSuchMap { .. } => Self::NoSuchMap,
            Error::Misnamed { .. } => Self::Misnamed,
            Error::Game(_) | Error::Unsupported(_) => Self::Unsupported,
            Error::Preview(_) => Self::InvalidArgument,
            Error::Limit(_) => Self::Limit,
            _ => Self::Unreadable,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let is_choice = matches!(error, Error::SeveralMaps { .. } | Error::Game(_));
        let hint = if is_choice { "; pick one map with the option \"map\"" } else { "" };
        Self::new(Code::from(&error), format_args!("{}{hint}", with_causes(&error)))
    }
}

impl From<source::Error> for Failure {
    fn from(error: source::Error) -> Self {
        Error::from(error).into()
    }
}
