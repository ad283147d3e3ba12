//! Province images that resemble real ones, for benchmarks.

use std::fs;
use std::path::Path;

use mapwright_testkit::provinces::benchmark_maps;

/// `cargo xtask generate [FOLDER [NAME...]]` writes the named maps, or all, to `target/provinces` or FOLDER.
pub(crate) fn run(arguments: &[String]) -> crate::Result {
    let (folder, wanted) = match arguments {
        [] => (Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/provinces"), arguments),
        [folder, wanted @ ..] => (folder.into(), wanted),
    };
    let maps = benchmark_maps();
    let names: Vec<&str> = maps.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no map {unknown:?}; the maps are {}", names.join(", ")).into());
    }
    fs::create_dir_all(&folder)?;
    for (name, painting) in maps {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            fs::write(folder.join(format!("{name}.png")), painting.to_png())?;
        }
    }
    Ok(())
}
