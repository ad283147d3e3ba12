//! The options of a call. Each function takes those that it knows, and any other is refused.

use std::fmt::Display;
use std::str::FromStr;

use mapwright::diagnostic::{closest, list, quote};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::Failure;
use crate::files::name_of;

pub(crate) struct Options {
    given: Map<String, Value>,
    known: Vec<&'static str>,
}

impl Options {
    pub(crate) fn parse(json: &str) -> Result<Self, Failure> {
        let given =
            serde_json::from_str(json).map_err(|_| Failure::invalid("the options must be an object"))?;
        Ok(Self { given, known: Vec::new() })
    }

    pub(crate) fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>, Failure> {
        self.known.push(name);
        serde_json::from_value(self.given.remove(name).unwrap_or_default())
            .map_err(|cause| invalid(name, cause))
    }

    /// For an option that is given as text.
    pub(crate) fn take_parsed<T: FromStr<Err: Display>>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, Failure> {
        self.take::<String>(name)?.map(|text| text.parse().map_err(|cause| invalid(name, cause))).transpose()
    }

    pub(crate) fn take_path(&mut self) -> Result<Option<String>, Failure> {
        self.take::<String>("path")?.as_deref().map(name_of).transpose()
    }

    /// Refuses what has not been taken.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        let Some(name) = self.given.keys().next() else { return Ok(()) };
        let help = match closest(name, self.known.iter().copied()) {
            Some(meant) => format!("did you mean {}?", quote(meant)),
            None => format!("the options are {}", list(&self.known)),
        };
        Err(Failure::invalid(format_args!("there is no option {}; {help}", quote(name))))
    }
}

pub(crate) fn invalid(name: &str, cause: impl Display) -> Failure {
    Failure::invalid(format_args!("the option {} is not valid: {cause}", quote(name)))
}
