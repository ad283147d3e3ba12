//! The kinds of finding that reading a glTF file can raise.

use mapwright_diagnostic::Code;

/// The file is damaged, or breaks a rule of glTF that loading depends on.
pub const GLTF_INVALID: Code = Code::error("gltf-invalid")
    .what("A glTF file is damaged, or breaks a rule of glTF 2.0 that loading depends on.")
    .why(
        "A loader cannot build the scene from a file that is cut short, refers to things it does not \
         hold, has a node inside itself, or needs files from outside its package.",
    )
    .example(r#""nodes": [{"children": [0]}]"#, r#""nodes": [{"children": [1]}, {}]"#);

/// The glTF file, or a buffer that it names, is not in the package.
pub const FILE_MISSING: Code = Code::error("file-missing")
    .what("A file that the map needs is not in its package.")
    .why("A .gltf file keeps its geometry in a .bin file beside it, and has no shape without it.")
    .example("level.gltf", "level.gltf\nlevel.bin");

/// An image that the glTF file names is not in the package.
pub const GLTF_IMAGE_MISSING: Code = Code::warning("gltf-image-missing")
    .what("An image that a glTF file names is not in the package.")
    .why("The geometry is whole, but the surfaces that use the image lose their texture.")
    .example("level.gltf\nlevel.bin", "level.gltf\nlevel.bin\ngrass.png");

/// A file is found only when letter case is ignored.
pub const GLTF_FILE_CASE: Code = Code::warning("gltf-file-case")
    .what("A glTF file names a side file in another letter case than the file has.")
    .why("Windows and macOS find the file and Linux does not, so it loads for some players only.")
    .example(r#""uri": "Level.BIN" beside level.bin"#, r#""uri": "level.bin" beside level.bin"#);

/// The file breaks rules of glTF that the reader does not depend on. Data: `count`.
pub const GLTF_NONCONFORMING: Code = Code::warning("gltf-nonconforming")
    .what("A glTF file breaks a rule of glTF 2.0, though its scene can be read.")
    .why(
        "An index to a skin, camera or texture that is not there, or positions without \"min\" and \"max\", \
         make a strict loader refuse the whole file.",
    )
    .example(r#""nodes": [{"mesh": 0, "skin": 7}]"#, r#""nodes": [{"mesh": 0}]"#);

/// Every code of this crate.
pub const ALL: &[&Code] =
    &[&GLTF_INVALID, &FILE_MISSING, &GLTF_IMAGE_MISSING, &GLTF_FILE_CASE, &GLTF_NONCONFORMING];
