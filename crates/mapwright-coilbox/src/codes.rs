//! The findings that come from comparing a manifest with the folder and the paint.
//!
//! Those that `map.json` or a scenario raises by itself are in [`mapwright_manifest::coilbox::codes`].

use mapwright_diagnostic::Code;

/// A file is named that the folder does not have. Data: `file`, and `found` where a name in `map.json`
/// differs from that of exactly one file only in case, Unicode form or `./` steps. Such a name has a certain fix.
pub const FILE_MISSING: Code = Code::error("file-missing")
    .what("map.json or a .gltf model names a file that is not in the map's folder.")
    .why("Coilbox matches the names in a map character for character on every platform. Another letter case, a leading ./ or a symbolic link does not count as the file.")
    .example(r#""picture": "./Picture.png""#, r#""picture": "picture.png""#);

/// An image does not open. Data: `file`.
pub const IMAGE_UNREADABLE: Code = Code::error("image-unreadable")
    .what("The province image, the picture or the heightmap does not open as an image.")
    .why("Coilbox goes by a file's content, not its name, and cannot go on without the three images.")
    .example("an editor's project file renamed to picture.png", "the same picture exported as a PNG");

/// The province image and the picture differ in size. Data: `provinces`, `picture`, each `{width, height}`.
pub const SIZE_MISMATCH: Code = Code::error("size-mismatch")
    .what("The province image and the picture are not the same size in pixels.")
    .why("Coilbox lays one over the other, pixel for pixel, after turning a PNG or JPEG as its EXIF orientation says.")
    .example("provinces.png is 320 by 200, picture.png is 640 by 400", "both are 640 by 400");

/// The province image has a colour profile that shifts its paint. Data: `color`, which is one that the game misses.
///
/// It is only a warning, without data, where the game may accept the map all the same.
pub const COLOR_PROFILE: Code = Code::error("color-profile")
    .what("The province image has a colour profile, or a gAMA or cICP chunk, that shifts the listed colours.")
    .why("On Windows, Coilbox's web view applies it, so the paint no longer matches map.json and the map does not open. Where the effect cannot be told, or map.json lists the shifted colours, this is only a warning.")
    .example("provinces.png saved with a Display P3 profile", "provinces.png saved without a profile");

/// A painted patch belongs to no province. Data: `color`, `x`, `y`, and `nearest` where a listed colour is close.
pub const COLOR_NOT_LISTED: Code = Code::error("color-not-listed")
    .what("A patch of the province image has a colour that no province lists.")
    .why("Coilbox blends away seams up to 4 pixels wide. Anything wider has to be a province, the background colour or transparent.")
    .example("the patch is #aa3312, map.json lists #aa3311", "the patch is #aa3311");

/// A province has no pixel. Data: `id`, `name`, `color`, and `nearest` where an unlisted colour is close.
pub const PROVINCE_NOT_PAINTED: Code = Code::error("province-not-painted")
    .what("No pixel of the province image has a province's colour.")
    .why("A province is the area painted in exactly its colour. Without one it has no outline, marker or neighbour.")
    .example(r##""color": "#aa3311", painted in #aa3312"##, r##""color": "#aa3312""##);

/// Tracing never ends in the game. Data: `x`, `y`, `count`.
pub const SPECKS_NEVER_SETTLE: Code = Code::error("specks-never-settle")
    .what("Stray pixels of two provinces lie so that they keep changing places.")
    .why("Coilbox hands each piece of under 9 pixels to its neighbour until none is left. Here that goes on for ever, and the game hangs.")
    .example("a row of pixels painted A B C A B", "the row painted A B C C C");

/// A scenario file is not in the folder. Data: `id`, `name`, `file`, and `found` as for [`FILE_MISSING`].
pub const SCENARIO_MISSING: Code = Code::error("scenario-missing")
    .what("A location names a scenario file that is not in the map's folder.")
    .why("Coilbox reads every scenario along with the map, and matches names character for character.")
    .example(r#""scenario": "Raid.json""#, r#""scenario": "raid.json""#);

/// A blocked border has no border to block. Data: `a`, `b`.
pub const BLOCKED_BORDER_NOT_TOUCHING: Code = Code::error("blocked-border-not-touching")
    .what("A blocked border names two locations that share no painted border, or a pair that is blocked already.")
    .why("Each entry takes one painted border away. Provinces that meet only at a corner have none, and nor has a point location.")
    .example(
        r#""blockedBorders": [["alder", "mill"], ["mill", "alder"]]"#,
        r#""blockedBorders": [["alder", "mill"]]"#,
    );

/// A location is cut off. Data: `id`, `name`, and `color` for a province.
pub const UNREACHABLE: Code = Code::error("unreachable")
    .what("No chain of open borders, crossings and roads joins a location to the main body of the map.")
    .why("Nobody could attack it, or attack from it. The main body is the joined group with the most locations.")
    .example(r#""crossings": []"#, r#""crossings": [["gull-isle", "alder"]]"#);

/// The Warpath ends are not joined. Data: `startId`, `goalId`.
pub const WARPATH_ROUTE: Code = Code::error("warpath-route")
    .what("No chain of links leads from the Warpath start to the goal.")
    .why("A run moves along open borders, crossings and roads only.")
    .example(
        r#""warpath": { "start": "alder", "goal": "gull-isle" }"#,
        r#""warpath": { "start": "alder", "goal": "gull-isle" }, "crossings": [["gull-isle", "alder"]]"#,
    );

/// `files.surround` is not drawn.
pub const SURROUND_UNUSABLE: Code = Code::warning("surround-unusable")
    .what("files.surround is malformed, or its images are missing, unreadable or of the wrong size.")
    .why("Coilbox takes the map but draws no land beyond its frame. The wide heightmap must exceed the map's by the same margin on all four sides, and the wide picture must match it.")
    .example("a 100 by 60 heightmap inside one of 140 by 90", "a 100 by 60 heightmap inside one of 140 by 100");

/// A model file does not open. Data: `file`.
pub const MODEL_UNREADABLE: Code = Code::warning("model-unreadable")
    .what("A model's file, or a file that it names, is empty, cut short, a Git LFS pointer or not glTF at all.")
    .why("Coilbox opens the map without the model. If the files that it names cannot be told, a pack takes only the images and .bin files beside it that are named after it.")
    .example("tower.glb of 130 bytes, as Git LFS leaves it", "tower.glb after `git lfs pull`");

/// An author's anchor is not on its province. Data: `ids`, `count`.
pub const ANCHOR_OUTSIDE_PROVINCE: Code = Code::warning("anchor-outside-province")
    .what("A province's anchor lies on a pixel that is not the province's.")
    .why("Coilbox puts the marker there all the same, at sea or on a neighbour. Often the anchor was given in pixels, not map units.")
    .example(r#""anchor": [40, 25], meant as pixels"#, r#""anchor": [400, 250]"#);

/// Stray pixels went to another owner. Data: `count`.
pub const SPECK_ABSORBED: Code = Code::warning("speck-absorbed")
    .what("A separate piece of a province is under 9 pixels, and was given to what surrounds it.")
    .why("That tidies up stray brush marks, but it also erases a small island without a word.")
    .example("an islet of 2 by 2 pixels", "an islet of 3 by 3 pixels");

/// A thin area of an unlisted colour went to its neighbours. Data: `count`.
pub const STRIP_ABSORBED: Code = Code::warning("strip-absorbed")
    .what("An area of an unlisted colour is at most 4 pixels wide, and was shared out among its neighbours.")
    .why("Coilbox takes it for a soft edge. A river or border line painted that way separates nothing, and a tiny province that map.json lacks is lost.")
    .example("a blue river 3 pixels wide between two provinces", "the river erased to transparent");

/// Two neighbours barely touch. Data: `pairs`, `count`.
pub const NARROW_BORDER: Code = Code::warning("narrow-border")
    .what("Two provinces are neighbours through only one or two pixel edges.")
    .why("Armies can pass where players see no border, and the next small repaint may remove the link and change the fingerprint.")
    .example("two corners that overlap by a pixel", r#""blockedBorders": [["alder", "mill"]]"#);

/// The Warpath route is a single line. Data: `startId`, `goalId`.
pub const WARPATH_NO_CHOICE: Code = Code::warning("warpath-no-choice")
    .what("There is only one shortest way from the Warpath start to the goal.")
    .why("A run keeps only the shortest ways, so the player never gets to choose a step.")
    .example(
        r#""roads": [["start", "mill"], ["mill", "goal"]]"#,
        r#""roads": [["start", "mill"], ["mill", "goal"], ["start", "weir"], ["weir", "goal"]]"#,
    );

/// A Warpath kind has no effect. Data: `ids`, `count`.
pub const KIND_NEVER_PLAYED: Code = Code::warning("kind-never-played")
    .what("A location has a Warpath kind, but no run can visit it.")
    .why("A run visits only the locations on a shortest way from the start to the goal, and a map without those ends has no runs.")
    .example(
        r#"{ "name": "Dead End", "warpath": { "kind": "shop" } }"#,
        r#"{ "name": "Crossroads", "warpath": { "kind": "shop" } }"#,
    );

/// A scenario has no effect. Data: `ids`, `count`.
pub const SCENARIO_NEVER_PLAYED: Code = Code::warning("scenario-never-played")
    .what("A scenario is on a shop, event or reward, or on a capital that the player can never attack.")
    .why("A scenario takes the place of a fight, and no fight happens there.")
    .example(
        r#""scenario": "raid.json", "warpath": { "kind": "shop" }"#,
        r#""scenario": "raid.json", "warpath": { "kind": "elite" }"#,
    );

/// The heightmap has colour in it. Data: `color`, `x`, `y`.
pub const HEIGHTMAP_NOT_GREY: Code = Code::warning("heightmap-not-grey")
    .what("The heightmap has coloured pixels.")
    .why("Coilbox reads the red channel alone, so the heights are not what the image's brightness suggests.")
    .example("a heightmap tinted from blue to brown", "the heightmap saved as greyscale");

/// A 16-bit heightmap loses nearly all its heights. Data: `lowest`, `highest`, `levels`.
pub const HEIGHTMAP_FLAT: Code = Code::warning("heightmap-flat")
    .what("A 16-bit heightmap uses so little of its range that fewer than 8 heights are left at 256 levels.")
    .why("Coilbox keeps only the upper 8 bits, so the land is flat or a few terraces. Elevation data in metres is often like this.")
    .example("heights from 0 to 250 of 65,535", "the same heights stretched from black to white");

/// A point location is off the paint. Data: `ids`, `count`.
pub const CITY_AT_SEA: Code = Code::warning("city-at-sea")
    .what("A point location that a road leads to lies where no province is painted.")
    .why("Coilbox puts the marker and its roads there all the same. Often the position was given in pixels, not map units.")
    .example(r#""pos": [40, 25], meant as pixels"#, r#""pos": [400, 250]"#);

/// Two factions have one colour. Data: `factions`, `count`.
pub const FACTION_COLOR_REPEATED: Code = Code::warning("faction-color-repeated")
    .what("Two factions have the same colour.")
    .why("Players tell who owns a location by its colour.")
    .example(r##"two factions with "color": "#3f7fc4""##, r##"the second with "color": "#c8443c""##);

/// Every code of this module.
pub const ALL: &[&Code] = &[
    &FILE_MISSING,
    &IMAGE_UNREADABLE,
    &SIZE_MISMATCH,
    &COLOR_PROFILE,
    &COLOR_NOT_LISTED,
    &PROVINCE_NOT_PAINTED,
    &SPECKS_NEVER_SETTLE,
    &SCENARIO_MISSING,
    &BLOCKED_BORDER_NOT_TOUCHING,
    &UNREACHABLE,
    &WARPATH_ROUTE,
    &SURROUND_UNUSABLE,
    &MODEL_UNREADABLE,
    &ANCHOR_OUTSIDE_PROVINCE,
    &SPECK_ABSORBED,
    &STRIP_ABSORBED,
    &NARROW_BORDER,
    &WARPATH_NO_CHOICE,
    &KIND_NEVER_PLAYED,
    &SCENARIO_NEVER_PLAYED,
    &HEIGHTMAP_NOT_GREY,
    &HEIGHTMAP_FLAT,
    &CITY_AT_SEA,
    &FACTION_COLOR_REPEATED,
];
