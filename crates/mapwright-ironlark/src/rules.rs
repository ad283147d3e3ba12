//! What the check asks of colliders, for tools that make them.

/// The start of a collider's name.
pub const MARKER: &str = "col_";
/// Triangles past which one collider is dense.
pub const DENSE: u64 = 10_000;
/// Triangles past which all colliders together are dense.
pub const DENSE_IN_ALL: u64 = 100_000;
/// Triangles from which a copied mesh is more than a plane, a box or a post.
pub const DETAILED: usize = 64;

const MARKER_WORDS: [&str; 8] =
    ["col", "coll", "collider", "collision", "colonly", "convcol", "convcolonly", "ucx"];

/// Whether a word marks a collider in other engines, or in an author's mind.
pub fn is_marker_word(word: &str) -> bool {
    MARKER_WORDS.iter().any(|marker| marker.eq_ignore_ascii_case(word))
}

/// The rest of a name that starts like `colWall`.
pub fn after_camel_case(name: &str) -> Option<&str> {
    matches!(name.as_bytes(), [b'c' | b'C', b'o', b'l', b'A'..=b'Z', ..]).then(|| &name[3..])
}

/// Whether a drawn object of that name seems meant as a collider.
pub fn is_near_miss(name: &str) -> bool {
    after_camel_case(name).is_some()
        || name.contains("Col_")
        || name.split(|c: char| !c.is_alphabetic()).any(is_marker_word)
}
