//! Crossings, roads and blocked borders.

use mapwright_manifest::coilbox::JsonNode;

use super::editor::Editor;
use super::{Link, Refusal, Target};

const CROSSINGS: &str = "crossings";
const ROADS: &str = "roads";
const BLOCKED: &str = "blockedBorders";
pub(super) const PAIR_LISTS: [&str; 3] = [CROSSINGS, ROADS, BLOCKED];

type Ends = [String; 2];

impl Editor<'_> {
    pub(super) fn link(&mut self, kind: Link, ends: &Ends) -> Result<(), Refusal> {
        self.find_ends(ends)?;
        let problem = "have a blocked border; unblock it first";
        ensure(self.listed(&[BLOCKED], ends).is_empty(), ends, problem)?;
        let (list, other) = match kind {
            Link::Crossing => (CROSSINGS, ROADS),
            Link::Road => (ROADS, CROSSINGS),
        };
        self.remove_pairs(&[other], ends);
        self.add_pair(list, ends)
    }

    pub(super) fn unlink(&mut self, ends: &Ends) -> Result<(), Refusal> {
        ensure(self.remove_pairs(&[CROSSINGS, ROADS], ends), ends, "are joined by no crossing or road")
    }

    pub(super) fn block(&mut self, ends: &Ends) -> Result<(), Refusal> {
        let are_provinces = self.find_ends(ends)?.into_iter().all(|end| self.is_in(end, "provinces"));
        ensure(are_provinces, ends, "have no border, since a point location has none")?;
        let problem = "are joined by a crossing or a road; unlink them first";
        ensure(self.listed(&[CROSSINGS, ROADS], ends).is_empty(), ends, problem)?;
        self.add_pair(BLOCKED, ends)
    }

    pub(super) fn unblock(&mut self, ends: &Ends) -> Result<(), Refusal> {
        ensure(self.remove_pairs(&[BLOCKED], ends), ends, "have no blocked border")
    }

    pub(super) fn index_pair(&mut self, pair: JsonNode) {
        for id in self.ids(pair).into_iter().flatten() {
            self.pairs.entry(id).or_default().push(pair);
        }
    }

    fn find_ends(&self, ends: &Ends) -> Result<[JsonNode; 2], Refusal> {
        let [a, b] = ends.clone().map(|id| self.find(&Target::Location(id)));
        let found = [a?, b?];
        ensure(found[0] != found[1], ends, "are one location").map(|()| found)
    }

    fn add_pair(&mut self, list: &str, ends: &Ends) -> Result<(), Refusal> {
        if self.listed(&[list], ends).is_empty() {
            let pair = self.append(list, &ends.each_ref().map(String::as_str).into())?;
            self.index_pair(pair);
        }
        Ok(())
    }

    /// Says whether there were any.
    fn remove_pairs(&mut self, lists: &[&str], ends: &Ends) -> bool {
        let pairs = self.listed(lists, ends);
        pairs.iter().for_each(|&pair| self.tree.remove(pair));
        !pairs.is_empty()
    }

    /// The entries of those lists that name the two ids.
    fn listed(&mut self, lists: &[&str], [a, b]: &Ends) -> Vec<JsonNode> {
        // A mainland can have thousands of crossings, so the end with fewer is searched.
        let uses = |id| self.pairs.get(id).map_or(0, Vec::len);
        let Some(pairs) = self.pairs.get_mut(if uses(a) <= uses(b) { a } else { b }) else {
            return Vec::new();
        };
        pairs.retain(|&pair| self.tree.parent(pair).is_some());
        let mut pairs = pairs.clone();
        pairs.retain(|&pair| {
            self.ids(pair).is_some_and(|[x, y]| (&x, &y) == (a, b) || (&x, &y) == (b, a))
                && lists.iter().any(|list| self.is_in(pair, list))
        });
        pairs
    }

    fn ids(&mut self, pair: JsonNode) -> Option<Ends> {
        let ends: [JsonNode; 2] =
            self.tree.entries(pair).try_into().ok().filter(|_| self.tree.is_list(pair))?;
        let [a, b] = ends.map(|end| self.tree.text(end).map(String::from));
        Some([a?, b?])
    }
}

fn ensure(holds: bool, ends: &Ends, problem: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Pair { ends: ends.clone(), problem }) }
}
