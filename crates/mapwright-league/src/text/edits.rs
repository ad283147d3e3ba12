//! What the fixes of a text share.

use std::ops::Range;

use mapwright_bintext::Node;
use mapwright_container::NameHash;

/// Ranges of a text, each with what takes its place.
pub(super) type Edits = Vec<(Range<usize>, String)>;

/// What stands between the quotes of a string, with its escapes as they are written.
pub(super) fn between_quotes(written: &str) -> Option<&str> {
    written.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// The value of a string, unless it has an escape.
pub(super) fn unquoted(written: &str) -> Option<&str> {
    between_quotes(written).filter(|inside| !inside.contains('\\'))
}

/// The 4-byte hash that a string or digits stand for.
pub(super) fn hash_of(written: &str) -> Option<NameHash> {
    let digits = || u32::from_str_radix(written.get(2..)?, 16).ok().map(NameHash);
    unquoted(written).map(NameHash::of).or_else(digits)
}

/// The words that stand for a value in a finding: its class, the name of its field if it is a block, or itself.
pub(super) fn head(node: Node<'_>) -> Range<usize> {
    let is_block = node.text().starts_with('{') && node.text().contains('\n');
    match (node.parent(), node.class_range()) {
        (None, _) => node.name_range(),
        (_, Some(class)) => class,
        _ if is_block && node.name().is_some() => node.name_range(),
        _ => node.value_range(),
    }
}
