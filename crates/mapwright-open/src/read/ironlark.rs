use std::sync::PoisonError;

use super::Reader;
use crate::recipe::{Recipe, borrowed};
use crate::recognise::split;
use crate::tree::Links;
use crate::{Content, Error, Opened};

impl Reader<'_> {
    pub(super) fn ironlark(&self, name: &str) -> Result<Opened, Error> {
        let source = self.tree.folder(name, Links::Unlisted, self.options)?;
        let (path, steps) = (self.tree.path(name), self.tree.steps(name, Links::Unlisted)?);
        let recipe = Recipe::Ironlark { steps: steps.clone() };
        let content = match &self.budget {
            Some(budget) => {
                let mut budget = budget.lock().unwrap_or_else(PoisonError::into_inner);
                let limits = &self.options.limits.ironlark;
                Content::Ironlark(mapwright_ironlark::read_next(
                    &source,
                    &borrowed(&steps),
                    self.options.ironlark(),
                    limits,
                    &mut budget,
                )?)
            }
            None => recipe.read(&source, self.options)?,
        };
        Ok(Opened::new(&path, &path, content).made_of(source, recipe).on_disk(self.tree.is_on_disk()))
    }

    pub(super) fn ironlark_geometry(&self, file: &str) -> Result<Opened, Error> {
        let source = self.tree.beside(self.options);
        let recipe = Recipe::IronlarkGeometry { name: file.to_owned() };
        let opened = Opened::new(&self.tree.path(file), self.tree.top(), recipe.read(&source, self.options)?);
        Ok(opened.made_of(source, recipe).on_disk(self.tree.is_on_disk()))
    }

    /// A valid configuration is not a map, so it gets a report only if it was named.
    pub(super) fn ironlark_config(&self, file: &str) -> Result<Option<Opened>, Error> {
        let (folder, name) = split(file);
        let (folder, recipe) =
            (folder.trim_end_matches('/'), Recipe::IronlarkConfig { name: name.to_owned() });
        let source = self.tree.folder(folder, Links::Followed, self.options)?;
        let opened =
            Opened::new(&self.tree.path(file), &self.tree.path(folder), recipe.read(&source, self.options)?)
                .made_of(source, recipe)
                .on_disk(self.tree.is_on_disk());
        Ok(Some(opened).filter(|opened| self.is_named || !opened.report().findings.is_empty()))
    }
}
