//! The last steps of a reading: what concerns no map in particular, and places that the author can go to.

use std::collections::HashSet;
use std::mem;

use mapwright_diagnostic::{Edit, Finding, Group, Place, count, quote};

use super::Job;
use crate::kind::base_name;
use crate::limits::Budget;
use crate::package::files::FileId;
use crate::package::stored::{Origin, Stored};
use crate::package::view::Subject;
use crate::text::Text;
use crate::{Error, IN_GAME, Reading, codes};

impl Job<'_> {
    pub(super) fn finish(mut self, subject: Subject) -> Result<Reading, Error> {
        let view = self.view;
        let is_first = view.listed.first() == Some(&subject);
        self.compare_twins(subject, is_first)?;
        if is_first {
            self.report.findings.extend(view.extra.findings.iter().cloned());
            self.report.unchecked.extend(view.extra.unchecked.iter().cloned());
            self.check_skin_bins()?;
            self.check_other_textures()?;
            self.check_unused_textures()?;
            view.report_skipped(&self.fetched, &mut self.report);
        }
        if subject == Subject::Rest && !view.survey.textures.is_empty() {
            let textures = count(view.survey.textures.len(), "texture");
            self.report.unchecked.push(match view.files.below.game {
                Some(_) => format!("no map was checked, only {textures} that none of the skins' maps uses"),
                None => {
                    format!(
                        "no map was checked, only {textures}; pass --game to check the maps that name them"
                    )
                }
            });
        }
        self.place_findings(subject)?;
        let map_path = self.map.container.as_ref().map(|container| container.map_path.to_string());
        self.report.id = map_path.filter(|path| !path.is_empty());
        self.files.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(Reading {
            report: self.report,
            map: Some(self.map).filter(|map| !map.files.is_empty()),
            layer: view.layer.clone(),
            files: self.files,
            limits: view.limits.container.clone(),
        })
    }

    /// Warns of each text that lies beside its bin and says something else.
    fn compare_twins(&mut self, subject: Subject, is_first: bool) -> Result<(), Error> {
        let (view, mut group) = (self.view, Group::default());
        let own = view.main_file(subject).filter(|id| view.survey.containers.contains_key(id));
        let others = view
            .files
            .twins
            .keys()
            .take_while(|_| is_first)
            .filter(|id| !view.survey.containers.contains_key(id));
        let twins_of = |id: FileId| {
            view.files.twins.get(&id).into_iter().flatten().map(move |twin| (&view.files[id], twin))
        };
        for (checked, twin) in own.into_iter().chain(others.copied()).flat_map(twins_of) {
            let read = |file: &Stored<'_>| file.read(&mut Budget::for_map(&view.limits), &view.limits);
            // Whoever names the text is working on it, and the bin is just its last build.
            if checked.is_text && !twin.is_text || read(checked)? == read(twin)? {
                continue;
            }
            let [own, other] = [twin, checked].map(|file| quote(base_name(&file.name)));
            let message =
                format!("{own} does not compile to the same bin as {other}, which was checked in its place");
            let help = format!("keep only the one that you edit, or name {own} to check it");
            group
                .add(|| Finding::new(&codes::TEXT_DIFFERS, Place::file(&twin.name), message).with_help(help));
        }
        self.report.findings.extend(group.finish("text"));
        Ok(())
    }

    fn place_findings(&mut self, subject: Subject) -> Result<(), Error> {
        let view = self.view;
        let findings = &self.report.findings;
        if findings.is_empty() {
            return Ok(());
        }
        let related = findings.iter().flat_map(|finding| &finding.related).map(|other| &other.place);
        let named: HashSet<&str> =
            findings.iter().map(|finding| &finding.place).chain(related).map(|place| &*place.file).collect();
        let main = view.main_file(subject).map(|id| &view.files[id].name);
        let mut texts = Vec::new();
        for file in named.into_iter().filter_map(|name| view.files.loose(name)) {
            if file.is_text && !self.fetched.contains(&file.name) {
                let bytes = file.data.read(&file.name, &mut Budget::for_map(&view.limits))?;
                texts.extend(
                    Text::compile(&file.name, &bytes, &view.limits)?
                        .0
                        .map(|(text, _)| (file.name.clone(), text)),
                );
            }
        }
        texts.extend(self.texts.drain());
        // The pair's own text comes last, and takes what has found no other line.
        texts.sort_by(|(a, _), (b, _)| (Some(a) == main, a).cmp(&(Some(b) == main, b)));

        let is_editable =
            |edit: &Edit| view.files.loose(&edit.file).is_some_and(|file| file.origin == Origin::Own);
        for mut finding in mem::take(&mut self.report.findings) {
            let is_of_the_mod = view.extra.findings.contains(&finding);
            for (name, text) in &texts {
                let is_in_it = finding.place.file == *name
                    || finding.related.iter().any(|other| other.place.file == *name);
                if is_in_it || Some(name) == main && !is_of_the_mod {
                    finding = text.relocate(finding, &self.map);
                }
            }
            if let Some(label) = self.out_of_reach(&finding, subject) {
                let below = mem::replace(&mut finding.place, Place::file(view.name_of(subject)));
                finding = finding.with_related(below, label);
                finding.related.rotate_right(1);
            }
            if let Some(layer) = view.layer.as_ref().filter(|_| !is_of_the_mod) {
                finding.message = format!("with the layer {} on, {}", quote(layer), finding.message);
            }
            finding.fixes.retain(|fix| is_of_the_mod || fix.edits.iter().all(is_editable));
            self.report.findings.push(finding);
        }
        Ok(())
    }

    /// What to call a finding's place, if that is below and what the finding asks for has to be done above.
    fn out_of_reach(&self, finding: &Finding, subject: Subject) -> Option<&'static str> {
        let files = &self.view.files;
        if finding.place.file.starts_with(IN_GAME) {
            return Some("the game's own file");
        }
        let Subject::Pair(pair) = subject else { return None };
        let pair = &self.view.pairs[pair];
        let is_of_base = pair
            .geometry
            .is_some_and(|id| files[id].origin == Origin::Base && files[id].name == finding.place.file);
        let needs_the_bin = [codes::MATERIAL_MISSING, codes::REGION_UNRESOLVED, codes::CONTROLLER_UNRESOLVED];
        let is_caused =
            files[pair.main].origin == Origin::Own && needs_the_bin.iter().any(|code| finding.is(code));
        (is_of_base && is_caused).then_some("the base's geometry")
    }
}
