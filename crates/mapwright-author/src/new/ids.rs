//! A name and an id of its own for every province.

use std::collections::HashSet;

use mapwright_diagnostic::{count, list, quote};
use mapwright_manifest::coilbox::{Location, is_inherited_name, trim};

use super::names;
use super::painting::Province;
use crate::change::Numbers;
pub(super) use crate::change::slug;

/// The provinces as locations whose ids are written out, so that a name can change without them.
pub(super) fn locations(provinces: &[Province], notes: &mut Vec<String>) -> Vec<Location> {
    let names = names(provinces, notes);
    let given: Vec<Option<&str>> = provinces.iter().map(|province| filled(&province.id)).collect();
    let wanted = given.iter().zip(&names).map(|(id, name)| match id {
        Some(id) if is_valid(id) => (*id).to_owned(),
        _ => id.and_then(slug).or_else(|| slug(name)).unwrap_or_else(|| "province".to_owned()),
    });
    let ids = unique(wanted.collect(), |index, id| given[index] == Some(id));

    let changes = given.iter().zip(&ids).filter_map(|(old, new)| Some((old.filter(|old| old != new)?, new)));
    let changes: Vec<_> = changes.collect();
    if !changes.is_empty() {
        let pairs = list(changes.iter().map(|(old, new)| format!("{} to {}", quote(old), quote(new))));
        notes.push(format!("changed {} that Coilbox would refuse: {pairs}", count(changes.len(), "id")));
    }
    let named = provinces.iter().zip(names).zip(ids);
    named.map(|((province, name), id)| Location::province(name, province.color).with_id(id)).collect()
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(trim).filter(|text| !text.is_empty())
}

fn is_valid(id: &str) -> bool {
    id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

fn names(provinces: &[Province], notes: &mut Vec<String>) -> Vec<String> {
    let own = |province: &Province| {
        // `lower_saxony` makes a name, and `PROV12` does not.
        let is_words =
            |id: &&str| id.contains(char::is_alphabetic) && !id.contains(|c: char| c.is_ascii_digit());
        let of_id = || filled(&province.id).filter(is_words).map(names::title);
        filled(&province.name).map(str::to_owned).or_else(of_id)
    };
    let own: Vec<Option<String>> = provinces.iter().map(own).collect();
    let (mut used, mut repeated, mut told) = (HashSet::new(), Vec::new(), HashSet::new());
    for name in own.iter().flatten() {
        if !used.insert(name.clone()) && told.insert(name) {
            repeated.push(name);
        }
    }
    if !repeated.is_empty() {
        notes.push(format!("several provinces are named {}", list(repeated.iter().map(|name| quote(name)))));
    }
    match own.iter().filter(|name| name.is_none()).count() {
        0 => {}
        all if all == own.len() => notes.push("the names are placeholders, and can be typed over".to_owned()),
        some => notes.push(format!("gave placeholder names to {} without one", count(some, "province"))),
    }
    let mut placeholders = names::placeholders().filter(|name| !used.contains(name));
    own.into_iter().filter_map(|name| name.or_else(|| placeholders.next())).collect()
}

/// Numbers the repeats. An id stays with the first that `is_given` it, or else the first that wants it.
fn unique(mut ids: Vec<String>, is_given: impl Fn(usize, &str) -> bool) -> Vec<String> {
    let mut order: Vec<usize> = (0..ids.len()).collect();
    order.sort_by_key(|&index| !is_given(index, &ids[index]));
    let mut used = HashSet::with_capacity(ids.len());
    order.retain(|&index| is_inherited_name(&ids[index]) || !used.insert(ids[index].clone()));
    let mut numbers = Numbers::default();
    for index in order {
        ids[index] = numbers.next(&ids[index], |id| used.insert(id.to_owned()));
    }
    ids
}
