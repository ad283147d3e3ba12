use std::fmt;
use std::str::FromStr;

use mapwright_diagnostic::{Finding, Place, Report};
use mapwright_manifest::ironlark::ParseError;
use serde::{Deserialize, Serialize};

use super::{InstalledMod, Wants, Workshop, manifest_of};
use crate::codes::{CONTENT_DIFFERS, MOD_VERSION};
use crate::{ModId, Version};

/// What a host tells a joiner. The digests are an addition: the game sends none.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Announcement {
    /// The session's map.
    pub map: ModId,
    /// The [`Digest`](crate::Digest) of the host's copy of the map, in hex, if it is known.
    pub map_digest: Option<String>,
    /// The enabled mods, without the packs.
    #[serde(default)]
    pub mods: Vec<AnnouncedMod>,
}

impl Announcement {
    /// What the game itself would announce.
    pub fn new(map: ModId, mods: Vec<AnnouncedMod>) -> Self {
        Self { map, map_digest: None, mods }
    }
}

/// One of a host's enabled mods. It parses from, and displays as, `author:mod@version`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct AnnouncedMod {
    /// Its id.
    pub id: ModId,
    /// Its version.
    pub version: Version,
    /// The [`Digest`](crate::Digest) of the host's copy, in hex, if it is known.
    pub digest: Option<String>,
}

impl From<&InstalledMod> for AnnouncedMod {
    fn from(installed: &InstalledMod) -> Self {
        let digest = installed.digest.map(|digest| digest.to_string());
        Self { id: installed.id.clone(), version: installed.version.clone(), digest }
    }
}

impl FromStr for AnnouncedMod {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (id, version) = text.split_once('@').unwrap_or((text, ""));
        Ok(Self { id: id.parse()?, version: version.parse()?, digest: None })
    }
}

impl fmt::Display for AnnouncedMod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.id, self.version)
    }
}

/// Whether a joiner gets into a host's session.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    /// The host's map, if the joiner lacks it.
    pub missing_map: Option<ModId>,
    /// Every announced mod that the joiner lacks, or holds at another version.
    pub mismatches: Vec<Mismatch>,
    /// The mods whose files differ though the game lets them pass.
    pub content_differs: Vec<ModId>,
    /// The same as findings, with no error if the join succeeds. Its places are below the content root.
    #[serde(flatten)]
    pub report: Report,
}

/// A mod over which a join is refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// Its id.
    pub id: ModId,
    /// The host's version.
    pub host: Version,
    /// The joiner's version, if it has the mod at all.
    pub joiner: Option<Version>,
}

impl Workshop {
    /// Whether a player with this workshop can join that host. The joiner's own settings play no part.
    pub fn join(&self, host: &Announcement) -> Verdict {
        let mut wants = Wants::new(self, &host.map);
        let announced_map = host.mods.iter().find(|announced| announced.id == host.map);
        let at = announced_map.map(|map| format!(" at {}", map.version)).unwrap_or_default();
        let is_missing = self.find_map(&host.map).is_none()
            && wants.lacks_map(&host.map, &format!("the host's map{at}"), None);
        let mut mismatches = Vec::new();
        let mut digests = Vec::new();
        for announced in &host.mods {
            let AnnouncedMod { id, version, digest } = announced;
            let joiner = self.find_mod(id).map(|found| &found.version);
            let is_refused = match joiner {
                Some(own) if own == version => {
                    digests.push((id, digest, "the same version"));
                    false
                }
                Some(own) => {
                    wants.report.findings.push(other_version(announced, own));
                    true
                }
                None if *id == host.map => is_missing,
                None => wants.lacks_mod(id, &format!("which the host runs at {version}"), None),
            };
            if is_refused {
                mismatches.push(Mismatch { id: id.clone(), host: version.clone(), joiner: joiner.cloned() });
            }
        }
        if !is_missing && announced_map.is_none() {
            digests.push((&host.map, &host.map_digest, "a version that the host does not announce"));
        }
        let mut content_differs = Vec::new();
        for (id, digest, under) in digests {
            if let Some(finding) = self.other_content(id, digest.as_deref(), under) {
                wants.report.findings.push(finding);
                content_differs.push(id.clone());
            }
        }
        Verdict {
            missing_map: is_missing.then(|| host.map.clone()),
            mismatches,
            content_differs,
            report: wants.report,
        }
    }

    fn other_content(&self, id: &ModId, host: Option<&str>, under: &str) -> Option<Finding> {
        let (host, own) = (host?, self.find_mod(id)?.digest?.to_string());
        let message =
            format!("the files of {id} differ from the host's, under {under}, so the game will not notice");
        let finding = Finding::new(&CONTENT_DIFFERS, Place::file(id.folder()), message)
            .with_help(
                "copy the host's folder over this one; its author should raise `version` with every change",
            )
            .with_data("id", id.to_string())
            .with_data("hostDigest", host)
            .with_data("joinerDigest", &own);
        (!host.eq_ignore_ascii_case(&own)).then_some(finding)
    }
}

fn other_version(AnnouncedMod { id, version, .. }: &AnnouncedMod, own: &Version) -> Finding {
    let message = format!("{id}, which the host runs at {version}, is installed at {own}");
    Finding::new(&MOD_VERSION, manifest_of(id), message)
        .with_help(format!("install {id}@{version}: no other version will do, not even a newer one"))
        .with_data("id", id.to_string())
        .with_data("wanted", version.to_string())
        .with_data("installed", own.to_string())
}
