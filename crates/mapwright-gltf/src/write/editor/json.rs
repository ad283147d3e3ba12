//! Changes to JSON text that leave every other value as it was spelt.

use std::ops::ControlFlow;

use mapwright_core::json::{Raw, string};
use serde_json::Value;

/// An object with those keys set, or removed where the value is `None`. Values are JSON text.
pub(super) fn patched(object: &str, changes: &[(&str, Option<String>)]) -> String {
    let mut members = Vec::new();
    Raw::unchecked(object).each_member(|key, value| {
        if !changes.iter().any(|(changed, _)| key.is(changed)) {
            members.push([key.as_str(), ":", value.as_str()].concat());
        }
        ControlFlow::Continue(())
    });
    let set = changes.iter().filter_map(|(key, value)| Some([&string(key), ":", value.as_ref()?].concat()));
    members.extend(set);
    ["{", &members.join(","), "}"].concat()
}

pub(super) fn patch(object: &mut String, changes: &[(&str, Option<String>)]) {
    *object = patched(object, changes);
}

pub(super) fn value(value: impl Into<Value>) -> Option<String> {
    Some(value.into().to_string())
}

/// A list of JSON texts. glTF allows no empty list.
pub(super) fn list(items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| ["[", &items.join(","), "]"].concat())
}

pub(super) fn member<'a>(object: &'a str, key: &str) -> Raw<'a> {
    Raw::unchecked(object).pick([key])[0]
}

pub(super) fn index(raw: Raw) -> Option<usize> {
    raw.number().filter(|number| *number >= 0.0).map(|number| number as usize)
}

pub(super) fn indices(raw: Raw) -> Vec<usize> {
    raw.items().into_iter().filter_map(index).collect()
}

/// Whether the object has no other keys than these.
pub(super) fn has_only(object: &str, keys: &[&str]) -> bool {
    Raw::unchecked(object).each_member(|key, _| match keys.iter().any(|known| key.is(known)) {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    })
}
