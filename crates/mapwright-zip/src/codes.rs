//! The findings about a map's zip. The examples list a zip's entries.

use mapwright_diagnostic::Code;

/// The zip, an entry or the text of `map.json` cannot be decoded.
pub const ZIP_UNREADABLE: Code = Code::error("zip-unreadable")
    .what(
        "The file is not a whole zip, an entry is encrypted, damaged or compressed with a method other than \
         deflate, or map.json is not UTF-8.",
    )
    .why("Coilbox unpacks only stored and deflated entries. One other entry refuses the zip, even if unused.")
    .example("7z a -tzip -mm=LZMA isle.zip isle", "mapwright pack isle -o isle.zip");

/// The zip has more entries than Coilbox takes.
pub const ZIP_TOO_MANY_ENTRIES: Code = Code::error("zip-too-many-entries")
    .what("The zip has more than 1024 entries.")
    .why("Coilbox counts every entry before it unpacks any, folders and files that it would leave out too.")
    .example("isle/map.json\nisle/.git/ and 3000 files in it", "isle/map.json");

/// An entry is a symbolic link.
pub const ZIP_LINK: Code = Code::error("zip-link")
    .what("An entry is a symbolic link.")
    .why("A link could reach any file on a player's machine, so Coilbox refuses the zip.")
    .example("isle/picture.png -> ../art/picture.png", "isle/picture.png");

/// An entry's name starts with a slash or a backslash.
pub const ZIP_ABSOLUTE_PATH: Code = Code::error("zip-absolute-path")
    .what("An entry's name starts with a slash or a backslash.")
    .why("It would unpack outside the map's folder, so Coilbox refuses the zip.")
    .example("/home/ada/isle/map.json", "isle/map.json");

/// An entry's name has a backslash, a colon or a control character.
pub const ZIP_BAD_NAME: Code = Code::error("zip-bad-name")
    .what("An entry's name has a backslash, a colon or a control character.")
    .why("Such a name means different things on different systems. Coilbox refuses the zip on all of them.")
    .example("isle\\map.json", "isle/map.json");

/// An entry's name has a `..` step, or is an empty path.
pub const ZIP_OUTSIDE_FOLDER: Code = Code::error("zip-outside-folder")
    .what("An entry's name has a \"..\" step, or is an empty path such as \"./\".")
    .why("Coilbox refuses the zip, even where the path would stay inside the map's folder.")
    .example("./\n./map.json", "map.json");

/// The zip has no `map.json` where Coilbox looks for one.
pub const ZIP_NO_MANIFEST: Code = Code::error("zip-no-manifest")
    .what("map.json is neither at the top of the zip nor in one folder that holds every kept file.")
    .why("Coilbox looks nowhere else, and in a zip takes the name only in lower case.")
    .example("isle/map.json\ncover.png", "isle/map.json\nisle/cover.png");

/// Two entries unpack to one path.
pub const ZIP_DUPLICATE_ENTRY: Code = Code::error("zip-duplicate-entry")
    .what("Two kept files have one path, perhaps but for case, or one's path is a folder of the other's.")
    .why("Unpacking fails on at least some players' systems, or one file silently takes the other's place.")
    .example("picture.png\nPicture.png", "picture.png");

/// The kept files unpack to more than Coilbox takes.
pub const ZIP_TOO_LARGE: Code = Code::error("zip-too-large")
    .what("The kept files unpack to more than 256 MiB together.")
    .why("Coilbox counts the bytes that it writes, and gives up when they pass that limit.")
    .example("picture.png, 300 MiB", "picture.webp, 40 MiB");

/// `map.json` has no usable id.
pub const ZIP_BAD_ID: Code = Code::error("zip-bad-id")
    .what("map.json has no id made of ASCII letters, digits and \"-\".")
    .why("The id names the folder that the map is installed in.")
    .example(r#""id": "two shores""#, r#""id": "two-shores""#);

/// A file that the map needs would not survive the import.
pub const ZIP_NEEDED_FILE_LEFT_OUT: Code = Code::error("zip-needed-file-left-out")
    .what("A file that is to be packed is hidden, or of a type that Coilbox's import leaves out.")
    .why("The map works from its folder, but would lack that file once a player imports it.")
    .example(r#""picture": "picture.bmp""#, r#""picture": "picture.png""#);

/// A name is UTF-8 without saying so.
pub const ZIP_NAME_ENCODING: Code = Code::warning("zip-name-encoding")
    .what("A kept file's name is UTF-8, but the zip does not mark it so.")
    .why("Coilbox reads it as code page 437, so the file is installed under a name that map.json does not use.")
    .example("├⌐t├⌐.png", "été.png");

/// Every code above.
pub const ALL: &[&Code] = &[
    &ZIP_UNREADABLE,
    &ZIP_TOO_MANY_ENTRIES,
    &ZIP_LINK,
    &ZIP_ABSOLUTE_PATH,
    &ZIP_BAD_NAME,
    &ZIP_OUTSIDE_FOLDER,
    &ZIP_NO_MANIFEST,
    &ZIP_DUPLICATE_ENTRY,
    &ZIP_TOO_LARGE,
    &ZIP_BAD_ID,
    &ZIP_NEEDED_FILE_LEFT_OUT,
    &ZIP_NAME_ENCODING,
];
