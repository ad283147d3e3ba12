//! Names of fields and classes with a typo. Any name has a hash, so the text compiles and the game ignores the value.
//!
//! Most names that are not known here are right. So a field is doubted only in a class whose fields are all
//! listed, and a class only if its fields are those of the class that it resembles.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use mapwright_bintext::{Node, Outline};
use mapwright_container::NameHash;
use mapwright_diagnostic::{Finding, Group, Suggester};

use crate::dump::label;
use crate::model::class;
use crate::{codes, known_name};

/// On each line a class, those that it extends, a colon, and its own fields of any patch.
const CLASSES: &str = include_str!("classes.txt");
/// Different typos that are told of.
const MOST_TYPOS: usize = 200;

/// The fields of each class, with those that it inherits.
static FIELDS: LazyLock<HashMap<NameHash, Vec<(NameHash, &str)>>> = LazyLock::new(|| {
    fn gather(class: &str, fields: &mut Vec<(NameHash, &'static str)>) {
        for (mut classes, own) in lines().filter(|(classes, _)| classes.clone().next() == Some(class)) {
            fields.extend(own.map(|name| (hash(name), name)));
            classes.by_ref().skip(1).for_each(|base| gather(base, fields));
        }
    }
    let with_fields = |class| {
        let mut fields = Vec::new();
        gather(class, &mut fields);
        (hash(class), fields)
    };
    class_names().map(with_fields).collect()
});

type Words = std::str::SplitWhitespace<'static>;

fn lines() -> impl Iterator<Item = (Words, Words)> {
    let halves = CLASSES.lines().filter_map(|line| line.split_once(':'));
    halves.map(|(classes, fields)| (classes.split_whitespace(), fields.split_whitespace()))
}

fn class_names() -> impl Iterator<Item = &'static str> {
    lines().filter_map(|(mut classes, _)| classes.next())
}

fn hash(name: &str) -> NameHash {
    let digits = name.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
    digits.map_or(NameHash::of(name), NameHash)
}

/// A name as it is written, the one that was probably meant, and what it is the name of.
type Typo<'a> = (&'a str, &'static str, &'static str);

/// One finding for each typo, with all its places.
pub(super) fn check(outline: &Outline) -> Vec<Finding> {
    let mut speller =
        Speller { text: outline.document().as_str(), suggester: Suggester::default(), asked: HashMap::new() };
    let mut typos: Vec<(Typo<'_>, Vec<Range<usize>>)> = Vec::new();
    for (typo, range) in outline.nodes().flat_map(|node| speller.typos_in(node)) {
        match typos.iter().position(|(other, _)| *other == typo) {
            Some(known) => typos[known].1.push(range),
            None if typos.len() < MOST_TYPOS => typos.push((typo, vec![range])),
            None => {}
        }
    }
    let finding = |((written, meant, what), ranges): (Typo<'_>, Vec<Range<usize>>)| {
        let group = Group::of(&ranges, |range| {
            let message = format!("`{written}` is not a known {what}, so the game will ignore it");
            Finding::new(&codes::NAME_MISSPELT, outline.document().place(range.clone()), message)
                .with_help(format!("did you mean `{meant}`?"))
                .with_data("name", written)
        });
        let edits = ranges.into_iter().map(|range| (range, meant.to_owned()));
        Some(group.finish("place")?.with_fixes(outline.document().fix(
            format!("change `{written}` to `{meant}`"),
            false,
            edits,
        )))
    };
    typos.into_iter().filter_map(finding).chain(misplaced(outline)).collect()
}

/// The fields that were pasted into another component of the container than their own.
fn misplaced(outline: &Outline) -> Option<Finding> {
    let container = outline.objects().find(|object| object.class() == Some(class::CONTAINER))?;
    let components = container.field("components")?;
    let classes: BTreeSet<_> =
        components.children().filter_map(Node::class).filter(|class| FIELDS.contains_key(class)).collect();
    let name_in = |class: &NameHash, field: Node<'_>| {
        FIELDS[class].iter().find(|(own, _)| field.name() == Some(*own)).map(|(_, name)| *name)
    };
    let fields = components.children().flat_map(|component| {
        let class = component.class().filter(|class| classes.contains(class));
        component.children().filter_map(move |field| Some((class?, field)))
    });
    let strays =
        fields.filter(|(class, field)| name_in(class, *field).is_none()).filter_map(|(class, field)| {
            let (owner, name) = classes.iter().find_map(|owner| Some((*owner, name_in(owner, field)?)))?;
            Some((field.name_range(), name, label(class), label(owner)))
        });
    let group = Group::of(strays, |(range, name, class, owner)| {
        let message = format!("`{name}` is not a known field of {class}, so the game will ignore it");
        Finding::new(&codes::NAME_MISSPELT, outline.document().place(range), message)
            .with_help(format!("move it into the {owner}"))
            .with_data("name", name)
    });
    group.finish("field")
}

struct Speller<'a> {
    text: &'a str,
    suggester: Suggester,
    /// The answer for each name of a class, and of a field in a class.
    asked: HashMap<(Option<NameHash>, &'a str), Option<&'static str>>,
}

impl<'a> Speller<'a> {
    /// The typos in the class or the fields' names of a structure.
    fn typos_in(&mut self, node: Node<'_>) -> Vec<(Typo<'a>, Range<usize>)> {
        let Some(class) = node.class() else { return Vec::new() };
        let is_among = |fields: &[(NameHash, &str)], field: &Node<'_>| {
            fields.iter().any(|(own, _)| field.name() == Some(*own))
        };
        let Some(fields) = FIELDS.get(&class) else {
            let typo = node.class_range().filter(|_| known_name(class).is_none()).and_then(|range| {
                let meant = self.meant(None, range.clone(), class_names())?;
                let fitting = node.children().filter(|field| is_among(&FIELDS[&hash(meant)], field)).count();
                (3 * fitting >= 2 * node.children().count())
                    .then(|| ((&self.text[range.clone()], meant, "class"), range))
            });
            return typo.into_iter().collect();
        };
        let present: HashSet<_> =
            node.children().filter(|field| is_among(fields, field)).filter_map(Node::name).collect();
        let typos = node.children().filter(|field| !is_among(fields, field)).filter_map(|field| {
            let range = field.name_range();
            let meant = self.meant(Some(class), range.clone(), fields.iter().map(|(_, name)| *name))?;
            // Beside the field that it resembles, it is another field.
            (!present.contains(&hash(meant)))
                .then(|| ((&self.text[range.clone()], meant, "field of this class"), range))
        });
        typos.collect()
    }

    fn meant(
        &mut self,
        class: Option<NameHash>,
        range: Range<usize>,
        names: impl Iterator<Item = &'static str>,
    ) -> Option<&'static str> {
        let written = Some(&self.text[range]).filter(|written| !written.starts_with('0'))?;
        let suggester = &mut self.suggester;
        *self.asked.entry((class, written)).or_insert_with(|| {
            suggester
                .closest(written, names.filter(|name| !name.starts_with('0')))
                .filter(|meant| is_typo(written, meant))
        })
    }
}

/// Whether two names are a letter or two apart. The game's own often differ only in a number.
fn is_typo(written: &str, meant: &str) -> bool {
    let letters = |name: &str| name.to_ascii_lowercase().replace(|letter: char| letter.is_ascii_digit(), "");
    let [written, meant] = [written, meant].map(letters);
    let typos = strsim::osa_distance(&written.replace('_', ""), &meant);
    written != meant && typos <= (meant.len() / 4).min(2)
}
