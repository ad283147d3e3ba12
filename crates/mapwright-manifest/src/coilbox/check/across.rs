//! The checks across a manifest whose every key has the right shape: capitals, pairs and Warpath ends.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use mapwright_diagnostic::{Finding, Group, Place, Value, list, quote};

use super::factions::Factions;
use super::fields::{Fields, Need, reject, reject_entry};
use super::locations::Locations;
use crate::coilbox::json::{Member, Node, Patch, Path};
use crate::coilbox::{Location, LocationIndex, UnresolvedLink, WarpathEnds, codes, default_id};

const PAIR: &str = r#"["alder-fen", "old-mill"]"#;
/// A faction's capitals that get a fix each. Every such fix has an edit for all the others.
const CAPITALS_OFFERED: usize = 5;

/// The entries of one list that name two different locations.
#[derive(Default)]
pub(super) struct Pairs {
    pub(super) pairs: Vec<[LocationIndex; 2]>,
    pub(super) spans: Vec<Range<usize>>,
}

impl Pairs {
    /// Each pair with its earlier location first, and its span.
    fn undirected(&self) -> impl Iterator<Item = ([LocationIndex; 2], &Range<usize>)> {
        self.pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]).zip(&self.spans)
    }
}

/// An id that the file gives for a Warpath end, and its value there.
type End<'a> = Option<(String, Node<'a>)>;

pub(super) struct Across<'a> {
    root: &'a Fields<'a>,
    locations: &'a Locations,
    /// Each location by the default id of its name, for an author who wrote a name in place of an id.
    by_name: OnceCell<HashMap<String, &'a Location>>,
    /// Whether a `manifest-field` was raised, after which Coilbox reads no further.
    pub(super) is_malformed: bool,
    pub(super) unresolved: Vec<UnresolvedLink>,
}

impl<'a> Across<'a> {
    pub(super) fn new(root: &'a Fields<'a>, locations: &'a Locations) -> Self {
        Self { root, locations, by_name: OnceCell::new(), is_malformed: false, unresolved: Vec::new() }
    }

    pub(super) fn capitals(&self, factions: &Factions) {
        let mut capitals = vec![Vec::new(); factions.list.len()];
        for (index, location) in self.locations.list.iter().enumerate() {
            if let Some(owner) = location.owner.filter(|_| location.capital) {
                capitals[owner.0].push(LocationIndex(index));
            }
        }
        for ((faction, span), capitals) in factions.list.iter().zip(&factions.spans).zip(capitals) {
            let names = capitals.iter().map(|&capital| &self.location(capital).name);
            let finding = match &capitals[..] {
                [_] => continue,
                [] => {
                    let message = format!("the faction {} has no capital", quote(&faction.name));
                    let help =
                        format!("give one location \"owner\": {} and \"capital\": true", quote(&faction.id));
                    Finding::new(&codes::CAPITAL_COUNT, self.root.input().place(span.clone()), message)
                        .with_help(help)
                }
                [first, second, rest @ ..] => {
                    let listed = list(names.clone().map(|name| quote(name)));
                    let message = format!(
                        "the faction {} has {} capitals: {listed}",
                        quote(&faction.name),
                        capitals.len()
                    );
                    let group = Group::of([second, first].into_iter().chain(rest), |&capital| {
                        let name = quote(&self.location(capital).name);
                        let message = format!("{name} is a capital of {}", quote(&faction.name));
                        Finding::new(&codes::CAPITAL_COUNT, self.place(capital, &["capital"]), message)
                    });
                    let Some(finding) = group.finish_as(message) else { continue };
                    finding.with_help("remove \"capital\" from all but one of them")
                }
            };
            self.root.input().fixable_error(
                finding
                    .with_data("factionId", &faction.id)
                    .with_data("factionName", &faction.name)
                    .with_data("capitals", names.collect::<Value>()),
                self.single_capitals(&capitals),
            );
        }
    }

    /// For each of the first few capitals, the patch that leaves it the only one.
    fn single_capitals(&self, capitals: &[LocationIndex]) -> Vec<Patch> {
        let flags: Vec<_> =
            capitals.iter().filter_map(|&one| Some((one, self.node(one).member("capital")?))).collect();
        let patch = |&kept: &LocationIndex| {
            let others = flags.iter().filter(|(one, _)| *one != kept).map(|(_, flag)| flag.removal());
            Patch::new(format!("remove `capital` from all but {}", quote(&self.location(kept).name)), others)
        };
        capitals.iter().take(CAPITALS_OFFERED).map(patch).collect()
    }

    /// The crossings, blocked borders and roads.
    pub(super) fn links(&mut self) -> [Pairs; 3] {
        let lists = ["crossings", "blockedBorders", "roads"].map(|key| self.pairs(key));
        let [crossings, blocked, roads] = &lists;
        let mut blocked: HashMap<_, _> =
            blocked.undirected().map(|(pair, span)| (pair, (span, None))).collect();
        for (links, noun) in [(crossings, "crossing"), (roads, "road")] {
            for (&written, (pair, span)) in links.pairs.iter().zip(links.undirected()) {
                if let Some((block, unblock)) = blocked.get_mut(&pair) {
                    let unblock = unblock.get_or_insert_with(|| self.remove_pair("blocked border", block));
                    self.conflict(written, noun, span, (block, unblock.clone()));
                }
            }
        }
        lists
    }

    fn pairs(&mut self, key: &'static str) -> Pairs {
        let mut kept = Pairs::default();
        let wanted = ("a list of pairs of location ids", &*format!("[{PAIR}]"));
        let Some(entries) = self.root.read(key, Need::Optional, wanted, Node::list) else {
            self.is_malformed |= self.root.object.get(key).is_some();
            return kept;
        };
        for (index, entry) in entries.enumerate() {
            if let Some(pair) = self.pair(key, index, entry) {
                kept.pairs.push(pair);
                kept.spans.push(entry.span());
            }
        }
        kept
    }

    fn pair(&mut self, key: &'static str, position: usize, entry: Node<'_>) -> Option<[LocationIndex; 2]> {
        let list = Path::Root.key(key);
        let path = &list.index(position);
        let Some(ends) = entry.pair().filter(|ends| ends.iter().all(|end| end.is_text())) else {
            self.is_malformed = true;
            reject_entry(entry, path, "a pair of location ids", PAIR);
            return None;
        };
        let [a, b] = ends.map(|end| {
            let id = end.text()?;
            self.find(
                &id,
                end,
                |message| Finding::new(&codes::UNKNOWN_LOCATION, end.place(), message).with_data("list", key),
                path,
            )
        });
        let (Some(a), Some(b)) = (a, b) else {
            let ids = ends.map(|end| end.text().unwrap_or_default().into());
            self.unresolved.push(UnresolvedLink { list: key, position, ids });
            return None;
        };
        if a == b {
            self.is_malformed = true;
            let problem = format!("has {} at both ends", quote(&self.location(a).name));
            let patch = Patch::new("remove the pair", [entry.removal()]);
            reject(entry, path, &problem, "name two different locations, or remove the pair", Some(patch));
            return None;
        }
        Some([a, b])
    }

    fn remove_pair(&self, noun: &str, span: &Range<usize>) -> Patch {
        Patch::new(format!("remove the {noun}"), [self.root.input().node_at(span.clone()).removal()])
    }

    fn conflict(
        &self,
        pair: [LocationIndex; 2],
        noun: &str,
        link: &Range<usize>,
        (block, unblock): (&Range<usize>, Patch),
    ) {
        let input = self.root.input();
        let [a, b] = pair.map(|end| self.location(end));
        let message =
            format!("a {noun} joins {} and {}, whose border is blocked", quote(&a.name), quote(&b.name));
        input.fixable_error(
            Finding::new(&codes::LINK_CONFLICT, input.place(link.clone()), message)
                .with_help(format!("remove either the {noun} or the blocked border"))
                .with_related(input.place(block.clone()), "blocked here")
                .with_data("a", &a.id)
                .with_data("b", &b.id),
            [self.remove_pair(noun, link), unblock],
        );
    }

    pub(super) fn warpath(&self, start: End<'_>, goal: End<'_>) -> Option<WarpathEnds> {
        let input = self.root.input();
        let ends = [("start", &start), ("goal", &goal)].map(|(end, given)| {
            let (id, node) = given.as_ref()?;
            let finding = |message| {
                Finding::new(&codes::WARPATH_UNKNOWN_LOCATION, node.place(), message).with_data("end", end)
            };
            self.find(id, *node, finding, &Path::Root.key("warpath").key(end))
        });
        let (node, given, missing) = match (start, goal) {
            (None, None) => return None,
            (Some((_, node)), None) => (node, "start", "goal"),
            (None, Some((_, node))) => (node, "goal", "start"),
            (Some(_), Some((_, node))) => return self.both_ends(ends, node),
        };
        input.fixable_error(
            Finding::new(
                &codes::WARPATH_ONE_END,
                node.place(),
                format!("warpath has a {given} but no {missing}"),
            )
            .with_help(format!("add \"{missing}\", or remove \"warpath\" to offer the map in Conquest alone"))
            .with_data("missing", missing),
            self.root.object.remove("warpath"),
        );
        None
    }

    fn both_ends(
        &self,
        [start, goal]: [Option<LocationIndex>; 2],
        goal_node: Node<'_>,
    ) -> Option<WarpathEnds> {
        let input = self.root.input();
        if let Some(both) = start.filter(|_| start == goal) {
            let Location { id, name, .. } = self.location(both);
            let message = format!("{} is both the Warpath start and the goal", quote(name));
            input.error(
                Finding::new(&codes::WARPATH_SAME_LOCATION, goal_node.place(), message)
                    .with_help("choose another location for one of the two")
                    .with_data("id", id)
                    .with_data("name", name),
            );
        }
        for (end, index) in [("start", start), ("goal", goal)] {
            if let Some(index) = index
                && let Location { id, name, kind: Some(kind), .. } = self.location(index)
            {
                let message =
                    format!("{} has the kind \"{kind}\", but the Warpath {end} can have none", quote(name));
                let marking = self.node(index).member("warpath");
                input.fixable_error(
                    Finding::new(
                        &codes::WARPATH_KIND_ON_END,
                        self.place(index, &["warpath", "kind"]),
                        message,
                    )
                    .with_help(format!("remove the kind, or make another location the {end}"))
                    .with_data("end", end)
                    .with_data("id", id)
                    .with_data("name", name)
                    .with_data("kind", kind.as_str()),
                    marking.and_then(|marking| marking.value.member("kind")).map(Member::remove),
                );
            }
        }
        Some(WarpathEnds { start: start?, goal: goal? }).filter(|ends| ends.start != ends.goal)
    }

    /// The location with that id. If there is none, raises what `finding` makes of the message.
    fn find(
        &self,
        id: &str,
        node: Node<'_>,
        finding: impl FnOnce(String) -> Finding,
        path: &Path<'_>,
    ) -> Option<LocationIndex> {
        let found = self.locations.by_id.get(id).map(|holder| holder.index);
        if found.is_none() {
            let meant = self.meant_by(id);
            let help = match meant {
                Some(meant) => format!("did you mean {}?", quote(meant)),
                None => {
                    "use a location's \"id\", or else its name in lower case with - between the words".into()
                }
            };
            let message = format!("{path} names {}, but no location has that id", quote(id));
            let patch = meant.and_then(|meant| node.change_to(meant));
            self.root.input().fixable_error(finding(message).with_help(help).with_data("id", id), patch);
        }
        found
    }

    fn meant_by(&self, typed: &str) -> Option<&'a str> {
        let all = &self.locations.list;
        let by_name =
            self.by_name.get_or_init(|| all.iter().rev().map(|one| (default_id(&one.name), one)).collect());
        match by_name.get(&default_id(typed)) {
            Some(location) if location.name == typed || !default_id(typed).is_empty() => Some(&location.id),
            _ => self.root.input().suggest(typed, all.iter().map(|location| &*location.id)),
        }
    }

    fn location(&self, index: LocationIndex) -> &'a Location {
        &self.locations.list[index.0]
    }

    fn node(&self, index: LocationIndex) -> Node<'a> {
        self.root.input().node_at(self.locations.spans[index.0].clone())
    }

    fn place(&self, index: LocationIndex, keys: &[&str]) -> Place {
        let input = self.root.input();
        input.place(input.locate(self.locations.spans[index.0].clone(), keys.iter().copied()).0)
    }
}
