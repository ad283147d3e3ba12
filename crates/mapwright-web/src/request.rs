//! Which of the files a call is about, and how they are read.

use std::path::Path;
use std::sync::Arc;

use mapwright::ironlark::walk::Body;
use mapwright::source::Source;
use mapwright::{Error, Opened, Results, Search, find_at};
use serde::Deserialize;

use crate::files::has_extension;
use crate::options::{Options, invalid};
use crate::{Failure, Files};

pub(crate) struct Request {
    files: Arc<Files>,
    path: String,
    /// The glTF files right in `path`, if the caller named none. A search passes over those, yet whoever hands
    /// them over outside any map means them.
    levels: Vec<String>,
    pub(crate) reading: mapwright::Options,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    radius: Option<f64>,
    height: Option<f64>,
    step: Option<f64>,
    slope: Option<f64>,
}

impl Request {
    /// Takes the last of the options, which all the functions for maps have.
    pub(crate) fn new(files: Files, mut options: Options) -> Result<Self, Failure> {
        let (mut reading, usual) = (mapwright::Options::default(), Body::default());
        let Shape { radius, height, step, slope } = options.take("body")?.unwrap_or_default();
        reading.body = Body {
            radius: radius.unwrap_or(usual.radius),
            height: height.unwrap_or(usual.height),
            step: step.unwrap_or(usual.step),
            slope: slope.unwrap_or(usual.slope),
        };
        reading.body.check().map_err(|cause| invalid("body", cause))?;
        reading.shortname = options.take("shortname")?;
        let named = options.take_path()?;
        options.finish()?;

        let top = files.top();
        let is_level = |name: &&String| {
            name.rsplit_once('/').map_or(".", |(folder, _)| folder) == top
                && has_extension(name, ["glb", "gltf"])
        };
        let levels = files.names().iter().filter(is_level).filter(|_| named.is_none()).cloned().collect();
        Ok(Self { path: named.unwrap_or_else(|| top.to_owned()), files: Arc::new(files), levels, reading })
    }

    pub(crate) fn check(&self) -> Result<Results, Error> {
        let mut results = Results::default();
        results.check(&self.search(&self.path)?, &self.reading, || {});
        let is_a_map = results.maps.iter().any(|map| map.path == Path::new(&self.path));
        if results.maps.is_empty() || self.path == "." && !is_a_map {
            for level in &self.levels {
                results.failures.retain(|failure| !matches!(failure.cause, Error::NoMap { .. }));
                results.check(&self.search(level)?, &self.reading, || {});
            }
        }
        Ok(results)
    }

    pub(crate) fn open(&self, name: Option<&str>) -> Result<Opened, Error> {
        match (self.search(&self.path)?.open(name, &self.reading), &self.levels[..]) {
            (Err(Error::NoMap { .. }), [level]) => self.search(level)?.open(name, &self.reading),
            (opened, _) => opened,
        }
    }

    /// The search that gave `check` its report on that path.
    pub(crate) fn search_for(&self, report: &Path) -> Result<Search, Error> {
        self.search(self.levels.iter().find(|level| report == Path::new(level)).unwrap_or(&self.path))
    }

    fn search(&self, path: &str) -> Result<Search, Error> {
        find_at(self.files.clone(), path)
    }
}
