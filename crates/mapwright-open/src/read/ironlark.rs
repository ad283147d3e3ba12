use std::sync::PoisonError;

use mapwright_ironlark::{Install, Reading};
use mapwright_source::Source;

use super::{Reader, Recipe};
use crate::recognise::split;
use crate::tree::Links;
use crate::{Content, Error, Opened, Options};

pub(super) fn map(source: &dyn Source, steps: &[String], options: &Options) -> Result<Content, Error> {
    Ok(Content::Ironlark(mapwright_ironlark::read(source, &borrowed(steps), &options.limits.ironlark)?))
}

pub(super) fn config(source: &dyn Source, name: &str, options: &Options) -> Result<Content, Error> {
    let mut reading = Reading::default();
    reading.report = Install::check_config(source, name, &options.limits.ironlark)?;
    Ok(Content::Ironlark(reading))
}

impl Reader<'_> {
    pub(super) fn ironlark(&self, name: &str) -> Result<Opened, Error> {
        let source = self.tree.folder(name, Links::Unlisted, self.options)?;
        let (path, steps) = (self.tree.path(name), self.tree.steps(name, Links::Unlisted)?);
        let content = match &self.budget {
            Some(budget) => {
                let (limits, mut budget) =
                    (&self.options.limits.ironlark, budget.lock().unwrap_or_else(PoisonError::into_inner));
                Content::Ironlark(mapwright_ironlark::read_next(
                    &source,
                    &borrowed(&steps),
                    limits,
                    &mut budget,
                )?)
            }
            None => map(&source, &steps, self.options)?,
        };
        let opened = Opened::new(&path, &path, content).made_of(source, Recipe::Ironlark { steps });
        Ok(opened.on_disk(self.tree.is_on_disk()))
    }

    /// A valid configuration is not a map, so it gets a report only if it was named.
    pub(super) fn ironlark_config(&self, file: &str) -> Result<Option<Opened>, Error> {
        let (folder, name) = split(file);
        let folder = folder.trim_end_matches('/');
        let source = self.tree.folder(folder, Links::Followed, self.options)?;
        let content = config(&source, name, self.options)?;
        let opened = Opened::new(&self.tree.path(file), &self.tree.path(folder), content)
            .made_of(source, Recipe::IronlarkConfig { name: name.to_owned() })
            .on_disk(self.tree.is_on_disk());
        Ok(Some(opened).filter(|opened| self.is_named || !opened.report().findings.is_empty()))
    }
}

fn borrowed(steps: &[String]) -> Vec<&str> {
    steps.iter().map(String::as_str).collect()
}
