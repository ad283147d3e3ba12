//! Looks for the textures that a map names, and at those of a mod that no map names.

use std::collections::{BTreeSet, HashMap};

use mapwright_diagnostic::{Group, Suggester, count, list, quote};

use super::Job;
use crate::check::textures::{self, Role, Use, Verdict};
use crate::game::Reach;
use crate::kind::{base_name, strip_suffix};
use crate::package::files::FileId;
use crate::package::stored::{Origin, Stored};
use crate::package::texture;
use crate::{AssetPath, Error};

impl Job<'_> {
    pub(super) fn check_textures(&mut self, from: FileId) -> Result<(), Error> {
        let (view, uses) = (self.view, self.spelt_uses());
        // The textures that are needed, then the others.
        let (mut missing, mut suggester) = (<[Group; 2]>::default(), Suggester::default());
        let (mut damaged, mut misshapen, mut absent) = (Group::default(), Group::default(), BTreeSet::new());
        let (mut verdicts, mut first_probe, mut unknown) = (HashMap::new(), None, BTreeSet::new());
        for used in &uses {
            let own = view.files.find(from, &used.path);
            let is_judged = self.is_judged(&used.place.file);
            let file = match own {
                Some(id) => Some(view.files[id].clone().revealed(&used.path)),
                // What the game's own files name is looked for only where a mod may have put it.
                None => {
                    view.files.below.find(&used.path, if is_judged { Reach::All } else { Reach::Maps })?
                }
            };
            let Some(file) = file else {
                if view.files.below.game.is_none() {
                    absent.extend((used.role != Role::Unknown).then(|| used.path.path_hash()));
                } else if is_judged {
                    let is_needed = used.role == Role::Probe
                        || matches!(used.role, Role::Base(material) if self.drawn.contains(&material));
                    let meant = self.meant(from, used, &mut suggester)?;
                    missing[usize::from(!is_needed)].add(|| used.missing(is_needed, meant.as_deref()));
                }
                continue;
            };
            let surveyed = own.and_then(|id| view.survey.textures.get(&id));
            if surveyed.is_none()
                && (used.role == Role::Unknown || file.origin == Origin::Game && used.role != Role::Probe)
            {
                continue;
            }
            self.fetched.extend(own.map(|id| view.files[id].name.clone()));
            if !verdicts.contains_key(&file.name) {
                let verdict = surveyed.cloned().map_or_else(|| self.inspect(&file), Ok)?;
                textures::damaged(
                    &file.name,
                    &verdict,
                    Some(used),
                    self.texts.contains_key(&used.place.file),
                )
                .into_iter()
                .for_each(|found| damaged.add(|| found));
                unknown.extend(is_unknown(&verdict).then(|| quote(base_name(&file.name))));
                verdicts.insert(file.name.clone(), verdict);
            }
            if let Verdict::Valid(header) = verdicts[&file.name] {
                self.shaped.extend(own.filter(|_| matches!(used.role, Role::Base(_) | Role::Probe)));
                used.misshapen(&file.name, header, first_probe)
                    .into_iter()
                    .for_each(|found| misshapen.add(|| found));
                first_probe = first_probe
                    .or((used.role == Role::Probe && textures::is_probe(header)).then_some((used, header)));
            }
        }
        let groups = missing.into_iter().chain([damaged, misshapen]);
        self.report.findings.extend(groups.filter_map(|group| group.finish("texture")));
        if !absent.is_empty() {
            let (textures, verb) =
                (count(absent.len(), "texture"), if absent.len() == 1 { "is" } else { "are" });
            self.report
                .unchecked
                .push(format!("{textures} {verb} not among these files; pass --game to look in the game"));
        }
        self.note_unknown(unknown);
        Ok(())
    }

    /// Checks the textures of a mod whose use is not known, such as those of effects, against the game's own.
    pub(super) fn check_other_textures(&mut self) -> Result<(), Error> {
        let (view, mut named) = (self.view, None);
        let (mut damaged, mut misshapen, mut unknown) = (Group::default(), Group::default(), BTreeSet::new());
        for (id, verdict) in &view.survey.textures {
            let file = &view.files[*id];
            let is_told = self.fetched.contains(&file.name);
            if self.shaped.contains(id) || is_told && !matches!(verdict, Verdict::Valid(_)) {
                continue;
            }
            unknown.extend((!is_told && is_unknown(verdict)).then(|| quote(base_name(&file.name))));
            let (group, finding) = match (verdict, file.hash) {
                (Verdict::Valid(own), Some(hash)) => {
                    let shipped = view.files.below.in_game(&AssetPath::Hash(hash), Reach::Maps)?;
                    let Some(Verdict::Valid(shipped)) =
                        shipped.map(|file| self.inspect(&file)).transpose()?
                    else {
                        continue;
                    };
                    (&mut misshapen, textures::unlike(&file.name, *own, shipped))
                }
                _ => (&mut damaged, textures::damaged(&file.name, verdict, None, false)),
            };
            // The report of the map that names it tells the same.
            let is_named = |hash| named.get_or_insert_with(|| self.named_by_maps()).contains(&hash);
            if let Some(finding) =
                finding.filter(|_| matches!(verdict, Verdict::Valid(_)) || !file.hash.is_some_and(is_named))
            {
                group.add(|| finding);
            }
        }
        self.report
            .findings
            .extend([damaged, misshapen].into_iter().filter_map(|group| group.finish("texture")));
        self.note_unknown(unknown);
        Ok(())
    }

    /// The uses, with a path for each hash whose path is known. The game's own bin then reads as the mod's does.
    fn spelt_uses(&mut self) -> Vec<Use> {
        let mut uses = std::mem::take(&mut self.uses);
        for used in &mut uses {
            let hash = used.path.path_hash();
            let written = match &used.path {
                AssetPath::Text(path) => Some(path.clone()),
                AssetPath::Hash(_) => {
                    self.texts.get(&used.place.file).and_then(|text| text.path_at(&used.place, hash))
                }
            };
            if let Some(path) = self.spelt.get(&hash).cloned().or(written) {
                used.spell(self.spelt.entry(hash).or_insert(path));
            }
        }
        let textures =
            self.map.materials.values_mut().filter_map(|material| material.base_color_texture.as_mut());
        for texture in textures.filter(|texture| matches!(texture, AssetPath::Hash(_))) {
            if let Some(path) = self.spelt.get(&texture.path_hash()) {
                *texture = AssetPath::Text(path.clone());
            }
        }
        uses
    }

    fn inspect(&mut self, file: &Stored<'_>) -> Result<Verdict, Error> {
        texture::inspect(file, false, &self.view.limits, &mut self.unpacking)
    }

    /// A path that is there: the same with the other ending or with `/` for `\`, or a near one of the mod's.
    fn meant(&self, from: FileId, used: &Use, suggester: &mut Suggester) -> Result<Option<String>, Error> {
        let (files, AssetPath::Text(path)) = (&self.view.files, &used.path) else { return Ok(None) };
        let path = path.trim().replace('\\', "/");
        let stem = [".tex", ".dds", ".png"]
            .into_iter()
            .find_map(|ending| strip_suffix(&path, ending))
            .unwrap_or(&path);
        for other in [path.clone(), format!("{stem}.tex"), format!("{stem}.dds")] {
            if files.locate(from, &AssetPath::Text(other.clone()))?.is_some() {
                return Ok(Some(other));
            }
        }
        Ok(suggester
            .closest(&path, self.view.survey.textures.keys().map(|id| &*files[*id].path))
            .map(String::from))
    }

    fn note_unknown(&mut self, names: BTreeSet<String>) {
        if !names.is_empty() {
            self.report
                .unchecked
                .push(format!("textures of an unknown format were not checked: {}", list(names)));
        }
    }
}

fn is_unknown(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Valid(header) => header.file_len().is_none(),
        Verdict::Refused(error) => !error.is_damage(),
        Verdict::Unpackable(_) => false,
    }
}
