use mapwright_author::fix::{self, Fixed};
use mapwright_diagnostic::Fix;

use crate::opened::NOT_EDITABLE;
use crate::{Error, Opened, Options};

impl Opened {
    /// Applies the fixes that are certain, and those that come to light once these are applied.
    ///
    /// Nothing is written. Give the result's files to [`with_files`](Self::with_files), or write them to the
    /// map's [root](Self::root).
    pub fn fix(&self, options: &Options) -> Result<Fixed, Error> {
        let Some(recipe) = &self.recipe else { return Ok(Fixed::default()) };
        fix::certain(self.source(), self.report(), |source| {
            Ok(recipe.read(source, options)?.report().clone())
        })
    }

    /// Applies chosen fixes of its findings, certain or not. As with [`fix`](Self::fix), nothing is written.
    pub fn apply<'a>(&self, fixes: impl IntoIterator<Item = &'a Fix>) -> Result<Fixed, Error> {
        self.recipe.as_ref().ok_or(Error::Unsupported(NOT_EDITABLE))?;
        Ok(fix::apply(self.source(), fixes)?)
    }
}
