//! Holds a mod's bins against the types that the game's have.

use std::collections::HashSet;

use mapwright_container::prop::{Bin, Type};
use mapwright_diagnostic::Finding;

use super::Job;
use crate::check::outdated::{self, SAMPLER, TEXTURE_PATH};
use crate::check::textures;
use crate::kind::map_number;
use crate::limits::Budget;
use crate::model::map_bin_file;
use crate::model::types::Member;
use crate::package::pairs::Pair;
use crate::package::stored::Origin;
use crate::{Error, Game, Map, MapFile, MapSkin, NameHash, PathHash, codes};

impl Job<'_> {
    pub(super) fn check_outdated(&mut self, pair: &Pair, file: &MapFile, bin: &Bin<'_>) -> Result<(), Error> {
        let (view, mut path_type) = (self.view, None);
        if view.files[pair.main].origin == Origin::Game {
            return Ok(());
        }
        if let Some(game) = &view.files.below.game {
            let request = view.request_of(pair);
            let own = request.map(|path| PathHash::of(&path.materials_file()));
            let map = view.files.map_of(pair.main, request)?;
            let shipped = |member| shipped_types(game, own, map, member);
            let findings = outdated::fields(&file.name, bin, shipped)?;
            self.add_outdated(findings);
            if self
                .map
                .materials
                .values()
                .flat_map(|material| &material.samplers)
                .any(|each| each.is_old_layout)
            {
                path_type = shipped((SAMPLER, TEXTURE_PATH))?.first().copied();
                // An install of that age reads them.
                if path_type.is_none() && !shipped((SAMPLER, NameHash::of("samplerName")))?.is_empty() {
                    return Ok(());
                }
            }
        }
        self.report.findings.extend(outdated::samplers(&file.name, self.map.materials.values(), path_type));
        Ok(())
    }

    /// Checks the mod's own bins with skins, which name the textures of the minimap and the sky.
    pub(super) fn check_skin_bins(&mut self) -> Result<(), Error> {
        let view = self.view;
        let Some(game) = &view.files.below.game else { return Ok(()) };
        for (id, file) in view.survey.skins.keys().map(|id| (*id, &view.files[*id])) {
            let Some(map) = map_number(&file.key()).filter(|_| file.origin == Origin::Own) else { continue };
            // Its own entry tells what keeps it from being read.
            let Ok(bytes) = file.read(&mut Budget::for_map(&view.limits), &view.limits) else { continue };
            let Ok(bin) = Bin::parse(&bytes, &view.limits.container) else { continue };
            let shipped = PathHash::of(&map_bin_file(map));
            let (types, named) = (game.types(shipped)?, game.named_by(shipped)?);
            self.report
                .findings
                .extend(outdated::fields(&file.name, &bin, |member| Ok(types.get(member).to_vec()))?);
            self.uses = textures::in_bin(&file.name, &bin, &Map::default(), &mut self.items)?;
            self.uses.retain(|used| !named.contains(&used.path.path_hash()));
            self.check_textures(id)?;
        }
        Ok(())
    }

    /// The game's own type says more than the one that the checks expect.
    fn add_outdated(&mut self, findings: Vec<Finding>) {
        let field =
            |finding: &Finding| finding.get("field").and_then(|field| field.as_str()).map(String::from);
        let told: HashSet<_> = findings.iter().map(field).collect();
        self.report
            .findings
            .retain(|other| !other.is(&codes::FIELD_MISTYPED) || !told.contains(&field(other)));
        self.report.findings.extend(findings);
    }
}

/// The types of a field in the game's version of a bin. A field that this lacks is looked for in the bin that
/// `Default` loads and, if it is known to have changed, in those of the other skins.
fn shipped_types(
    game: &Game,
    own: Option<PathHash>,
    map: Option<u32>,
    member: Member,
) -> Result<Vec<Type>, Error> {
    let in_bin = |path| game.types(path).map(|types| types.get(member).to_vec());
    let types = own.map(in_bin).transpose()?.unwrap_or_default();
    if !types.is_empty() {
        return Ok(types);
    }
    let first = || game.map_archives().find_map(map_number);
    let skins = map.or_else(first).map(|map| game.skins(map)).transpose()?.unwrap_or_default();
    let default = skins.iter().filter(|skin| skin.name == MapSkin::DEFAULT);
    for skin in default.chain(skins.iter().filter(|_| outdated::has_changed(member.1))) {
        let types = in_bin(PathHash::of(&skin.container.materials_file()))?;
        if !types.is_empty() {
            return Ok(types);
        }
    }
    Ok(Vec::new())
}
