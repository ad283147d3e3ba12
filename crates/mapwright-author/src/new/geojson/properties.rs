//! The properties that features have, and which of them are likely to name them.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use mapwright_core::LimitError;
use mapwright_core::json::Raw;
use mapwright_manifest::coilbox::trim;

use super::read::Feature;
use super::{GeoJsonError, limits};

/// In lower case, the likeliest first. GADM and the UN's boundaries number their levels from the country down.
const NAMES: &str = "name name_en name_5 name_4 name_3 name_2 name_1 name_0 adm4_en adm3_en adm2_en adm1_en \
                     adm0_en shapename admin nom nombre nome naam title label province state region country";
const IDS: &str = "id iso_3166_2 adm1_code adm0_a3 iso_a3 geoid nuts_id shapeiso code";
/// Values of one property that are told apart, to see whether it names anything.
const SAMPLE: usize = 200;

/// Every property that has text or a number somewhere. A feature's own `id` counts as one.
pub(super) struct Properties<'a>(BTreeMap<Cow<'a, str>, Use<'a>>);

#[derive(Default)]
struct Use<'a> {
    features: usize,
    /// Values that have letters and no digits.
    words: usize,
    sample: HashSet<Cow<'a, str>>,
}

impl<'a> Properties<'a> {
    pub(super) fn of(features: &[Feature<'a>]) -> Result<Self, LimitError> {
        let mut uses = BTreeMap::<_, Use>::new();
        for feature in features {
            let mut add = |key: Option<Cow<'a, str>>, value| {
                if let (Some(key), Some(value)) = (key, text(value)) {
                    let used = uses.entry(key).or_default();
                    used.features += 1;
                    if value.contains(char::is_alphabetic)
                        && !value.contains(|c: char| c.is_ascii_digit() || c == '#')
                    {
                        used.words += 1;
                        used.sample.extend((used.sample.len() < SAMPLE).then_some(value));
                    }
                }
                limits::PROPERTIES.admit(uses.len()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            _ = add(Some("id".into()), feature.id);
            feature.properties.each_member(|key, value| add(key.text_lossy(), value));
            limits::PROPERTIES.admit(uses.len())?;
        }
        Ok(Self(uses))
    }

    /// The property of that name, or else the one that differs only in case and that most features have.
    pub(super) fn find(&self, name: &str) -> Option<&str> {
        let alike = self.0.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
        alike.max_by_key(|(key, used)| (*key == name, used.features)).map(|(key, _)| &**key)
    }

    pub(super) fn require(&self, name: &str) -> Result<&str, GeoJsonError> {
        let known = || self.0.keys().map(|key| key.to_string()).collect();
        self.find(name).ok_or_else(|| GeoJsonError::UnknownProperty { name: name.to_owned(), known: known() })
    }

    /// A usual property that most of the `features` have, or else words that tell them apart, or else a usual
    /// one that only some have.
    pub(super) fn likely_name(&self, features: usize) -> Option<&str> {
        let usual = || NAMES.split(' ').filter_map(|name| self.find(name));
        let by_words = || {
            let wordy = self.0.iter().rev().filter(|(key, used)| *key != "id" && used.words * 2 > features);
            let scored =
                wordy.map(|(key, used)| (key.to_lowercase().contains("nam"), used.sample.len(), &**key));
            // A kind, such as a terrain, would join features that have nothing else in common.
            let telling = scored.filter(|&(is_name, values, _)| is_name || values * 2 > features.min(SAMPLE));
            telling.max_by_key(|&(is_name, values, _)| (values > 1, is_name, values)).map(|(.., key)| key)
        };
        usual().find(|&key| self.0[key].features * 2 >= features).or_else(by_words).or_else(|| usual().next())
    }

    pub(super) fn likely_ids(&self) -> impl Iterator<Item = &str> {
        IDS.split(' ').filter_map(|name| self.find(name))
    }
}

impl<'a> Feature<'a> {
    pub(super) fn get(&self, key: &str) -> Option<Cow<'a, str>> {
        text(self.properties.pick([key])[0]).or_else(|| text(self.id).filter(|_| key == "id"))
    }
}

/// Text without spaces at its ends, or a number. A GIS writes whole ones as `7.0` too.
fn text(value: Raw<'_>) -> Option<Cow<'_, str>> {
    let text = match value.text_lossy() {
        Some(Cow::Borrowed(text)) => trim(text).into(),
        Some(Cow::Owned(text)) => trim(&text).to_owned().into(),
        None => Cow::from(value.number().map(|_| value.as_str().trim_end_matches(".0"))?),
    };
    Some(text).filter(|text| !text.is_empty())
}
