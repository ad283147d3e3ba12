//! Finds the object of a text that was probably meant to be a missing material.

use std::collections::HashSet;
use std::ops::Range;

use mapwright_bintext::{Node, Outline, string_literal};
use mapwright_container::NameHash;
use mapwright_container::prop::Kind;
use mapwright_diagnostic::{Finding, Suggester, quote};

use super::edits::{hash_of, unquoted};
use crate::kind::base_name;
use crate::model::{MISSING_MATERIAL, class};
use crate::{Map, Summary};

/// Where that object is written. The finding gains the fix that renames it, unless a mesh uses it as it is.
pub(super) fn trace(outline: &Outline, finding: &mut Finding, map: &Map) -> Option<Range<usize>> {
    let wanted =
        finding.get("material")?.as_str().filter(|name| !name.is_empty() && *name != MISSING_MATERIAL)?;
    let path = NameHash::of(wanted);
    if let Some(other_class) = outline.objects().find(|object| object.name() == Some(path)) {
        return other_class.class_range();
    }
    let used: HashSet<NameHash> =
        map.files.values().flat_map(Summary::materials).map(|name| NameHash::of(name)).collect();
    let is_unused = |material: &Node<'_>| material.name().is_some_and(|own| !used.contains(&own));
    let materials = (outline.objects().filter(|object| object.class() == Some(class::MATERIAL)))
        .filter(|material| material.name().is_none_or(|own| !map.ships_both([path, own])));
    // Where the game has the missing one, a single new material that nothing uses has taken its place.
    let renamed = || {
        let mut unused = materials.clone().filter(is_unused).filter(|_| map.ships_both([path; 2]));
        unused.next().filter(|_| unused.next().is_none())
    };
    let mut suggester = Suggester::default();
    let meant = (nearest(outline, wanted, materials.clone().filter(is_unused), &mut suggester))
        .or_else(renamed)
        .or_else(|| nearest(outline, wanted, materials.clone(), &mut suggester))?;
    if is_unused(&meant) && !wanted.contains(char::REPLACEMENT_CHARACTER) {
        let is_old = |node: &Node<'_>| hash_of(node.text()) == meant.name();
        let links = outline.nodes().filter(|node| node.ty().kind == Kind::Link);
        let mentions = meant.field("name").into_iter().chain(links).filter(is_old).map(Node::value_range);
        let edits = mentions.chain([meant.name_range()]).map(|range| (range, string_literal(wanted)));
        let title = format!("rename this material to {}", quote(wanted));
        let fix = outline.document().fix(&title, false, edits);
        finding.help = format!(
            "no mesh uses this material: if it is the one meant, {}",
            title.replace("this material", "it")
        );
        finding.fixes.splice(..0, fix);
    }
    Some(meant.name_range())
}

/// The material that has the `wanted` name, or else nearly that path.
fn nearest<'a>(
    outline: &'a Outline,
    wanted: &str,
    materials: impl Iterator<Item = Node<'a>> + Clone,
    suggester: &mut Suggester,
) -> Option<Node<'a>> {
    let name = |material: Node<'a>| material.field("name").and_then(|name| unquoted(name.text()));
    let path = |material: Node<'a>| {
        unquoted(&outline.document().as_str()[material.name_range()]).or_else(|| name(material))
    };
    materials.clone().find(|each| name(*each).is_some_and(|name| name.eq_ignore_ascii_case(wanted))).or_else(
        || {
            let paths = materials.clone().filter_map(path);
            let last = suggester.closest(base_name(wanted), paths.clone().map(base_name))?;
            let mut alike = paths.filter(|path| base_name(path) == last);
            let meant = suggester.closest(wanted, alike.clone()).or_else(|| alike.next());
            materials.clone().find(|each| path(*each) == meant)
        },
    )
}
