use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use mapwright_diagnostic::{Finding, quote};

use super::factions::Factions;
use super::fields::{Fields, Need};
use super::keys::{self, Shape};
use super::{UNREAD, battle, rules};
use crate::Color;
use crate::coilbox::json::{Node, Note, Path};
use crate::coilbox::names::loses_letters;
use crate::coilbox::{Location, LocationIndex, NEUTRAL, Site, Size, WarpathKind, codes, default_id};

/// What the rules for a location need of the rest of the manifest.
pub(super) struct Setting<'a> {
    pub(super) factions: &'a Factions,
    pub(super) size: Option<Size>,
    pub(super) background: Option<Color>,
}

/// The provinces and point locations of a manifest, in location order.
#[derive(Default)]
pub(super) struct Locations {
    pub(super) list: Vec<Location>,
    pub(super) spans: Vec<Range<usize>>,
    pub(super) by_id: HashMap<String, Holder>,
    by_color: HashMap<Color, Holder>,
}

/// The first location with some id or colour, and where the file gives it that.
pub(super) struct Holder {
    pub(super) index: LocationIndex,
    span: Range<usize>,
}

type ReadSite = fn(&mut Locations, &Fields<'_>, &str, &Setting<'_>) -> Site;

impl Locations {
    /// Reads both lists, and says whether `provinces` is a list.
    pub(super) fn read(root: &Fields<'_>, setting: &Setting<'_>) -> (Self, bool) {
        let mut locations = Self::default();
        let mut read = |key, need, example, shape: &Shape, site: ReadSite| {
            root.each_object(key, need, example, |list, index, object| {
                let label = object.get("name").and_then(Node::name);
                let extra = RefCell::default();
                let fields = Fields::new(object, Path::Index(list, index, label.as_deref()), shape, &extra);
                locations.add(&fields, setting, site);
            })
        };
        let province = r##"{ "name": "Alder Fen", "color": "#3a7bd5" }"##;
        let provinces = read("provinces", Need::Required, province, &keys::PROVINCE, Self::province);
        let point = r#"{ "name": "Old Mill", "pos": [250, 80] }"#;
        read("locations", Need::Optional, point, &keys::POINT, |_, fields, _, setting| Site::Point {
            pos: fields.position("pos", Need::Required, setting.size).unwrap_or_default(),
        });
        (locations, provinces.is_some())
    }

    fn add(&mut self, fields: &Fields<'_>, setting: &Setting<'_>, site: ReadSite) {
        fields.input().admit_locations(self.list.len() + 1);
        let name = fields.required("name", &rules::NAME).unwrap_or_default();
        let written_id = fields.optional_text("id");
        let has_id = written_id.is_some();
        let id = self.claim_id(fields, written_id, &name);
        let owner = setting.factions.owner(fields);
        let scenario = scenario(fields, &id, &name);
        let capital = fields.optional("capital", &rules::BOOLEAN).unwrap_or(false);
        if capital && owner.is_none() {
            let help = "set \"owner\" to a faction's id, or remove \"capital\"";
            // With a mistyped owner, that is the thing to fix.
            let is_neutral = fields.object.get("owner").and_then(Node::name).is_none_or(|id| id == NEUTRAL);
            let patch = fields.object.remove("capital").filter(|_| is_neutral);
            fields.reject_with("capital", "is true, but no faction owns the location", help, patch);
        }
        let kind = kind(fields, &name);
        let difficulty = fields.optional("difficulty", &rules::DIFFICULTY).unwrap_or(1);
        let battle = battle::read(fields).map(Box::new);
        let blurb = fields.optional_text("blurb");
        let site = site(self, fields, &name, setting);
        let mut extra = fields.take_extra();
        extra.has_id = has_id;
        self.spans.push(fields.object.node.span());
        self.list.push(Location {
            id,
            name,
            site,
            owner,
            capital,
            difficulty,
            battle,
            scenario,
            kind,
            blurb,
            extra,
        });
    }

    fn claim_id(&mut self, fields: &Fields<'_>, written: Option<String>, name: &str) -> String {
        let (id, node) = match written {
            Some(id) => {
                fields.check_id(&id, &['-', '_'], "the letters a to z and A to Z, digits, - and _");
                (id, fields.object.at("id"))
            }
            None => (id_from_name(fields, name), fields.object.at("name")),
        };
        if let Some(first) = self.by_id.get(&id) {
            let other = &self.list[first.index.0].name;
            let message = match other == name {
                true => format!("two locations named {} have the id {}", quote(name), quote(&id)),
                false => format!("{} has the id {}, which {} has too", quote(name), quote(&id), quote(other)),
            };
            node.input.error(
                Finding::new(&codes::DUPLICATE_ID, node.place(), message)
                    .with_help("set a different \"id\" on one of them")
                    .with_related(node.input.place(first.span.clone()), "the id first comes from here")
                    .with_data("id", &id),
            );
        } else if !id.is_empty() {
            self.by_id
                .insert(id.clone(), Holder { index: LocationIndex(self.list.len()), span: node.span() });
        }
        id
    }

    fn province(&mut self, fields: &Fields<'_>, name: &str, setting: &Setting<'_>) -> Site {
        let color = fields.required("color", &rules::COLOR);
        match color {
            Some(color) if setting.background == Some(color) => {
                let problem = format!("is {color}, which is the background and so belongs to no province");
                fields.reject(
                    "color",
                    &problem,
                    "paint the province in another colour, or change \"background\"",
                );
            }
            Some(color) => self.claim_color(fields.object.at("color"), color, name),
            None => {}
        }
        Site::Province {
            color: color.unwrap_or(UNREAD),
            anchor: fields.position("anchor", Need::Optional, setting.size),
        }
    }

    fn claim_color(&mut self, node: Node<'_>, color: Color, name: &str) {
        let index = LocationIndex(self.list.len());
        let first = self.by_color.entry(color).or_insert(Holder { index, span: node.span() });
        if first.index != index {
            let other = &self.list[first.index.0].name;
            let message = format!("{} has the colour {color}, which {} has too", quote(name), quote(other));
            node.input.error(
                Finding::new(&codes::DUPLICATE_COLOR, node.place(), message)
                    .with_help("paint one of the two in a colour of its own, and list that")
                    .with_related(node.input.place(first.span.clone()), "first listed here")
                    .with_data("color", color.to_string()),
            );
        }
    }
}

fn id_from_name(fields: &Fields<'_>, name: &str) -> String {
    let id = default_id(name);
    if id.is_empty() && !name.is_empty() {
        let problem = "must be given, as the name has no letter from a to z and no digit to make it of";
        fields.reject("id", problem, "add an id in plain letters, like \"id\": \"north\"");
    } else if loses_letters(name) {
        fields.input().warn(&codes::MANGLED_ID, None, || Note {
            span: fields.object.at("name").span(),
            subject: id.clone(),
            message: format!("{} loses letters in its default id {}", quote(name), quote(&id)),
            help: "give it an \"id\" in plain letters, unless players already have saved games".into(),
        });
    }
    id
}

fn scenario(fields: &Fields<'_>, id: &str, name: &str) -> Option<String> {
    let file = fields.file("scenario", Need::Optional, &rules::SCENARIO_FILE, &[".json"])?;
    if let Some(battle) = fields.object.get("battle") {
        let message = format!("{} has both a scenario and a battle, and can play only one", quote(name));
        fields.input().fixable_error(
            Finding::new(&codes::SCENARIO_AND_BATTLE, battle.place(), message)
                .with_help("remove the key \"battle\" or the key \"scenario\"")
                .with_related(fields.object.at("scenario").place(), "the scenario")
                .with_data("id", id)
                .with_data("name", name),
            ["battle", "scenario"].into_iter().filter_map(|key| fields.object.remove(key)),
        );
    }
    Some(file)
}

fn kind(fields: &Fields<'_>, name: &str) -> Option<WarpathKind> {
    let marking = fields.child("warpath", Need::Optional, &keys::MARKING, r#"{ "kind": "elite" }"#)?;
    let word = marking.optional_text("kind")?;
    let kind = WarpathKind::ALL.iter().copied().find(|kind| kind.as_str() == word);
    if kind.is_none() {
        let words = || WarpathKind::ALL.iter().map(|kind| kind.as_str());
        let kinds = mapwright_diagnostic::list(words());
        let (node, meant) = (marking.object.at("kind"), fields.input().suggest(&word, words()));
        let patch =
            meant.and_then(|meant| Some(node.change_to(meant)?.certain_if(word.eq_ignore_ascii_case(meant))));
        let help = match meant {
            Some(meant) => format!("did you mean \"{meant}\"? The kinds are {kinds}"),
            None => format!("choose among {kinds}"),
        };
        let message = format!("{} has the unknown Warpath kind {}", quote(name), quote(&word));
        fields.input().fixable_error(
            Finding::new(&codes::WARPATH_KIND, node.place(), message)
                .with_help(help)
                .with_data("name", name)
                .with_data("kind", word),
            patch,
        );
    }
    kind
}
