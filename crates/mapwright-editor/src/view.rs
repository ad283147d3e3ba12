//! The drawing of a version, the values of its forms, and what its changes mean for players.

use std::collections::HashSet;
use std::sync::Arc;

use mapwright::render::{self, Preview};
use mapwright::{Error, Limits, Opened, with_causes};
use serde_json::{Value, json};

use crate::version::Version;

pub(crate) struct Painter {
    limits: Limits,
    /// The last good map that was drawn, with its cut.
    drawn: Option<(Arc<Opened>, Option<f64>, Preview)>,
    /// The good map that was drawn before that one.
    before: Option<Arc<Opened>>,
    /// The first good map, and the first fingerprint. Players are taken to have those.
    first: Option<Arc<Opened>>,
    first_fingerprint: Option<String>,
}

impl Painter {
    /// Fails for what is no map, such as a game or a mod of textures alone.
    pub(crate) fn new(version: &Version, limits: &Limits) -> Result<Self, Error> {
        if let (Ok(map), None) = (&version.map, &version.good) {
            map.preview(&render::Options::default(), limits)?;
        }
        let (first, limits) = (version.good.clone(), limits.clone());
        let first_fingerprint = first.as_ref().and_then(|map| map.fingerprint());
        Ok(Self { limits, drawn: None, before: None, first, first_fingerprint })
    }

    pub(crate) fn view(&mut self, version: &Version, cut: Option<f64>, known: &[String]) -> String {
        let preview = self.draw(version, cut);
        let preview = preview
            .unwrap_or_else(|cause| version.findings.without_verdict(&with_causes(&cause).to_string()));
        let known: HashSet<&str> = known.iter().map(String::as_str).collect();
        let about = json!({
            "revision": version.revision,
            "base": version.base,
            "id": version.good.as_ref().and_then(|map| map.report().id.as_ref()),
            "values": version.good.as_ref().map(|map| map.form_values()),
            "players": version.good.as_ref().map(|map| self.for_players(map)),
        });
        format!(r#"{{"about":{about},"data":{}}}"#, preview.to_json(|key| known.contains(key)))
    }

    fn draw(&mut self, version: &Version, cut: Option<f64>) -> Result<Preview, Error> {
        let mut options = render::Options::default();
        (options.cut, options.previous) = (cut, self.drawn.as_ref().map(|(.., preview)| preview.clone()));
        let Some(good) = &version.good else {
            return version
                .map
                .as_ref()
                .map_or(Ok(version.findings.clone()), |map| map.preview(&options, &self.limits));
        };
        let preview = match &self.drawn {
            Some((map, at, preview)) if Arc::ptr_eq(map, good) && *at == cut => preview.clone(),
            _ => good.preview(&options, &self.limits)?,
        };
        let last = self.drawn.replace((good.clone(), cut, preview.clone())).map(|(map, ..)| map);
        self.before = last.filter(|map| !Arc::ptr_eq(map, good)).or(self.before.take());
        Ok(match &version.map {
            Ok(map) if Arc::ptr_eq(map, good) => preview,
            Ok(broken) => preview.with_findings_of(&broken.preview(&options, &self.limits)?),
            Err(reason) => preview.without_verdict(reason),
        })
    }

    fn for_players(&mut self, map: &Arc<Opened>) -> Value {
        let fingerprint = map.fingerprint();
        self.first_fingerprint = self.first_fingerprint.take().or(fingerprint.clone());
        json!({
            "fingerprint": fingerprint,
            "firstFingerprint": self.first_fingerprint,
            "losses": self.first.get_or_insert_with(|| map.clone()).losses(map),
            "lastLosses": self.before.as_ref().map(|before| before.losses(map)).unwrap_or_default(),
        })
    }
}
