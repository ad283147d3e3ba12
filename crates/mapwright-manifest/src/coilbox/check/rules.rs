//! What a single value of `map.json` may be.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Color;
use crate::coilbox::json::{Node, Object};
use crate::coilbox::{Point, trim};

pub(super) struct Rule<T> {
    /// Follows "must be" in a message.
    pub(super) wanted: &'static str,
    /// A value that passes, as JSON.
    pub(super) example: &'static str,
    pub(super) read: fn(Node<'_>) -> Option<T>,
}

pub(super) const NAME: Rule<String> =
    Rule {
        wanted: "text that is not empty", example: r#""…""#, read: |node| node.name().map(String::from)
    };
pub(super) const TEXT: Rule<String> =
    Rule { wanted: "text", example: r#""…""#, read: |node| node.text().map(String::from) };
pub(super) const NOT_BLANK: Rule<String> = Rule {
    wanted: "text that is not blank",
    example: r#""pinetree""#,
    read: |node| node.text().filter(|text| !trim(text).is_empty()).map(String::from),
};
pub(super) const FILE: Rule<String> =
    Rule { wanted: "the name of a file in the map's folder", example: r#""art/land.png""#, ..NAME };
pub(super) const SCENARIO_FILE: Rule<String> =
    Rule { wanted: "the name of a .json file in the map's folder", example: r#""raid.json""#, ..NAME };
pub(super) const MODEL_FILE: Rule<String> =
    Rule { wanted: "the name of a .gltf or .glb file in the map's folder", example: r#""mill.glb""#, ..NAME };
pub(super) const BOOLEAN: Rule<bool> =
    Rule { wanted: "true or false", example: "true", read: |node| node.boolean() };
pub(super) const COLOR: Rule<Color> = Rule {
    wanted: "a colour, written as # and six hex digits",
    example: r##""#3a7bd5""##,
    read: |node| Color::from_hex(&node.text()?),
};
pub(super) const NUMBER: Rule<f64> = Rule { wanted: "a number", example: "90", read: |node| node.number() };
pub(super) const POSITIVE: Rule<f64> = Rule {
    wanted: "a number above 0",
    example: "100",
    read: |node| node.number().filter(|&number| number > 0.0),
};
pub(super) const FRACTION: Rule<f64> = Rule {
    wanted: "a number from 0 to 1",
    example: "0.5",
    read: |node| node.number().filter(|number| (0.0..=1.0).contains(number)),
};
pub(super) const VERSION: Rule<f64> =
    Rule { wanted: "the number 1", example: "1", read: |node| node.number().filter(|&number| number == 1.0) };
pub(super) const DIFFICULTY: Rule<u8> = Rule {
    wanted: "a whole number from 1 to 5",
    example: "3",
    read: |node| whole(node, 1.0..=5.0).map(|number| number as u8),
};
pub(super) const ENEMIES: Rule<u8> = Rule {
    wanted: "a whole number from 1 to 8",
    example: "2",
    read: |node| whole(node, 1.0..=8.0).map(|number| number as u8),
};
pub(super) const HANDICAP: Rule<u16> = Rule {
    wanted: "a whole number from 0 to 300",
    example: "25",
    read: |node| whole(node, 0.0..=300.0).map(|number| number as u16),
};
pub(super) const WHOLE: Rule<f64> =
    Rule { wanted: "a whole number of at least 0", example: "2", read: |node| whole(node, 0.0..=f64::MAX) };
pub(super) const POSITION: Rule<Point> = Rule {
    wanted: "a position, written as a list of two numbers",
    example: "[250, 80]",
    read: |node| node.pair().and_then(|[x, y]| Some(Point { x: x.number()?, y: y.number()? })),
};
pub(super) const OPTIONS: Rule<BTreeMap<String, String>> = Rule {
    wanted: "an object whose values are all text, numbers too",
    example: r#"{ "maxunits": "500" }"#,
    read: |node| options(&node.object()?),
};
pub(super) const UNITS: Rule<Vec<String>> = Rule {
    wanted: "a list of unit names in quotes",
    example: r#"["bomber", "nuke"]"#,
    read: |node| node.list()?.map(|unit| unit.text().map(String::from)).collect(),
};

fn whole(node: Node<'_>, range: RangeInclusive<f64>) -> Option<f64> {
    node.number().filter(|number| number.fract() == 0.0 && range.contains(number)).map(f64::abs)
}

fn options(object: &Object<'_>) -> Option<BTreeMap<String, String>> {
    object.entries().map(|(key, value)| Some((key.into(), value.text()?.into()))).collect()
}
