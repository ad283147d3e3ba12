//! The fixes of findings about a bin, as edits of its text.

use mapwright_bintext::{Node, Outline, string_literal};
use mapwright_container::NameHash;
use mapwright_container::prop::Kind;
use mapwright_diagnostic::{Finding, Fix, Suggester, quote};

use super::edits::{Edits, unquoted};
use super::{Text, retype};
use crate::FileKind;
use crate::kind::base_name;
use crate::model::class;

/// The fix for one place of a finding.
pub(super) struct Change {
    pub(super) title: String,
    pub(super) certain: bool,
    pub(super) edits: Edits,
}

impl Change {
    pub(super) fn suggested(title: impl Into<String>, edits: Edits) -> Self {
        Self { title: title.into(), certain: false, edits }
    }
}

/// One fix for all the places of a finding that lie in this text and have one.
pub(super) fn for_finding(text: &Text, finding: &Finding) -> Option<Fix> {
    let repeats = finding
        .related
        .iter()
        .filter(|related| related.is_repeat)
        .map(|related| (&related.place, &related.data));
    let mut suggester = Suggester::default();
    let mut changes: Vec<Change> = ([(&finding.place, &finding.data)].into_iter().chain(repeats))
        .filter_map(|(place, data)| {
            let get = |key| data.iter().find(|(own, _)| *own == key).and_then(|(_, value)| value.as_str());
            let node = text.node_at(place)?;
            match finding.code {
                "field-mistyped" => {
                    retype::change(node, get("expected")?).map(|change| Change { certain: false, ..change })
                }
                "field-outdated" => retype::change(node, get("expected")?),
                "sampler-outdated" => update_sampler(node, get("expected")?),
                "light-unassigned" => Some(Change::suggested(
                    "change its `type` to 1",
                    vec![(node.field("type")?.value_range(), "1".into())],
                )),
                "chunk-unresolved" => {
                    relink(&text.outline, node, &mut suggester, |class| class == class::CHUNK)
                }
                "controller-unresolved" => relink(&text.outline, node, &mut suggester, |class| {
                    !matches!(class, class::MATERIAL | class::CHUNK | class::CONTAINER)
                }),
                "map-path-mismatch" if get("meant").is_none() => {
                    set_string(node, &map_path_for(&text.outline, node, get("mapPath")?)?)
                }
                _ => set_string(node, get("meant")?),
            }
        })
        .collect();
    // `check --fix` should not have to leave the certain ones because others are not.
    let certain = changes.iter().any(|change| change.certain);
    changes.retain(|change| change.certain == certain);
    let first = &changes.first()?.title;
    let is_uniform = changes.iter().all(|change| change.title == *first);
    let title = if is_uniform { first.clone() } else { format!("{first}, and the others likewise") };
    let mut edits: Edits = changes.into_iter().flat_map(|change| change.edits).collect();
    // The items of one list all ask for the same change of its type.
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end || later == earlier);
    text.outline.document().fix(title, certain, edits)
}

/// The `mapPath` that fits the file's name, where no skin gives one. `node` is the one there is, or the container.
fn map_path_for(outline: &Outline, node: Node<'_>, written: &str) -> Option<String> {
    let stem = FileKind::without_pair_ending(base_name(outline.document().name()))?;
    let fits = |path: &&str| base_name(path).eq_ignore_ascii_case(stem);
    // If the name is right, the fault is where the files lie.
    if fits(&written) {
        return None;
    }
    // The container's own path has the capitals that a file's name has lost.
    let own = unquoted(&outline.document().as_str()[node.parent().unwrap_or(node).name_range()]).filter(fits);
    own.map(str::to_owned).or_else(|| Some(format!("{}/{stem}", written.rsplit_once('/')?.0)))
}

fn set_string(node: Node<'_>, meant: &str) -> Option<Change> {
    if node.class() == Some(class::CONTAINER) && node.field("mapPath").is_none() {
        let at = node.value_range().start + node.text().find('{')? + 1;
        let rest = &node.text()[at - node.value_range().start..];
        let before = &rest[..rest.len() - rest.trim_ascii_start().len()];
        let field = format!("mapPath: string = {}", string_literal(meant));
        let added = if before.contains('\n') { format!("{before}{field}") } else { format!(" {field},") };
        return Some(Change::suggested(format!("add the `mapPath` {}", quote(meant)), vec![(at..at, added)]));
    }
    let is_exact = !meant.is_empty() && !meant.contains(char::REPLACEMENT_CHARACTER);
    (is_exact && matches!(node.ty().kind, Kind::String | Kind::File)).then(|| {
        let subject = if node.name() == Some(NameHash::of("mapPath")) { "`mapPath`" } else { "it" };
        let edits = vec![(node.value_range(), string_literal(meant))];
        Change::suggested(format!("change {subject} to {}", quote(meant)), edits)
    })
}

/// `slot` is the sampler's `samplerName`, and `expected` the type of today's `texturePath`.
fn update_sampler(slot: Node<'_>, expected: &str) -> Option<Change> {
    let sampler = slot.parent().filter(|_| slot.name() == Some(NameHash::of("samplerName")))?;
    let mut edits = vec![(slot.name_range(), "TextureName".to_owned())];
    let path = match (sampler.field("TextureName"), sampler.field("texturePath")) {
        // One of the two would have to go.
        (Some(_), Some(_)) => return None,
        (Some(path), None) => {
            edits.push((path.name_range(), "texturePath".to_owned()));
            Some(path)
        }
        (None, path) => path,
    };
    edits.extend(
        path.and_then(|path| retype::change(path, expected)).into_iter().flat_map(|change| change.edits),
    );
    Some(Change::suggested("rename the sampler's fields as today's game has them", edits))
}

/// Points a link at or in `node` that leads nowhere to the object with nearly that path.
fn relink(
    outline: &Outline,
    node: Node<'_>,
    suggester: &mut Suggester,
    fits: fn(NameHash) -> bool,
) -> Option<Change> {
    let lists = node.children().filter(|child| child.ty().item == Kind::Link).flat_map(Node::children);
    let links =
        [node].into_iter().chain(node.children()).chain(lists).filter(|link| link.ty().kind == Kind::Link);
    let text = outline.document().as_str();
    let owned = ["chunk", "VisibilityController", "Parents"].map(|name| Some(NameHash::of(name)));
    let is_meant = |link: &Node<'_>| {
        link.value_range() == node.value_range() || link.name().is_none() || owned.contains(&link.name())
    };
    links.filter(is_meant).find_map(|link| {
        let written = unquoted(link.text())?;
        // Objects that do not fit are offered as empty, so that the suggester counts the work of passing them.
        let paths = outline.objects().map(|object| {
            unquoted(&text[object.name_range()])
                .filter(|_| object.class().is_some_and(fits))
                .unwrap_or_default()
        });
        let meant = suggester.closest(written, paths).filter(|meant| !meant.eq_ignore_ascii_case(written))?;
        let title = format!("change {} to {}", quote(written), quote(meant));
        Some(Change::suggested(title, vec![(link.value_range(), string_literal(meant))]))
    })
}
