//! The codes that [`lint`](crate::lint) raises. All are warnings, since no game is named.
//!
//! In the examples each letter is a pixel of one colour, and a dot is unpainted.

use mapwright_diagnostic::Code;

/// A colour is painted and is not in the list.
pub const PAINT_NOT_LISTED: Code = Code::warning("paint-not-listed")
    .what(
        "A colour is painted in the image, is not a blend of the colours around it, and is not in the list, \
         or only as a spare row without an id or as the placeholder 0;0;0;0.",
    )
    .why("Its pixels belong to no province. Most games refuse such a map or leave a hole in it.")
    .example("listed: A\nAAABBB", "listed: A, B\nAAABBB");

/// A listed colour is not painted.
pub const LISTED_NOT_PAINTED: Code = Code::warning("listed-not-painted")
    .what("A colour in the list has no pixel in the image, or is the background.")
    .why("Its province has no shape and no neighbours. Often the paint is off by a step in one channel.")
    .example("listed: A, B\nAAAAAA", "listed: A, B\nAAABBB");

/// A colour is listed more than once.
pub const LISTED_TWICE: Code = Code::warning("listed-twice")
    .what("Two entries of the list have the same colour.")
    .why("The image cannot tell them apart, so the last gets every pixel and the others none.")
    .example("listed: A, A", "listed: A, B");

/// Edges are anti-aliased.
pub const BLENDED_EDGES: Code = Code::warning("blended-edges")
    .what("Pixels along an edge are mixtures of the colours on either side.")
    .why("A game that looks each pixel up by colour finds no province for them, or takes each for a new one.")
    .example("AAAxBBB    x is halfway between A and B", "AAAABBB");

/// A few pixels lie far from their province, and give it a false neighbour.
pub const DISTANT_STRAY: Code = Code::warning("distant-stray")
    .what(
        "A few pixels lie more than 8 pixels from the rest of their province, and touch a province that the rest \
         does not.",
    )
    .why("A game takes the two for neighbours, so armies and trade can jump between them.")
    .example("AAAABBBBBBBBBCCACC", "AAAABBBBBBBBBCCCCC");

/// A few pixels lie apart from their province.
pub const STRAY_PIXELS: Code = Code::warning("stray-pixels")
    .what("A few pixels of a province lie apart from the rest of it, and give it no distant neighbour.")
    .why(
        "They may be painted by accident. Finished maps have thousands, as islets and ragged borders. \
         `--allow stray-pixels` lets them pass `--deny-warnings`.",
    )
    .example("AAABBBB\nAAABBAB\nAAABBBB", "AAABBBB\nAAABBBB\nAAABBBB");

/// A whole province is only a few pixels.
pub const TINY_PROVINCE: Code = Code::warning("tiny-province")
    .what("A whole province has 8 pixels or fewer.")
    .why("Players can hardly see or click it, and it may have been painted by accident.")
    .example("AAAAAA\nAAAABB\nAAAAAA", "AAABBB\nAAABBB\nAAABBB");

/// Two pieces of a province meet only at a corner.
pub const CORNER_JOINED_PIECES: Code = Code::warning("corner-joined-pieces")
    .what("Two pieces of one province meet at a corner and share no pixel side.")
    .why("They look joined, yet they are traced as two shapes, and nothing can pass from one to the other.")
    .example("AAA...\nAAA...\n...AAA\n...AAA", "AAA...\nAAAA..\n...AAA\n...AAA");

/// Pieces of one colour lie far apart.
pub const FAR_FLUNG_PIECES: Code = Code::warning("far-flung-pieces")
    .what(
        "A piece lies far from its province's main piece for that piece's size, beyond other provinces or a \
         wide sea.",
    )
    .why("One colour was probably used for two provinces, which a game then takes for one.")
    .example("AAABBBBBBBBBBBBAAA", "AAABBBBBBBBBBBBCCC");

/// Four provinces meet at one corner.
pub const FOUR_WAY_CORNER: Code = Code::warning("four-way-corner")
    .what("Four different provinces meet at one corner.")
    .why("The diagonal pairs seem to touch and are not neighbours, and some games cannot draw such a border.")
    .example("AABB\nCCDD", "AABB\nCDDD");

/// Every code above.
pub const ALL: &[&Code] = &[
    &PAINT_NOT_LISTED,
    &LISTED_NOT_PAINTED,
    &LISTED_TWICE,
    &BLENDED_EDGES,
    &DISTANT_STRAY,
    &STRAY_PIXELS,
    &TINY_PROVINCE,
    &CORNER_JOINED_PIECES,
    &FAR_FLUNG_PIECES,
    &FOUR_WAY_CORNER,
];
