//! The textures of a mod that the game will never load.

use std::collections::HashSet;

use mapwright_container::prop::Bin;
use mapwright_diagnostic::{Group, list, quote};

use super::Job;
use crate::check::textures;
use crate::game::Reach;
use crate::kind::base_name;
use crate::limits::Budget;
use crate::model::references;
use crate::package::stored::{Origin, Stored};
use crate::{AssetPath, Error, FileKind, PathHash};

impl Job<'_> {
    /// Tells of each texture that replaces no file, and that nothing at hand names.
    pub(super) fn check_unused_textures(&mut self) -> Result<(), Error> {
        let (view, mut new) = (self.view, Vec::new());
        let Some(game) = &view.files.below.game else { return Ok(()) };
        for file in view.survey.textures.keys().map(|id| &view.files[*id]) {
            if let Some(hash) = file.hash.filter(|_| !self.fetched.contains(&file.name))
                && view.files.below.find(&AssetPath::Hash(hash), Reach::All)?.is_none()
            {
                new.push((hash, file));
            }
        }
        if new.is_empty() {
            return Ok(());
        }
        let (named, mut misnamed, mut others) = (self.named_by_bins()?, Group::default(), Vec::new());
        for (_, file) in new.into_iter().filter(|(hash, _)| !named.contains(hash)) {
            let is_replaced = |hash| view.files.in_mod(hash).is_some();
            match textures::misnamed(&file.name, &file.path, game, is_replaced)? {
                Some(finding) => misnamed.add(|| finding),
                None => others.push(quote(base_name(&file.name))),
            }
        }
        self.report.findings.extend(misnamed.finish("texture"));
        if !others.is_empty() {
            self.report.unchecked.push(format!(
                "textures that replace none of the game's, and that no bin of their layer names, may have the wrong path: {}",
                list(others)
            ));
        }
        Ok(())
    }

    /// What the bins of the pairs name, and the mod's other bins, such as those of effects.
    fn named_by_bins(&mut self) -> Result<HashSet<PathHash>, Error> {
        let (view, mut named) = (self.view, self.named_by_maps());
        let is_bin = |file: &Stored<'_>| match &*file.path {
            "" => file.starts_like_a_bin(),
            path => FileKind::of_name(path) == Some(FileKind::Bin),
        };
        let own = view.files.ids().map(|id| &view.files[id]).filter(|file| file.origin == Origin::Own);
        for file in own.filter(|file| is_bin(file)) {
            file.pay(view.limits.container.max_entry_bytes, &mut self.unpacking)?;
            named.extend(self.named_by(file));
        }
        Ok(named)
    }

    pub(super) fn named_by_maps(&self) -> HashSet<PathHash> {
        let bins = self.view.pairs.iter().filter_map(|pair| pair.bin);
        bins.flat_map(|id| self.named_by(&self.view.files[id])).collect()
    }

    /// A bin that cannot be read names nothing.
    fn named_by(&self, file: &Stored<'_>) -> HashSet<PathHash> {
        let limits = &self.view.limits;
        let bytes = file.read(&mut Budget::for_map(limits), limits).unwrap_or_default();
        Bin::parse(&bytes, &limits.container).map(|bin| references::hashes(&bin)).unwrap_or_default()
    }
}
