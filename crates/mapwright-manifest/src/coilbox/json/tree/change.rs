//! The changes themselves.

use std::mem::take;

use mapwright_core::json::{Raw, string};

use super::{JsonNode, JsonTree, Slot};
use crate::coilbox::Json;

impl JsonTree<'_> {
    /// Gives a key of an object that value, and adds the key at the end if need be. `None` if it is no object.
    pub fn set(&mut self, object: JsonNode, key: &str, value: &Json) -> Option<JsonNode> {
        if let Some(node) = self.get(object, key) {
            self.replace(node, value);
            return Some(node);
        }
        self.is_object(object).then(|| self.add(object, Some(key), value, None))
    }

    /// As [`set`](Self::set), but a new key follows the key `after` where the object has that.
    pub fn set_after(&mut self, object: JsonNode, key: &str, value: &Json, after: &str) -> Option<JsonNode> {
        match (self.get(object, key), self.get(object, after)) {
            (None, Some(after)) => Some(self.add(object, Some(key), value, self.slots[after.0].next)),
            _ => self.set(object, key, value),
        }
    }

    /// As [`set`](Self::set), but a new key comes before all others.
    pub fn set_first(&mut self, object: JsonNode, key: &str, value: &Json) -> Option<JsonNode> {
        if !self.is_object(object) || self.get(object, key).is_some() {
            return self.set(object, key, value);
        }
        let first = self.open(object).first;
        Some(self.add(object, Some(key), value, first))
    }

    /// Removes a key from an object, however often it is repeated.
    pub fn clear(&mut self, object: JsonNode, key: &str) {
        for entry in self.entries(object) {
            if self.has_key(entry, key) {
                self.remove(entry);
            }
        }
    }

    /// Adds a last entry to a list, laid out like the one before it. `None` if it is no list.
    pub fn push(&mut self, list: JsonNode, value: &Json) -> Option<JsonNode> {
        self.is_list(list).then(|| self.add(list, None, value, None))
    }

    /// Gives a node another value. Whatever is equal in the two stays as it is written.
    pub fn replace(&mut self, node: JsonNode, value: &Json) {
        match value {
            Json::Object(members) if self.is_object(node) => {
                for entry in self.entries(node) {
                    if !members.iter().any(|(key, _)| self.has_key(entry, key)) {
                        self.remove(entry);
                    }
                }
                for (key, value) in members {
                    self.set(node, key, value);
                }
            }
            Json::List(items) if self.is_list(node) => {
                let old = self.entries(node);
                old.iter().zip(items).for_each(|(&entry, item)| self.replace(entry, item));
                old.iter().skip(items.len()).for_each(|&entry| self.remove(entry));
                for item in items.iter().skip(old.len()) {
                    self.push(node, item);
                }
            }
            _ if is_same(Raw::unchecked(&self.slots[node.0].value), value) => {}
            _ => {
                let written = self.inline(value).into();
                let slot = &mut self.slots[node.0];
                (slot.value, slot.entries) = (written, None);
            }
        }
    }

    /// Takes a value out of its list or object, with one comma.
    pub fn remove(&mut self, node: JsonNode) {
        let slot = &mut self.slots[node.0];
        let Some(parent) = slot.parent.take() else { return };
        let (previous, next, gap) = (slot.previous, slot.next, take(&mut slot.gap));
        self.join(parent, previous, next);
        let breaks = |gap: &str| gap.matches('\n').count();
        match next.map(|next| &mut self.slots[next.0].gap) {
            // Of the two gaps, the one that keeps the other entries on their lines stays.
            Some(later) if previous.is_none() || breaks(&gap) > breaks(later) => *later = gap,
            None if previous.is_none() => self.open(parent).tail = "".into(),
            _ => {}
        }
    }

    /// Puts an entry before another of the same list, or last. Says whether the two are of one list.
    pub fn reorder(&mut self, node: JsonNode, before: Option<JsonNode>) -> bool {
        let Some(list) = self.parent(node).filter(|&list| self.is_list(list)) else { return false };
        if before.is_some_and(|before| self.parent(before) != Some(list)) {
            return false;
        }
        if before != Some(node) && before != self.slots[node.0].next {
            let separator = self.separator(list);
            self.remove(node);
            self.detach(node);
            self.insert(list, node, before, separator);
        }
        true
    }

    fn add(&mut self, parent: JsonNode, key: Option<&str>, value: &Json, next: Option<JsonNode>) -> JsonNode {
        let last = self.open(parent).last;
        let written = match last.filter(|_| key.is_none()) {
            Some(model) => self.written_like(model, value),
            None => self.inline(value),
        };
        let mut slot = Slot { value: written.into(), ..Slot::default() };
        if let Some(key) = key {
            (slot.key, slot.colon) = (string(key).into(), self.colon(last).into());
        }
        let entry = self.make(slot);
        if last.is_some() {
            let separator = self.separator(parent);
            self.insert(parent, entry, next, separator);
        } else {
            let [lead, tail] = self.padding(parent, value);
            (self.slots[entry.0].gap, self.open(parent).tail) = (lead.into(), tail.into());
            self.link(parent, entry, None);
        }
        entry
    }

    /// `parent` has other entries.
    fn insert(&mut self, parent: JsonNode, entry: JsonNode, next: Option<JsonNode>, separator: String) {
        self.slots[entry.0].gap = match next.map(|next| &mut self.slots[next.0]) {
            Some(first) if first.previous.is_none() => std::mem::replace(&mut first.gap, separator.into()),
            _ => separator.into(),
        };
        self.link(parent, entry, next);
    }

    /// Copies the text of a value that leaves its place in the file.
    fn detach(&mut self, node: JsonNode) {
        let slot = &mut self.slots[node.0];
        for text in [&mut slot.gap, &mut slot.key, &mut slot.colon, &mut slot.value] {
            text.to_mut();
        }
        if let Some(entries) = &mut slot.entries {
            entries.tail.to_mut();
            self.entries(node).into_iter().for_each(|entry| self.detach(entry));
        }
    }
}

/// Whether the two are one string, number or boolean, however it is spelt.
fn is_same(written: Raw<'_>, value: &Json) -> bool {
    match value {
        Json::Null => written.is_null(),
        Json::Bool(flag) => written.boolean() == Some(*flag),
        Json::Number(number) => written.number() == Some(*number),
        Json::Text(text) => written.is(text),
        Json::List(_) | Json::Object(_) => false,
    }
}
