//! What a name says about collision, in Ironlark's words or another engine's.

use mapwright_gltf::{Node, Scene};
pub(super) use mapwright_ironlark::rules::{MARKER, is_near_miss};
use mapwright_ironlark::rules::{after_camel_case, is_marker_word};

/// The ends of names that overrule the guesses, and that Ironlark's check has nothing against.
pub(super) const SOLID: &str = "-solid";
pub(super) const NOT_SOLID: &str = "-nocol";
/// Unreal's hull, box, sphere and capsule.
const UNREAL: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    /// Ironlark's own `col_`.
    Collider,
    SolidOnly,
    DrawnAndSolid,
    NotSolid,
    /// Godot's navigation mesh or occluder, which is neither drawn nor solid.
    Helper,
    /// Godot's `-noimp`: the same, with all its children.
    Ignored,
    /// Such as `Col_01`, which may be a collider or a column.
    Unsure,
}

pub(super) fn mark(name: &str) -> Option<Mark> {
    if name.starts_with(MARKER) {
        return Some(Mark::Collider);
    }
    let lower = name.to_lowercase();
    let words = || lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let has = |wanted: &[&str]| words().any(|word| wanted.contains(&word));
    let end = lower.trim_end_matches(|c: char| c.is_ascii_digit() || "._ ".contains(c));
    let is_denied = words().any(|word| word.strip_prefix("no").is_some_and(is_marker_word))
        || words().zip(words().skip(1)).any(|(first, second)| first == "no" && is_marker_word(second));
    let ends_in = |word: &str| end.strip_suffix(word).is_some_and(|rest| rest.ends_with(['-', '_', '$']));
    if ends_in("noimp") {
        Some(Mark::Ignored)
    } else if ends_in("navmesh") || ends_in("occonly") {
        Some(Mark::Helper)
    } else if is_denied {
        Some(Mark::NotSolid)
    } else if UNREAL.iter().any(|prefix| name.starts_with(prefix))
        || has(&["colonly", "convcolonly", "ucx"])
        || has(&["collider"]) && lower.contains("_collider")
    {
        Some(Mark::SolidOnly)
    } else if has(&["convcol"]) || ["-col", "$col", SOLID].iter().any(|mark| end.ends_with(mark)) {
        Some(Mark::DrawnAndSolid)
    } else {
        is_near_miss(name).then_some(Mark::Unsure)
    }
}

/// Whether the author has said that it is solid, which overrules any guess from its name or size.
pub(crate) fn is_marked_solid(scene: &Scene, node: &Node) -> bool {
    let mark = mark(&node.name).or_else(|| mark(short(&scene[node.mesh?].name)));
    matches!(mark, Some(Mark::DrawnAndSolid | Mark::SolidOnly))
}

/// As much of a name as Blender allows. Many objects may go by that of one mesh or parent.
pub(super) fn short(name: &str) -> &str {
    &name[..name.floor_char_boundary(255)]
}

/// The name without its marks: `wall.001` for `wall-col.001`.
pub(super) fn plain(name: &str) -> String {
    let name = name.strip_prefix(MARKER).unwrap_or(name);
    let name = UNREAL.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let mut plain = String::new();
    for piece in name.split_inclusive(|c: char| !c.is_alphabetic()) {
        let mut word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let after = &piece[word.len()..];
        while let Some(rest) = after_camel_case(word).filter(|_| plain.is_empty()) {
            word = rest;
        }
        if is_marker_word(word) {
            plain.truncate(plain.trim_end_matches(is_separator).len());
        } else {
            plain += word;
        }
        plain += if plain.is_empty() { after.trim_start_matches(is_separator) } else { after };
    }
    let plain = plain.replace("Col_", "Col-");
    if plain.contains(char::is_alphabetic) { plain } else { format!("object{plain}") }
}

fn is_separator(c: char) -> bool {
    "-_$ ".contains(c)
}

/// The name without the number that follows `separator` at its end, as in Blender's `.001`.
pub(super) fn unnumbered(name: &str, separator: char) -> &str {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once(separator).filter(|(_, end)| is_number(end)).map_or(name, |(start, _)| start)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn each_engine_is_understood() {
        for (name, meant, without) in [
            ("wall-col.001", Some(Mark::DrawnAndSolid), "wall.001"),
            ("Wall-ConvCol", Some(Mark::DrawnAndSolid), "Wall"),
            ("wall-colonly", Some(Mark::SolidOnly), "wall"),
            ("UBX_Wall_01", Some(Mark::SolidOnly), "Wall_01"),
            ("tree_collider.002", Some(Mark::SolidOnly), "tree.002"),
            ("col_UCX_Wall", Some(Mark::Collider), "Wall"),
            ("colWall", Some(Mark::Unsure), "Wall"),
            ("Col_01", Some(Mark::Unsure), "object01"),
            ("fern-nocol.003", Some(Mark::NotSolid), "fern-nocol.003"),
            ("column_color", None, "column_color"),
        ] {
            assert_eq!((mark(name), plain(name).as_str()), (meant, without), "{name}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn a_plain_name_looks_like_no_collider(name in "(col|Col|UCX|only|W|é|1|[-_. ]){0,8}") {
            prop_assert!(!is_near_miss(&plain(&name)), "{}", plain(&name));
        }
    }
}
