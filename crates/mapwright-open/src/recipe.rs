//! How a map is read from its files, at first and after each edit.

use std::path::Path;
use std::sync::Arc;

use mapwright_source::Source;

use crate::{Content, Error, Opened, Options};

/// `steps` are the names of the folders down to the source.
#[derive(Clone, Debug)]
pub(crate) enum Recipe {
    #[cfg(feature = "coilbox")]
    Coilbox,
    #[cfg(feature = "ironlark")]
    Ironlark { steps: Vec<String> },
    #[cfg(feature = "ironlark")]
    IronlarkConfig { name: String },
    #[cfg(feature = "ironlark")]
    IronlarkGeometry { name: String },
    #[cfg(feature = "league")]
    /// `name` is the entry's, and `only` that of the file that the user named.
    League { steps: Vec<String>, name: String, only: Option<String> },
}

impl Recipe {
    pub(crate) fn read(&self, source: &dyn Source, options: &Options) -> Result<Content, Error> {
        let limits = &options.limits;
        match *self {
            #[cfg(feature = "coilbox")]
            Self::Coilbox => Ok(Content::Coilbox(match &options.coilbox_cache {
                Some(cache) => mapwright_coilbox::read_cached(source, &limits.coilbox, cache),
                None => mapwright_coilbox::read(source, &limits.coilbox),
            }?)),
            #[cfg(feature = "ironlark")]
            Self::Ironlark { ref steps } => {
                let (steps, how, limits) = (&borrowed(steps), options.ironlark(), &limits.ironlark);
                let reading = match &options.ironlark_cache {
                    Some(cache) => mapwright_ironlark::read_cached(source, steps, how, limits, cache),
                    None => mapwright_ironlark::read_with(source, steps, how, limits),
                };
                Ok(Content::Ironlark(reading?))
            }
            #[cfg(feature = "ironlark")]
            Self::IronlarkGeometry { ref name } => {
                let mut reading =
                    mapwright_ironlark::read_geometry(source, name, options.ironlark(), &limits.ironlark)?;
                if source.contains(mapwright_manifest::ironlark::MapManifest::FILE) {
                    let sentence =
                        "the map.toml beside this file was not read: name the folder to check the whole mod";
                    reading.report.unchecked.push(sentence.into());
                }
                Ok(Content::IronlarkGeometry(reading))
            }
            #[cfg(feature = "ironlark")]
            Self::IronlarkConfig { ref name } => {
                let mut reading = mapwright_ironlark::Reading::default();
                reading.report = mapwright_ironlark::Install::check_config(source, name, &limits.ironlark)?;
                Ok(Content::Ironlark(reading))
            }
            #[cfg(feature = "league")]
            Self::League { ref steps, ref name, ref only } => {
                read_league(source, steps, name, only.as_deref(), options).map(|(content, _)| content)
            }
        }
    }

    /// As [`read`](Self::read), for a source that the map can keep, as a League map does for its textures.
    pub(crate) fn open(
        &self,
        path: &Path,
        root: &Path,
        source: &Arc<dyn Source>,
        options: &Options,
    ) -> Result<Opened, Error> {
        #[cfg(feature = "league")]
        if let Self::League { steps, name, only } = self {
            let (content, assets) = read_league(source.clone(), steps, name, only.as_deref(), options)?;
            let mut opened = Opened::new(path, root, content);
            opened.assets = assets;
            return Ok(opened);
        }
        Ok(Opened::new(path, root, self.read(source, options)?))
    }
}

#[cfg(feature = "league")]
fn read_league<'a>(
    source: impl Source + 'a,
    steps: &[String],
    name: &str,
    only: Option<&str>,
    options: &Options,
) -> Result<(Content, mapwright_league::Assets<'a>), Error> {
    let package = options.league().for_file(only).folder(source, &borrowed(steps))?;
    let entry = package.entry(name).ok_or_else(|| Error::NoMap { path: name.into() })?;
    Ok((Content::League(entry.read()?), package.assets(entry)))
}

pub(crate) fn borrowed(steps: &[String]) -> Vec<&str> {
    steps.iter().map(String::as_str).collect()
}
